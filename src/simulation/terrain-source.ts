import type { StoredGrid } from '../graph/grid.js';
import type { CompiledKernel } from '../graph/kernel.js';
import { offset } from '../sphere/filters.js';
import type { Lattice } from '../sphere/lattice.js';
import { evaluateNodes } from './evaluate-nodes.js';
import { evaluateGrid, type Runner } from './runner.js';
import { SURVEY_FOOTPRINT, seaLevelFor } from './sea-level.js';

/** Cells along a face's edge at the first level: about one degree. */
export const COARSE_CELLS = 96;

/** `basins` are hollows that sink after erosion and hold lakes, in elevation. */
export type GroundByNode = {
  elevation: Float32Array;
  basins: Float32Array;
  /** Given where landforms lie on continents: the elevation without them, and with them before the sea was levelled. */
  crust?: Float32Array;
  formed?: Float32Array;
};

/** Where a world's ground comes from, before water has touched it. */
export interface TerrainSource {
  /** On the coarse grid. */
  ground: GroundByNode;
  groundOn(grid: Lattice, run: Runner): Promise<GroundByNode>;
  /** How far each coarse node tends to sink after erosion. */
  sinking?: Float32Array;
  /** The ground is as water left it already, and is not eroded again. */
  isFinished?: boolean;
  /** How far it was lowered to put the shore at 0. */
  seaLevel?: number;
  grids: Partial<Record<'continent' | 'plates' | 'uplift' | 'strike' | 'ragged', StoredGrid>>;
}

/**
 * Ground that landforms alone have shaped, surveyed so that a sea can fill it and weather cross it.
 * `kernel` gives `elevation`. Without an `oceanShare`, the datum stays where it is.
 */
export function shapedSource(coarse: Lattice, kernel: CompiledKernel, oceanShare?: number): TerrainSource {
  const { elevation } = evaluateNodes({ kernel, directions: coarse.directions, footprint: SURVEY_FOOTPRINT });
  const seaLevel = oceanShare === undefined ? 0 : seaLevelFor(coarse, elevation, oceanShare);
  const flooded = (heights: Float32Array): GroundByNode => ({
    elevation: offset(heights, -seaLevel),
    basins: new Float32Array(heights.length),
  });
  return {
    ground: flooded(elevation),
    groundOn: async (grid, run) => flooded((await evaluateGrid(kernel, grid, run)).elevation),
    isFinished: true,
    seaLevel,
    grids: {},
  };
}
