import { describe, expect, test } from 'vitest';
import { loadPreset } from '../../src/files/presets/load.js';
import { compileKernel } from '../../src/graph/compile.js';
import { evaluateAt, Kernel } from '../../src/graph/kernel.js';
import { makeField } from '../../src/modules/make-field.js';
import { footprintOf } from '../../src/sphere/cube.js';
import { evenDirections } from '../../src/sphere/directions.js';
import { mean } from './sample.js';

const DIRECTIONS = evenDirections(30_000);
const [BAKED, FINEST] = [footprintOf(2048), 1e-5];

describe.each(['pelagia', 'verdance', 'astra'])('%s from close by', async (name) => {
  const preset = await loadPreset(name, name === 'pelagia' ? ['worldCells=96', 'climate.model=noise'] : []);
  const { ground, albedo, causes } = await makeField(preset, 7);
  const outputs = { elevation: ground.elevation, green: albedo.y, ...(causes.snow && { snow: causes.snow.value }) };
  const kernel = new Kernel(compileKernel(outputs));
  const [far, near] = [BAKED, FINEST].map((footprint) => evaluateAt(kernel, DIRECTIONS, footprint));
  const land = [...far.elevation.keys()].filter((i) => !preset.ocean || far.elevation[i] > 0.002);

  test('keeps the height and colour that it has from orbit, and adds to them', () => {
    expect(Math.abs(mean(land, (i) => near.elevation[i] - far.elevation[i]))).toBeLessThan(0.002);
    expect(Math.abs(mean(land, (i) => near.green[i] - far.green[i]))).toBeLessThan(0.015);
    expect(mean(land, (i) => Math.abs(near.green[i] - far.green[i]))).toBeGreaterThan(0.005);
  });

  test('does not jump as the close detail comes in', () => {
    const [before, after] = [7.51e-4, 7.49e-4].map((footprint) => evaluateAt(kernel, DIRECTIONS, footprint));
    expect(mean(land, (i) => Math.abs(after.green[i] - before.green[i]))).toBeLessThan(5e-4);
    expect(mean(land, (i) => Math.abs(after.elevation[i] - before.elevation[i]))).toBeLessThan(5e-5);
  });

  test.runIf(preset.ocean)('floods no land, and breaks thin snow into patches', () => {
    expect(mean(land, (i) => near.elevation[i] <= 0)).toBeLessThan(0.001);
    const partial = (sample) => mean(land, (i) => sample.snow[i] > 0.1 && sample.snow[i] < 0.9);
    expect(partial(near)).toBeLessThan(0.4 * partial(far));
  });
});
