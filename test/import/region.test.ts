import { join } from 'node:path';
import { expect, test } from 'vitest';
import { bake } from '../../src/bake/bake.js';
import { loadSampler } from '../../src/files/load-sampler.js';
import { loadPreset } from '../../src/files/presets/load.js';
import { compileKernel } from '../../src/graph/compile.js';
import { evaluateAt, Kernel } from '../../src/graph/kernel.js';
import { importTerrain } from '../../src/import/import-terrain.js';
import { validate } from '../../src/inspect/validate.js';
import { makeField } from '../../src/modules/make-field.js';
import { directionAt, evenDirections, RADIANS_PER_DEGREE } from '../../src/sphere/directions.js';
import { scratch } from '../scratch.js';
import { geoKeys, inDegrees, writePng, writeTiff } from './images.js';

const [COLUMNS, ROWS, PEAK] = [60, 90, 6000];
const SETTINGS = ['peakHeightKm=6', 'worldCells=96', 'climate=null', 'clouds=null'];
/** Metres, with no symmetry, by the share of the way along a row and down a column. */
const hills = (s, t) => 1500 * Math.sin(7 * s + 1) + 2500 * t * Math.cos(5 * t) + 400;
const pixels = (painter) =>
  Array.from({ length: COLUMNS * ROWS }, (_, at) =>
    painter(((at % COLUMNS) + 0.5) / COLUMNS, (Math.floor(at / COLUMNS) + 0.5) / ROWS),
  );
const tiff = (tags = {}) => writeTiff(join(scratch(), 'a.tif'), COLUMNS, Float32Array.from(pixels(hills)), { tags });
const toward = (longitude, latitude) => directionAt(latitude * RADIANS_PER_DEGREE, longitude * RADIANS_PER_DEGREE);
const within =
  ([west, south, east, north]) =>
  (s, t) =>
    toward(west + s * ((east - west + 360) % 360 || 360), north + t * (south - north));

async function planet(name, options = {}) {
  const preset = await loadPreset(name, SETTINGS);
  const imported = await importTerrain({ ...options, onWarning: () => {} }, preset);
  const { ground, causes } = await makeField(preset, 3, { imported });
  const kernel = new Kernel(compileKernel({ elevation: ground.elevation, shore: causes.shoreDistance.value }));
  return (directions, footprint = 1e-5) => evaluateAt(kernel, Float32Array.from(directions), footprint);
}

const rootMeanSquare = (errors) => Math.sqrt(errors.reduce((sum, error) => sum + error * error, 0) / errors.length);
const errorOf = (sample, place) => {
  const { elevation } = sample(pixels(place).flat());
  return rootMeanSquare(pixels(hills).map((metres, at) => elevation[at] * PEAK - metres));
};

test.each([
  ['a valley', 'pelagia', [10, 46, 10.1, 46.1]],
  ['a country across the date line', 'pelagia', [170, -30, -165, -5]],
  ['a polar cap', 'moon', [-180, 65, 180, 90]],
  ['an island', 'island', [100, 10, 104, 16]],
])('%s on %s keeps its heights, meets the ground with no step, and leaves the rest alone', async (_, name, bounds) => {
  const [sample, own] = [await planet(name, { heightmap: tiff(), bounds }), await planet(name)];
  const place = within(bounds);
  expect(errorOf(sample, place)).toBeLessThan(0.015 * PEAK);

  // South across the edge and its margin, in steps of a third of a pixel.
  const { elevation } = sample(
    Array.from({ length: 75 }, (_, step) => place(0.3, 0.85 + step / (3 * ROWS))).flat(),
    1e-3,
  );
  expect(Math.max(...elevation.slice(1).map((height, at) => Math.abs(height - elevation[at])))).toBeLessThan(0.06);

  const [all, middle] = [evenDirections(3000), place(0.5, 0.5)];
  const isFar = (at) => middle.reduce((sum, part, axis) => sum + part * all[3 * at + axis], 0) < 0.5;
  const [ours, theirs] = [sample(all, 0.01).elevation, own(all, 0.01).elevation];
  expect(rootMeanSquare([...ours.keys()].filter(isFar).map((at) => ours[at] - theirs[at]))).toBeLessThan(0.002);
});

test('a turned geotransform is followed', async () => {
  const matrix = [0.08, 0.05, 0, 20, 0.05, -0.08, 0, 30, 0, 0, 0, 0, 0, 0, 0, 1];
  const sample = await planet('pelagia', { heightmap: tiff({ 34264: matrix, ...geoKeys({ 1024: 2 }) }) });
  const place = (s, t) => toward(20 + 0.08 * COLUMNS * s + 0.05 * ROWS * t, 30 + 0.05 * COLUMNS * s - 0.08 * ROWS * t);
  expect(errorOf(sample, place)).toBeLessThan(0.015 * PEAK);
});

test('a small mask keeps its coasts, and distances are to them', async () => {
  const bounds = [40, -1.5, 42, 1.5];
  /** Degrees inside a round island. */
  const inside = (s, t) => 0.7 - Math.sqrt(4 * (s - 0.5) * (s - 0.5) + 9 * (t - 0.5) * (t - 0.5));
  const paints = pixels((s, t) => (inside(s, t) > 0 ? 255 : 0));
  const landMask = writePng(join(scratch(), 'a.png'), COLUMNS, paints, { height: ROWS });
  const { elevation, shore } = (await planet('pelagia', { landMask, bounds }))(pixels(within(bounds)).flat(), 1e-4);
  const given = pixels(inside);
  expect(given.filter((degrees, at) => Math.abs(degrees) > 0.06 && degrees > 0 !== elevation[at] > 0)).toEqual([]);
  const errors = given.map((degrees, at) => (degrees > -0.3 ? shore[at] / 12_000 / RADIANS_PER_DEGREE - degrees : 0));
  expect(rootMeanSquare(errors)).toBeLessThan(0.04);
});

test("a regional GeoTIFF bakes to a valid world, whose stored field has the file's heights in their place", async () => {
  const heightmap = tiff(inDegrees(10, 47, 0.02));
  const { folder } = await bake({
    heightmap,
    set: SETTINGS,
    size: 16,
    without: ['meshes'],
    out: scratch(),
    onWarning() {},
  });
  expect((await validate(folder)).faults).toEqual([]);
  const sampler = await loadSampler(folder);
  expect(sampler.manifest.imported.boundsDeg.map((edge) => Number(edge.toFixed(6)))).toEqual([10, 45.2, 11.2, 47]);
  const { elevationKm } = sampler.sample({ latitudeDeg: 47 - 1.8 * 0.2, longitudeDeg: 10 + 1.2 * 0.1 });
  expect(1000 * elevationKm).toBeCloseTo(hills(0.1, 0.2), -2.5);
});
