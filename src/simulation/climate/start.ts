import { rainOf } from '../../format/liquids.js';
import { addWeighted } from '../../sphere/filters.js';
import type { CubeGrid } from '../../sphere/grid.js';
import type { Runner } from '../runner.js';
import type { WorldSettings } from '../settings.js';
import { type ClimatePlan, LEAST_RUNOFF, solveClimate, storeClimate } from './climate.js';
import { thermometerFor } from './thermometer.js';

/** It is too hot for the sea's liquid to fall as rain, or to lie in lakes. */
export const isBoiledDry = (preset: WorldSettings): boolean =>
  preset.climate?.model === 'simulated' &&
  thermometerFor(preset.climate.meanTemperatureC, rainOf(preset).freezingC).rainShare === 0;

export interface ClimateUnderWay {
  /** From the rough climate at either detail, so that a coarse world and a full one have the same valleys. */
  runoff: Float32Array;
  /** `summerC` is the warmest month at sea level, which the `noise` model gives by latitude alone. */
  finished: Promise<{ runoff: Float32Array; summerC?: Float32Array; grids: ReturnType<typeof storeClimate> }>;
}

/** By node: the elevation that a preset's features add, and the rain that they and a sketch ask for, from -1 for none. */
export type Steering = Partial<Record<'raised' | 'wetter', Float32Array>>;

/** The runoff that each unit of `wetter` over 0 adds. */
const ADDED_RUNOFF = 1.2;

const steerRunoff = (runoff: Float32Array, wetter?: Float32Array): Float32Array =>
  wetter?.map((more, node) => {
    const left = Math.max(0, 1 + more);
    return more < 0 ? Math.max(LEAST_RUNOFF, runoff[node] * left * left) : runoff[node] + ADDED_RUNOFF * more;
  }) ?? runoff;

/**
 * Resolves with the rough climate, while `run` goes on to the full one. Other models have no grids, and even runoff.
 * Only the finished climate is steered, so the ground is eroded as it would be without.
 */
export async function startClimate(
  preset: WorldSettings,
  grid: CubeGrid,
  elevation: Float32Array,
  detail: ClimatePlan['detail'],
  run: Runner,
  steering: Steering = {},
): Promise<ClimateUnderWay> {
  if (preset.climate?.model !== 'simulated') {
    const runoff = new Float32Array(grid.nodeCount).fill(1);
    const { directions } = grid;
    // A locked world's zones run from 0 at noon to 90° at midnight.
    const sine = (node: number): number =>
      preset.climate?.spin === 'locked'
        ? Math.sqrt(Math.max(0, 1 - directions[3 * node + 2]) / 2)
        : directions[3 * node + 1];
    const summerC =
      preset.climate?.model === 'noise' ? runoff.map((_, node) => 30 - 30 * sine(node) * sine(node)) : undefined;
    return { runoff, finished: Promise.resolve({ runoff: steerRunoff(runoff, steering.wetter), summerC, grids: {} }) };
  }
  const { peakHeightKm } = preset;
  const { meanTemperatureC, rainfall, tiltDeg, spin, dayHours } = preset.climate;
  const { freezingC } = rainOf(preset);
  const air = { meanTemperatureC, freezingC, rainfall, tiltDeg, spin, dayHours };
  const hasOcean = preset.ocean !== null;
  const plan = { elevation, cells: grid.cells, hasOcean, peakHeightKm, ...air };
  const roughPlan = { ...plan, detail: 'coarse' } as const;
  // One after the other, they find the same thread idle, and the engine optimises the solver only there.
  const rough = detail === 'full' ? await run('solveClimate', roughPlan) : solveClimate(roughPlan, grid);
  const finalPlan = {
    ...plan,
    detail,
    elevation: steering.raised ? addWeighted(elevation, steering.raised, 1) : elevation,
  };
  const full = detail === 'full' || steering.raised ? run('solveClimate', finalPlan) : undefined;
  const finished = (full ?? Promise.resolve(rough)).then((solved) => ({
    runoff: steerRunoff(solved.runoff, steering.wetter),
    summerC: solved.summerC,
    grids: storeClimate(solved),
  }));
  // A world that is abandoned never awaits this, and its failure must not end the process.
  finished.catch(() => {});
  return { runoff: rough.runoff, finished };
}
