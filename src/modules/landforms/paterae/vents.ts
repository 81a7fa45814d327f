/** Where the pits lie, and the paths that their flows take. Lengths are in radii. */

import type { Random } from '../../../noise/random.js';
import type { Body } from '../../../recipe/body.js';
import type { Triple } from '../../../sphere/cube.js';
import { distanceBetween, headingAt, type Site, stepFrom } from '../../patterns/sites.js';
import type { PateraSettings } from './keys.js';

/** Diameters fall as this power of their rank, and the last are smaller again by the second share. */
const [FALL, TAIL] = [0.29, 0.78];
/** The least distance between two pits, over the sum of their radii. */
const ROOM = 1.7;
/** A halo reaches this many of its pit's radii, and the second length more. */
const [HALO, LEAST_HALO] = [3.8, 0.018];
/** How far beyond its edge a flow can be felt: its lobes, and the frost round it. */
export const FLOW_MARGIN = 0.03;

export type Pit = Site & {
  radius: number;
  /** Its long axis. */
  axis: Triple;
  /** Its length over its width, and how far from the centre a fault cuts it off, in its radii. */
  stretch: number;
  fault: number;
  /** From 0 to 1. Heat is 0 in a pit that does not glow. */
  depth: number;
  age: number;
  heat: number;
  /** From -1 for dark ash to 1 for frost. */
  halo: number;
  stain: number;
  /** Sets its own noise apart from the others'. */
  salt: number;
};

/** Largest first. */
export function placePits(body: Body, { count, largest, active }: PateraSettings): Pit[] {
  const random = body.random.fork('paterae').fork('pits');
  const pits: Pit[] = [];
  for (let tries = 0; pits.length < count && tries < 4 * count; tries++) {
    const rank = pits.length;
    const radius = 0.5 * largest * Math.exp(-FALL * Math.log(rank + 1)) * (1 - (TAIL * rank) / count);
    // Tides heat the low latitudes most, and one vent often has others beside it.
    const [one, other] = [random.direction(), random.direction()];
    const parent = random.next() < 0.25 ? pits[Math.floor(random.next() * rank)] : undefined;
    const centre = parent
      ? stepFrom(parent.centre, random.between(0, 7), (parent.radius + radius) * random.between(ROOM, 3 * ROOM))
      : Math.abs(one[1]) < Math.abs(other[1]) + 0.4
        ? one
        : other;
    if (pits.some((pit) => distanceBetween(pit.centre, centre) < ROOM * (pit.radius + radius))) continue;
    const isActive = random.next() < active * (rank < count / 20 ? 2 : 1);
    const [age, heat, stain] = [random.next(), random.between(0.5, 1), random.between(-1.2, 1)];
    pits.push({
      centre,
      reach: HALO * radius + LEAST_HALO,
      radius,
      axis: headingAt(centre, random.between(0, 7)),
      stretch: 1 + 0.7 * random.next() * random.next(),
      fault: random.between(0.35, 1.5),
      depth: random.between(0.45, 1),
      age: isActive ? 0.15 * age : age,
      heat: isActive ? heat : 0,
      halo: random.between(-0.9, 1),
      stain: Math.max(0, isActive ? 0.5 * stain + 0.6 : stain),
      salt: random.between(0, 200),
    });
  }
  return pits;
}

/** A straight stretch of a flow. `along` runs from its centre to its lower end. */
export type Tongue = Site & {
  along: Triple;
  /** Half its width. */
  width: number;
  /** 1 for sulfur, 0 for rock. */
  pale: number;
  age: number;
};

/** The most stretches in one field, and the chance that one forks. */
const [STRETCHES, FORKING] = [16, 0.36];

/** A flow wanders off from its pit, forks, and now and then spreads into a sheet. */
function flowFrom(pit: Pit, random: Random): Tongue[] {
  const size = Math.sqrt(pit.radius) * random.between(0.09, 0.3);
  const pale = random.next() < 0.38 ? 1 : 0;
  const age = Math.min(1, pit.age * 0.6 + random.between(0, 0.55));
  const bearing = random.between(0, 7);
  const arms = random.next() < 0.3 ? 4 : 1;
  const fronts = Array.from({ length: arms }, (_, arm) => {
    const way = bearing + arm * random.between(1.2, 1.8);
    return { from: stepFrom(pit.centre, way, 0.7 * pit.radius), way, left: 1 };
  });
  const tongues: Tongue[] = [];
  for (const { from, way, left } of fronts) {
    if (tongues.length === STRETCHES) break;
    const half = 0.5 * size * random.between(0.7, 1.3);
    const spread = random.next();
    const width = size * (0.16 + 0.75 * spread * spread) * (arms > 1 ? 0.55 : 1) * (0.5 + 0.5 * left);
    const centre = stepFrom(from, way, half);
    const along = headingAt(centre, way).map((part) => part * half) as Triple;
    tongues.push({ centre, reach: half + width + FLOW_MARGIN, along, width, pale, age });
    const next = { from: stepFrom(centre, way, half), left: left - random.between(0.1, 0.3) };
    if (next.left < 0) continue;
    fronts.push({ ...next, way: way + random.between(-0.7, 0.7) });
    if (random.next() < FORKING) fronts.push({ ...next, way: way + (random.next() < 0.5 ? -1.1 : 1.1) });
  }
  return tongues;
}

export function placeFlows(body: Body, pits: readonly Pit[], { flows }: PateraSettings): Tongue[] {
  return pits.flatMap((pit, rank) => {
    const random = body.random.fork('paterae').fork(`flow ${rank}`);
    // The larger have fed more.
    return random.next() < flows * 2 * (1 - rank / pits.length) ? flowFrom(pit, random) : [];
  });
}
