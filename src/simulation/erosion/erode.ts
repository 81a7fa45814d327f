/** Erosion from the coarse grid to the finest: each level starts from the valleys of the last. */

import type { Random } from '../../noise/random.js';
import { randomOf } from '../../recipe/seed.js';
import { addWeighted, positivePart, resample } from '../../sphere/filters.js';
import { type Lattice, latticeOf } from '../../sphere/lattice.js';
import type { Runner } from '../runner.js';
import type { ErosionSettings, WorldSettings } from '../settings.js';
import type { GroundByNode, TerrainSource } from '../terrain-source.js';
import { deepenValleys, wearLowlands } from './deepen-valleys.js';
import { type Drainage, siltUp } from './drainage.js';
import { rainDroplets } from './droplets.js';
import { cutValleys } from './stream-power.js';
import { drownCoasts } from './subsidence.js';
import { widenValleys } from './widen-valleys.js';

interface Level {
  grid: Lattice;
  uplift: Float32Array;
  heights: Float32Array;
  drainage?: Drainage;
}

const ROUNDS = 3;

/** How much of its uplift each node has kept. */
export function sharesLeft({ heights, uplift }: Pick<Level, 'heights' | 'uplift'>): Float32Array {
  const shares = new Float32Array(heights.length);
  for (let i = 0; i < heights.length; i++) shares[i] = heights[i] > 0 ? Math.min(3, heights[i] / uplift[i]) : 1;
  return shares;
}

export function wornLike(uplift: Float32Array, shares: Float32Array): Float32Array {
  const heights = uplift.slice();
  for (let node = 0; node < heights.length; node++) if (heights[node] > 0) heights[node] *= shares[node];
  return heights;
}

function erodeLevel(
  grid: Lattice,
  uplift: Float32Array,
  runoff: Float32Array,
  coarser: Level | null,
  { strength, creep }: ErosionSettings,
): Level {
  const heights = coarser ? wornLike(uplift, resample(coarser.grid, sharesLeft(coarser), grid)) : uplift.slice();
  const drainage = cutValleys(grid, heights, ROUNDS, { uplift, runoff, strength: 1.3 * strength, creep });
  return { grid, uplift, heights, drainage };
}

export function landNodes(heights: Float32Array): Int32Array {
  const land = new Int32Array(heights.length);
  let count = 0;
  for (let node = 0; node < heights.length; node++) if (heights[node] > 0) land[count++] = node;
  return land.subarray(0, count);
}

function keepCoasts(heights: Float32Array, before: Float32Array): void {
  for (let i = 0; i < heights.length; i++) {
    heights[i] = before[i] > 0 ? Math.max(heights[i], before[i] / 2) : Math.min(heights[i], before[i] / 2);
  }
}

/** Rains droplets on the land, leaving every coast where it is. Returns the depth of what they laid down. */
function washSlopes({ grid, heights, drainage }: Level, random: Random, perNode: number): Float32Array {
  const before = heights.slice();
  const land = landNodes(heights);
  rainDroplets(grid, heights, land, Math.round(perNode * land.length), random);
  keepCoasts(heights, before);
  // What they drop in a channel would dam it, so the valley behind silts up to match.
  if (drainage) siltUp(drainage, heights);
  return positivePart(addWeighted(heights, before, -1));
}

export interface ErosionPlan {
  preset: WorldSettings;
  random: Random;
  coarse: Lattice;
  /** Of the finest grid. */
  cells: number;
  /** On the coarse grid. The finer grids are built while it is awaited. */
  runoff: Float32Array | Promise<Float32Array>;
  /** The coasts sink until the sea has this share. Without it they stay exactly where they are. */
  seaShare?: number;
  /** The finest grid, if it has been built already. */
  finest?: Lattice;
  run: Runner;
  /** Awaited after each level, with the share that is done. */
  onLevel(share: number): Promise<void>;
}

export interface ErodedTerrain extends Omit<GroundByNode, 'elevation'> {
  grid: Lattice;
  heights: Float32Array;
  sediment?: Float32Array;
}

/** The levels after the coarse one, each about twice as fine as the last. */
const finerCells = (coarse: number, finest: number): number[] =>
  finest <= coarse ? [] : [...(finest > 2.8 * coarse ? finerCells(coarse, finest >> 1) : []), finest];

export async function erodeTerrain(source: TerrainSource, plan: ErosionPlan): Promise<ErodedTerrain> {
  const { preset, random, coarse, cells, seaShare, run, onLevel } = plan;
  const erosion = source.isFinished ? null : preset.erosion;
  const wanted = finerCells(coarse.cells, cells).slice(erosion ? 0 : -1);
  const finer = wanted
    .map((count) => (count === plan.finest?.cells ? plan.finest : latticeOf(count)))
    .map((grid) => ({ grid, ground: source.groundOn(grid, run) }));
  // An abort rejects the tasks of levels that the loop below never reaches.
  void Promise.allSettled(finer.map(({ ground }) => ground));
  const runoff = await plan.runoff;

  const shape = (grid: Lattice, uplift: Float32Array, coarser: Level | null): Level =>
    erosion
      ? erodeLevel(grid, uplift, resample(coarse, runoff, grid), coarser, erosion)
      : { grid, uplift, heights: uplift.slice() };
  let level = shape(coarse, source.ground.elevation, null);
  let finest = source.ground;
  for (const { grid, ground } of finer) {
    await onLevel(level.grid.cells / cells);
    finest = await ground;
    level = shape(grid, finest.elevation, level);
  }
  await onLevel(1);

  const { grid, heights } = level;
  if (erosion) widenValleys(grid, heights, landNodes(heights));
  const sediment = erosion
    ? washSlopes(level, randomOf(erosion, random).fork('droplets'), erosion.droplets)
    : undefined;
  if (preset.gullies && level.drainage) deepenValleys(grid, heights, level.drainage);
  if (seaShare !== undefined && source.sinking)
    drownCoasts(grid, heights, resample(coarse, source.sinking, grid), seaShare);
  if (preset.gullies && erosion) wearLowlands(heights);
  return { grid, heights, basins: finest.basins, crust: finest.crust, formed: finest.formed, sediment };
}
