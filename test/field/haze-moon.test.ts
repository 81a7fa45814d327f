/** What makes a moon of dunes and polar seas. */
import { expect, test } from 'vitest';
import { loadPreset } from '../../src/files/presets/load.js';
import { compileKernel } from '../../src/graph/compile.js';
import { evaluateAt, Kernel } from '../../src/graph/kernel.js';
import { makeField } from '../../src/modules/make-field.js';
import { directionAt, evenDirections, RADIANS_PER_DEGREE } from '../../src/sphere/directions.js';
import { mean, most } from './sample.js';

const SEED = 34;
const preset = await loadPreset('haze-moon', [], { seed: SEED });
const { ground, causes } = await makeField(preset, SEED, { detail: 'coarse' });
const kernel = new Kernel(
  compileKernel({
    elevation: ground.elevation,
    ...Object.fromEntries(['latitude', 'dunes', 'rivers', 'lakes'].map((name) => [name, causes[name].value])),
  }),
);
const at = evenDirections(20_000);
const values = evaluateAt(kernel, at, 2e-3);
const points = Array.from(values.elevation, (_, index) => ({
  longitude: Math.atan2(at[3 * index], at[3 * index + 2]),
  ...Object.fromEntries(Object.entries(values).map(([name, plane]) => [name, plane[index]])),
}));
const sand = points.filter(({ dunes }) => dunes > 0.99);

test('dunes keep to a belt, and to its low ground', () => {
  expect(
    most(
      points.filter(({ dunes }) => dunes > 0),
      ({ latitude }) => Math.abs(latitude),
    ),
  ).toBeLessThan(30.01);
  expect(mean(points, ({ dunes }) => dunes)).toBeGreaterThan(0.1);
  const tropics = points.filter(({ latitude }) => Math.abs(latitude) < 15);
  const [low, high] = [1, 0].map((share) =>
    mean(
      tropics.filter(({ dunes }) => dunes === share),
      ({ elevation }) => elevation,
    ),
  );
  expect(high).toBeGreaterThan(low + 0.02);
});

test('dunes run east', () => {
  const step = 0.25 / preset.duneBelt.frequency;
  const places = sand.filter((_, index) => index % 8 === 0);
  const [here, east, north] = [
    [0, 0],
    [0, step],
    [step, 0],
  ].map(([up, along]) => {
    const moved = places.flatMap(({ latitude, longitude }) =>
      directionAt(latitude * RADIANS_PER_DEGREE + up, longitude + along),
    );
    return evaluateAt(kernel, moved, step / 3).elevation;
  });
  const change = (there) => mean([...here.keys()], (i) => Math.abs(there[i] - here[i]));
  expect(change(north)).toBeGreaterThan(2.5 * change(east));
});

test('the seas are methane, polar and mostly at one pole, and only there do rivers run', () => {
  expect(preset.ocean.liquid).toBe('methane');
  const sea = points.filter(({ elevation }) => elevation < 0);
  expect(sea.length / points.length).toBeCloseTo(preset.ocean.share, 2);
  expect(mean(sea, ({ latitude }) => Math.abs(latitude) > 50)).toBeGreaterThan(0.97);
  expect(mean(sea, ({ latitude }) => latitude * preset.polarBasins.north > 0)).toBeGreaterThan(0.6);
  const wet = points.filter(({ rivers, lakes }) => rivers + lakes > 0.05);
  expect(wet.filter(({ rivers }) => rivers > 0.05).length).toBeGreaterThan(20);
  expect(most(wet, ({ latitude }) => -Math.abs(latitude))).toBeLessThan(-35);
});
