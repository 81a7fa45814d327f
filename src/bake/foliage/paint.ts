/** A plant's texture: a strip of bark on the left, and to its right one spray of foliage with its stalk at the top. */
import type { Triple } from '../../sphere/cube.js';

export const BARK_WIDTH = 0.25;
const SIZE = 512;

/** sRGB bytes with alpha, which is 0 or 255. */
export interface PlantImage {
  width: number;
  height: number;
  rgba: Uint8ClampedArray;
}

/** On the spray: x runs from -1 to 1 across it, and y from 0 at its stalk to 1 at its tip. */
export type TexturePoint = [x: number, y: number];

export const tinted = ([red, green, blue]: Triple, light: number, warmth = 0): Triple => [
  red * light * (1 + warmth),
  green * light * (1 + 0.3 * warmth),
  blue * light * (1 - 0.4 * warmth),
];

export class PlantTexture implements PlantImage {
  readonly width = SIZE;
  readonly height = SIZE;
  readonly rgba = new Uint8ClampedArray(4 * SIZE * SIZE);

  /** Clear texels hold the leaves' colour, so that filtering draws no dark fringe. */
  constructor(leaf: Triple, bark: (around: number, up: number) => Triple) {
    const barkTexels = SIZE * BARK_WIDTH;
    for (let texel = 0; texel < SIZE * SIZE; texel++) {
      const [x, y] = [texel % SIZE, Math.floor(texel / SIZE)];
      this.rgba.set(x < barkTexels ? [...bark((x / barkTexels - 0.1) / 0.8, y / SIZE), 255] : leaf, 4 * texel);
    }
  }

  /** A pointed leaf, needle or twig, `width` texels wide at its widest, with one half a little darker. */
  blade(from: TexturePoint, to: TexturePoint, width: number, color: Triple): void {
    const [[ax, ay], [bx, by]] = [from, to].map(([x, y]) => [
      SIZE * (BARK_WIDTH + (1 - BARK_WIDTH) * (0.5 + 0.45 * x)),
      SIZE * y * 0.98,
    ]);
    const length = Math.sqrt((bx - ax) * (bx - ax) + (by - ay) * (by - ay));
    const [dx, dy] = [(bx - ax) / length, (by - ay) / length];
    for (let step = 0; step <= length; step += 0.5) {
      const share = 0.06 + (0.94 * step) / length;
      const half = 1.3 * width * Math.sqrt(share) * (1 - share) + 0.3;
      for (let offset = -half; offset <= half; offset += 0.5) {
        const [x, y] = [Math.round(ax + dx * step - dy * offset), Math.round(ay + dy * step + dx * offset)];
        if (x < SIZE * BARK_WIDTH + 6 || x >= SIZE - 2 || y < 0 || y >= SIZE - 2) continue;
        this.rgba.set([...tinted(color, (offset > 0 ? 0.88 : 1) * (0.88 + 0.24 * share)), 255], 4 * (y * SIZE + x));
      }
    }
  }
}

/** Bark with upright cracks that wander and join, and paler stains. */
export const furrowed =
  (color: Triple, noise: () => number) =>
  (around: number, up: number): Triple => {
    const [angle, wander] = [2 * Math.PI * around, Math.sin(57 * up + 6 * Math.PI * around)];
    const ridge = Math.abs(Math.sin(9 * angle + 0.9 * Math.sin(131 * up + 7 * angle) + 0.7 * wander));
    const stain = Math.sin(2 * angle + 23 * up + wander) * Math.sin(37 * up - angle);
    return tinted(color, 0.6 + 0.45 * Math.sqrt(ridge) + 0.12 * stain + (noise() < 0.06 ? -0.15 : 0));
  };
