/**
 * Lays the beds of streams in ground that is finished: a height map, a survey of landforms or an island. Nothing wore
 * it down, so its rivers must cut gorges of their own, and its valleys must leave its mean height as it was.
 */
import type { Lattice } from '../../sphere/lattice.js';
import { deepenValleys } from '../erosion/deepen-valleys.js';
import { routeWater } from '../erosion/drainage.js';
import type { Streams } from './streams.js';

const ROUNDS = 2;

/**
 * Streams would run side by side down a smooth slope. Here the larger ones sink, by a share of what they would in
 * eroded ground, and so capture their neighbours.
 */
export function branchOut(grid: Lattice, smooth: Float32Array, shareAt: (node: number) => number): Float32Array {
  let heights = smooth;
  for (let round = 0; round < ROUNDS; round++) {
    const deepened = smooth.slice();
    deepenValleys(grid, deepened, routeWater(grid, heights));
    for (let node = 0; node < smooth.length; node++) {
      deepened[node] = smooth[node] + (deepened[node] - smooth[node]) * shareAt(node);
    }
    heights = deepened;
  }
  return heights;
}

/** The arrays are by node. */
export interface FinishedGround {
  given: Float32Array;
  /** How far the mean ground stands above the beds that are cut in it. */
  ridges: Float32Array;
  /** A lake's nodes keep the level that they have in `heights`. */
  lakeDepths: Float32Array;
  /** A hollow that needs a deeper gorge than this silts up instead. */
  deepestGorge: number;
}

/** A bed keeps at least this share of its height, so that land stays land. */
const LEAST_LEFT = 0.4;

/**
 * Writes the beds to `heights`, so that none is under the one that it drains to. Returns the mean ground that they
 * stand for, with its gorges and its silt.
 */
export function layBeds(
  heights: Float32Array,
  { order, feet }: Streams,
  { given, ridges, lakeDepths, deepestGorge }: FinishedGround,
): Float32Array {
  const lowered = (node: number): number => Math.max(given[node] - ridges[node], LEAST_LEFT * given[node]);
  for (let i = 0; i < order.length; i++) if (!lakeDepths[order[i]]) heights[order[i]] = lowered(order[i]);
  for (let i = order.length - 1; i >= 0; i--) {
    const foot = feet[order[i]];
    if (lakeDepths[foot] || heights[foot] <= heights[order[i]]) continue;
    heights[foot] = Math.min(heights[foot], Math.max(heights[order[i]], lowered(foot) - deepestGorge));
  }
  const ground = given.slice();
  for (let i = 0; i < order.length; i++) {
    const node = order[i];
    heights[node] = Math.max(heights[node], heights[feet[node]]);
    if (!lakeDepths[node]) ground[node] += heights[node] - lowered(node);
  }
  return ground;
}
