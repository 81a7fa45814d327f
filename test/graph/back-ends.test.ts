/** The back ends that need no browser. glsl.test.ts has the third. */
import { describe, expect, test } from 'vitest';
import { interpret } from '../../src/graph/interpret.js';
import type { Node } from '../../src/graph/node.js';
import { OPERATIONS } from '../../src/graph/operations.js';
import { gradientNoise } from '../../src/noise/gradient.js';
import { inputPlace } from '../../src/noise/place.js';
import { CASES, outputs, points, testBackEnd } from './back-end.js';
import { CONTROL_CASES } from './control-cases.js';
import { randomGraph, wholePoints } from './random-graph.js';
import { greatestDifference, runFloat64, runPrecise, runWasm } from './samples.js';

describe('WebAssembly', () => testBackEnd(() => runWasm(outputs, points)));
describe('precise WebAssembly', () => testBackEnd(() => runPrecise(outputs, points)));
describe('precise WebAssembly, for colours', () => testBackEnd(() => runPrecise(outputs, points, 0, [])));
describe('float64', () => testBackEnd(() => runFloat64(outputs, points), { isFloat64: true }));

test('the cases cover every operation', () => {
  const reached = new Set<Node>(CASES.map(([name]) => outputs[name].node));
  for (const node of reached) for (const arg of node.args) reached.add(arg);
  expect([...reached].map(({ op }) => op)).toEqual(expect.arrayContaining(Object.keys(OPERATIONS)));
});

test('a sample has the same bits alone, among others and whatever else is asked for', () => {
  const spaced = Float32Array.from({ length: 4 * points.length }, (_, i) => points[3 * Math.floor(i / 12) + (i % 3)]);
  const together = runWasm(outputs, points);
  for (const [name] of CONTROL_CASES) {
    const alone = runWasm({ value: outputs[name] }, spaced).value.filter((_, sample) => sample % 4 === 0);
    expect(alone, name).toEqual(together[name]);
  }
});

test('WebAssembly and float64 agree exactly on random graphs', () => {
  for (let seed = 0; seed < 120; seed++) {
    const graph = { value: randomGraph(seed) };
    const exact = runFloat64(graph, wholePoints).value;
    const gap = greatestDifference(runWasm(graph, wholePoints).value, exact);
    expect(gap, `seed ${seed}`).toBe(0);
    const { value } = runPrecise(graph, wholePoints, 0, seed % 2 ? ['value'] : []);
    expect(greatestDifference(value, exact), `seed ${seed}, precise`).toBe(0);
  }
});

test.each([[['value']], [[]]])(
  'warped noise of 2^29 cells a radius is right in the precise form, asked for %j',
  (precise) => {
    const { direction } = inputPlace();
    const warp = gradientNoise(direction.scale(2), 3).mul(1 / 16);
    const graph = {
      value: gradientNoise(
        direction.map((along) => along.add(warp).mul(1 << 29)),
        7,
      ),
    };
    const walk = Array.from({ length: 50 }, (_, step) => [0.3 + 1e-9 * step, -0.8, 0.5]);
    const exact = walk.map(([x, y, z]) => interpret(graph, { x, y, z }).value);
    expect(greatestDifference(runPrecise(graph, walk.flat(), 0, precise).value, exact)).toBeLessThan(1e-5);
  },
);
