import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { compileBothForms, type Outputs } from '../../src/graph/compile.js';
import { launchChromium } from '../browser/chromium.js';
import { outputs, points, testBackEnd } from './back-end.js';
import { randomGraph, wholePoints } from './random-graph.js';
import { runGlsl } from './run-glsl.js';
import { greatestDifference, planesOf, runFloat64 } from './samples.js';

let browser: Browser;
beforeAll(async () => {
  browser = await launchChromium();
});
afterAll(() => browser.close());

async function inGlsl(graphs: Outputs, at: Float32Array) {
  const names = Object.keys(graphs);
  const code = compileBothForms(['x', 'y', 'z'], graphs, { cases: names });
  return runGlsl(await browser.newPage(), code, 'cases', names, planesOf(at));
}

describe('GLSL', () => testBackEnd(() => inGlsl(outputs, points)));

test('GLSL and float64 agree exactly on random graphs', async () => {
  const graphs = Object.fromEntries(Array.from({ length: 12 }, (_, seed) => [`seed ${seed}`, randomGraph(seed)]));
  const [glsl, exact] = [await inGlsl(graphs, wholePoints), runFloat64(graphs, wholePoints)];
  for (const name of Object.keys(graphs)) expect(greatestDifference(glsl[name], exact[name]), name).toBe(0);
});
