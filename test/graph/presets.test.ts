import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { compilePortable } from '../../src/bake/stored-field.js';
import { builtInNames } from '../../src/files/presets/find.js';
import { loadPreset } from '../../src/files/presets/load.js';
import type { Outputs } from '../../src/graph/compile.js';
import { evaluateAt, Kernel, PRECISE_FOOTPRINT } from '../../src/graph/kernel.js';
import { makeField } from '../../src/modules/make-field.js';
import { cutTo, nest } from '../../src/runtime/cut-field.js';
import { cellAt, FLOAT32_LEVEL, footprintAt } from '../../src/sampling/chunks/address.js';
import { footprintOf } from '../../src/sphere/cube.js';
import { sharedChromium } from '../browser/chromium.js';
import { awkwardDirections } from './awkward-directions.js';
import { disagreements, withTolerances } from './rounding.js';
import { type Planes, runGlsl } from './run-glsl.js';
import { differences, planesOf, pointAt, runFloat64, runWasm } from './samples.js';

const directions = awkwardDirections(10_000);
const footprint = footprintOf(1024);
/** The cube's corners, edge middles and face centres, which come first among the directions. */
const AWKWARD_COUNT = 26;

const CLOSE_FOOTPRINTS = {
  'close detail fading in': footprintOf(3000),
  'a middling chunk': footprintAt(FLOAT32_LEVEL / 2, FLOAT32_LEVEL),
  'the deepest chunks': cellAt(FLOAT32_LEVEL),
  'the near field at its closest': 4e-6,
  'all the detail that float32 is asked for': PRECISE_FOOTPRINT,
};
const CLOSE_COUNT = 128;
/** One wet and one dry world. */
const IN_FULL = ['pelagia', 'moon'];

/** For each close footprint, the awkward places and its own spread of dry land. */
function closeViews(kernel: Kernel, { liquid, surface, elevation, roughness }: Planes) {
  const land = [...roughness.keys()].filter((i) => !liquid?.[i] && surface?.[i] === elevation?.[i]);
  return Object.entries(CLOSE_FOOTPRINTS).map(([name, footprint], view, { length: views }) => {
    const points = Array.from({ length: CLOSE_COUNT }, (_, i) => {
      const along = (i - AWKWARD_COUNT + view / views) / (CLOSE_COUNT - AWKWARD_COUNT);
      return pointAt(directions, i < AWKWARD_COUNT ? i : land[Math.floor(along * land.length)]);
    });
    const places = Float32Array.from(points.flat());
    return { name, footprint, places, ...withTolerances(kernel, places, footprint) };
  });
}

const joinPlanes = (parts: Planes[]): Planes =>
  Object.fromEntries(
    Object.keys(parts[0]).map((name) => [name, Float32Array.from(parts.flatMap((part) => [...part[name]]))]),
  );

const slicePlanes = (planes: Planes, first: number, count = Infinity): Planes =>
  Object.fromEntries(Object.entries(planes).map(([name, plane]) => [name, plane.subarray(first, first + count)]));

let browser: Browser;
let page: Page;
beforeAll(async () => {
  browser = await sharedChromium();
  page = await browser.newPage();
});
afterAll(() => browser.close());

/** Every kind of feature, large enough to be met by many samples. */
const WITH_FEATURES = {
  relief: {},
  ocean: { share: 0.3 },
  worldCells: 96,
  features: ['land', 'sea', 'range', 'volcano', 'crater', 'canyon', 'flat', 'rain'].map((kind, index) => ({
    kind,
    path: [
      [90 - 25 * index, 45 * index],
      [70 - 20 * index, 45 * index + 40],
    ],
    radiusKm: 900,
  })),
};

describe.each([...builtInNames(), 'features'])('%s', (name) => {
  /** Elevation, or the albedo of a body that has no ground. */
  let compared: Outputs;
  let code: ReturnType<typeof compilePortable>;
  let kernel: Kernel;
  let wasm: Planes;
  let views: ReturnType<typeof closeViews>;

  beforeAll(async () => {
    const field = await makeField(await loadPreset(name === 'features' ? WITH_FEATURES : name), 42, {
      detail: 'coarse',
    });
    const { x, y, z } = field.albedo;
    compared = field.ground ? { elevation: field.ground.elevation } : { 'albedo.x': x, 'albedo.y': y, 'albedo.z': z };
    code = compilePortable(field);
    kernel = new Kernel({ ...code, module: new WebAssembly.Module(code.wasm) });
    wasm = evaluateAt(kernel, directions, footprint);
    views = closeViews(kernel, wasm);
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

  const closeInputs = () => views.map(({ places, footprint }) => planesOf(places, footprint));
  const closeDisagreements = (glsl: Planes): string[] =>
    views.flatMap((view, index) =>
      disagreements(view, slicePlanes(glsl, index * CLOSE_COUNT, CLOSE_COUNT)).map((line) => `${view.name}: ${line}`),
    );

  describe('GLSL agrees with WebAssembly', () => {
    const count = 256;
    let [close, far]: Planes[] = [];
    // One draw, since linking the shader is most of the cost.
    beforeAll(async () => {
      const inputs = joinPlanes([...closeInputs(), planesOf(directions, footprint)]);
      const closeCount = views.length * CLOSE_COUNT;
      // The slope is the elevation at four more places, and would be nearly half of what is linked.
      const isLinked = (output: string): boolean => output !== 'cause.slope' || IN_FULL.includes(name);
      const places = [...code.outputs.keys()].filter((place) => isLinked(code.outputs[place]));
      const glsl = IN_FULL.includes(name) ? code.glsl : nest(cutTo(code.glsl, { fieldAll: places }));
      const drawn = await runGlsl(page, { ...code, glsl }, 'fieldAll', code.outputs, inputs, closeCount + count);
      close = Object.fromEntries(Object.entries(drawn).filter(([output]) => isLinked(output)));
      far = slicePlanes(close, closeCount);
    });

    test('at the footprint of a 1024 bake, in every output', () => {
      expectAgreement(far);
      for (const output of Object.keys(far)) {
        const scale = wasm[output].reduce((most, value) => Math.max(most, Math.abs(value)), 1);
        expect(
          differences(far[output].subarray(0, count), wasm[output])[Math.floor(0.95 * count)] / scale,
          output,
        ).toBeLessThan(2e-3);
      }
    });

    test('close up, in every output', () => {
      expect(closeDisagreements(close)).toEqual([]);
    });

    // They are parts of the same graph, scheduled apart, so one wet and one dry world will do.
    test.runIf(IN_FULL.includes(name))('close up, in its other entries as the runtime links them', async () => {
      expect(Object.keys(code.entries)).toContain('fieldSurface');
      for (const [entry, outputs] of Object.entries(code.entries)) {
        const linked = { ...code, glsl: nest(cutTo(code.glsl, { [entry]: [...outputs.keys()] })) };
        const glsl = await runGlsl(page, linked, entry, outputs, joinPlanes(closeInputs()));
        expect(closeDisagreements(glsl), entry).toEqual([]);
      }
    });
  });

  test('the tolerances close up admit float64, but not the loss of the finest detail', () => {
    const view = views[views.length - 1];
    expect(disagreements(view, runFloat64(compared, view.places, view.footprint))).toEqual([]);
    const blurred = evaluateAt(kernel, view.places, cellAt(FLOAT32_LEVEL));
    for (const output of Object.keys(compared))
      expect(disagreements(view, { [output]: blurred[output] }), output).toHaveLength(1);
  });

  test.runIf(name === 'pelagia')('every valley is the same one in float64 as in WebAssembly', () => {
    const land = Float32Array.from(
      [...wasm.elevation.keys()].filter((i) => wasm.elevation[i] > 0).flatMap((i) => pointAt(directions, i)),
    ).subarray(0, 3 * 2000);
    expect(disagreements(withTolerances(kernel, land, 1e-3), runFloat64(compared, land, 1e-3))).toEqual([]);
  });

  test('the float64 reading agrees with WebAssembly', () => {
    // The reading is slow, so other presets give it the awkward places and a tenth of the rest.
    const isRead = (sample: number): boolean => name === 'pelagia' || sample < AWKWARD_COUNT || sample % 10 === 0;
    const some = directions.filter((_, index) => isRead(Math.floor(index / 3)));
    const expected = Object.keys(compared).map((output) => [
      output,
      wasm[output].filter((_, sample) => isRead(sample)),
    ]);
    expectAgreement(runFloat64(compared, some, footprint), Object.fromEntries(expected));
  });
});
