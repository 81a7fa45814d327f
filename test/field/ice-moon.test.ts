/** What makes a moon of cracked ice. */
import { expect, test } from 'vitest';
import { loadPreset } from '../../src/files/presets/load.js';
import { compileKernel } from '../../src/graph/compile.js';
import { evaluateAt, Kernel } from '../../src/graph/kernel.js';
import { float } from '../../src/graph/scalar.js';
import { vec3 } from '../../src/graph/vector.js';
import { historyOf, tiersOf } from '../../src/modules/landforms/ice/generations.js';
import { weave } from '../../src/modules/landforms/ice/weave.js';
import { makeField } from '../../src/modules/make-field.js';
import { inputPlace } from '../../src/noise/place.js';
import { Random } from '../../src/noise/random.js';
import { directionAt, evenDirections } from '../../src/sphere/directions.js';
import { mean, most, samplePlanet } from './sample.js';

const preset = await loadPreset('ice-moon', ['lineae.frequency=8', 'lineae.bands=0', 'lineae.cycloids=0']);
/** About 15 m. */
const FOOTPRINT = 1e-5;

/** The youngest generations of the longest ridges, and nothing else. */
function ridgesOf(generations, change = {}) {
  const history = historyOf([{ ...tiersOf(preset.lineae)[0], generations, ...change }], new Random(31));
  const upheaval = { shift: vec3(0, 0, 0), lost: float(0) };
  const woven = weave(inputPlace(), { history, seed: 31, upheaval, kinks: float(0), fraying: float(0) });
  const { height, ridges, tone, across } = woven;
  const kernel = new Kernel(compileKernel({ height, ridges, tone, across }));
  return (directions) => evaluateAt(kernel, directions, FOOTPRINT);
}

const indices = (values) => Array.from(values, (_, index) => index);

test('a younger ridge replaces the older ones that it crosses', () => {
  const at = evenDirections(30_000);
  const [young, all] = [1, 8].map((generations) => ridgesOf(generations, { chance: 1, ridge: 0.15 })(at));
  const [on, off] = [1, 0].map((share) => indices(young.ridges).filter((i) => young.ridges[i] === share));
  expect(on.length).toBeGreaterThan(1000);
  // Older ridges cover much of the ground beside it, and leave no trace on it.
  expect(mean(off, (i) => all.height[i] > 0)).toBeGreaterThan(0.4);
  expect(most(on, (i) => Math.abs(all.height[i] - young.height[i]))).toBe(0);
});

test('a ridge has two bright crests, 100 to 300 m high, and a dark trough between', () => {
  const sample = ridgesOf(1);
  const at = Float32Array.from({ length: 3 * 200_000 }, (_, i) => directionAt(0.3, Math.floor(i / 3) * 3e-5)[i % 3]);
  const { height, tone, ridges } = sample(at);
  const crossings = [];
  for (let i = 1, start = 0; i < ridges.length; i++) {
    if (ridges[i] > 0 && ridges[i - 1] === 0) start = i;
    if (ridges[i] === 0 && ridges[i - 1] > 0 && start > 0 && i - start > 25) crossings.push([start, i]);
  }
  expect(crossings.length).toBeGreaterThan(3);
  const heightsM = crossings.map(([start, end]) => {
    const profile = height.subarray(start, end);
    const top = Math.max(...profile);
    const isCrest = (i) => profile[i] > 0.8 * top && profile[i] > profile[i - 1] && profile[i] >= profile[i + 1];
    const crests = indices(profile).filter(isCrest);
    expect(crests).toHaveLength(2);
    const middle = Math.round((crests[0] + crests[1]) / 2);
    expect(profile[middle]).toBeLessThan(0.4 * top);
    expect(tone[start + middle]).toBeLessThan(0);
    expect(tone[start + crests[0]]).toBeGreaterThan(0);
    return top * preset.lineae.steepness * preset.radiusKm * 1000;
  });
  expect(mean(heightsM, Number)).toBeGreaterThan(100);
  expect(mean(heightsM, Number)).toBeLessThan(300);
});

test('rafts carry the old ridges to new places, and the rubble between has lost them', async () => {
  const at = evenDirections(6000);
  const [whole, broken] = await Promise.all(
    ['chaos=null', 'chaos.coverage=1'].map(async (set) => {
      const settings = await loadPreset('ice-moon', [set, 'lineae.density=0', 'craters=null']);
      const { causes } = await makeField(settings, 32);
      const outputs = { ridges: causes.ridges.value, chaos: causes.chaos?.value ?? float(0) };
      return evaluateAt(new Kernel(compileKernel(outputs)), at, 10 * FOOTPRINT);
    }),
  );
  const [rafts, rubble] = [0, 1].map((share) => indices(broken.chaos).filter((i) => broken.chaos[i] === share));
  expect(Math.min(rafts.length, rubble.length)).toBeGreaterThan(300);
  expect(most(rubble, (i) => broken.ridges[i])).toBe(0);
  expect(mean(rafts, (i) => broken.ridges[i])).toBeGreaterThan(0.8 * mean(rafts, (i) => whole.ridges[i]));
  expect(mean(rafts, (i) => Math.abs(broken.ridges[i] - whole.ridges[i]) > 0.3)).toBeGreaterThan(0.15);
});

test('the trailing side is the redder', async () => {
  const at = evenDirections(2000);
  const points = await samplePlanet([], { preset: 'ice-moon', seed: 33, at });
  const redness = (side) =>
    mean(
      points.filter(({ index }) => side * at[3 * index] > 0.6),
      ({ red, blue }) => red / blue,
    );
  expect(redness(1)).toBeGreaterThan(1.08 * redness(-1));
});
