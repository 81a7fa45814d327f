/** Features as numbers: the ground that each stands on, and what they make of the nodes of a simulation's grid. */

import { compileKernel } from '../../graph/compile.js';
import { input } from '../../graph/scalar.js';
import { inputPlace } from '../../noise/place.js';
import { Body } from '../../recipe/body.js';
import { evaluateSamples } from '../../simulation/evaluate-nodes.js';
import type { RegionView } from '../../simulation/imported/region-view.js';
import type { Ground, Placing } from '../../simulation/place-features.js';
import type { World } from '../../simulation/world.js';
import { stepFrom } from '../patterns/sites.js';
import { startDraft } from '../terrain/cook.js';
import { WORLD } from '../terrain/landscape.js';
import { buildFeatures } from './build.js';
import { GROUND_BENEATH } from './features.js';
import { listFeatures } from './meet.js';
import type { Placed } from './plan.js';

const PROBES = 24;
const GOLDEN_ANGLE = 2.39996;
/** A probe's footprint, in its feature's radii. */
const PROBE_SIZE = 0.15;
/** With this share of land under it, a feature stands on that land. */
const ASHORE = 0.3;
/** How many features deep, one on another, levels are right. */
const MOST_STACKED = 4;

/** Gives the elevation, with the sea at 0, at directions that each have a footprint. */
type Sounding = (directions: Float32Array, footprint: Float32Array) => Float32Array;

/** Its inputs are a place, the `ground` there and the `count` of features to build. */
function compileFeatures(world: World, placed: readonly Placed[]) {
  const body = new Body(startDraft(world, inputPlace()));
  const { elevation, wetter } = buildFeatures(body, listFeatures(placed), input('ground'), input('count'));
  return compileKernel({ elevation, wetter });
}

function levelOf(heights: Float32Array, hasSea: boolean): number {
  const land = heights.filter((height) => height > 0);
  const counted = hasSea && land.length >= ASHORE * heights.length ? land : heights;
  return counted.reduce((total, height) => total + height, 0) / counted.length;
}

/** Gives each feature the level of the ground under it, with the earlier features built on that. */
function levelFeatures(world: World, placed: readonly Placed[], sound: Sounding): Placed[] {
  const probes = placed.flatMap(({ points, radius }) =>
    Array.from({ length: PROBES }, (_, probe) => {
      const point = points[Math.floor((((7 * probe) % PROBES) * points.length) / PROBES)];
      return stepFrom(point, GOLDEN_ANGLE * probe, radius * Math.sqrt((probe + 0.5) / PROBES));
    }),
  );
  const directions = Float32Array.from(probes.flat());
  const count = Float32Array.from(probes, (_, probe) => Math.floor(probe / PROBES));
  const footprint = count.map((index) => PROBE_SIZE * placed[index].radius);
  const ground = sound(directions, footprint);
  const levelled = (heights: Float32Array): Placed[] =>
    placed.map((feature, index) => ({
      ...feature,
      level: levelOf(heights.subarray(PROBES * index, PROBES * (index + 1)), world.preset.ocean !== null),
    }));
  let heights = ground;
  for (let round = 1; round < Math.min(MOST_STACKED, placed.length); round++) {
    const last = heights;
    heights = evaluateSamples(compileFeatures(world, levelled(last)), directions, {
      ground,
      footprint,
      count,
    }).elevation;
    if (heights.every((height, probe) => height === last[probe])) break;
  }
  return levelled(heights);
}

/** The same on the field's own ground, with its valleys. `bare` is the body with no `FEATURES`. */
export function levelOnField(bare: Body, placed: readonly Placed[]): Placed[] {
  const kernel = compileKernel({ ground: bare.read(GROUND_BENEATH) });
  return levelFeatures(
    bare.read(WORLD),
    placed,
    (directions, footprint) => evaluateSamples(kernel, directions, { footprint }).ground,
  );
}

/** The least radius, in cells, that a grid's rivers can answer to, that it can hold with no sharp form, and that climate feels. */
const [SIMULATED, WHOLE, FELT] = [2, 3, 0.35];
/** A region's own grid has at least this many cells to its radius. */
const REGION_CELLS = 72;

export interface Grids {
  /** Radians between the nodes that rivers are laid on. Infinity if there are none. */
  cell: number;
  /** Valleys add the detail below that. */
  hasValleys: boolean;
  region?: RegionView;
}

/** Deals features out between the simulation and the field. */
export function shareOut(world: World, all: readonly Placed[], grids: Grids): { placing?: Placing; inField: Placed[] } {
  const { cell, hasValleys, region } = grids;
  const isInRegion = ({ points, radius }: Placed): boolean =>
    region !== undefined &&
    radius < region.radius / 4 &&
    points.every((point) => region.locate(point, 0, 0, [0, 0]) === 0);
  const cellsIn = (placed: Placed): number =>
    placed.radius / (region && isInRegion(placed) ? Math.min(cell, region.radius / REGION_CELLS) : cell);
  const isWhole = (placed: Placed): boolean => Boolean(placed.kind.isBroad) && hasValleys && cellsIn(placed) >= WHOLE;
  const inField = all
    .filter((placed) => !isWhole(placed))
    .map((placed) => ({ ...placed, isSimulated: !placed.kind.isWeather && cellsIn(placed) >= SIMULATED }));

  function build(placed: readonly Placed[], ground: Ground): ReturnType<Placing['forClimate']> {
    if (placed.length === 0) return undefined;
    const kernel = compileFeatures(world, levelFeatures(world, placed, ground.sound));
    const inputs = { ground: ground.heights, footprint: ground.cell, count: placed.length };
    const { elevation, wetter } = evaluateSamples(kernel, ground.directions, inputs);
    return { heights: elevation, wetter };
  }
  const [whole, copied] = [all.filter(isWhole), inField.filter(({ isSimulated }) => isSimulated)];
  const placing: Placing = {
    whole: (ground) => build(whole, ground)?.heights,
    copied: (ground) => build(copied, ground)?.heights,
    forClimate: (ground) =>
      build(
        all.filter(({ radius }) => radius >= FELT * ground.cell),
        ground,
      ),
  };
  return { placing: all.length > 0 ? placing : undefined, inField };
}
