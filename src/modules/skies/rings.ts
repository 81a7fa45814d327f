/**
 * A ring system's colour and opacity along its radius: a faint inner ring, a dense bright one, a broad division and a
 * thinner outer ring, all grooved with ringlets. The plan is Saturn's, and the seed moves every part of it.
 */

import { bytesOf } from '../../format/hex-color.js';
import { Random } from '../../noise/random.js';
import { defineLayer, type SettingsOf } from '../../recipe/layer.js';
import { seedIn } from '../../recipe/seed.js';
import { color, fraction, number, whole } from '../../recipe/values.js';
import { ease } from '../../sphere/easing.js';

export const rings = defineLayer({
  name: 'rings',
  description: 'Flat rings round the equator.',
  keys: {
    innerRadius: number(1.24, 1.05, 10, 'Distance from the centre to their inner edge, in radii of the body.'),
    width: number(1.03, 0.01, 10, 'Distance from their inner edge to their outer, in radii of the body.'),
    gaps: whole(4, 0, 16, 'Empty lanes: one broad division, and narrow ones after it.'),
    opacity: fraction(0.95, 'The share of light that the densest part stops, seen face on.'),
    color: color('#dcc7a4', 'Colour of the dense parts.'),
    thinColor: color('#8b8279', 'Colour of the thin parts.'),
  },
  ground: 'optional',
});

type Settings = SettingsOf<typeof rings.keys>;

export const RING_TEXELS = 2048;

/** Texels run from the inner edge to the outer. Radii are in radii of the body. */
export interface RingStrip {
  inner: number;
  outer: number;
  /** 8-bit sRGB. */
  color: Uint8Array;
  /** 8-bit, seen face on. */
  opacity: Uint8Array;
}

/** Value noise along 0..1 with about a standard deviation of 0.7, from `cells` down to two texels. */
function ringlets(random: Random, cells: number, gain: number): (along: number) => number {
  const octaves: number[][] = [];
  for (let count = cells, size = 1; count <= RING_TEXELS / 2; count = 2 * count + 1, size *= gain) {
    octaves.push(Array.from({ length: count + 1 }, () => random.between(-size, size)));
  }
  return (along) =>
    octaves.reduce((total, values) => {
      const position = along * (values.length - 1);
      const cell = Math.floor(position);
      return total + values[cell] + (values[cell + 1] - values[cell]) * ease(0, 1, position - cell);
    }, 0);
}

/** Each narrow gap has a stretch of its own, so that none merges with another. */
function layGaps(count: number, division: number, random: Random): { middle: number; half: number }[] {
  return Array.from({ length: count }, (_, index) => {
    if (index === 0) return { middle: division, half: random.between(0.018, 0.03) };
    const along = (index - random.between(0.2, 0.8)) / (count - 1);
    const middle = along < 0.5 ? 0.04 + along * 0.7 : division + 0.06 + (2 * along - 1) * (0.91 - division);
    return { middle, half: random.between(0.0015, Math.min(0.006, 0.025 / count + 0.001)) };
  });
}

function drawStrip(rings: Settings, random: Random): RingStrip {
  const [bright, division] = [random.between(0.2, 0.33), random.between(0.64, 0.75)];
  const gaps = layGaps(rings.gaps, division, random.fork('gaps'));
  const [density, tint] = [ringlets(random.fork('density'), 9, 0.8), ringlets(random.fork('tint'), 7, 0.78)];
  const [dense, thin] = [rings.color, rings.thinColor].map(bytesOf);
  const color = new Uint8ClampedArray(3 * RING_TEXELS);
  const opacity = new Uint8ClampedArray(RING_TEXELS);
  for (let texel = 0; texel < RING_TEXELS; texel++) {
    const along = (texel + 0.5) / RING_TEXELS;
    const inner =
      0.1 + 0.5 * along + ease(bright - 0.01, bright + 0.01, along) + 1.6 * ease(bright + 0.1, bright + 0.17, along);
    const mean = along < division ? inner : 0.65 + 0.6 * ease(division + 0.14, division, along);
    const depth = mean * Math.exp(0.5 * density(along));
    const filled = gaps.reduce(
      (share, { middle, half }) => share * ease(half, half + 0.0015, Math.abs(along - middle)),
      1,
    );
    const stopped = 1 - Math.exp(-depth);
    opacity[texel] = 255 * rings.opacity * stopped * filled * ease(0, 0.02, along) * ease(1, 0.997, along);
    for (let channel = 0; channel < 3; channel++) {
      const plain = thin[channel] + (dense[channel] - thin[channel]) * stopped * stopped;
      color[3 * texel + channel] = plain * (1 + (0.07 + 0.012 * channel) * tint(along));
    }
  }
  const [inner, outer] = [rings.innerRadius, rings.innerRadius + rings.width];
  return { inner, outer, color: new Uint8Array(color), opacity: new Uint8Array(opacity) };
}

export const ringStrip = ({ rings }: { rings: Settings | null }, seed: number | string): RingStrip | null =>
  rings && drawStrip(rings, new Random(seedIn(rings) ?? seed).fork('rings'));
