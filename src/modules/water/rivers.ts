/** Rivers and lakes: where they are, and the ground levelled to meet them. */

import { lookUp, repeat } from '../../graph/control.js';
import { bell, mix, ramp, smoothstep } from '../../graph/functions.js';
import { cellAt, sampleLinear } from '../../graph/grid.js';
import { type Float, float, when } from '../../graph/scalar.js';
import { type Vec3, vec3 } from '../../graph/vector.js';
import { type Body, LEVELLED, setGround, signal } from '../../recipe/body.js';
import { defineModule } from '../../recipe/module.js';
import { color, number } from '../../recipe/values.js';
import { MOST_REACHES_IN_CELL, REACH, type RiverLines, VALLEY_CELLS } from '../../simulation/erosion/river-lines.js';
import { gridOf, LANDSCAPE, WORLD } from '../terrain/landscape.js';

export interface Waters {
  /** The share of a sample that is river or lake. */
  water: Float;
  /** The share that is lake. */
  lake: Float;
  /** 1 on and beside a lake, where the water is clear. */
  still: Float;
  /** 1 on the ground that a river waters. */
  bank: Float;
  /** 1 on a valley's floor, where nothing else may shape the ground. */
  floor: Float;
  /** The elevation there. */
  level: Float;
}

const dry = (): Waters => ({
  water: float(0),
  lake: float(0),
  still: float(0),
  bank: float(0),
  floor: float(0),
  level: float(0),
});

export const WATERS = signal(dry);

/** The share of a sample of half-width `blur`, at `distance` from a line, that a band about the line covers. */
const coverage = (distance: Float, halfWidth: Float, blur: Float): Float =>
  distance.add(blur).min(halfWidth).sub(distance.sub(blur).max(halfWidth.neg())).div(blur.mul(2)).saturate();

function nearestRivers(lines: RiverLines, point: Vec3, footprint: Float): Waters {
  const valley = (VALLEY_CELLS * Math.PI) / 2 / lines.cells;
  const listing = lookUp(lines.index, cellAt(lines.cells, point));
  const first = listing.div(16).floor();
  const last = first.add(listing.sub(first.mul(16)));
  // A sample wider than the valley would miss most rivers and catch a few whole, so they fade instead.
  const blur = footprint.mul(0.7).clamp(1e-7, 0.7 * valley);
  const zero = float(0);
  const found = repeat(
    MOST_REACHES_IN_CELL,
    { entry: first, water: zero, bank: zero, floor: zero, weight: float(1e-12), level: zero },
    ({ entry, water, bank, floor, weight, level }) => {
      const reach = lookUp(lines.entries, entry.toInt()).toInt().mul(REACH.size);
      const read = (offset: number): Float => lookUp(lines.reaches, reach, offset);
      const [start, step] = [REACH.start, REACH.step].map((at) => vec3(read(at), read(at + 1), read(at + 2)));
      const offset = point.sub(start).tangentTo(point);
      const along = offset.dot(step).div(step.dot(step).max(1e-14)).saturate();
      const distance = offset.sub(step.scale(along)).length();
      const halfWidth = read(REACH.halfWidth).min(0.3 * valley);
      const plain = halfWidth.mul(9).min(valley);
      const closeness = bell(distance.div(valley))
        .squared()
        .div(distance.add(0.02 * valley).squared());
      return {
        entry: entry.add(1),
        water: water.max(coverage(distance, halfWidth, blur)),
        bank: bank.max(coverage(distance, plain.mul(0.45), blur.max(plain.mul(0.3)).min(0.55 * valley))),
        floor: floor.max(
          ramp(valley, halfWidth.mul(1.5), distance)
            .squared()
            .mul(ramp(0, 0.02 * valley, halfWidth)),
        ),
        weight: weight.add(closeness),
        level: level.add(closeness.mul(read(REACH.height).sub(read(REACH.fall).mul(along)))),
      };
    },
    ({ entry }) => entry.lt(last),
  );
  const shown = float(valley).div(footprint.max(valley));
  return {
    water: found.water.mul(shown),
    lake: zero,
    still: zero,
    bank: found.bank.mul(shown),
    floor: found.floor.mul(shown),
    level: found.level.div(found.weight),
  };
}

function findWaters(body: Body): Waters {
  const { elevation } = body;
  const { footprint } = body.at;
  const { onGrid, cell, valleyFloor: bed } = body.read(LANDSCAPE);
  const lines = body.read(WORLD).rivers;
  const ashore = elevation.gt(0);
  const point = onGrid.normalize();
  const river = lines ? nearestRivers(lines, point, footprint) : dry();
  const inLake = sampleLinear(gridOf(body, 'lake'), point).sub(0.42);
  const shoreWidth = footprint.div(cell).mul(0.3).clamp(1e-4, 0.15);
  const lake = body.cause('lakes', when(ashore, ramp(shoreWidth.neg(), shoreWidth, inLake)));
  const shore = smoothstep(-0.4, 0, inLake);
  const lakeLevel = when(shore.gt(0), sampleLinear(gridOf(body, 'lakeLevel'), point));
  // A valley's floor comes down to the coast with the ground, so that it leaves no step there.
  const valleyFloor = river.floor.mul(ramp(0, 0.002, elevation));
  const floor = mix(valleyFloor, 1, shore);
  return {
    water: body.cause('rivers', when(ashore, river.water)).max(lake),
    lake,
    still: shore,
    bank: when(ashore, river.bank),
    floor: when(ashore, floor),
    level: when(ashore, mix((bed ?? river.level).mul(valleyFloor), lakeLevel, shore).div(floor.max(1e-9))),
  };
}

export const rivers = defineModule({
  name: 'rivers',
  description: 'Rivers, and lakes in closed basins.',
  keys: {
    density: number(1, 0.05, 4, 'Higher shows smaller streams.'),
    width: number(1, 0, 5, 'How wide they are drawn.'),
    lakes: number(1, 0, 5, 'How deep the basins that hold lakes sink.'),
    color: color('#0e2a38', 'Colour of inland water.'),
  },
  phase: 'water',
  build(body) {
    body.write(WATERS, findWaters(body));
  },
});

/** Comes after the gullies, which would otherwise cut into the water. */
export const valleyFloors = defineModule({
  ...rivers,
  build(body) {
    const { level, floor } = body.read(WATERS);
    setGround(body, mix(body.elevation, level, floor), (gradient) => gradient.scale(floor.oneMinus()));
    body.write(LEVELLED, floor);
  },
});
