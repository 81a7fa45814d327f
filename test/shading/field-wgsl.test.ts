import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import type { FieldEntry } from '../../src/format/manifest.js';
import { compileBothForms, type PortableCode } from '../../src/graph/compile.js';
import { Kernel } from '../../src/graph/kernel.js';
import { DATA_TEXTURE_WIDTH } from '../../src/graph/memory.js';
import { cutTo } from '../../src/runtime/cut-field.js';
import { fieldWgsl } from '../../src/runtime/webgpu/field-wgsl.js';
import { sharedChromium } from '../browser/chromium.js';
import { WORLDS } from '../format-1/stored.js';
import { awkwardDirections } from '../graph/awkward-directions.js';
import { outputs, points, testBackEnd } from '../graph/back-end.js';
import { disagreements, withTolerances } from '../graph/rounding.js';
import type { Planes } from '../graph/run-glsl.js';
import { planesOf } from '../graph/samples.js';
import { draw, openSecurePage, type Texture } from './draw.js';

let browser: Browser;
let page: Page;
beforeAll(async () => {
  browser = await sharedChromium({ hasWebGpu: true });
  page = await openSecurePage(browser);
});
afterAll(() => browser.close());

function wordTexture(name: string, data: ArrayBufferView, width: number): Texture {
  const rows = Math.max(1, Math.ceil(data.byteLength / 4 / width));
  const bytes = Buffer.alloc(4 * width * rows);
  bytes.set(new Uint8Array(data.buffer, data.byteOffset, data.byteLength));
  return { name, type: 'usampler2D', size: [width, rows, 1], levels: [bytes.toString('base64')] };
}

/** A column of pixels for each sample, and a row for each four outputs. */
async function inWgsl(
  code: Pick<PortableCode, 'glsl' | 'data' | 'inputs'>,
  entry: string,
  names: string[],
  given: Planes,
) {
  const count = given.x.length;
  const width = 16 * Math.ceil(count / 16);
  const stacked = new Float32Array(width * code.inputs.length);
  for (const [row, name] of code.inputs.entries()) stacked.set(given[name] ?? [], row * width);
  const text = `${fieldWgsl(code.glsl)}
    fn drawn_(pixel: vec2f) -> vec4f {
      var inputs: array<f32, ${code.inputs.length}>;
      var outputs: array<f32, ${names.length}>;
      for (var i = 0; i < ${code.inputs.length}; i++) {
        inputs[i] = bitcast<f32>(textureLoad(given, vec2i(i32(pixel.x), i), 0).r);
      }
      ${entry}(inputs, &outputs);
      let at = min(4 * i32(pixel.y) + vec4i(0, 1, 2, 3), vec4i(${names.length - 1}));
      return vec4f(outputs[at.x], outputs[at.y], outputs[at.z], outputs[at.w]);
    }`;
  const textures = [wordTexture('given', stacked, width), wordTexture('fieldData', code.data, DATA_TEXTURE_WIDTH)];
  const drawn = await draw(page, 'wgsl', { text, textures, width, height: Math.ceil(names.length / 4) });
  const plane = (index: number) => given.x.map((_, sample) => drawn[4 * ((index >> 2) * width + sample) + (index & 3)]);
  return Object.fromEntries(names.map((name, index) => [name, plane(index)]));
}

describe("the graph's cases, in WGSL", () =>
  testBackEnd(() => {
    const names = Object.keys(outputs);
    return inWgsl(compileBothForms(['x', 'y', 'z'], outputs, { cases: names }), 'cases', names, planesOf(points));
  }));

test('a stored field of format 1 gives in WGSL what it gives in WebAssembly, whole or cut to some outputs', async () => {
  const read = (path: string) => readFileSync(join(WORLDS, 'tiny', path));
  const field: FieldEntry = JSON.parse(read('manifest.json').toString()).field;
  const data = new Uint8Array(gunzipSync(read(field.data)));
  const [directions, footprint] = [awkwardDirections(64), 1e-4];
  const expected = withTolerances(await Kernel.create(field, read(field.wasm), data.buffer), directions, footprint);
  const code = { glsl: read(field.glsl).toString(), data, inputs: field.inputs };
  expect(
    disagreements(expected, await inWgsl(code, 'fieldAll', field.outputs, planesOf(directions, footprint))),
  ).toEqual([]);
  // WGSL refuses a variable that is not declared.
  for (const kept of [['surface'], ['albedo.x', 'albedo.y', 'albedo.z', 'roughness', 'elevation', 'surface']]) {
    const glsl = cutTo(code.glsl, { fieldAll: kept.map((name) => field.outputs.indexOf(name)) });
    const planes = await inWgsl({ ...code, glsl }, 'fieldAll', field.outputs, planesOf(directions, footprint));
    expect(disagreements(expected, Object.fromEntries(kept.map((name) => [name, planes[name]])))).toEqual([]);
  }
});
