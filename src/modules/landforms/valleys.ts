/** Dry valleys on old ground: winding troughs with level floors, which branch uphill and grow as they join. */

import { compileKernel } from '../../graph/compile.js';
import { lookUp, repeat } from '../../graph/control.js';
import { mix, ramp, smoothstep } from '../../graph/functions.js';
import { cellAt } from '../../graph/grid.js';
import { type Float, float, when } from '../../graph/scalar.js';
import { vec3 } from '../../graph/vector.js';
import { type Body, signal, takenAsLevel } from '../../recipe/body.js';
import { defineLandform } from '../../recipe/module.js';
import { fraction, number } from '../../recipe/values.js';
import { evaluateGrid, type Runner } from '../../simulation/runner.js';
import { COARSE_CELLS } from '../../simulation/terrain-source.js';
import { type OldValleys, TROUGH, TROUGH_REACH, traceOldValleys } from '../../simulation/valleys/old-valleys.js';
import { resample } from '../../sphere/filters.js';
import { latticeOf } from '../../sphere/lattice.js';
import { AGE, BUMPS, intact } from '../patterns/crust.js';
import { mottlingOf } from '../patterns/mottling.js';
import type { Given } from '../terrain/cook.js';
import { bandsOf } from './detail.js';

/** Cells along a face of the grid that they are traced on: for each unit of `frequency`, and at the most. */
const [CELLS, MOST_CELLS] = [27, 384];
/** Half the width of the smallest valley and of the largest, and how far they wind, in those cells. */
const [NARROWEST, WIDEST, WINDING] = [0.07, 0.46, 0.3];
/** The most troughs that are looked at in one cell. */
const MOST_TROUGHS = 24;

/** 1 on the floor of a trunk. */
export const VALLEYS = signal(() => float(0));
const TRACED = signal<OldValleys | null>(() => null);

/** The share of the old rains that fell here, and whose work has lasted. */
function wetness(body: Body): Float {
  return ramp(0.25, 0.7, body.read(AGE))
    .mul(smoothstep(0.8, 0.55, body.at.direction.y.abs()))
    .mul(smoothstep(0.3, 0.05, mottlingOf(body).province.add(0.05).abs()))
    .mul(intact(body));
}

/** How far the sample lies within a trough, from 0 to 1, the same weighed by the trough's size, and its floor. */
function findTroughs(body: Body, { cells, starts, lists, troughs }: OldValleys) {
  const { direction, footprint } = body.at;
  const cell = Math.PI / 2 / cells;
  const { hills, hummocks, rubble } = bandsOf(body);
  const [north, east] = [hills.add(hummocks.mul(0.5)), hummocks.sub(hills.mul(0.5))].map((noise) =>
    takenAsLevel(body, noise.mul(WINDING * cell)),
  );
  const place = direction.add(vec3(direction.z.mul(east), north, direction.x.neg().mul(east))).normalize();
  const [start, end] = [0, 1].map((offset) => lookUp(starts, cellAt(cells, place), offset));
  const blur = footprint.mul(0.6 / cell);
  const frayed = rubble.mul(0.3).add(1);
  const zero = float(0);
  const found = repeat(
    MOST_TROUGHS,
    { next: start, inside: zero, sized: zero, floors: zero, weights: zero },
    (state) => {
      const index = lookUp(lists, state.next.toInt()).toInt().mul(TROUGH.length);
      const read = (key: (typeof TROUGH)[number]): Float => lookUp(troughs, index, TROUGH.indexOf(key));
      const fromHead = place.sub(vec3(read('x'), read('y'), read('z')));
      const step = vec3(read('stepX'), read('stepY'), read('stepZ'));
      const along = fromHead.dot(step).div(step.dot(step).add(1e-12)).saturate();
      const off = fromHead.sub(step.scale(along)).tangentTo(place);
      const size = read('headSize').add(read('growth').mul(along));
      const width = mix(NARROWEST, WIDEST, size).mul(frayed);
      const blurred = width.squared().add(blur.squared()).sqrt().min(TROUGH_REACH);
      const inside = smoothstep(1, 0.03, off.dot(off).div(blurred.mul(cell).squared())).mul(width.div(blurred).min(1));
      const weight = inside.squared().squared();
      return {
        next: state.next.add(1),
        inside: state.inside.max(inside),
        sized: state.sized.max(inside.mul(ramp(-0.5, 0.7, size))),
        floors: state.floors.add(read('headFloor').sub(read('fall').mul(along)).mul(weight)),
        weights: state.weights.add(weight),
      };
    },
    ({ next }) => next.lt(end),
  );
  const shown = ramp(1.2, 0.6, footprint.div(cell));
  const ifSeen = (value: Float): Float => when(shown.gt(0), when(body.at.direction.y.abs().lt(0.82), value));
  return {
    inside: ifSeen(found.inside.mul(shown)),
    sized: ifSeen(found.sized.mul(shown)),
    floor: takenAsLevel(body, ifSeen(found.floors.div(found.weights.max(1e-30)))),
  };
}

export const valleys = defineLandform({
  name: 'valleys',
  description: 'Dry, branching valleys on old ground.',
  keys: {
    frequency: number(7, 1, 30, 'Roughly how many trunks lie across a radian.'),
    depth: fraction(0.04, 'Depth of a trunk, in elevation.'),
  },
  phase: 'landforms',
  build(body) {
    const traced = body.read(TRACED);
    if (!traced) {
      body.cause('valleys', float(0));
      return;
    }
    const { inside, sized, floor } = findTroughs(body, traced);
    body.cause('valleys', body.write(VALLEYS, sized));
    // They cut through hummocks and fill the hollows between, but build no dyke across a crater.
    const smooth = body.elevation.sub(body.read(BUMPS));
    body.raise(floor.min(smooth).sub(body.elevation).mul(inside));
  },
});

/** Traces them on a body that has been built up to this layer. */
export async function surveyValleys(body: Body, run: Runner): Promise<Given> {
  const settings = body.settings(valleys);
  if (!settings) return [];
  const cells = Math.min(MOST_CELLS, 2 * Math.round((CELLS * settings.frequency) / 2));
  const [surveyed, grid] = [Math.min(cells, COARSE_CELLS), cells].map((across) => latticeOf(across));
  const kernel = compileKernel({
    heights: body.elevation.sub(body.read(BUMPS)),
    swells: mottlingOf(body).patches,
    wet: wetness(body),
  });
  const found = await evaluateGrid(kernel, surveyed, run);
  const [heights, swells, wet] = [found.heights, found.swells, found.wet].map((values) =>
    resample(surveyed, values, grid),
  );
  return [[TRACED, traceOldValleys(grid, { heights, swells, wet }, settings.depth)]];
}
