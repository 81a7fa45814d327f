import type { CubeGrid } from '../../sphere/grid.js';
import type { Runner } from '../runner.js';
import type { WorldSettings } from '../settings.js';
import { type ClimatePlan, solveClimate, storeClimate } from './climate.js';

export interface ClimateUnderWay {
  /** From the rough climate at either detail, so that a coarse world and a full one have the same valleys. */
  runoff: Float32Array;
  /** `summerC` is the warmest month at sea level, which the `noise` model gives by latitude alone. */
  finished: Promise<{ runoff: Float32Array; summerC?: Float32Array; grids: ReturnType<typeof storeClimate> }>;
}

/** Solves the rough climate now and sends the full one to `run`. Other models have no grids, and even runoff. */
export function startClimate(
  preset: WorldSettings,
  grid: CubeGrid,
  elevation: Float32Array,
  detail: ClimatePlan['detail'],
  run: Runner,
): ClimateUnderWay {
  if (preset.climate?.model !== 'simulated') {
    const runoff = new Float32Array(grid.nodeCount).fill(1);
    const sine = (node: number): number => grid.directions[3 * node + 1];
    const summerC =
      preset.climate?.model === 'noise' ? runoff.map((_, node) => 30 - 30 * sine(node) * sine(node)) : undefined;
    return { runoff, finished: Promise.resolve({ runoff, summerC, grids: {} }) };
  }
  const { peakHeightKm } = preset;
  const { meanTemperatureC, rainfall, tiltDeg } = preset.climate;
  const hasOcean = preset.ocean !== null;
  const plan = { elevation, cells: grid.cells, hasOcean, peakHeightKm, meanTemperatureC, rainfall, tiltDeg };
  const full = detail === 'full' ? run('solveClimate', { ...plan, detail }) : undefined;
  const rough = solveClimate({ ...plan, detail: 'coarse' }, grid);
  const finished = (full ?? Promise.resolve(rough)).then((solved) => ({
    runoff: solved.runoff,
    summerC: solved.summerC,
    grids: storeClimate(solved),
  }));
  // A world that is abandoned never awaits this, and its failure must not end the process.
  finished.catch(() => {});
  return { runoff: rough.runoff, finished };
}
