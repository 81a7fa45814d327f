/** The world: what a planet needs to know about its whole sphere before any point of it can be evaluated. */
import { setImmediate as breathe } from 'node:timers/promises';
import { type StoredGrid, storeGrid } from '../graph/grid.js';
import type { CompiledKernel } from '../graph/kernel.js';
import { Random } from '../noise/random.js';
import type { Preset } from '../preset/schema.js';
import { coastDistance } from '../sphere/filters.js';
import { latticeOf } from '../sphere/lattice.js';
import type { ClimateGrid } from './climate/climate.js';
import { startClimate } from './climate/start.js';
import { drain } from './erosion/drain.js';
import { erodeTerrain } from './erosion/erode.js';
import type { RiverLines } from './erosion/river-lines.js';
import { heightmapSource, keepHeights } from './import/heightmap-source.js';
import { drainable } from './import/hollows.js';
import type { ImportedTerrain } from './import/import-terrain.js';
import { liftLand, paintedCoasts } from './import/painted-coasts.js';
import type { Islands } from './islands/islands.js';
import { describeRelief, type ReliefGrid } from './relief-grids.js';
import { type Runner, runHere } from './runner.js';
import { shapedSource } from './shaped-source.js';
import { simulateTectonics } from './tectonics/tectonics.js';
import { COARSE_CELLS, type TerrainSource } from './terrain-source.js';
import { forecast, WEATHER_CELLS, type WeatherGrid } from './weather/weather.js';

export type GridName =
  | 'elevation'
  | 'continent'
  | 'inland'
  | 'plates'
  | 'uplift'
  | 'strike'
  | 'ragged'
  | 'sediment'
  | 'lake'
  | 'lakeLevel'
  | WeatherGrid
  | ReliefGrid
  | ClimateGrid;

export interface World {
  preset: Preset;
  seed: number | string;
  /** A grid that is missing reads as 0. */
  grids: Partial<Record<GridName, StoredGrid>>;
  rivers?: RiverLines;
  islands?: Islands;
  /** Given when `elevation` is a height map, to be kept as it is: the angle under which detail may be added. */
  keptAbove?: number;
  /** Given when the grids are a survey of the body's landforms: the elevation among them that becomes 0. */
  seaLevel?: number;
}

export interface WorldOptions {
  /** `coarse` stops early with a rougher form of the same planet. */
  detail?: 'coarse' | 'full';
  /** A height map or land mask, in place of the preset's own continents. */
  imported?: ImportedTerrain;
  /** Gives the `elevation` of a body that has only landforms. */
  shaped?: CompiledKernel;
  /** The islands among those landforms. They have their own grid, and their shore is at 0 already. */
  islands?: Islands;
  /** Texels along a face of the finest map wanted. Only the elevation grid of a height map follows it. */
  size?: number;
  /** Where the parts that can run side by side go. By default they run on this thread. */
  run?: Runner;
  signal?: AbortSignal;
  /** Takes the share that is done. */
  onProgress?: (share: number) => void;
}

/** Has the shape of a simulated world at no cost, to ask which causes a preset has. */
export const blankWorld = (preset: Preset): World => ({ preset, seed: 0, grids: {} });

export async function simulateWorld(preset: Preset, seed: number | string, options: WorldOptions = {}): Promise<World> {
  const { detail = 'full', run = runHere, signal, onProgress, imported, shaped, islands, size = 0 } = options;
  const heightmap = imported?.entry.kind === 'heightmap' ? imported.raster : undefined;
  const reach = async (share: number): Promise<void> => {
    onProgress?.(share);
    await breathe();
    signal?.throwIfAborted();
  };
  const withWeather = (grids: World['grids']): World['grids'] => ({
    ...grids,
    ...(preset.clouds && forecast(grids, new Random(seed).fork('weather'), preset.clouds, WEATHER_CELLS[detail])),
  });
  await reach(0);

  const random = new Random(seed);
  const coarse = latticeOf(COARSE_CELLS);
  const cells = detail === 'full' && (!islands || preset.rivers) ? preset.worldCells : COARSE_CELLS;
  const painted = imported?.entry.kind === 'landMask' ? paintedCoasts(coarse, cells, imported.raster) : undefined;
  const source: TerrainSource | null = heightmap
    ? heightmapSource(coarse, heightmap)
    : shaped
      ? shapedSource(coarse, shaped, islands ? undefined : preset.ocean?.share)
      : preset.continents && simulateTectonics(coarse, random, preset, preset.continents, painted);
  if (!source) {
    const level = startClimate(preset, coarse, new Float32Array(coarse.nodeCount), 'coarse', run);
    return { preset, seed, islands, grids: withWeather((await level.finished).grids) };
  }
  await reach(0.15);
  const { runoff, finished } = startClimate(preset, coarse, source.ground.elevation, detail, run);

  const onLevel = (share: number): Promise<void> => reach(0.25 + 0.5 * share);
  const terrain = await erodeTerrain(source, { preset, random, coarse, cells, runoff, run, onLevel });
  if (painted) liftLand(terrain);
  const climate = await finished;
  const waters =
    preset.rivers &&
    drain(source.isFinished ? drainable(terrain, preset.rivers.lakes) : terrain, coarse, climate.runoff, preset.rivers);
  const kept = heightmap && (await keepHeights(heightmap, Math.max(size, cells), () => reach(0.8)));
  await reach(0.9);

  const { grid, heights, sediment } = terrain;
  const grids: World['grids'] = {
    ...source.grids,
    ...climate.grids,
    ...waters?.grids,
    ...describeRelief(grid, heights, preset.ocean !== null),
    ...(sediment && { sediment: storeGrid(grid, sediment) }),
    elevation: kept?.elevation ?? storeGrid(grid, heights),
    inland: storeGrid(coarse, coastDistance(coarse, source.ground.elevation)),
  };
  await reach(1);
  return {
    preset,
    seed,
    grids: withWeather(grids),
    rivers: waters?.rivers,
    islands,
    keptAbove: kept?.resolution,
    seaLevel: source.seaLevel,
  };
}
