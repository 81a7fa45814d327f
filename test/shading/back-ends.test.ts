import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { Random } from '../../src/noise/random.js';
import { check } from '../../src/shading/compiler/check.js';
import { printLibrary } from '../../src/shading/compiler/library.js';
import { parse } from '../../src/shading/compiler/parse.js';
import { link } from '../../src/shading/link.js';
import { launchChromium } from '../browser/chromium.js';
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

function randomTexture(name: string, type: Texture['type'], depth: number, levelCount = 1): Texture {
  const levels = Array.from({ length: levelCount }, (_, level) => {
    const bytes = Uint8Array.from({ length: 4 * depth * (16 >> (2 * level)) }, () => random.between(0, 256));
    return Buffer.from(bytes).toString('base64');
  });
  return { name, type, size: [4, 4, depth], levels };
}
const textures = [
  randomTexture('picture', 'sampler2D', 1, 3),
  randomTexture('cube', 'samplerCube', 6),
  randomTexture('volume', 'sampler3D', 4),
  randomTexture('layers', 'sampler2DArray', 3),
];

let browser: Browser;
let page: Page;
beforeAll(async () => {
  browser = await launchChromium({ hasWebGpu: true });
  page = await openSecurePage(browser);
});
afterAll(() => browser.close());

const drawCases = (language: 'glsl' | 'wgsl', text: string) =>
  draw(page, language, { text: `${UNIFORMS[language]}\n${text}`, textures, width: SIDE, height: SIDE * NAMES.length });

const printed = (language: 'glsl' | 'wgsl') => (switches: Set<string>) =>
  drawCases(language, link(printLibrary(tree, language), ['drawn'], switches).text);

const BACK_ENDS = { GLSL: printed('glsl'), WGSL: printed('wgsl') };

/** The browser's own reading of the source, which passes through none of our code. */
function asWritten(switches: Set<string>): Promise<Float32Array> {
  const text = source
    .replace(/^uniform .*/gm, '')
    .replace(/(HAS_\w) = false/g, (_, name) => `${name} = ${switches.has(name)}`);
  return drawCases('glsl', text.replace('drawn(', 'drawn_('));
}

/** Textures are filtered with weights of 8 bits, and a GPU's `asin` is good to about 1e-4. */
const toleranceOf = (name: string) => (name.startsWith('filtered') ? 0.01 : name === 'trigonometryCase' ? 1e-3 : 2e-5);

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
      expect(greatestDifference(given, wanted)).toBeLessThanOrEqual(toleranceOf(name));
    });
  });
});
