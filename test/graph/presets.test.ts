import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { compilePortable } from '../../src/bake/stored-field.js';
import { builtInNames } from '../../src/files/presets/find.js';
import { loadPreset } from '../../src/files/presets/load.js';
import type { Outputs, PortableCode } from '../../src/graph/compile.js';
import { evaluateAt, Kernel } from '../../src/graph/kernel.js';
import { makeField } from '../../src/modules/make-field.js';
import { footprintOf } from '../../src/sphere/cube.js';
import { launchChromium } from '../browser/chromium.js';
import { awkwardDirections } from './awkward-directions.js';
import { type Planes, runGlsl } from './run-glsl.js';
import { differences, planesOf, runFloat64, runWasm } from './samples.js';

const directions = awkwardDirections(10_000);
const footprint = footprintOf(1024);

let browser: Browser;
let page: Page;
beforeAll(async () => {
  browser = await launchChromium();
  page = await browser.newPage();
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

  function expectAgreement(other: Record<string, ArrayLike<number>>, reference = wasm): void {
    for (const output of Object.keys(compared)) {
      const gaps = differences(reference[output], other[output]);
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
    for (const output of Object.keys(compared))
      expect(Buffer.from(alone[output].buffer).equals(Buffer.from(wasm[output].buffer)), output).toBe(true);
  });

  // The difference view checks the other entry, `fieldElevation`, which is a part of the same graph.
  test('GLSL agrees with WebAssembly, and gives every other output too', async () => {
    const count = 256;
    const glsl = await runGlsl(page, code, 'fieldAll', code.outputs, planesOf(directions, footprint), count);
    expectAgreement(glsl);
    for (const output of code.outputs) {
      const scale = wasm[output].reduce((most, value) => Math.max(most, Math.abs(value)), 1);
      expect(
        differences(glsl[output].subarray(0, count), wasm[output])[Math.floor(0.95 * count)] / scale,
        output,
      ).toBeLessThan(2e-3);
    }
  });

  test('the float64 reading agrees with WebAssembly', () => {
    // The reading is slow, so other presets give it the cube's 26 awkward places and a fifth of the rest.
    const isRead = (sample: number): boolean => name === 'pelagia' || sample < 26 || sample % 5 === 0;
    const some = directions.filter((_, index) => isRead(Math.floor(index / 3)));
    const expected = Object.keys(compared).map((output) => [
      output,
      wasm[output].filter((_, sample) => isRead(sample)),
    ]);
    expectAgreement(runFloat64(compared, some, footprint), Object.fromEntries(expected));
  });
});
