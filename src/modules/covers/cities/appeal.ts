/** Surveys the finished ground for what draws people to it, and has it settled. */

import { compileKernel } from '../../../graph/compile.js';
import { exp, mix, ramp, smoothstep } from '../../../graph/functions.js';
import { sampleLinear } from '../../../graph/grid.js';
import { type Float, float, select } from '../../../graph/scalar.js';
import { fractal } from '../../../noise/fractal.js';
import { type Body, signal } from '../../../recipe/body.js';
import { SURFACE } from '../../../recipe/material.js';
import type { Runner } from '../../../simulation/runner.js';
import { type Settlement, settle } from '../../../simulation/settlement/settle.js';
import type { Survey, Surveyor } from '../../../simulation/settlement/sites.js';
import { COARSE_CELLS } from '../../../simulation/terrain-source.js';
import { latticeOf } from '../../../sphere/lattice.js';
import type { Given } from '../../terrain/cook.js';
import { hasSea, WORLD } from '../../terrain/landscape.js';
import { TERRAIN } from '../../terrain/terrain.js';
import { CLIMATE } from '../climate/models.js';
import { CITIES, type CitySettings } from './keys.js';

/** Null until the ground has been surveyed. */
export const SETTLEMENT = signal<Settlement | null>(() => null);

/** Cells along a face of the grid that roads are routed on, at the most. */
const MOST_CELLS = 192;
/** The bounds of the largest city's radius, in radians. */
const LARGEST = [0.002, 0.03];
/** Yearly means in °C: from too cold to mild, from mild to sultry, and from there to unbearable. */
const [COLD, SULTRY, SCORCHING] = [[-5, 7] as const, [19, 27] as const, [32, 45] as const];
/** The elevation at which ground has lost half of its appeal, and the radians at which a coast has lost half its pull. */
const [LOWLAND, COASTAL] = [0.035, 0.005];
/** The root of the steradians of temperate land that drain to a river that counts for nothing, and to a great one. */
const RIVER = [0.016, 0.045] as const;
/** What a coast and a great river add to the appeal of moist land, which is 1, and of desert, which has next to none. */
const [MOIST, DESERT] = [
  { inland: 1, coast: 5.5, river: 3 },
  { inland: 0.012, coast: 0.7, river: 16 },
];
/** The share of its people that a frontier has. */
const FRONTIER = 0.05;
/** How strongly towns gather in districts, for no reason that the ground shows. */
const CLUSTERING = 2;
/** What these add to the cost of a road. */
const TOIL = { mountains: 7, snow: 25, waste: 0.8 };

/** 0 in desert, and 1 where crops need no watering. */
export const moistureOf = (humidity: Float): Float => smoothstep(0.2, 0.5, humidity);

const halvedAt = (half: number, value: Float): Float => float(1).div(value.div(half).squared().add(1));

function riverOf(body: Body): Float {
  const { valleys, preset, isRainless } = body.read(WORLD);
  if (!valleys || !preset.rivers || isRainless) return float(0);
  const width = sampleLinear(valleys.widths, body.read(TERRAIN).onGrid);
  return ramp(...RIVER, width.mul(Math.PI / 2 / valleys.widths.cells));
}

function appealOf(body: Body, { spread }: CitySettings): Record<keyof Survey, Float> {
  const { elevation, altitude, ruggedness, shore, waters } = body.read(TERRAIN);
  const { meanC, humidity } = body.read(CLIMATE);
  const { biomes, emission } = body.read(SURFACE);
  const frozen = (biomes.ice ?? float(0)).add(biomes.snow ?? 0);
  const molten = emission ? ramp(0, 0.01, emission.x) : 0;
  const mild = smoothstep(...COLD, meanC)
    .mul(mix(1, 0.6, smoothstep(...SULTRY, meanC)))
    .mul(smoothstep(...SCORCHING, meanC).oneMinus());
  const low = mix(0.12, 1, halvedAt(LOWLAND, altitude)).mul(smoothstep(0.45, 0.15, altitude));
  const rugged = smoothstep(0.08, 0.6, ruggedness);
  const livable = mild.mul(rugged.oneMinus()).mul(ramp(0.5, 0, frozen.max(molten)));

  const moist = moistureOf(humidity);
  const coast = shore && hasSea(body) ? halvedAt(COASTAL, shore) : float(0);
  const river = riverOf(body);
  const random = body.random.fork('cities');
  const regions = fractal(body.at, random.fork('regions'), { frequency: 2.8, octaves: 4 });
  const settled = mix(FRONTIER, 1, smoothstep(-0.16, 0.16, regions.add(1.1 * (spread - 0.5))));
  const clusters = fractal(body.at, random.fork('clusters'), { frequency: 16, octaves: 2, gain: 0.8 });
  const [wet, dry] = [MOIST, DESERT].map((land) => coast.mul(land.coast).add(river.mul(land.river)).add(land.inland));
  // Even on a frontier people gather by the water, and in a desert they have no choice.
  const drawn = mix(dry.mul(settled.max(river.mul(0.75))), wet.mul(settled.max(coast.mul(0.12))), moist);
  const fertility = livable.mul(low.sqrt()).mul(mix(river, settled, moist));
  const flooded = hasSea(body) ? select(elevation.gt(0), 0, 1) : float(0);
  return {
    appeal: livable
      .mul(low)
      .mul(drawn)
      .mul(exp(clusters.mul(CLUSTERING))),
    fertility,
    water: flooded.max(waters.lake),
    toil: rugged
      .mul(TOIL.mountains)
      .add(frozen.max(molten).mul(TOIL.snow))
      .add(livable.mul(moist.max(river)).oneMinus().mul(TOIL.waste))
      .add(1),
    elevation,
  };
}

const SPOTS_PER_TASK = 100_000;

function surveyorOf(outputs: Record<keyof Survey, Float>, run: Runner): Surveyor {
  const kernel = compileKernel(outputs);
  return async (directions, footprint) => {
    const count = directions.length / 3;
    const found = Object.fromEntries(kernel.outputs.map((name) => [name, new Float32Array(count)]));
    const tasks = Array.from({ length: Math.ceil(count / SPOTS_PER_TASK) }, async (_, task) => {
      const start = task * SPOTS_PER_TASK;
      const part = directions.slice(3 * start, 3 * (start + SPOTS_PER_TASK));
      const values = await run('evaluateNodes', { kernel, directions: part, footprint });
      for (const name of kernel.outputs) found[name].set(values[name], start);
    });
    await Promise.all(tasks);
    return found as Survey;
  };
}

/** Settles a body that has been built up to its weather. */
export async function surveyCities(body: Body, run: Runner): Promise<Given> {
  const settings = body.settings(CITIES);
  if (!settings) return [];
  const { preset, detail } = body.read(WORLD);
  const grid = latticeOf(detail === 'full' ? Math.min(MOST_CELLS, preset.worldCells) : COARSE_CELLS);
  const largest = Math.min(LARGEST[1], Math.max(LARGEST[0], settings.largestKm / 2 / body.radiusKm));
  const plan = { population: settings.population, largest, ribbons: settings.roads };
  return [
    [SETTLEMENT, await settle(grid, surveyorOf(appealOf(body, settings), run), plan, body.random.fork('cities'))],
  ];
}
