/** Ground that sinks after rivers have shaped it: coasts whose valleys drown as inlets and fjords, and lake basins. */
import type { Lattice } from '../../sphere/lattice.js';

const BINS = 2048;
const DEEPEST = 0.025;

/** Sinks each node in proportion to `sinking`, by just as much as puts `share` of the sphere under the sea. */
export function drownCoasts({ areas }: Lattice, heights: Float32Array, sinking: Float32Array, share: number): void {
  // The area that floods at each multiple of `sinking`, from 0 to 2.
  const flooding = new Float64Array(BINS + 1);
  let total = 0;
  for (let node = 0; node < areas.length; node++) {
    total += areas[node];
    const multiple = heights[node] > 0 ? heights[node] / sinking[node] : 0;
    if (multiple < 2) flooding[Math.ceil((multiple * BINS) / 2)] += areas[node];
  }
  let bin = 0;
  for (let flooded = flooding[0]; flooded < share * total && bin < BINS; ) flooded += flooding[++bin];
  for (let node = 0; node < areas.length; node++) {
    const height = heights[node];
    const left = Math.max(0, height) - ((2 * bin) / BINS) * sinking[node];
    // Under water the sinking levels off, so that shelves stay shallow.
    heights[node] = left > 0 ? left : Math.min(0, height) + left / (1 - left / DEEPEST);
  }
}

/** Lowers the land by up to `depth` times `basins`, but never to the sea. */
export function digBasins(heights: Float32Array, basins: Float32Array, depth: number): void {
  for (let node = 0; node < heights.length; node++) {
    const dug = depth * basins[node];
    if (dug > 0 && heights[node] > 0) heights[node] *= 1 - (0.8 * dug) / (dug + heights[node]);
  }
}
