/** Ground that sinks after rivers have shaped it: coasts whose valleys drown as inlets and fjords, and lake basins. */
import type { Lattice } from '../../sphere/lattice.js';

const BINS = 2048;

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
    const sunk = height - ((2 * bin) / BINS) * sinking[node];
    // Inlets are as shallow as the shelf outside them, which stays where it was.
    if (height > 0) heights[node] = sunk > 0 ? sunk : 0.3 * sunk - 1e-4;
  }
}

/** Lowers the land by up to `depth` times `basins`, but never to the sea. */
export function digBasins(heights: Float32Array, basins: Float32Array, depth: number): void {
  for (let node = 0; node < heights.length; node++) {
    const dug = depth * basins[node];
    if (dug > 0 && heights[node] > 0) heights[node] *= 1 - (0.8 * dug) / (dug + heights[node]);
  }
}
