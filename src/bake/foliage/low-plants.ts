/** The cactus and the tuft of grass, about 1 high. */
import type { Random } from '../../noise/random.js';
import type { Triple } from '../../sphere/cube.js';
import { PlantTexture, type TexturePoint, tinted } from './paint.js';
import { along, grey, heading, PlantMesh, SHOOT_ANGLE, TURN, UP, unit } from './plant-mesh.js';
import { type Plant, ROOT } from './trees.js';

const RIBS = 12;

export function cactus(random: Random): Plant {
  const skin: Triple = [98, 126, 76];
  const paint = new PlantTexture(skin, (around, up) => {
    const ridge = Math.cos(TURN * RIBS * around);
    const isSpine = ridge > 0.75 && random.next() < 0.3;
    return isSpine
      ? [176, 172, 130]
      : tinted(skin, 0.85 + 0.2 * ridge + 0.08 * random.next(), 0.3 * Math.max(0, 1 - 4 * up));
  });
  const mesh = new PlantMesh();
  const shade = ([, y]: Triple): number => Math.min(1, 0.7 + 0.4 * y);
  const stem = (path: Triple[], radii: number[]): void => {
    const [top, radius] = [path[path.length - 1], radii[radii.length - 1]];
    const dome = [along(top, UP, 0.7 * radius), along(top, UP, 1.05 * radius)];
    mesh.tube([...path, ...dome], [...radii, 0.7 * radius, 0.04 * radius], 8, shade);
  };
  stem(
    [ROOT, 0.2, 0.55, 0.95].map((y) => [0, y, 0]),
    [0.042, 0.053, 0.056, 0.045],
  );
  for (const [azimuth, start, top, reach] of [
    [0.1, 0.36, 0.76, 0.19],
    [3.0, 0.47, 0.84, 0.17],
    [4.5, 0.42, 0.6, 0.16],
  ]) {
    const at = (out: number, y: number): Triple => along([0, y, 0], heading(azimuth), out * reach);
    const path = [at(0.1, start), at(0.55, start + 0.005), at(0.88, start + 0.045), at(1, start + 0.12), at(1.03, top)];
    stem(path, [0.026, 0.035, 0.039, 0.04, 0.036]);
  }
  return { mesh, paint };
}

export function grass(random: Random): Plant {
  const leaf: Triple = [104, 134, 58];
  const paint = new PlantTexture(leaf, () => leaf);
  for (let blade = 0; blade < 46; blade++) {
    const [foot, height] = [random.between(-0.5, 0.5), random.between(0.4, 1)];
    const lean = 0.55 * foot + random.between(-0.3, 0.3);
    const color = tinted(leaf, random.between(0.8, 1.2), random.between(-0.05, 0.3));
    const at = (share: number): TexturePoint => [foot + lean * share * share, height * share];
    for (let joint = 0; joint < 8; joint++) {
      paint.blade(at(joint / 10), at((joint + 3) / 10), 3.4 - 0.25 * joint, color);
    }
  }
  const mesh = new PlantMesh();
  const cards = 12;
  for (let card = 0; card < cards; card++) {
    const out = heading(card * SHOOT_ANGLE);
    const foot = along([0, -0.12, 0], out, 0.62 * Math.sqrt(card / cards));
    const side = heading(card * SHOOT_ANGLE + TURN / 4 + random.between(-0.7, 0.7));
    const tip = along(along(foot, UP, random.between(0.75, 1.15) - 0.02 * card), out, random.between(0.1, 0.45));
    const rows = [foot, tip].map((point) => [along(point, side, -0.45), along(point, side, 0.45)]);
    mesh.sheet(rows, ([, y]) => ({ normal: unit(along(UP, out, 0.25)), color: grey(y > 0 ? 1 : 0.5) }));
  }
  return { mesh, paint };
}
