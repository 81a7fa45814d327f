/** Simulates a world: its ground, climate, erosion and drainage, in that order. */

import { storeGrid } from '../graph/grid.js';
import type { CompiledKernel } from '../graph/kernel.js';
import { Random } from '../noise/random.js';
import { addWeighted, coastDistance, resample } from '../sphere/filters.js';
import { latticeOf } from '../sphere/lattice.js';
import { isBoiledDry, startClimate } from './climate/start.js';
import { erodeTerrain } from './erosion/erode.js';
import { heightmapSource, onPixels, storeHeights } from './imported/heightmap-source.js';
import { liftLand, paintedCoasts } from './imported/painted-coasts.js';
import type { ImportedTerrain } from './imported/raster.js';
import { insetShore, planSeating, seatInset } from './imported/seat-inset.js';
import { layOutSketch } from './imported/sketch.js';
import { type Placing, placeFeatures, steerClimate } from './place-features.js';
import { describeRelief, storeHalved } from './relief-grids.js';
import { pause, type Runner, runHere } from './runner.js';
import { earlySeaShare } from './sea-level.js';
import type { WorldSettings } from './settings.js';
import { shoreGrid } from './shore.js';
import { type Reshaping, simulateTectonics } from './tectonics/tectonics.js';
import { COARSE_CELLS, shapedSource, type TerrainSource } from './terrain-source.js';
import { drainTerrain } from './valleys/valleys.js';
import type { Inset, World } from './world.js';

export interface WorldOptions {
  /** `coarse` stops early with a rougher form of the same planet. */
  detail?: 'coarse' | 'full';
  /** A height map or land mask, in place of the preset's own continents. */
  imported?: ImportedTerrain;
  /** A map of one region, to set into the preset's own ground. */
  inset?: Inset;
  /** Gives the `elevation` of a body that has only landforms. */
  shaped?: CompiledKernel;
  /** That ground has a finer grid and valleys of its own, and its shore is at 0 already. */
  knowsShore?: boolean;
  /** For a body that has landforms on its continents. */
  landforms?: Reshaping;
  /** The preset's features, if it has any. */
  features?: Placing;
  /** Texels along a face of the finest map wanted. Only the elevation grid of a height map follows it. */
  size?: number;
  /** Where the parts that can run side by side go. By default they run on this thread. */
  run?: Runner;
  signal?: AbortSignal;
  /** Takes the share that is done. */
  onProgress?: (share: number) => void;
}

/** To eight binary digits, which halves the download. The beds of the valleys are stored apart, in full. */
function rounded(heights: Float32Array): Float32Array {
  const bits = new Int32Array(heights.slice().buffer);
  for (let node = 0; node < bits.length; node++) bits[node] = (bits[node] + 0x8000) & ~0xffff;
  return new Float32Array(bits.buffer);
}

/** Along a face's edge of the grid that the ground is simulated on. */
export const cellsOf = (preset: WorldSettings, { detail = 'full', knowsShore, inset }: WorldOptions): number =>
  detail === 'full' && (!knowsShore || inset) ? preset.worldCells : COARSE_CELLS;

export async function simulateWorld(
  preset: WorldSettings,
  seed: number | string,
  options: WorldOptions = {},
): Promise<World> {
  const {
    detail = 'full',
    run = runHere,
    signal,
    onProgress,
    imported,
    inset,
    shaped,
    knowsShore,
    landforms,
    features,
    size = 0,
  } = options;
  const heightmap = imported?.entry.kind === 'heightmap' ? imported.raster : undefined;
  const reach = async (share: number): Promise<void> => {
    onProgress?.(share);
    await pause(signal);
  };
  await reach(0);

  const random = new Random(seed);
  const coarse = latticeOf(COARSE_CELLS);
  const cells = cellsOf(preset, options);
  const sketch = imported?.entry.kind === 'sketch' ? layOutSketch(coarse, cells, imported, random) : undefined;
  const mask = imported?.entry.kind === 'landMask' ? paintedCoasts(coarse, cells, imported.raster) : undefined;
  const source: TerrainSource | null = heightmap
    ? heightmapSource(coarse, heightmap)
    : shaped
      ? shapedSource(coarse, shaped, knowsShore ? undefined : preset.ocean?.share)
      : preset.continents &&
        simulateTectonics(coarse, random, preset, preset.continents, { painted: sketch ?? mask, landforms });
  if (!source) {
    const level = await startClimate(preset, coarse, new Float32Array(coarse.nodeCount), 'coarse', run);
    return { preset, seed, detail, grids: (await level.finished).grids };
  }
  await reach(0.15);
  const seating = inset && planSeating(inset, random.fork('seating'));
  const rough = seating ? seatInset(seating, coarse, source.ground.elevation).heights : source.ground.elevation;
  const steering = steerClimate(coarse, rough, features, sketch?.wetter);
  const withFeatures = (ground: Float32Array): Float32Array =>
    steering.raised ? addWeighted(ground, steering.raised, 1) : ground;
  const underWay = startClimate(preset, coarse, rough, detail, run, steering);
  const runoff = underWay.then(({ runoff }) => runoff);

  const onLevel = (share: number): Promise<void> => reach(0.25 + 0.5 * share);
  const seaShare = !preset.ocean || mask ? undefined : (sketch?.seaShare ?? earlySeaShare(preset));
  const erosion = { preset, random, coarse, cells, runoff, run, onLevel };
  const terrain = await erodeTerrain(source, { ...erosion, seaShare });
  if (mask) liftLand(terrain);
  const { grid, sediment, crust, formed } = terrain;
  const seated = seating && seatInset(seating, grid, terrain.heights);
  const natural = seated?.heights ?? terrain.heights;
  const { raised, copies, sea } = features ? await placeFeatures(features, grid, natural, erosion) : {};
  const heights = raised ? addWeighted(natural, raised, 1) : natural;
  const climate = await (await underWay).finished;
  // Only a sea gives rain. An image has its own, whatever the share.
  const isDry = (preset.ocean?.share === 0 && !imported && !inset) || isBoiledDry(preset);
  const wet = { ...preset, rivers: isDry ? null : preset.rivers };
  const ground = { ...terrain, heights };
  const waters =
    (wet.rivers || wet.gullies) && !knowsShore
      ? await drainTerrain(heightmap ? onPixels(ground, heightmap) : ground, {
          preset: wet,
          random,
          coarse,
          runoff: climate.runoff,
          summerC: climate.summerC,
          finished: heightmap ? 'heights' : shaped && 'landforms',
          movesCoasts: Boolean(preset.ocean) && !source.isFinished && !mask,
          raised: raised && ((to) => resample(grid, raised, to)),
        })
      : undefined;
  const shore = preset.ocean && (inset || !knowsShore) ? shoreGrid(grid, heights) : undefined;
  const importedHeights = heightmap && (await storeHeights(heightmap, Math.max(size, cells), () => reach(0.8)));
  await reach(0.9);

  const relief = describeRelief(grid, heights, preset.ocean !== null, Boolean(waters));
  const grids: World['grids'] = {
    ...source.grids,
    ...climate.grids,
    ...waters?.grids,
    ...relief.grids,
    // Continents work out their own.
    ...((heightmap || shaped) && relief.gradient()),
    ...(sediment && { sediment: storeHalved(grid, sediment) }),
    elevation: importedHeights?.elevation ?? storeGrid(grid, waters && !source.isFinished ? rounded(heights) : heights),
    inland: storeGrid(coarse, coastDistance(coarse, withFeatures(source.ground.elevation))),
    ...(crust && formed && { crust: storeGrid(grid, crust), formed: storeGrid(grid, formed) }),
    ...(shore && { shore }),
    ...(mask && { painted: mask.side }),
    ...sketch?.grids,
    ...(steering.wetter && { wetter: storeGrid(coarse, steering.wetter, 8) }),
    ...(raised && { raised: storeGrid(grid, raised) }),
    ...(copies && { copies: storeGrid(grid, copies) }),
    ...(seating && preset.ocean && { insetShore: insetShore(seating, grid, heights) }),
    ...(seated && shaped && { lift: storeGrid(grid, seated.lift) }),
  };
  await reach(1);
  return {
    preset,
    seed,
    detail,
    grids,
    valleys: waters?.valleys,
    isRainless: isDry && !knowsShore,
    hasImportedCoasts: Boolean(imported && preset.ocean),
    inset,
    importedPixel: importedHeights?.resolution,
    seaLevel: source.seaLevel,
    foreseenRise: sea,
  };
}
