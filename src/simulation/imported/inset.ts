/** A map of a region as a small world of its own, on the magnified sphere, to be set into the preset's. */

import { compileKernel } from '../../graph/compile.js';
import { type StoredGrid, storeGrid } from '../../graph/grid.js';
import { fractal } from '../../noise/fractal.js';
import { inputPlace } from '../../noise/place.js';
import { Random } from '../../noise/random.js';
import { directionAt, RADIANS_PER_DEGREE } from '../../sphere/directions.js';
import { latticeOf } from '../../sphere/lattice.js';
import { evaluateNodes } from '../evaluate-nodes.js';
import { underLens } from '../lens.js';
import type { WorldSettings } from '../settings.js';
import { simulateWorld, type WorldOptions } from '../simulate.js';
import { COARSE_CELLS } from '../terrain-source.js';
import type { Inset } from '../world.js';
import { MAX_RASTER_WIDTH } from './heightmap-source.js';
import { directionIn } from './placement.js';
import { blankRaster, type ImportedTerrain, type Raster, scaled, shrink } from './raster.js';
import type { RegionView } from './region-view.js';
import { placedSampler } from './sample-raster.js';
import { fadeOut, INSET_CELLS } from './seat-inset.js';

/** Beyond this many margins the inset is all sea, which its rivers can run off to. */
const MOAT = 1.5;
const MOAT_DEPTH = -0.05;
const LEAST_WIDTH = 256;
/** Pixels on the magnified sphere to each of the image, so that redrawing it loses little. */
const OVERSAMPLING = 1.4;

/** The angle of a pixel's side on the magnified sphere. */
function pixelOf({ placement, magnification }: RegionView, { width, height }: Raster): number {
  const { across, down } = placement;
  const [, y] = directionIn(placement, 0.5, 0.5);
  const area = (Math.abs(across[0] * down[1] - across[1] * down[0]) * Math.sqrt(1 - y * y)) / (width * height);
  return Math.sqrt(area) * RADIANS_PER_DEGREE * magnification;
}

/** Reads the image at a point that is `outside` it by some radians. There its edge goes on, blurred by about as much. */
function extended(view: RegionView, raster: Raster): (point: number[], outside: number) => number {
  const pixel = pixelOf(view, raster) / view.magnification;
  const halvings = [raster];
  for (let last = raster; last.values.length > 1; halvings.push(last)) last = shrink(last, scaled(last, 0.499));
  const samplers = halvings.map((halved) => placedSampler(halved, view.placement));
  return (point, outside) => {
    if (outside === 0) return samplers[0](point);
    const blur = Math.min(samplers.length - 1, Math.log(1 + outside / pixel) / Math.LN2);
    const [finer, coarser] = [samplers[Math.floor(blur)](point), samplers[Math.ceil(blur)](point)];
    return finer + (coarser - finer) * (blur % 1);
  };
}

/** The magnified sphere as a raster of a globe. */
function magnify(view: RegionView, raster: Raster, mostColumns: number, moat: number): Raster {
  const wanted = (OVERSAMPLING * 2 * Math.PI) / pixelOf(view, raster);
  const height = Math.ceil(Math.min(mostColumns, Math.max(LEAST_WIDTH, wanted)) / 2);
  const globe = blankRaster(2 * height, height);
  const sample = extended(view, shrink(raster, scaled(raster, (OVERSAMPLING * globe.width) / wanted)));
  const [seen, point, reach] = [new Float64Array(3 * globe.width), [0, 0], MOAT * view.margin];
  const equator = Array.from({ length: globe.width }, (_, column) =>
    directionAt(0, Math.PI * ((column + 0.5) / height - 1)),
  );
  for (let row = 0, at = 0; row < height; row++) {
    const [, y, ring] = directionAt(Math.PI * (0.5 - (row + 0.5) / height), 0);
    for (const [column, [x, , z]] of equator.entries()) {
      seen[3 * column] = ring * x;
      seen[3 * column + 1] = y;
      seen[3 * column + 2] = ring * z;
    }
    const directions = view.trueDirections(seen);
    for (let column = 0; column < globe.width; column++) {
      const outside = view.locate(directions, 3 * column, reach, point);
      globe.values[at++] = outside < reach ? sample(point, outside) : moat;
    }
  }
  return globe;
}

function weigh(view: RegionView, random: Random): StoredGrid {
  const grid = latticeOf(INSET_CELLS);
  const [directions, point] = [view.trueDirections(grid.directions), [0, 0]];
  const kernel = compileKernel({ noise: fractal(inputPlace(), random, { frequency: 0.8 / view.margin, octaves: 3 }) });
  const { noise } = evaluateNodes({ kernel, directions: Float32Array.from(directions), footprint: 0 });
  // It stays 1 for a cell past the edge, so that it is 1 between the nodes at the edge too.
  const cell = (1.5 * grid.spacing) / view.magnification;
  const weightAt = (value: number, node: number): number =>
    fadeOut((view.locate(directions, 3 * node, view.margin, point) - cell) / (view.margin - cell), value);
  return storeGrid(grid, noise.map(weightAt));
}

export async function simulateInset(
  preset: WorldSettings,
  seed: number | string,
  { entry, raster, paints = {} }: ImportedTerrain,
  view: RegionView,
  { detail, size = 0, run, signal, features: placing }: WorldOptions,
): Promise<Inset> {
  const isMask = entry.kind !== 'heightmap';
  const columns = Math.min(MAX_RASTER_WIDTH, 4 * Math.max(preset.worldCells, isMask ? 0 : size));
  const magnified = (flat: Raster): Raster => magnify(view, flat, columns, isMask ? -1 : MOAT_DEPTH);
  const imported = {
    entry,
    raster: magnified(raster),
    paints: Object.fromEntries(Object.entries(paints).map(([name, paint]) => [name, magnified(paint)])),
  };
  // The ranges that are raised in a small mask are narrow, so they must be lower too.
  const relief = isMask ? 1 / Math.sqrt(view.magnification) : 1;
  const features = placing && { ...placing, lens: { view, relief } };
  const random = new Random(seed).fork('inset');
  // A lake would replace heights, and a basin that the image's edge cuts off may well have an outlet beyond it.
  const rivers = preset.rivers && { ...preset.rivers, lakes: isMask ? preset.rivers.lakes : 0 };
  const pixelCells = Math.max(COARSE_CELLS, 2 * Math.ceil(Math.PI / 4 / pixelOf(view, raster)));
  const worldCells = isMask ? preset.worldCells : Math.min(preset.worldCells, pixelCells);
  const bare = { ...underLens(preset, view.magnification), worldCells, rivers, climate: null };
  const world = await simulateWorld(bare, random.int32() >>> 0, { imported, detail, size, run, signal, features });
  if (world.importedPixel) world.importedPixel = Math.max(world.importedPixel, Math.min(0.1, pixelOf(view, raster)));
  return { view, world, weight: weigh(view, random), relief };
}
