/** Ground that landforms alone have shaped, surveyed so that a sea can fill it and weather cross it. */

import type { CompiledKernel } from '../graph/kernel.js';
import { offset } from '../sphere/filters.js';
import type { Lattice } from '../sphere/lattice.js';
import { evaluateNodes } from './evaluate-nodes.js';
import { evaluateGrid } from './runner.js';
import { SURVEY_FOOTPRINT, seaLevelFor } from './sea-level.js';
import type { GroundByNode, TerrainSource } from './terrain-source.js';

/** `kernel` gives `elevation`. Without an `oceanShare`, the datum stays where it is. */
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
