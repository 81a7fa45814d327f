/** Ground that landforms alone have shaped, surveyed so that a sea can fill it and weather cross it. */
import type { CompiledKernel } from '../graph/kernel.js';
import { offset } from '../sphere/filters.js';
import type { Lattice } from '../sphere/lattice.js';
import { evaluateGrid } from './evaluate-grid.js';
import { evaluateNodes } from './evaluate-nodes.js';
import { levelOf } from './sea-level.js';
import type { Ground, TerrainSource } from './terrain-source.js';

/** Radians. Craters smaller than a coarse cell still hold water, so the sea's level is solved with them in view. */
const SURVEY_FOOTPRINT = 0.002;

/** Elevation by which finer relief than the survey's may pass its lowest and highest nodes. */
const OVERSHOOT = 0.08;

/** For no sea or no land, the level only just clears the ground, which would otherwise be pressed flat at its limits. */
function seaLevelFor(coarse: Lattice, elevation: Float32Array, share: number): number {
  if (share === 0) return elevation.reduce((least, height) => Math.min(least, height)) - OVERSHOOT;
  if (share === 1) return elevation.reduce((most, height) => Math.max(most, height)) + OVERSHOOT;
  return levelOf(coarse, elevation, share);
}

/** `kernel` gives `elevation`. Without an `oceanShare`, the datum stays where it is. */
export function shapedSource(coarse: Lattice, kernel: CompiledKernel, oceanShare?: number): TerrainSource {
  const { elevation } = evaluateNodes({ kernel, directions: coarse.directions, footprint: SURVEY_FOOTPRINT });
  const seaLevel = oceanShare === undefined ? 0 : seaLevelFor(coarse, elevation, oceanShare);
  const flooded = (heights: Float32Array): Ground => ({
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
