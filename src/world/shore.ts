/** How far each place is from the coasts that the finished ground has. */
import { type StoredGrid, storeGrid } from '../graph/grid.js';
import { coastDistance } from '../sphere/filters.js';
import type { Lattice } from '../sphere/lattice.js';

/** A lattice that lies under a lens: where its nodes truly are, and the angle between those at its coasts. */
export interface Magnified {
  directions: ArrayLike<number>;
  spacing: number;
}

/** Radians along the surface, negative at sea. With no coast at all it is π. */
export function shoreGrid(grid: Lattice, heights: Float32Array, magnified?: Magnified): StoredGrid {
  const distances = coastDistance(grid, heights, magnified);
  for (let node = 0; node < distances.length; node++) {
    distances[node] = 2 * Math.asin(Math.max(-1, Math.min(1, distances[node] / 2)));
  }
  return storeGrid(grid, distances);
}
