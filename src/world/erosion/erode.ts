/** Erosion from the coarse grid to the finest: each level starts from the valleys of the last. */
import type { Random } from '../../noise/random.js';
import type { Layer, Preset } from '../../preset/schema.js';
import { resample } from '../../sphere/filters.js';
import { Lattice } from '../../sphere/lattice.js';
import type { Runner } from '../runner.js';
import type { TerrainSource } from '../terrain-source.js';
import { type Drainage, siltUp } from './drainage.js';
import { rainDroplets } from './droplets.js';
import { cutValleys } from './stream-power.js';
import { drownCoasts } from './subsidence.js';

interface Level {
  grid: Lattice;
  uplift: Float32Array;
  heights: Float32Array;
  drainage?: Drainage;
}

const ROUNDS = 3;

function erodeLevel(
  grid: Lattice,
  uplift: Float32Array,
  runoff: Float32Array,
  coarser: Level | null,
  { strength, creep }: Layer<'erosion'>,
): Level {
  const heights = uplift.slice();
  if (coarser) {
    const left = coarser.heights.map((height, node) => (height > 0 ? Math.min(3, height / coarser.uplift[node]) : 1));
    const shares = resample(coarser.grid, left, grid);
    for (let node = 0; node < grid.nodeCount; node++) if (heights[node] > 0) heights[node] *= shares[node];
  }
  const drainage = cutValleys(grid, heights, ROUNDS, { uplift, runoff, strength: 1.3 * strength, creep });
  return { grid, uplift, heights, drainage };
}

/** Rains droplets on the land, leaving every coast where it is. Returns the depth of what they laid down. */
function washSlopes({ grid, heights, drainage }: Level, random: Random, perNode: number): Float32Array {
  const before = heights.slice();
  const land: number[] = [];
  for (let node = 0; node < grid.nodeCount; node++) if (heights[node] > 0) land.push(node);
  rainDroplets(grid, heights, Int32Array.from(land), Math.round(perNode * land.length), random);
  for (let node = 0; node < grid.nodeCount; node++) {
    heights[node] =
      before[node] > 0 ? Math.max(heights[node], before[node] / 2) : Math.min(heights[node], before[node] / 2);
  }
  // What they drop in a channel would dam it, so the valley behind silts up to match.
  if (drainage) siltUp(drainage, heights);
  return heights.map((height, node) => Math.max(0, height - before[node]));
}

export interface ErosionPlan {
  preset: Preset;
  random: Random;
  coarse: Lattice;
  /** Of the finest grid. */
  cells: number;
  /** On the coarse grid. */
  runoff: Float32Array;
  run: Runner;
  /** Awaited after each level, with the share that is done. */
  onLevel(share: number): Promise<void>;
}

export interface ErodedTerrain {
  grid: Lattice;
  heights: Float32Array;
  basins: Float32Array;
  sediment?: Float32Array;
}

/** The levels after the coarse one, each about twice as fine as the last. */
const finerCells = (coarse: number, finest: number): number[] =>
  finest <= coarse ? [] : [...(finest > 2.8 * coarse ? finerCells(coarse, finest >> 1) : []), finest];

export async function erodeTerrain(source: TerrainSource, plan: ErosionPlan): Promise<ErodedTerrain> {
  const { preset, random, coarse, cells, runoff, run, onLevel } = plan;
  const { ocean } = preset;
  const erosion = source.isFinished ? null : preset.erosion;
  const wanted = finerCells(coarse.cells, cells).slice(erosion ? 0 : -1);
  const finer = wanted.map((size) => new Lattice(size)).map((grid) => ({ grid, ground: source.groundOn(grid, run) }));
  // An abort rejects the tasks of levels that the loop below never reaches.
  void Promise.allSettled(finer.map(({ ground }) => ground));

  const shape = (grid: Lattice, uplift: Float32Array, coarser: Level | null): Level =>
    erosion
      ? erodeLevel(grid, uplift, resample(coarse, runoff, grid), coarser, erosion)
      : { grid, uplift, heights: uplift.slice() };
  let level = shape(coarse, source.ground.elevation, null);
  let { basins } = source.ground;
  for (const { grid, ground } of finer) {
    await onLevel(level.grid.cells / cells);
    ({ basins } = await ground);
    level = shape(grid, (await ground).elevation, level);
  }
  await onLevel(1);

  const { grid, heights } = level;
  const sediment = erosion ? washSlopes(level, random.fork('droplets'), erosion.droplets) : undefined;
  if (ocean && source.sinking) drownCoasts(grid, heights, resample(coarse, source.sinking, grid), ocean.share);
  return { grid, heights, basins, sediment };
}
