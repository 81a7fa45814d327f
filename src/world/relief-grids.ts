/** What the field needs to know about the shape of the ground around each node. */
import { type StoredGrid, storeGrid } from '../graph/grid.js';
import { blur, gradientOf, resample } from '../sphere/filters.js';
import { Lattice } from '../sphere/lattice.js';

export type ReliefGrid = 'gradientX' | 'gradientY' | 'gradientZ' | 'exposure' | 'steepness' | 'prominence';

/** Elevation per radian under which ground counts as level. */
const LEVEL = 0.35;

/** With `hasSea`, everything under sea level counts as level. */
export function describeRelief(grid: Lattice, heights: Float32Array, hasSea: boolean): Record<ReliefGrid, StoredGrid> {
  const surface = hasSea ? heights.map((height) => Math.max(0, height)) : heights;
  const [x, y, z] = gradientOf(grid, surface);
  const slopes = x.map((_, node) => Math.sqrt(x[node] * x[node] + y[node] * y[node] + z[node] * z[node]));
  const steepness = blur(grid, slopes, 1);
  const around = blur(grid, surface, 3);
  const exposure = surface.map((height, node) => {
    const standing = (height - around[node]) / (0.6 * grid.spacing * (steepness[node] + LEVEL));
    return standing / Math.sqrt(1 + standing * standing);
  });
  const half = new Lattice(grid.cells >> 1);
  const halved = resample(grid, around, half);
  const region = blur(half, halved, 12);
  return {
    gradientX: storeGrid(grid, x),
    gradientY: storeGrid(grid, y),
    gradientZ: storeGrid(grid, z),
    exposure: storeGrid(grid, exposure),
    steepness: storeGrid(half, resample(grid, blur(grid, steepness, 2), half)),
    prominence: storeGrid(
      half,
      halved.map((height, node) => (height - region[node]) / (Math.abs(region[node]) + 0.015)),
    ),
  };
}

/**
 * `lake` rises through 0 at a lake's shore, from -1 a node outside it. `lakeLevel` is the surface of the lake,
 * carried one node past its shore so that it interpolates to exactly that.
 */
export function describeLakes(
  grid: Lattice,
  heights: Float32Array,
  depths: Float32Array,
): Record<'lake' | 'lakeLevel', StoredGrid> {
  const [lake, levels] = [new Float32Array(grid.nodeCount).fill(-1), new Float32Array(grid.nodeCount)];
  for (let node = 0; node < grid.nodeCount; node++) {
    if (depths[node] === 0) continue;
    lake[node] = Math.min(1, 0.1 + depths[node] / 0.004);
    levels[node] = heights[node];
    for (const other of grid.neighbours.subarray(8 * node, 8 * node + 8)) {
      if (depths[other] === 0) levels[other] = heights[node];
    }
  }
  return { lake: storeGrid(grid, lake), lakeLevel: storeGrid(grid, levels) };
}
