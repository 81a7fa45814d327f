import { describe, expect, test } from 'vitest';
import { loadPreset } from '../../src/files/presets/load.js';
import { compilePrecise } from '../../src/graph/compile.js';
import { Kernel } from '../../src/graph/kernel.js';
import { float } from '../../src/graph/scalar.js';
import { boulders } from '../../src/modules/landforms/underfoot/boulders.js';
import { makeField } from '../../src/modules/make-field.js';
import { blankWorld } from '../../src/simulation/world.js';
import { evenDirections } from '../../src/sphere/directions.js';
import { bodyIn, mean } from './sample.js';

const PLACES = evenDirections(1500);
const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1];

/** The places, each moved by about `radians` along its parallel. */
function moved(radians: number): Float64Array {
  const points = Float64Array.from(PLACES);
  for (let i = 0; i < points.length; i += 3) {
    const turn = radians / Math.hypot(PLACES[i], PLACES[i + 2]);
    points[i] += turn * PLACES[i + 2];
    points[i + 2] -= turn * PLACES[i];
  }
  return points;
}

describe.each(['moon', 'desert-world'])('%s underfoot', async (name) => {
  const preset = await loadPreset(name);
  const { ground } = await makeField(preset, 11);
  const kernel = new Kernel(compilePrecise({ elevation: ground.elevation, regolith: ground.regolith }));
  const metre = 1e-3 / preset.radiusKm;
  /** In metres, as are `along` and `footprint`. */
  const heights = (along: number, footprint: number) =>
    kernel
      .samplePrecisely(moved(along * metre), ['elevation'], footprint * metre)[0]
      .map((elevation) => (elevation * preset.terrainAmplitude) / metre);

  test.each([1, 3, 10, 30])('has relief of its own at %d m', (size) => {
    const [fine, coarse] = [size / 2, 1.5 * size].map((footprint) => heights(0, footprint));
    const added = median(Array.from(fine, (height, i) => Math.abs(height - coarse[i]))) / size;
    expect(added).toBeGreaterThan(0.01);
    expect(added).toBeLessThan(0.3);
  });

  test('has boulders, which are no part of the regolith, on a small share of its ground', () => {
    const share = 1 - mean([...kernel.samplePrecisely(PLACES, ['regolith'], 0.4 * metre)[0]], Number);
    expect(share).toBeGreaterThan(0.01);
    expect(share).toBeLessThan(0.1);
  });

  test('has no step, and is smooth enough for a mesh of half a metre but for its boulders', () => {
    const [before, middle, after] = [-0.25, 0, 0.25].map((along) => heights(along, 0.5));
    const misses = Array.from(middle, (height, i) => Math.abs(height - (before[i] + after[i]) / 2));
    expect(mean(misses, (miss) => miss < 0.05)).toBeGreaterThan(0.97);
    expect(Math.max(...misses)).toBeLessThan(0.25);
  });
});

test('boulders stand up to metres high, and crowd where the ground is rocky', async () => {
  const body = bodyIn(blankWorld(await loadPreset('moon'), 11));
  const [none, few, many] = [0, 0.2, 1].map((rockiness) => boulders(body, float(rockiness)));
  const outputs = { none: none.height, few: few.cover, many: many.cover, height: many.height };
  const metre = 1e-3 / body.radiusKm;
  const found = new Kernel(compilePrecise(outputs)).samplePrecisely(PLACES, Object.keys(outputs), 0.3 * metre);
  const [bare, sparse, crowded] = found.map((values) => mean([...values], Math.abs));
  expect(bare).toBe(0);
  expect(sparse).toBeGreaterThan(0.01);
  expect(crowded).toBeGreaterThan(Math.max(0.2, 3 * sparse));
  const heights = found[3].map((height) => height / metre);
  expect(Math.max(...heights)).toBeGreaterThan(1.5);
  expect(Math.max(...heights)).toBeLessThan(7);
  // Their colour lies where their height does.
  expect(heights.filter((height, i) => height > 0.5 && found[2][i] < 0.5)).toHaveLength(0);
});
