/** The towns and roads near a sample. Each is spread over the sample, so its sum is the same at every footprint. */

import { lookUp, repeat } from '../../../graph/control.js';
import { bell, mix, ramp } from '../../../graph/functions.js';
import { cellAt, sampleLinear } from '../../../graph/grid.js';
import { type Float, float, select, when } from '../../../graph/scalar.js';
import { type Vec3, vec3, whenVec3 } from '../../../graph/vector.js';
import { fractal } from '../../../noise/fractal.js';
import type { Body } from '../../../recipe/body.js';
import {
  CORE,
  CROWDED,
  type Listed,
  MOST_WINDING,
  RECORD_SCALE,
  RIBBON,
  ROAD,
  type Settlement,
  TOWN,
  WIDEST_BLUR,
} from '../../../simulation/settlement/settle.js';

export interface Nearby {
  /** How thick the houses stand, where 1 leaves no open ground. It passes 1 in the middle of a town. */
  built: Float;
  /** About 1 in the very centre of a great city. */
  core: Float;
  /** Of the nearest road: radians to it and along it, and 1 if it is a highway. */
  road: Record<'distance' | 'along' | 'isHighway', Float>;
  /** How far roads are moved from their straight lines here, in radii. */
  winding: Vec3;
}

/** The most records that are looked at in one cell. The largest come first. */
const MOST_RECORDS = 48;
/** The radius of the bell that a point is spread into, in footprints. */
const BLUR = 1.5;
/** The length of a road's longest bends, in cells. */
const BEND = 0.45;

/** A city with this much of a core has a ring road, at this share of its radius. */
const [RINGED, RING] = [0.48, 0.34];

/** Folds `step` over the records near a place. */
function foldNear<Name extends string, State extends Record<string, Float>>(
  { starts, lists, records }: Listed,
  names: readonly Name[],
  cell: ReturnType<typeof cellAt>,
  initial: State,
  step: (state: State, read: (name: Name) => Float) => State,
): State {
  const end = lookUp(starts, cell, 1);
  return repeat(
    MOST_RECORDS,
    { ...initial, next: lookUp(starts, cell) },
    (state) => {
      const first = lookUp(lists, state.next.toInt()).toInt().mul(names.length);
      const read = (name: Name): Float => lookUp(records, first, names.indexOf(name)).div(RECORD_SCALE);
      return { ...step(state, read), next: state.next.add(1) };
    },
    ({ next }) => next.lt(end),
  );
}

/** A hump of height 1 and radius `radius`, widened by `blur` and lowered to keep its volume. Arguments are squared. */
function hump(distance: Float, radius: Float, blur: Float): Float {
  const widened = radius.add(blur).max(1e-20);
  return distance.div(widened).oneMinus().max(0).squared().squared().mul(radius.div(widened));
}

export function findNearby(body: Body, settlement: Settlement): Nearby {
  const { direction, footprint } = body.at;
  const { cells, largest } = settlement;
  const cell = Math.PI / 2 / cells;
  const random = body.random.fork('cities');
  const [first, second] = ['first', 'second'].map((name) =>
    fractal(body.at, random.fork(name), { frequency: 1 / (BEND * cell), octaves: 3, gain: 0.28, lacunarity: 2.6 }),
  );
  // Bends that are smaller than the sample are not worth their noise.
  const bent = ramp(MOST_WINDING * cell, 0.4 * MOST_WINDING * cell, footprint);
  const bends = vec3(first, second, first.sub(second).mul(0.7)).tangentTo(direction);
  const winding = whenVec3(bent.gt(0), bends.scale(bent.mul(MOST_WINDING * cell)));
  const place = direction.add(winding);
  const blur = footprint.mul(BLUR).min(WIDEST_BLUR * cell);
  const [zero, within] = [float(0), cellAt(cells, direction)];

  const empty = { built: zero, core: zero, distance: float(1), along: zero };
  const towns = foldNear(settlement.towns, TOWN, within, empty, (found, read) => {
    const off = place.sub(vec3(read('x'), read('y'), read('z'))).tangentTo(direction);
    const [distance, radius] = [off.dot(off), read('radius').mul(largest).squared()];
    const toRing = distance
      .sqrt()
      .sub(read('radius').mul(largest * RING))
      .abs();
    const isNearest = read('core').gt(RINGED).and(toRing.lt(found.distance));
    return {
      distance: select(isNearest, toRing, found.distance),
      along: select(isNearest, off.x.abs().add(off.y.abs()).add(off.z.abs()), found.along),
      built: found.built.add(hump(distance, radius, blur.squared()).mul(CROWDED)),
      core: found.core.add(hump(distance, radius.mul(CORE * CORE), blur.squared()).mul(read('core'))),
    };
  });

  const ribbon = RIBBON * largest;
  const widened = blur
    .squared()
    .mul(0.7)
    .add(ribbon * ribbon)
    .sqrt();
  const start = { houses: zero, distance: towns.distance, along: towns.along, isHighway: float(1) };
  const { houses, ...road } = foldNear(settlement.roads, ROAD, within, start, (found, read) => {
    const head = vec3(read('x'), read('y'), read('z'));
    const step = vec3(read('endX'), read('endY'), read('endZ')).sub(head);
    const fromHead = place.sub(head).tangentTo(direction);
    const share = fromHead.dot(step).div(step.dot(step).add(1e-14)).saturate();
    const distance = fromHead.sub(step.scale(share)).tangentTo(direction).length();
    const isNearest = distance.lt(found.distance);
    return {
      houses: found.houses.max(bell(distance.div(widened)).mul(mix(read('houses'), read('endHouses'), share))),
      distance: found.distance.min(distance),
      along: select(isNearest, share.mul(step.length()), found.along),
      isHighway: select(isNearest, read('isHighway'), found.isHighway),
    };
  });

  const far = ramp(0.45 * cell, 0.9 * cell, footprint);
  const seen = (near: Float, name: 'built' | 'core'): Float =>
    when(far.lt(1), near.mul(far.oneMinus())).add(when(far.gt(0), sampleLinear(settlement[name], direction).mul(far)));
  return {
    built: seen(towns.built.add(houses.mul(ribbon).div(widened)), 'built'),
    core: seen(towns.core, 'core'),
    road,
    winding,
  };
}
