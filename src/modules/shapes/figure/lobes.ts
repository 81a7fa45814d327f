/**
 * Two lumpy ellipsoids, end to end and about 2 long. Each holds the centre, so every direction meets the surface once.
 * The long axis lies near the equator, since a body comes to spin about its shortest.
 */

import { smoothMax, smoothMin } from '../../../graph/functions.js';
import type { Float } from '../../../graph/scalar.js';
import type { Vec3 } from '../../../graph/vector.js';
import { broadNoise, transform } from '../../../noise/fractal.js';
import type { Random } from '../../../noise/random.js';
import type { Triple } from '../../../sphere/cube.js';
import { directionAt, RADIANS_PER_DEGREE } from '../../../sphere/directions.js';
import type { FigureSettings } from './keys.js';

/** From the centre to a lobe's middle, in its half-lengths, with no waist and with the narrowest. */
const [MERGED, PARTED] = [0.3, 0.88];
/** The width of the fillet between the lobes. */
const NECK = 0.17;
/** How much longer a lobe is made for each of its widths that it is long, and the width of the edge that cuts it back. */
const [BLUNTING, TIP] = [0.3, 0.3];
/** The least that the second lobe measures against the first. */
const SMALLEST_LOBE = 0.68;
/** Cells to a unit of length, and the share of the radius that each size of lump moves. */
const LUMPS = [
  { frequency: 1.3, height: 0.26 },
  { frequency: 3.1, height: 0.14 },
];

/** Its rows turn a point into the frame in which it is a unit ball, `offset` along x from the centre. */
interface Lobe {
  rows: Triple[];
  offset: number;
  /** From the centre to its tip. */
  length: number;
}

function lobesOf(random: Random, { elongation, flattening, waist, bendDeg }: FigureSettings): Lobe[] {
  const [longitude, roll] = [random.between(-Math.PI, Math.PI), random.between(-Math.PI, Math.PI)];
  const offset = (MERGED + (PARTED - MERGED) * waist) * Math.min(1, waist + 2 * (elongation - 1));
  // A slender lobe would come to a point, so it is made too long and then cut back.
  const blunting = BLUNTING * Math.max(0, elongation / (1 + offset) - 1);
  const half = (bendDeg * RADIANS_PER_DEGREE) / 2;
  return [1, -1].map((side) => {
    const size = side > 0 ? 1 : random.between(SMALLEST_LOBE, 1);
    const length = 0.5 + 0.5 * size;
    const latitude = half * Math.sin(roll);
    const bearing = longitude + side * (Math.PI / 2 - half * Math.cos(roll));
    const width = (size * Math.cos(half)) / elongation;
    const axes: [Triple, number][] = [
      [directionAt(latitude, bearing), (length * (1 + blunting)) / (1 + offset)],
      [directionAt(0, bearing + Math.PI / 2), width / Math.sqrt(1 - flattening)],
      [directionAt(latitude + Math.PI / 2, bearing), width * Math.sqrt(1 - flattening)],
    ];
    return { rows: axes.map(([axis, reach]) => axis.map((part) => part / reach) as Triple), offset, length };
  });
}

/** How far a ray from the centre goes before it leaves the lobe. */
function reachOf(direction: Vec3, { rows, offset, length }: Lobe): Float {
  const ray = transform(direction, rows, 1);
  const [squared, toward] = [ray.dot(ray), ray.x.mul(offset)];
  const halfChord = toward
    .squared()
    .add(squared.mul(1 - offset * offset))
    .sqrt();
  return smoothMin(toward.add(halfChord).div(squared), length + TIP / 4, TIP);
}

/** `rough` is the finer lumps' noise, of about ±0.5. */
export function lobedRadius(
  direction: Vec3,
  random: Random,
  settings: FigureSettings,
): { radius: Float; rough: Float } {
  const [first, second] = lobesOf(random.fork('lobes'), settings).map((lobe) => reachOf(direction, lobe));
  const smooth = smoothMax(first, second, NECK);
  const [broad, rough] = LUMPS.map(({ frequency }) =>
    broadNoise(direction.scale(smooth), random.fork(frequency), frequency),
  );
  const lumps = broad.mul(LUMPS[0].height).add(rough.mul(LUMPS[1].height));
  return { radius: smooth.mul(lumps.mul(settings.lumps).add(1)), rough };
}
