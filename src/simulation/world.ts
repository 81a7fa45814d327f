/** The world: what a planet needs to know about its whole sphere before any point of it can be evaluated. */
import { setImmediate as breathe } from 'node:timers/promises';
import { type StoredGrid, storeGrid } from '../graph/grid.js';
import type { CompiledKernel } from '../graph/kernel.js';
import type { ImportedTerrain } from '../import/import-terrain.js';
import type { Preset } from '../modules/preset.js';
import type { Islands } from '../modules/shapes/islands/islands.js';
import { forecast, WEATHER_CELLS, type WeatherGrid } from '../modules/skies/clouds/weather.js';
import { Random } from '../noise/random.js';
import { coastDistance } from '../sphere/filters.js';
import { latticeOf } from '../sphere/lattice.js';
import type { ClimateGrid } from './climate/climate.js';
import { startClimate } from './climate/start.js';
import { drain } from './erosion/drain.js';
import { erodeTerrain } from './erosion/erode.js';
import type { RiverLines } from './erosion/river-lines.js';
import { heightmapSource, keepHeights } from './imported/heightmap-source.js';
import { drainable } from './imported/hollows.js';
import type { Inset } from './imported/inset.js';
import { liftLand, paintedCoasts } from './imported/painted-coasts.js';
import { insetShore, planSeating, seatInset } from './imported/seat-inset.js';
import { describeRelief, type ReliefGrid } from './relief-grids.js';
import { type Runner, runHere } from './runner.js';
import { shapedSource } from './shaped-source.js';
import { shoreGrid } from './shore.js';
import { simulateTectonics } from './tectonics/tectonics.js';
import { COARSE_CELLS, type TerrainSource } from './terrain-source.js';

export type GridName =
  | 'elevation'
  | 'continent'
  | 'inland'
  | 'shore'
  | 'insetShore'
  | 'lift'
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
  /** A user's map of one region. The grids have the ground around it lifted to meet it, unless they have a `lift`. */
  inset?: Inset;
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
  /** A map of one region, to set into the preset's own ground. */
  inset?: Inset;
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
  const { detail = 'full', run = runHere, signal, onProgress, imported, inset, shaped, islands, size = 0 } = options;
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
  const cells = detail === 'full' && (!islands || preset.rivers || inset) ? preset.worldCells : COARSE_CELLS;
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
  const seating = inset && planSeating(inset, random.fork('seating'));
  const rough = seating ? seatInset(seating, coarse, source.ground.elevation).heights : source.ground.elevation;
  const { runoff, finished } = startClimate(preset, coarse, rough, detail, run);

  const onLevel = (share: number): Promise<void> => reach(0.25 + 0.5 * share);
  const terrain = await erodeTerrain(source, { preset, random, coarse, cells, runoff, run, onLevel });
  if (painted) liftLand(terrain);
  const { grid, sediment } = terrain;
  const seated = seating && seatInset(seating, grid, terrain.heights);
  const heights = seated?.heights ?? terrain.heights;
  const shore = preset.ocean && (inset || !islands) ? shoreGrid(grid, heights) : undefined;
  const climate = await finished;
  // Only a sea gives rain. An image has its own, whatever the share.
  const isDry = preset.ocean?.share === 0 && !imported && !inset;
  const rivers = isDry ? null : preset.rivers;
  const ground = { ...terrain, heights };
  const waters =
    rivers && drain(source.isFinished ? drainable(ground, rivers.lakes) : ground, coarse, climate.runoff, rivers);
  const kept = heightmap && (await keepHeights(heightmap, Math.max(size, cells), () => reach(0.8)));
  await reach(0.9);

  const grids: World['grids'] = {
    ...source.grids,
    ...climate.grids,
    ...waters?.grids,
    ...describeRelief(grid, heights, preset.ocean !== null),
    ...(sediment && { sediment: storeGrid(grid, sediment) }),
    elevation: kept?.elevation ?? storeGrid(grid, heights),
    inland: storeGrid(coarse, coastDistance(coarse, source.ground.elevation)),
    ...(shore && { shore }),
    ...(seating && preset.ocean && { insetShore: insetShore(seating, grid, heights) }),
    ...(seated && shaped && { lift: storeGrid(grid, seated.lift) }),
  };
  await reach(1);
  return {
    preset,
    seed,
    grids: withWeather(grids),
    rivers: waters?.rivers,
    islands,
    inset,
    keptAbove: kept?.resolution,
    seaLevel: source.seaLevel,
  };
}
