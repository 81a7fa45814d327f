import { describe, expect, test } from 'vitest';
import { loadPreset } from '../../src/files/presets/load.js';
import { compileKernel } from '../../src/graph/compile.js';
import { evaluateAt, Kernel } from '../../src/graph/kernel.js';
import { buildField } from '../../src/modules/build-field.js';
import { footprintOf } from '../../src/sphere/cube.js';
import { directionAt, evenDirections } from '../../src/sphere/directions.js';

const TIMES = [0, 3e5, -7e6, 4e9, 1e30];
const EVEN = evenDirections(6000);

async function giantSampler(name, set = [], seed = 3) {
  const preset = await loadPreset(name, set);
  const { albedo, causes } = buildField({ preset, seed, grids: {} });
  const { x, y, z } = causes.flow.value;
  const kernel = new Kernel(
    compileKernel({ green: albedo.y, bands: causes.bands.value, storms: causes.storms.value, x, y, z }),
  );
  const sample = (directions, time = 0, footprint = footprintOf(512)) => {
    kernel.input('time').fill(time);
    return evaluateAt(kernel, Float32Array.from(directions), footprint);
  };
  return { preset, sample, range: causes.flow };
}

const path = (count, at) => Array.from({ length: count + 1 }, (_, i) => at(i / count)).flat();
const meridian = (longitude, count) => path(count, (share) => directionAt((share - 0.5) * Math.PI, longitude));
const steps = (values) => values.slice(1).map((value, i) => Math.abs(value - values[i]));
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const most = (values) => values.reduce((top, value) => Math.max(top, Math.abs(value)), 0);
const gap = (a, b) => mean(a.map((value, i) => Math.abs(value - b[i])));

test.each([
  ['gas-giant', 20],
  ['ice-giant', 16],
])('%s has %i bands of uneven width', async (name, count) => {
  for (const seed of [1, 2, 3]) {
    const { sample } = await giantSampler(
      name,
      ['giant.turbulence=0', 'giant.storms=0', 'giant.greatStormDeg=0'],
      seed,
    );
    const { bands } = sample(meridian(1, 2000));
    const edges = [...bands.keys()].filter((i) => i > 0 && bands[i] > 0.5 !== bands[i - 1] > 0.5);
    expect(edges).toHaveLength(count - 1);
    expect(Math.max(...steps(edges)) / Math.min(...steps(edges))).toBeGreaterThan(1.5);
  }
});

describe.each(['gas-giant', 'ice-giant', 'ringed-giant'])('%s', async (name) => {
  const { preset, sample, range } = await giantSampler(name);

  test.each(TIMES)('has no seam at %d seconds', (time) => {
    const lines = [meridian(0.2, 30_000), meridian(Math.PI, 30_000)];
    for (const latitude of [-0.35, 0.35, 0.8, 1.4])
      lines.push(path(30_000, (share) => directionAt(latitude, 2 * Math.PI * share)));
    for (const line of lines) {
      // A steep filament changes over several steps, and a seam in one.
      const changes = steps(sample(line, time, footprintOf(128)).green);
      const jumps = changes
        .slice(1, -1)
        .map((change, i) => Math.max(0, change - 2 * Math.max(changes[i], changes[i + 2])));
      expect(most(jumps)).toBeLessThan(0.004);
    }
  });

  test.each(TIMES)('has no pinch at its poles at %d seconds', (time) => {
    for (const side of [-1, 1]) {
      const circle = path(64, (share) => [1e-5 * Math.cos(7 * share), side, 1e-5 * Math.sin(7 * share)]);
      const { green } = sample([0, side, 0, ...circle], time);
      expect(most(green.map((value) => value - green[0]))).toBeLessThan(0.004);
    }
  });

  test('is as sharp at any time as at first', () => {
    const north = EVEN.map((value, i) => value + (i % 3 === 1 ? 0.002 : 0));
    const [first, ...later] = TIMES.map((time) => gap(sample(EVEN, time).green, sample(north, time).green));
    for (const detail of later) expect(Math.abs(detail / first - 1)).toBeLessThan(0.15);
  });

  test.each([0, 5e6])('moves as its flow says at %d seconds', (time) => {
    const seconds = (0.01 * preset.radiusKm * 1000) / preset.giant.windSpeedMps;
    const before = sample(EVEN, time);
    const flow = [before.x, before.y, before.z];
    const moved = EVEN.map((value, i) => value + (flow[i % 3][Math.floor(i / 3)] * seconds) / (1000 * preset.radiusKm));
    const [following, standing] = [moved, EVEN].map((at) => gap(before.green, sample(at, time + seconds).green));
    expect(following).toBeLessThan(standing * 0.6);
    for (const part of flow) expect(most(part)).toBeLessThan(range.max);
  });
});

test('detail goes on below the texel, and fades with the footprint', async () => {
  const { sample } = await giantSampler('gas-giant');
  const line = path(2000, (share) => directionAt(0.25, 0.02 * share));
  const [coarse, middling, fine] = [1e-2, 5e-4, 1e-5].map((size) => mean(steps(sample(line, 0, size).green)));
  expect(middling).toBeGreaterThan(1.5 * coarse);
  expect(fine).toBeGreaterThan(2 * middling);
});

test.each([
  ['giant.bands=4', 'giant.greatStormDeg=40', 'giant.storms=200'],
  ['giant.bands=40', 'giant.windSpeedMps=0', 'giant.polarSides=3'],
])('stays finite with %s, %s and %s', async (...set) => {
  const values = (await giantSampler('gas-giant', set)).sample(EVEN, 1e5);
  for (const plane of Object.values(values)) expect(plane.every(Number.isFinite)).toBe(true);
  expect(most(values.storms)).toBe(1);
});
