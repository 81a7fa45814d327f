/** The world: what a planet needs to know about its whole sphere before any point of it can be evaluated. */
import { setImmediate as breathe } from 'node:timers/promises';
import { type StoredGrid, storeGrid } from '../graph/grid.js';
import { Random } from '../noise/random.js';
import type { Preset } from '../preset/schema.js';
import { coastDistance, resample } from '../sphere/filters.js';
import { Lattice } from '../sphere/lattice.js';
import { erodeLevel, type Level, washSlopes } from './erosion/erode.js';
import { fillLakes } from './erosion/lakes.js';
import { type RiverLines, traceRivers } from './erosion/river-lines.js';
import { digBasins, drownCoasts } from './erosion/subsidence.js';
import { describeLakes, describeRelief, type ReliefGrid } from './relief-grids.js';
import { type Runner, runHere } from './runner.js';
import { simulateTectonics } from './tectonics/tectonics.js';

export type GridName =
  'elevation' | 'continent' | 'inland' | 'plates' | 'uplift' | 'sediment' | 'lake' | 'lakeLevel' | ReliefGrid;

export interface World {
  preset: Preset;
  seed: number | string;
  /** A grid that is missing reads as 0. */
  grids: Partial<Record<GridName, StoredGrid>>;
  rivers?: RiverLines;
}

export interface WorldOptions {
  /** `coarse` stops early with a rougher form of the same planet. */
  detail?: 'coarse' | 'full';
  /** Where the parts that can run side by side go. By default they run on this thread. */
  run?: Runner;
  signal?: AbortSignal;
  /** Takes the share that is done. */
  onProgress?: (share: number) => void;
}

/** Cells along a face's edge at the first level: about one degree. */
export const COARSE_CELLS = 96;

/** Has the shape of a simulated world at no cost, to ask which causes a preset has. */
export const blankWorld = (preset: Preset): World => ({ preset, seed: 0, grids: {} });

/** The levels after the coarse one, each about twice as fine as the last. */
function finerCells(finest: number): number[] {
  return finest < 1.4 * COARSE_CELLS ? [] : [...finerCells(finest >> 1), finest];
}

export async function simulateWorld(preset: Preset, seed: number | string, options: WorldOptions = {}): Promise<World> {
  const { detail = 'full', run = runHere, signal, onProgress } = options;
  const { continents, erosion, rivers } = preset;
  const world: World = { preset, seed, grids: {} };
  const reach = async (share: number): Promise<void> => {
    onProgress?.(share);
    await breathe();
    signal?.throwIfAborted();
  };
  await reach(0);
  if (!continents) return world;

  const random = new Random(seed);
  const coarse = new Lattice(COARSE_CELLS);
  const tectonics = simulateTectonics(coarse, random, preset, continents);
  const finer = (detail === 'full' ? finerCells(preset.worldCells) : []).map((cells) => {
    const grid = new Lattice(cells);
    return { grid, ground: tectonics.groundOn(grid, run) };
  });
  const coarseRunoff = new Float32Array(coarse.nodeCount).fill(1);

  let level = null as Level | null;
  let { basins } = tectonics.ground;
  let runoff: Float32Array = coarseRunoff;
  const levels = [{ grid: coarse, ground: Promise.resolve(tectonics.ground) }, ...finer];
  // An abort rejects the tasks of levels that the loop never reaches.
  void Promise.allSettled(levels.map(({ ground }) => ground));
  for (const [index, { grid, ground }] of levels.entries()) {
    await reach((0.6 * (index + 1)) / levels.length);
    const { elevation, basins: dug } = await ground;
    [basins, runoff] = [dug, resample(coarse, coarseRunoff, grid)];
    level = erosion
      ? erodeLevel(grid, elevation, runoff, level, erosion)
      : { grid, uplift: elevation, heights: elevation };
  }
  if (!level) return world;

  await reach(0.75);
  const { grid, heights } = level;
  if (erosion) world.grids.sediment = storeGrid(grid, washSlopes(level, random.fork('droplets'), erosion.droplets));
  if (preset.ocean) drownCoasts(grid, heights, resample(coarse, tectonics.sinking, grid), preset.ocean.share);
  if (rivers) {
    digBasins(heights, basins, rivers.lakes);
    const waters = fillLakes(grid, heights, runoff);
    world.rivers = traceRivers(grid, heights, waters, 0.0006 / rivers.density, rivers.width);
    Object.assign(world.grids, describeLakes(grid, heights, waters.lakeDepths));
  }
  await reach(0.9);
  Object.assign(world.grids, tectonics.grids, describeRelief(grid, heights, preset.ocean !== null), {
    elevation: storeGrid(grid, heights),
    inland: storeGrid(coarse, coastDistance(coarse, tectonics.ground.elevation)),
  });
  await reach(1);
  return world;
}
