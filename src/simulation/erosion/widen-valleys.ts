/** Rivers cut slots one node wide. In soft lowlands they also swing from side to side, and their banks retreat. */
import type { Lattice } from '../../sphere/lattice.js';

/** The elevation at which banks retreat half as far. Ranges keep their gorges. */
const FIRM = 0.16;
const PASSES = 2;

/** Land stays land, and no node ends under its lowest neighbour, so no new hollow opens. */
export function widenValleys({ neighbours }: Lattice, heights: Float32Array, land: Int32Array): void {
  for (let pass = 0; pass < PASSES; pass++) {
    const before = heights.slice();
    for (let i = 0; i < land.length; i++) {
      const node = land[i];
      const height = before[node];
      let lowest = height;
      let total = 0;
      for (let link = 8 * node; link < 8 * node + 4; link++) {
        const other = before[neighbours[link]] > 0 ? before[neighbours[link]] : height;
        lowest = Math.min(lowest, other);
        total += other;
      }
      const softness = 1 / (1 + (height * height) / (FIRM * FIRM));
      heights[node] += softness * (0.4 * (lowest - height) + 0.25 * (total / 4 - height));
    }
  }
}
