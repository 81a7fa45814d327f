import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadPreset } from '../../src/files/presets/load.js';
import { compileKernel } from '../../src/graph/compile.js';
import { evaluateAt, Kernel } from '../../src/graph/kernel.js';
import { float } from '../../src/graph/scalar.js';
import { importTerrain } from '../../src/import/import-terrain.js';
import type { ImportOptions } from '../../src/import/options.js';
import { buildField } from '../../src/modules/build-field.js';
import { blankRaster, shrink } from '../../src/simulation/imported/raster.js';
import { simulateWorld } from '../../src/simulation/simulate.js';
import { directionAt } from '../../src/sphere/directions.js';
import { scratch } from '../scratch.js';
import { type Painter, paint, pixelDirection, writePng, writeTiff } from './images.js';

const WIDTH = 256;
const PEAK = 6000;
const SETTINGS = ['radiusKm=6000', 'peakHeightKm=6', 'worldCells=96', 'climate=null', 'clouds=null'];
const PIXELS = Float32Array.from(
  Array.from({ length: (WIDTH * WIDTH) / 2 }, (_, at) => pixelDirection(WIDTH, at)).flat(),
);

async function planet(options: ImportOptions, set: string[] = []) {
  const preset = await loadPreset('pelagia', [...SETTINGS, ...set]);
  const imported = await importTerrain({ ...options, onWarning: () => {} }, preset);
  const { ground, causes } = buildField(await simulateWorld(preset, 3, { imported, size: 512 }));
  const cause = (name: string) => (causes[name]?.kind === 'scalar' ? causes[name].value : float(0));
  const kernel = new Kernel(
    compileKernel({ elevation: ground.elevation, lakes: cause('lakes'), rivers: cause('rivers') }),
  );
  return (directions = PIXELS, footprint = 0.003) => evaluateAt(kernel, directions, footprint);
}

const fromHeights = (painter: Painter, set?: string[]) =>
  planet({ heightmap: writeTiff(join(scratch(), 'a.tif'), WIDTH, Float32Array.from(paint(WIDTH, painter))) }, set);
const rolling: Painter = (x, y, z) => 2900 * Math.sin(4 * x + 1) * Math.cos(3 * z) + 2900 * y;
const line = (place: (share: number) => number[]) =>
  Float32Array.from(Array.from({ length: 400 }, (_, index) => place(index / 399)).flat());
const count = (values: Float32Array, over: number) => values.filter((value) => value > over).length;

test.each([
  ['an ocean world', ['climate={}']],
  ['a bare rock', ['ocean=null', 'continents=null', 'rivers=null', 'gullies=null']],
])('%s keeps the heights, summits included', async (_, set) => {
  const { elevation } = (await fromHeights(rolling, set))();
  const given = paint(WIDTH, rolling);
  const errors = given.map((metres, at) => elevation[at] * PEAK - metres);
  expect(Math.sqrt(errors.reduce((sum, error) => sum + error * error, 0) / errors.length)).toBeLessThan(0.01 * PEAK);
  expect(Math.abs(errors[given.indexOf(Math.max(...given))])).toBeLessThan(0.02 * PEAK);
});

test('a plain a few metres high beside a trench stays land, and a lagoon under a cliff stays sea', async () => {
  const awkward: Painter = (x, y, z) =>
    Math.sin(9 * x) + Math.cos(11 * z) > 0.2 ? (y > 0 ? 3 : 4000) : y > 0 ? -5000 : -3;
  const { elevation } = (await fromHeights(awkward))();
  const wrong = paint(WIDTH, awkward).filter(
    (metres, at) => Math.abs(PIXELS[3 * at + 1]) < 0.7 && metres > 0 !== elevation[at] > 0,
  );
  expect(wrong.length / elevation.length).toBeLessThan(0.01);
});

test('detail appears only once a sample is smaller than a pixel', async () => {
  const sample = await fromHeights((x, y) => 3000 + 2000 * x * y);
  const walk = line((share) => directionAt(0.4, 0.3 + 0.1 * share));
  const bumps = (footprint: number) => {
    const { elevation } = sample(walk, footprint);
    return elevation
      .slice(8)
      .reduce((sum, height, at) => sum + Math.abs(height - 2 * elevation[at + 4] + elevation[at]), 0);
  };
  expect(bumps(0.0002)).toBeGreaterThan(10 * bumps((2 * Math.PI) / WIDTH));
});

let slope: ReturnType<typeof fromHeights>;
test.each([
  ['the date line', (share: number) => directionAt(0.5, Math.PI - 0.05 + 0.1 * share)],
  ['the north pole', (share: number) => [0.1 * share - 0.05, 1, 0]],
  ['the south pole', (share: number) => [0, -1, 0.1 * share - 0.05]],
])('a slope runs evenly across %s', async (_, place) => {
  slope ??= fromHeights((x, _y, z) => 3000 + 2000 * (x + z));
  const { elevation } = (await slope)(line(place), 0.03);
  const mean = (elevation[399] - elevation[0]) / 399;
  for (let at = 10; at < 400; at += 10)
    expect(Math.abs((elevation[at] - elevation[at - 10]) / (10 * mean) - 1)).toBeLessThan(0.5);
});

test('rivers run through the small hollows of rough ground, and only a real basin holds a lake', async () => {
  const pitted: Painter = (x, y, z) => 2500 * z + 90 * Math.sin(70 * x) * Math.sin(70 * y);
  const bowl: Painter = (x, y, z) => (z > 0 ? 1500 * Math.exp(-(x * x + y * y) / 0.01) : 0);
  const { lakes, rivers } = (await fromHeights((x, y, z) => pitted(x, y, z) - bowl(x, y, z)))();
  const fromCentre = Array.from(lakes.keys())
    .filter((at) => lakes[at] > 0.5)
    .map((at) => Math.acos(PIXELS[3 * at + 2]));
  expect(fromCentre.length).toBeGreaterThan(3);
  expect(Math.max(...fromCentre)).toBeLessThan(0.25);
  expect(count(rivers, 0.01)).toBeGreaterThan(50);
});

test.each([
  ['coarser', WIDTH],
  ['finer', 3 * WIDTH],
])('on an image %s than the grid, rivers cut through the dams in their way', async (_, width) => {
  // One valley that falls to the south, across ridges that would pond it.
  const dammed: Painter = (x, y, z) => (z > 0 ? 1500 + 2500 * y + 6000 * x * x + 150 * Math.sin(45 * y) : -500);
  const heightmap = writeTiff(join(scratch(), 'a.tif'), width, Float32Array.from(paint(width, dammed)));
  const sample = await planet({ heightmap }, ['rivers.lakes=0', 'rivers.width=3']);
  const surfaces = Array.from({ length: 40 }, (_, step) => {
    const { elevation, rivers } = sample(
      line((share) => directionAt(0.1 - 0.01 * step, 0.1 * share - 0.05)),
      1e-4,
    );
    return Math.min(...elevation.filter((_, at) => rivers[at] > 0.9)) * PEAK;
  });
  expect(surfaces.every(Number.isFinite)).toBe(true);
  // The image itself climbs 40 m in such a step.
  expect(Math.max(...surfaces.slice(1).map((metres, step) => metres - surfaces[step]))).toBeLessThan(1);
});

test('a mask keeps its coasts, and gets ranges, plains, rivers and a deep floor', async () => {
  const shape = paint(WIDTH, (x, y, z) => rolling(x, y, z) - 300);
  const landMask = writePng(
    join(scratch(), 'a.png'),
    WIDTH,
    shape.map((value) => (value > 0 ? 255 : 0)),
  );
  const { elevation, rivers } = (await planet({ landMask }, ['worldCells=128']))();
  const wrong = shape.filter((value, at) => value > 0 !== elevation[at] > 0);
  expect(wrong.length / shape.length).toBeLessThan(0.01);
  expect(wrong.filter((value) => Math.abs(value) > 300)).toEqual([]);
  const land = elevation.filter((height) => height > 0).sort();
  expect(land.at(-1)).toBeGreaterThan(0.4);
  expect(land[land.length >> 1]).toBeLessThan(0.15);
  expect(elevation.length - count(elevation, -0.3)).toBeGreaterThan(0.2 * elevation.length);
  expect(count(rivers, 0.01)).toBeGreaterThan(50);
});

test('shrinking averages by area, and a deep sea does not outvote more land', () => {
  const raster = blankRaster(50, 25);
  raster.values.set(paint(50, (x, y, z) => 5 + Math.sin(40 * x + 9 * y) + z));
  const mean = (values: Float32Array) => values.reduce((sum, value) => sum + value) / values.length;
  expect(mean(shrink(raster, 14).values)).toBeCloseTo(mean(raster.values), 4);
  raster.values.set(raster.values.map((_, at) => (at % 5 === 0 ? -5000 : 10)));
  expect(count(shrink(raster, 10).values, 0)).toBe(50);
});
