import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { BoundKernel } from '../../src/graph/bound-kernel.js';
import { layOutTextures, type Texels, type TextureKind } from '../../src/graph/texture-block.js';
import { Random } from '../../src/noise/random.js';
import { check } from '../../src/shading/compiler/check.js';
import { printLibrary } from '../../src/shading/compiler/library.js';
import { parse } from '../../src/shading/compiler/parse.js';
import { link } from '../../src/shading/link.js';
import { lower } from '../../src/shading/lower/lower.js';
import { sharedChromium } from '../browser/chromium.js';
import { greatestDifference } from '../graph/samples.js';
import { draw, openSecurePage, type Texture } from './draw.js';

const cases = readFileSync(join(import.meta.dirname, 'cases.glsl'), 'utf8');
const NAMES = cases.match(/\b\w+Case(?=\()/g) ?? [];
/** Each case has a square of pixels, and the squares are stacked. */
const SIDE = 16;
const source = `${cases}
vec4 drawn(vec2 pixel) {
  int square = int(pixel.y) / ${SIDE};
  vec2 at = vec2(pixel.x, pixel.y - float(square * ${SIDE})) * .25 - 2.;
  vec4 p = vec4(at, at.x * .75 - at.y * .5, at.x * .25 + at.y * .625 + .03125);
  ${NAMES.map((name, square) => `if (square == ${square}) return ${name}(p);`).join('\n')}
  return vec4(0);
}`;
const tree = check([parse('cases.glsl', source)]);

const random = new Random('shading');
const numbers = (count: number) => Array.from({ length: count }, () => Math.floor(random.between(-16, 16)) / 8);
const VALUES = { gain: 1.5, count: 1, turn: numbers(16), table: numbers(12) };
const rows = (type: string) => [0, 4, 8].map((first) => `${type}(${VALUES.table.slice(first, first + 4)})`);
const UNIFORMS = {
  glsl: `float gain = ${VALUES.gain}; int count = ${VALUES.count}; mat4 turn = mat4(${VALUES.turn});
    vec4 table[3] = vec4[](${rows('vec4')});`,
  wgsl: `var<private> gain = ${VALUES.gain}; var<private> count = ${VALUES.count};
    var<private> turn = mat4x4f(${VALUES.turn}); var<private> table = array(${rows('vec4f')});`,
};

/** 4 x 4 texels. Their values are multiples of 16, so that the means in smaller levels are whole. */
function randomTexels(kind: TextureKind, depth: number, hasMipmaps = false): Texels {
  const values = Uint8Array.from({ length: 64 * depth }, () => 16 * Math.floor(random.between(0, 16)));
  return { kind, width: 4, height: 4, depth, values, hasMipmaps };
}
const TEXELS = {
  picture: randomTexels('2D', 1, true),
  cube: randomTexels('Cube', 6),
  volume: randomTexels('3D', 4),
  layers: randomTexels('2DArray', 3),
};

function levelOf(values: Texels['values'], side: number): Uint8Array {
  const [sums, step] = [new Uint8Array(4 * side * side), 4 / side];
  for (const [at, value] of values.entries()) {
    const [x, y] = [(at >> 2) & 3, at >> 4].map((place) => Math.floor(place / step));
    sums[4 * (y * side + x) + (at & 3)] += value / (step * step);
  }
  return sums;
}

const textures = Object.entries(TEXELS).map(([name, { kind, depth, values, hasMipmaps }]): Texture => {
  const levels = [values, ...(hasMipmaps ? [levelOf(values, 2), levelOf(values, 1)] : [])];
  const inBase64 = levels.map((level) => Buffer.from(level).toString('base64'));
  return { name, type: `sampler${kind}`, size: [4, 4, depth], levels: inBase64 };
});

let browser: Browser;
let page: Page;
beforeAll(async () => {
  browser = await sharedChromium({ hasWebGpu: true });
  page = await openSecurePage(browser);
});
afterAll(() => browser.close());

const drawCases = (language: 'glsl' | 'wgsl', text: string) =>
  draw(page, language, { text: `${UNIFORMS[language]}\n${text}`, textures, width: SIDE, height: SIDE * NAMES.length });

const printed = (language: 'glsl' | 'wgsl') => (switches: Set<string>) =>
  drawCases(language, link(printLibrary(tree, language), ['drawn'], switches).text);

let kernel: BoundKernel | undefined;

function onCpu(switches: Set<string>): Float32Array {
  if (!kernel) {
    const code = lower(tree, 'drawn');
    const block = layOutTextures(TEXELS, code.arrayLengths);
    kernel = new BoundKernel({ ...code, module: new WebAssembly.Module(code.wasm), block });
  }
  kernel.setUniforms({ ...VALUES, ...Object.fromEntries([...switches].map((name) => [name, true])) });
  const results = new Float32Array(4 * SIDE * SIDE * NAMES.length);
  for (let y = 0; y < SIDE * NAMES.length; y += 2) {
    // Each four samples are a square of pixels, with its upper row first.
    const pixels = Array.from({ length: 2 * SIDE }, (_, i) => [2 * (i >> 2) + (i & 1), y + (i & 2 ? 0 : 1)]);
    kernel.input('pixel.x').set(pixels.map(([column]) => column + 0.5));
    kernel.input('pixel.y').set(pixels.map(([, row]) => row + 0.5));
    kernel.run(pixels.length);
    for (const [axis, name] of [...'xyzw'].entries()) {
      const plane = kernel.output(name);
      for (const [i, [column, row]] of pixels.entries()) results[4 * (row * SIDE + column) + axis] = plane[i];
    }
  }
  return results;
}

const BACK_ENDS = { GLSL: printed('glsl'), WGSL: printed('wgsl'), WebAssembly: onCpu };

/** The browser's own reading of the source, which passes through none of our code. */
function asWritten(switches: Set<string>): Promise<Float32Array> {
  const text = source
    .replace(/^uniform .*/gm, '')
    .replace(/(HAS_\w) = false/g, (_, name) => `${name} = ${switches.has(name)}`);
  return drawCases('glsl', text.replace('drawn(', 'drawn_('));
}

/** As a share of the value, or of 1. Textures are filtered with weights of 8 bits, and a GPU's `asin` is good to about 1e-4. */
const toleranceOf = (name: string) => (name.startsWith('filtered') ? 0.01 : name === 'trigonometryCase' ? 1e-3 : 1e-5);

describe.each([[[]], [['HAS_A']], [['HAS_B']], [['HAS_A', 'HAS_B']]])('with the switches %j', (on: string[]) => {
  const switches = new Set(on);
  let expected: Float32Array;
  beforeAll(async () => {
    expected = await asWritten(switches);
  });

  describe.each(Object.entries(BACK_ENDS))('%s', (_, run) => {
    let results: Float32Array;
    beforeAll(async () => {
      results = await run(switches);
    });

    test.each(on.length === 0 ? NAMES : ['constantsCase', 'switchesCase'])('%s', (name) => {
      const first = 4 * SIDE * SIDE * NAMES.indexOf(name);
      const [wanted, given] = [expected, results].map((all) => all.subarray(first, first + 4 * SIDE * SIDE));
      expect(new Set(wanted).size).toBeGreaterThan(1);
      const scaled = (values: Float32Array) =>
        Array.from(values, (value, i) => value / Math.max(1, Math.abs(wanted[i])));
      expect(greatestDifference(scaled(given), scaled(wanted))).toBeLessThanOrEqual(toleranceOf(name));
    });
  });
});
