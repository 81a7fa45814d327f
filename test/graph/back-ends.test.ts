import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { compileBothForms } from '../../src/graph/compile.js';
import { derivative } from '../../src/graph/derivative.js';
import type { Node } from '../../src/graph/node.js';
import { OPERATIONS } from '../../src/graph/operations.js';
import { input } from '../../src/graph/scalar.js';
import { vec3 } from '../../src/graph/vector.js';
import { gradientNoise } from '../../src/noise/gradient.js';
import { Random } from '../../src/noise/random.js';
import { launchChromium } from '../browser/chromium.js';
import { FUNCTION_CASES, OPERATION_CASES } from './arithmetic-cases.js';
import { CONTROL_CASES } from './control-cases.js';
import { GRID_CASES } from './grid-cases.js';
import { runGlsl } from './run-glsl.js';
import { greatestDifference, planesOf, pointAt, runFloat64, runWasm } from './samples.js';

const CASES = [...OPERATION_CASES, ...FUNCTION_CASES, ...CONTROL_CASES, ...GRID_CASES];
const INPUTS = ['x', 'y', 'z'];
const [x, y, z] = INPUTS.map(input);

/** Zeros, ties, halves and cube edges, then random points. The count is no multiple of four. */
const ROUND = [-2, -1, -0.5, 0, 0.5, 1, 2];
const random = new Random('points');
const points = Float32Array.from([
  ...ROUND.flatMap((a) => ROUND.flatMap((b) => ROUND.flatMap((c) => [a, b, c]))),
  ...Array.from({ length: 3 * 400 }, () => random.between(-2, 2)),
]);

const noise = gradientNoise(vec3(x, y, z).scale(4), -5);
const outputs = {
  ...Object.fromEntries(CASES.map(([name, graph]) => [name, graph(x, y, z)])),
  noise,
  noiseSlope: derivative(noise, y),
};
const results: Record<string, Record<string, ArrayLike<number>>> = {};
let browser: Browser;

beforeAll(async () => {
  browser = await launchChromium();
  const names = Object.keys(outputs);
  const code = compileBothForms(INPUTS, outputs, { cases: names });
  results.GLSL = await runGlsl(await browser.newPage(), code, 'cases', names, planesOf(points));
  results.WebAssembly = runWasm(outputs, points);
  results.float64 = runFloat64(outputs, points);
});
afterAll(() => browser.close());

describe.each(['WebAssembly', 'GLSL', 'float64'])('%s', (backEnd) => {
  test.for(CASES)('%s', ([name, , expected, tolerance = 2e-6]) => {
    const wanted = Array.from({ length: points.length / 3 }, (_, sample) => expected(...pointAt(points, sample)));
    expect(greatestDifference(results[backEnd][name], wanted)).toBeLessThanOrEqual(tolerance);
  });
});

test.each(['WebAssembly', 'GLSL'])('%s agrees with float64 on noise, its slope and a cubic sample', (backEnd) => {
  for (const name of ['noise', 'noiseSlope', 'a cubic grid sample']) {
    expect(greatestDifference(results[backEnd][name], results.float64[name]), name).toBeLessThan(5e-5);
  }
});

test('the cases cover every operation', () => {
  const reached = new Set<Node>(CASES.map(([, graph]) => graph(x, y, z).node));
  for (const node of reached) for (const arg of node.args) reached.add(arg);
  expect([...reached].map(({ op }) => op)).toEqual(expect.arrayContaining(Object.keys(OPERATIONS)));
});

test('a sample has the same bits alone, among others and whatever else is asked for', () => {
  const spaced = Float32Array.from({ length: 4 * points.length }, (_, i) => points[3 * Math.floor(i / 12) + (i % 3)]);
  for (const [name, graph] of CONTROL_CASES) {
    const alone = runWasm({ value: graph(x, y, z) }, spaced).value.filter((_, sample) => sample % 4 === 0);
    expect(alone, name).toEqual(results.WebAssembly[name]);
  }
});
