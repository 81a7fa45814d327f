/**
 * Where a ray first meets a displaced sphere. Each step is as long as is safe if no ground is steeper than `STEEPEST`,
 * and no shorter than a cell, so the ray can pass only through a cliff's edge or a crest thinner than a cell. Far along
 * the ray the least step grows, or one that skims the ground would take a step for every half metre.
 */
import type { Triple } from '../sphere/cube.js';
import { dot } from '../sphere/directions.js';
import { along, lengthOf } from './place.js';

/** Rise over run: 76 degrees. */
const STEEPEST = 4;
/** The least step is also this share of the distance from the ray's origin, up to a length in radii. */
const FAR_STEP = { share: 1 / 500, most: 1.2e-5 };
/** Halvings of the last step. */
const REFINEMENTS = 24;

export interface MarchedGround {
  /** The ground's distance from the centre under a point, in radii. */
  radiusAt(point: Triple): number;
  /** No ground is further from the centre. */
  summit: number;
  /** The size of the finest detail, in radii. */
  cell: number;
}

/** The distance along a unit direction, in radii: 0 from under the ground, and nothing for a miss. */
export function march(origin: Triple, direction: Triple, reach: number, ground: MarchedGround): number | undefined {
  const closest = -dot(origin, direction);
  const missBy = lengthOf(along(origin, direction, closest));
  const halfChord = Math.sqrt(ground.summit * ground.summit - missBy * missBy);
  const [start, end] = [Math.max(0, closest - halfChord), Math.min(reach, closest + halfChord)];
  if (!(start <= end)) return undefined;

  const gapAt = (distance: number): number => {
    const point = along(origin, direction, distance);
    const radius = lengthOf(point);
    return radius > 0 ? radius - ground.radiusAt(point) : -1;
  };

  let [above, distance] = [start, start];
  for (let gap = gapAt(distance); gap > 0; gap = gapAt(distance)) {
    if (distance >= end) return undefined;
    // The ray only ever turns upward from the ground, so it falls no faster further on than it does here.
    const radius = lengthOf(along(origin, direction, distance));
    const [fall, run] = [Math.max(0, closest - distance) / radius, Math.min(1, missBy / (radius - gap))];
    above = distance;
    const least = Math.max(ground.cell, Math.min(FAR_STEP.most, FAR_STEP.share * distance));
    distance = Math.min(end, distance + Math.max(least, gap / (fall + STEEPEST * run)));
  }
  for (let halving = 0; halving < REFINEMENTS && above < distance; halving++) {
    const middle = (above + distance) / 2;
    if (gapAt(middle) > 0) above = middle;
    else distance = middle;
  }
  return distance;
}
