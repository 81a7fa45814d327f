/** A height map as a world's ground. Nothing may wear it down, drown it or dig in it. */
import { storeGrid } from '../../graph/grid.js';
import { coastDistance, resample } from '../../sphere/filters.js';
import { type Lattice, latticeOf } from '../../sphere/lattice.js';
import type { ErodedTerrain } from '../erosion/erode.js';
import type { GroundByNode, TerrainSource } from '../terrain-source.js';
import { branchOut } from '../valleys/finished.js';
import type { Raster } from './raster.js';
import { rasterOn, storeRaster } from './sample-raster.js';

/** The finest elevation grid that a world carries: 50 MB, which a browser must fetch and hold. */
const MAX_GRID_CELLS = 2048;
/** Four faces go round the equator. */
export const MAX_RASTER_WIDTH = 4 * MAX_GRID_CELLS;
/** Nodes to a pixel. With only one, the two grids beating against each other would blur the image in bands. */
const OVERSAMPLING = 1.5;

export function heightmapSource(coarse: Lattice, raster: Raster): TerrainSource {
  const groundOn = (grid: Lattice): GroundByNode => ({
    elevation: rasterOn(grid, raster),
    basins: new Float32Array(grid.nodeCount),
  });
  const ground = groundOn(coarse);
  const continent = coastDistance(coarse, ground.elevation).map((distance) => distance / (1 + Math.abs(distance)));
  return {
    ground,
    groundOn: async (grid) => groundOn(grid),
    isFinished: true,
    grids: { continent: storeGrid(coarse, continent) },
  };
}

const LEAST_CELLS = 32;
/** How far the larger streams sink between an image's pixels, as a share of what they would in eroded ground. */
const BRANCHING = 0.4;

/** Of the grid that an image's rivers are laid on: little finer than the image, between whose pixels it is smooth. */
export const cellsOfRivers = (worldCells: number, { width }: Raster): number =>
  Math.min(worldCells, Math.max(LEAST_CELLS, 2 * Math.ceil(width / 4)));

/** The terrain on that grid. */
export function onPixels(terrain: ErodedTerrain, raster: Raster): ErodedTerrain {
  const cells = cellsOfRivers(terrain.grid.cells, raster);
  if (4 * cells < OVERSAMPLING * raster.width) return terrain;
  const grid = latticeOf(cells);
  return { ...terrain, grid, heights: branchOut(grid, resample(terrain.grid, terrain.heights, grid), () => BRANCHING) };
}

/** The elevation grid, as fine as the image and `usefulCells` allow, and the angle under which it holds no detail. */
export async function storeHeights(raster: Raster, usefulCells: number, pause: () => Promise<void>) {
  const cells = Math.min(usefulCells, MAX_GRID_CELLS, Math.max(192, Math.ceil((OVERSAMPLING * raster.width) / 4)));
  return {
    elevation: await storeRaster(raster, cells, pause),
    resolution: (2 * Math.PI) / Math.min(raster.width, 4 * cells),
  };
}
