import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { compileBothForms, type Outputs } from '../../src/graph/compile.js';
import { cutTo, nest } from '../../src/runtime/cut-field.js';
import { sharedChromium } from '../browser/chromium.js';
import { outputs, points, testBackEnd } from './back-end.js';
import { randomGraph, wholePoints } from './random-graph.js';
import { runGlsl } from './run-glsl.js';
import { greatestDifference, planesOf, runFloat64 } from './samples.js';

let browser: Browser;
beforeAll(async () => {
  browser = await sharedChromium();
});
afterAll(() => browser.close());

async function inGlsl(graphs: Outputs, at: Float32Array, rewrite = (glsl: string) => glsl) {
  const names = Object.keys(graphs);
  const code = compileBothForms(['x', 'y', 'z'], graphs, { fieldCases: names });
  return runGlsl(await browser.newPage(), { ...code, glsl: rewrite(code.glsl) }, 'fieldCases', names, planesOf(at));
}

describe('GLSL', () => testBackEnd(() => inGlsl(outputs, points)));

test('GLSL and float64 agree exactly on random graphs, also once the runtime has cut and nested it', async () => {
  const graphs = Object.fromEntries(Array.from({ length: 12 }, (_, seed) => [`seed ${seed}`, randomGraph(seed)]));
  const [glsl, exact] = [await inGlsl(graphs, wholePoints), runFloat64(graphs, wholePoints)];
  for (const name of Object.keys(graphs)) expect(greatestDifference(glsl[name], exact[name]), name).toBe(0);
  const places = [1, 4, 5, 8, 11];
  const cut = await inGlsl(graphs, wholePoints, (text) => nest(cutTo(text, { fieldCases: places })));
  for (const name of places.map((seed) => `seed ${seed}`))
    expect(greatestDifference(cut[name], exact[name]), name).toBe(0);
});
