/**
 * Puts a preset's features on a world's ground. That happens once the ground is eroded and the sea has its level, so
 * the rest of the planet is as it would be without them. Rivers and climate are then worked out with them there.
 */

import { addWeighted, offset, resample } from '../sphere/filters.js';
import type { Lattice } from '../sphere/lattice.js';
import type { Steering } from './climate/start.js';
import { type ErosionPlan, erodeTerrain } from './erosion/erode.js';
import type { RegionView } from './imported/region-view.js';
import { seaRiseFor } from './sea-level.js';
import type { GroundByNode } from './terrain-source.js';

/** A grid's ground as features see it: at the planet's own directions and scale, with the sea at 0. */
export interface GridGround {
  directions: ArrayLike<number>;
  heights: Float32Array;
  /** In radians. */
  cell: number;
  /** The heights at any directions. */
  sound(directions: Float32Array): Float32Array;
}

/** Each gives the ground with some of the features on it, or nothing if there are none of those. */
export interface Placing {
  /** The land, seas and ranges that are large enough to live on the grid alone. */
  whole(ground: GridGround): Float32Array | undefined;
  /** Coarse copies of those that the field will build. */
  copied(ground: GridGround): Float32Array | undefined;
  /** All that the climate can feel, and the rain that they ask for. */
  forClimate(ground: GridGround): { heights: Float32Array; wetter: Float32Array } | undefined;
  /** Given where the sea has yet to rise to this share. */
  seaShare?: number;
  /** Given for the small world of a region, whose heights are multiplied by `relief`. */
  lens?: { view: RegionView; relief: number };
}

/** The grid's heights as features see them, and the way back from what they make of those to a change of the heights. */
function groundOn(grid: Lattice, given: Float32Array, sea: number, lens: Placing['lens']) {
  const { view, relief = 1 } = lens ?? {};
  const heights = offset(lens ? given.map((height) => height * relief) : given, -sea);
  const ground: GridGround = {
    heights,
    directions: view?.trueDirections(grid.directions) ?? grid.directions,
    cell: grid.spacing / (view?.magnification ?? 1),
    sound(directions) {
      const seen = view?.seenDirections(directions) ?? directions;
      return new Float32Array(seen.length / 3).map((_, i) =>
        grid.sample(heights, seen[3 * i], seen[3 * i + 1], seen[3 * i + 2]),
      );
    },
  };
  function changeTo(built: Float32Array): Float32Array {
    const change = addWeighted(built, heights, -1);
    return lens ? change.map((height) => height / relief) : change;
  }
  return { ground, changeTo };
}

const seaOn = (grid: Lattice, heights: Float32Array, { seaShare }: Placing): number =>
  seaShare === undefined ? 0 : seaRiseFor(grid, heights, seaShare);

/** What features and a sketch's `painted` rain ask of the climate. Both are by node of the coarse grid. */
export function steerClimate(
  coarse: Lattice,
  heights: Float32Array,
  placing?: Placing,
  painted?: Float32Array,
): Steering {
  if (!placing) return { wetter: painted };
  const { ground, changeTo } = groundOn(coarse, heights, seaOn(coarse, heights, placing), placing.lens);
  const built = placing.forClimate(ground);
  if (!built) return { wetter: painted };
  const change = changeTo(built.heights);
  return {
    raised: change.some(Boolean) ? change : undefined,
    wetter: painted ? addWeighted(painted, built.wetter, 1) : built.wetter,
  };
}

/** Wears down the rock that `change` adds above the sea, as if it were an island, and writes what is left. */
async function erodeNewRock(
  grid: Lattice,
  heights: Float32Array,
  change: Float32Array,
  sea: number,
  plan: ErosionPlan,
) {
  const rock = new Float32Array(heights.length);
  for (let node = 0; node < rock.length; node++) {
    if (change[node] > 0) rock[node] = Math.max(0, change[node] + Math.min(0, heights[node] - sea));
  }
  const on = (level: Lattice): GroundByNode => ({ elevation: resample(grid, rock, level), basins: rock });
  const source = { ground: on(plan.coarse), groundOn: async (level: Lattice) => on(level), grids: {} };
  const worn = (await erodeTerrain(source, { ...plan, finest: grid, onLevel: () => plan.onLevel(1) })).heights;
  for (let node = 0; node < rock.length; node++) if (rock[node] > 0) change[node] += worn[node] - rock[node];
}

/** By node: all that the features add to the heights, and the part of it that is copies. `sea` is the level they were built for. */
export async function placeFeatures(
  placing: Placing,
  grid: Lattice,
  heights: Float32Array,
  plan: ErosionPlan,
): Promise<{ raised?: Float32Array; copies?: Float32Array; sea?: number }> {
  const sea = seaOn(grid, heights, placing);
  const build = (part: Placing['whole'], on: Float32Array): Float32Array | undefined => {
    const { ground, changeTo } = groundOn(grid, on, sea, placing.lens);
    const built = part(ground);
    return built && changeTo(built);
  };
  const whole = build(placing.whole, heights);
  if (whole && plan.preset.erosion) await erodeNewRock(grid, heights, whole, sea, plan);
  const copies = build(placing.copied, whole ? addWeighted(heights, whole, 1) : heights);
  return { raised: whole && copies ? addWeighted(whole, copies, 1) : (whole ?? copies), copies, sea };
}
