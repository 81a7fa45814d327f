/** Erosion from the coarse grid to the finest: each level starts from the valleys of the last. */
import type { Random } from '../../noise/random.js';
import type { Layer } from '../../preset/schema.js';
import { resample } from '../../sphere/filters.js';
import type { Lattice } from '../../sphere/lattice.js';
import { type Drainage, siltUp } from './drainage.js';
import { rainDroplets } from './droplets.js';
import { cutValleys } from './stream-power.js';

export interface Level {
  grid: Lattice;
  uplift: Float32Array;
  heights: Float32Array;
  drainage?: Drainage;
}

const ROUNDS = 3;

export function erodeLevel(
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
export function washSlopes({ grid, heights, drainage }: Level, random: Random, perNode: number): Float32Array {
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
