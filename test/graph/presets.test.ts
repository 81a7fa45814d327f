import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { makeField } from '../../src/field/make-field.js';
import { compilePortable } from '../../src/field/portable.js';
import type { Outputs, PortableCode } from '../../src/graph/compile.js';
import { evaluateAt, Kernel } from '../../src/graph/kernel.js';
import { builtInNames } from '../../src/preset/find.js';
import { loadPreset } from '../../src/preset/load.js';
import { footprintOf } from '../../src/sphere/cube.js';
import { launchChromium } from '../browser/chromium.js';
import { awkwardDirections } from './awkward-directions.js';
import { type Planes, runGlsl } from './run-glsl.js';
import { differences, planesOf, runFloat64, runWasm } from './samples.js';

const directions = awkwardDirections(10_000);
const footprint = footprintOf(1024);

let browser: Browser;
beforeAll(async () => {
  browser = await launchChromium();
});
afterAll(() => browser.close());

describe.each(builtInNames())('%s', (name) => {
  /** Elevation, or the albedo of a body that has no ground. */
  let compared: Outputs;
  let code: PortableCode;
  let wasm: Planes;

  beforeAll(async () => {
    const field = await makeField(await loadPreset(name), 42, { detail: 'coarse' });
    const { x, y, z } = field.albedo;
    compared = field.ground ? { elevation: field.ground.elevation } : { 'albedo.x': x, 'albedo.y': y, 'albedo.z': z };
    code = compilePortable(field);
    wasm = evaluateAt(new Kernel({ ...code, module: new WebAssembly.Module(code.wasm) }), directions, footprint);
  });

  function expectAgreement(other: Record<string, ArrayLike<number>>): void {
    for (const output of Object.keys(compared)) {
      const gaps = differences(wasm[output], other[output]);
      expect(gaps[Math.ceil(0.999 * gaps.length) - 1], output).toBeLessThan(1e-4);
      expect(gaps[gaps.length - 1], output).toBeLessThan(1e-2);
    }
  }

  test('every output is finite, and the compared ones vary', () => {
    for (const output of code.outputs) expect(wasm[output].every(Number.isFinite), output).toBe(true);
    for (const output of Object.keys(compared)) expect(new Set(wasm[output]).size, output).toBeGreaterThan(1000);
  });

  test('a kernel of fewer outputs gives the same bits', () => {
    const alone = runWasm(compared, directions, footprint);
    for (const output of Object.keys(compared)) expect(alone[output]).toEqual(wasm[output]);
  });

  test('GLSL agrees with WebAssembly', async () => {
    const [entry, outputs] = 'elevation' in compared ? ['fieldElevation', ['elevation']] : ['fieldAll', code.outputs];
    expectAgreement(await runGlsl(await browser.newPage(), code, entry, outputs, planesOf(directions, footprint)));
  });

  test('GLSL gives every other output too', async () => {
    const count = 256;
    const inputs = planesOf(directions.subarray(0, 3 * count), footprint);
    const glsl = await runGlsl(await browser.newPage(), code, 'fieldAll', code.outputs, inputs);
    for (const output of code.outputs) {
      const scale = wasm[output].reduce((most, value) => Math.max(most, Math.abs(value)), 1);
      expect(differences(glsl[output], wasm[output])[Math.floor(0.95 * count)] / scale, output).toBeLessThan(2e-3);
    }
  });

  test('the float64 reading agrees with WebAssembly', () => {
    expectAgreement(runFloat64(compared, directions, footprint));
  });
});
