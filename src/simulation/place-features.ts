/**
 * Puts a preset's features on a world's ground. That happens once the ground is eroded and the sea has its level, so
 * the rest of the planet is as it would be without them. Rivers and climate are then worked out with them there.
 */

import { addWeighted, offset, resample } from '../sphere/filters.js';
import type { Lattice } from '../sphere/lattice.js';
import { type ErosionPlan, erodeTerrain } from './erosion/erode.js';
import type { RegionView } from './imported/region-view.js';
import type { GroundByNode } from './terrain-source.js';

/** A grid's ground as features see it: at the planet's own directions and scale, with the sea at 0. */
export interface Ground {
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
  whole(ground: Ground): Float32Array | undefined;
  /** Coarse copies of those that the field will build. */
  copied(ground: Ground): Float32Array | undefined;
  /** All that the climate can feel, and the rain that they ask for. */
  forClimate(ground: Ground): { heights: Float32Array; wetter: Float32Array } | undefined;
}

/** How a grid's heights differ from those that features see. */
export interface Datum {
  /** The height that the sea will rise to. */
  sea: number;
  /** Given for the grid of a region, whose heights are multiplied by `relief`. */
  lens?: { view: RegionView; relief: number };
}

export function groundOn(grid: Lattice, given: Float32Array, { sea, lens }: Datum): Ground {
  const zeros = new Float32Array(given.length);
  const heights = offset(lens ? addWeighted(zeros, given, lens.relief) : given, -sea);
  return {
    heights,
    directions: lens?.view.trueDirections(grid.directions) ?? grid.directions,
    cell: grid.spacing / (lens?.view.magnification ?? 1),
    sound(directions) {
      const seen = lens?.view.seenDirections(directions) ?? directions;
      return new Float32Array(seen.length / 3).map((_, i) =>
        grid.sample(heights, seen[3 * i], seen[3 * i + 1], seen[3 * i + 2]),
      );
    },
  };
}

/** What is to be added to the grid's own heights. It is exactly 0 where nothing was built. */
export function changeBetween(before: Ground, after: Float32Array, { lens }: Datum): Float32Array {
  const change = addWeighted(after, before.heights, -1);
  return lens ? change.map((height) => height / lens.relief) : change;
}

/** Wears down the rock that `change` adds above the sea, as if it were an island, and writes what is left. */
async function erodeNewRock(grid: Lattice, heights: Float32Array, change: Float32Array, sea: number, plan: ErosionPlan) {
  const rock = new Float32Array(heights.length);
  for (let node = 0; node < rock.length; node++) {
    if (change[node] > 0) rock[node] = Math.max(0, change[node] + Math.min(0, heights[node] - sea));
  }
  const on = (level: Lattice): GroundByNode => ({ elevation: resample(grid, rock, level), basins: rock });
  const source = { ground: on(plan.coarse), groundOn: async (level: Lattice) => on(level), grids: {} };
  const worn = (await erodeTerrain(source, plan)).heights;
  for (let node = 0; node < rock.length; node++) if (rock[node] > 0) change[node] += worn[node] - rock[node];
}

/** By node: all that the features add to the heights, and the part of it that is copies. */
export async function placeFeatures(
  placing: Placing,
  grid: Lattice,
  heights: Float32Array,
  datum: Datum,
  plan: ErosionPlan,
): Promise<{ raised?: Float32Array; copies?: Float32Array }> {
  const build = (part: Placing['whole'], on: Float32Array): Float32Array | undefined => {
    const ground = groundOn(grid, on, datum);
    const built = part(ground);
    return built && changeBetween(ground, built, datum);
  };
  const whole = build(placing.whole, heights);
  if (whole && plan.preset.erosion) await erodeNewRock(grid, heights, whole, datum.sea, plan);
  const copies = build(placing.copied, whole ? addWeighted(heights, whole, 1) : heights);
  return { raised: whole && copies ? addWeighted(whole, copies, 1) : (whole ?? copies), copies };
}
