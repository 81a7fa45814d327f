/** The one table of tests that every back end must pass. */
import { beforeAll, expect, test } from 'vitest';
import { derivative } from '../../src/graph/derivative.js';
import { input } from '../../src/graph/scalar.js';
import { vec3 } from '../../src/graph/vector.js';
import { gradientNoise } from '../../src/noise/gradient.js';
import { Random } from '../../src/noise/random.js';
import { FUNCTION_CASES, OPERATION_CASES } from './arithmetic-cases.js';
import { CONTROL_CASES } from './control-cases.js';
import { GRID_CASES } from './grid-cases.js';
import { greatestDifference, pointAt, runFloat64 } from './samples.js';

export const CASES = [...OPERATION_CASES, ...FUNCTION_CASES, ...CONTROL_CASES, ...GRID_CASES];
const [x, y, z] = ['x', 'y', 'z'].map(input);

/** Zeros, ties, halves and cube edges, then random points. The count is no multiple of four. */
const ROUND = [-2, -1, -0.5, 0, 0.5, 1, 2];
const random = new Random('points');
export const points = Float32Array.from([
  ...ROUND.flatMap((a) => ROUND.flatMap((b) => ROUND.flatMap((c) => [a, b, c]))),
  ...Array.from({ length: 3 * 400 }, () => random.between(-2, 2)),
]);

const noise = gradientNoise(vec3(x, y, z).scale(4), -5);
export const outputs = {
  ...Object.fromEntries(CASES.map(([name, graph]) => [name, graph(x, y, z)])),
  noise,
  noiseSlope: derivative(noise, y),
};

type Results = Record<string, ArrayLike<number>>;

/** `run` gives each of `outputs` at each of `points`. */
export function testBackEnd(run: () => Results | Promise<Results>, { isFloat64 = false } = {}): void {
  let results: Results;
  beforeAll(async () => {
    results = await run();
  });

  test.for(CASES)('%s', ([name, , expected, tolerance = 2e-6]) => {
    const wanted = Array.from({ length: points.length / 3 }, (_, sample) => expected(...pointAt(points, sample)));
    expect(greatestDifference(results[name], wanted)).toBeLessThanOrEqual(tolerance);
  });

  if (isFloat64) return;
  // These have no formula of their own to meet, so float64 stands in for one.
  test.each(['noise', 'noiseSlope', 'a cubic grid sample'])('agrees with float64 on %s', (name) => {
    const exact = runFloat64({ value: outputs[name] }, points).value;
    expect(greatestDifference(results[name], exact)).toBeLessThan(5e-5);
  });
}
