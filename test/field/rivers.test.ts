import { beforeAll, expect, test } from 'vitest';
import { loadPreset } from '../../src/files/presets/load.js';
import { compileKernel } from '../../src/graph/compile.js';
import { evaluateAt, Kernel } from '../../src/graph/kernel.js';
import { buildField } from '../../src/modules/build-field.js';
import { simulateWorld } from '../../src/simulation/simulate.js';
import { footprintOf } from '../../src/sphere/cube.js';
import { evenDirections } from '../../src/sphere/directions.js';
import { mean, most } from './sample.js';

const DIRECTIONS = evenDirections(400_000);
let sampleAt = (_size) => [];

beforeAll(async () => {
  const preset = await loadPreset('pelagia', ['worldCells=192', 'climate.model=noise', 'rivers.width=2']);
  const { ground, roughness, causes } = buildField(await simulateWorld(preset, 3));
  const named = ['rivers', 'lakes', 'vegetation', 'humidity', 'temperature', 'snow'].map((name) => [
    name,
    causes[name].value,
  ]);
  const outputs = { ...Object.fromEntries(named), elevation: ground.elevation, water: ground.biomes.water, roughness };
  const kernel = new Kernel(compileKernel(outputs));
  sampleAt = (size) => {
    const values = evaluateAt(kernel, DIRECTIONS, footprintOf(size));
    const land = [...values.elevation.keys()].filter((i) => values.elevation[i] > 0.001 && values.snow[i] === 0);
    return land.map((i) => Object.fromEntries(Object.keys(outputs).map((name) => [name, values[name][i]])));
  };
});

test('rivers and lakes are smooth water, and green their banks in deserts', () => {
  const land = sampleAt(8192);
  for (const name of ['rivers', 'lakes']) {
    const wet = land.filter((point) => point[name] === 1);
    expect(wet.length, name).toBeGreaterThan(20);
    expect(most(wet, ({ water }) => 1 - water)).toBeLessThan(1e-5);
    expect(most(wet, ({ roughness }) => roughness)).toBeLessThan(0.35);
  }
  const desert = land.filter(({ humidity, temperature }) => humidity < 0.3 && temperature > 0.6);
  const greenness = (keep) => mean(desert.filter(keep), ({ vegetation }) => vegetation);
  expect(greenness(({ rivers }) => rivers > 0.3)).toBeGreaterThan(greenness(({ rivers }) => rivers === 0) + 0.3);
});

test('a river narrower than a texel fades, and is drawn up to 2.6 times as wide so that it can be followed', () => {
  const [fine, coarse, far] = [8192, 400, 192].map((size) => sampleAt(size));
  expect(mean(coarse, ({ rivers }) => rivers > 0.9)).toBeLessThan(0.1 * mean(fine, ({ rivers }) => rivers > 0.9));
  const [wet, wetter] = [fine, coarse].map((land) => mean(land, ({ rivers }) => rivers));
  expect(wetter / wet).toBeGreaterThan(1.1);
  expect(wetter / wet).toBeLessThan(2.6);
  // At a whole cell to a texel, only the larger rivers are left.
  expect(mean(far, ({ rivers }) => rivers) / wetter).toBeGreaterThan(0.3);
  expect(mean(far, ({ rivers }) => rivers) / wetter).toBeLessThan(1);
});

test('a lake that is seen from orbit is as large from close by', () => {
  const [near, far] = [100_000, 192].map((size) => mean(sampleAt(size), ({ lakes }) => lakes));
  expect(near / far).toBeGreaterThan(0.8);
  expect(near / far).toBeLessThan(1.3);
});
