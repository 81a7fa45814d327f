/** What the field needs to know about the shape of the ground around each node. */
import { type StoredGrid, storeGrid } from '../graph/grid.js';
import { blur, gradientOf, positivePart, resample, type VectorByNode } from '../sphere/filters.js';
import { type Lattice, latticeOf } from '../sphere/lattice.js';

type GradientGrid = 'gradientX' | 'gradientY' | 'gradientZ';
export type ReliefGrid = GradientGrid | 'exposure' | 'steepness' | 'prominence';

/** Elevation per radian under which ground counts as level. */
const LEVEL = 0.35;

function lengthsOf([x, y, z]: VectorByNode): Float32Array {
  const lengths = new Float32Array(x.length);
  for (let i = 0; i < x.length; i++) lengths[i] = Math.sqrt(x[i] * x[i] + y[i] * y[i] + z[i] * z[i]);
  return lengths;
}

/** From -1 in a valley to 1 on a crest. */
function exposureOf(
  surface: Float32Array,
  around: Float32Array,
  steepness: Float32Array,
  spacing: number,
): Float32Array {
  const exposure = new Float32Array(surface.length);
  for (let node = 0; node < surface.length; node++) {
    const standing = (surface[node] - around[node]) / (0.6 * spacing * (steepness[node] + LEVEL));
    exposure[node] = standing / Math.sqrt(1 + standing * standing);
  }
  return exposure;
}

/** Height over the region's, as a share of it. */
function prominenceOf(heights: Float32Array, region: Float32Array): Float32Array {
  const prominence = new Float32Array(heights.length);
  for (let i = 0; i < heights.length; i++) prominence[i] = (heights[i] - region[i]) / (Math.abs(region[i]) + 0.015);
  return prominence;
}

/** Stores values that change slowly at half the grid's cells, in a quarter of the bytes. */
export function storeHalved(grid: Lattice, values: Float32Array, blurs = 1): StoredGrid {
  const half = latticeOf(grid.cells >> 1);
  return storeGrid(half, resample(grid, blur(grid, values, blurs), half), 10);
}

/** With `hasSea`, everything under sea level counts as level. With `hasValleys`, the field draws the smallest forms. */
export function describeRelief(
  grid: Lattice,
  heights: Float32Array,
  hasSea: boolean,
  hasValleys = false,
): { grids: Record<Exclude<ReliefGrid, GradientGrid>, StoredGrid>; gradient(): Record<GradientGrid, StoredGrid> } {
  const surface = hasSea ? positivePart(heights) : heights;
  const [x, y, z] = gradientOf(grid, surface);
  const steepness = blur(grid, lengthsOf([x, y, z]), 1);
  const around = blur(grid, surface, 3);
  const exposure = exposureOf(surface, around, steepness, grid.spacing);
  const half = latticeOf(grid.cells >> 1);
  const halved = resample(grid, around, half);
  const region = blur(half, halved, 12);
  return {
    gradient: () => ({ gradientX: storeGrid(grid, x), gradientY: storeGrid(grid, y), gradientZ: storeGrid(grid, z) }),
    grids: {
      exposure: hasValleys ? storeHalved(grid, exposure) : storeGrid(grid, exposure),
      steepness: storeHalved(grid, steepness, 2),
      prominence: storeGrid(half, prominenceOf(halved, region), 10),
    },
  };
}

/**
 * `lake` is the share of the ground around a node that is under water, so its contour at a half is a rounded shore.
 * `lakeLevel` is the surface of the lake, carried two nodes past it so that it interpolates to exactly that.
 */
export function describeLakes(
  grid: Lattice,
  heights: Float32Array,
  depths: Float32Array,
): Record<'lake' | 'lakeLevel', StoredGrid> {
  const [lake, levels] = [new Float32Array(grid.nodeCount), new Float32Array(grid.nodeCount)];
  const around = (node: number): Int32Array => grid.neighbours.subarray(8 * node, 8 * node + 8);
  for (let node = 0; node < grid.nodeCount; node++) {
    if (depths[node] === 0) continue;
    lake[node] += 0.28;
    levels[node] = heights[node];
    around(node).forEach((near, link) => {
      lake[near] += link < 4 ? 0.12 : 0.06;
      if (depths[near] > 0) return;
      levels[near] = heights[node];
      for (const far of around(near)) levels[far] ||= heights[node];
    });
  }
  return { lake: storeGrid(grid, lake, 8), lakeLevel: storeGrid(grid, levels) };
}
