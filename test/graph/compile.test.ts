import { expect, test } from 'vitest';
import { compileKernel } from '../../src/graph/compile.js';
import { lookUp, repeat, table } from '../../src/graph/control.js';
import { evaluateAt, Kernel } from '../../src/graph/kernel.js';
import { input, when } from '../../src/graph/scalar.js';
import { randomGraph, wholePoints } from './random-graph.js';

const line = (slope, offset) => compileKernel({ y: input('x').mul(slope).add(offset) });
const atTwo = (kernel) => evaluateAt(new Kernel(kernel), Float32Array.of(2, 0, 0), 0).y[0];

test('kernels that differ only in their constants share a module and keep their own values', () => {
  const kernels = [line(3, 5), line(7, 11), line(4, 4)];
  expect(kernels[1].module).toBe(kernels[0].module);
  expect(kernels.map(atTwo)).toEqual([11, 25, 12]);
});

test.each([
  [0.25, true, 13],
  [0.5, false, 3],
])('a fixed footprint of %f keeps only what its gates let through', (footprint, kept, value) => {
  const y = when(input('footprint').mul(2).lt(1), input('y').add(10), input('x')).add(1);
  const kernel = compileKernel({ y }, { footprint });
  expect(kernel.inputs.includes('y')).toBe(kept);
  expect(evaluateAt(new Kernel(kernel), Float32Array.of(2, 2, 0), footprint).y[0]).toBe(value);
});

test('a function with more values than an engine has locals gives the right results', () => {
  const x = input('x');
  const chainFrom = (start) => {
    const turned = (value) => value.mul(1.25).add(x).fract();
    const outer = Array.from({ length: 80 }).reduce(turned, x.add(start));
    // `outer` is last named early in the loop, and must outlive the values that follow it there.
    const { inner } = repeat(3, { inner: x }, ({ inner }) => ({ inner: turned(turned(inner.add(outer))) }));
    return when(x.gt(1), inner, 0.5);
  };
  const chains = Array.from({ length: 200 }, (_, index) => [`y${index}`, chainFrom(index / 256)]);
  const run = (some) => evaluateAt(new Kernel(compileKernel(Object.fromEntries(some))), Float32Array.of(2, 0, 0), 0);
  const [all, few] = [run(chains), run(chains.filter((_, index) => index % 20 === 0))];
  expect(new Set(Object.values(few).map(String)).size).toBe(10);
  expect(all).toMatchObject(few);
});

test('instances share a kernel with large tables, and each has planes of its own, however many there are', () => {
  const values = Float32Array.from({ length: 300_000 }, (_, index) => 2 * index);
  const compiled = compileKernel({ found: lookUp(table(values), input('x').toInt()).add(0.5) });
  const kernels = Array.from({ length: 40 }, () => new Kernel(structuredClone(compiled)));
  for (const [index, kernel] of kernels.entries()) kernel.input('x').fill(7000 * index);
  for (const kernel of kernels) kernel.run(1040);
  expect(kernels.map((kernel) => kernel.output('found')[1039])).toEqual(
    kernels.map((_, index) => 14_000 * index + 0.5),
  );
  // The first shares the compiler's memory, and the last has a copy.
  compiled.data.fill(0);
  for (const kernel of kernels) kernel.run(4);
  expect([kernels[0], kernels[1], kernels[39]].map((kernel) => kernel.output('found')[0])).toEqual([
    0.5, 0.5, 546_000.5,
  ]);
});

test('a paired kernel gives the same bits, through gates, loops, calls and look-ups', () => {
  for (let seed = 0; seed < 60; seed++) {
    const [single, paired] = [false, true].map((isPaired) =>
      evaluateAt(new Kernel(compileKernel({ value: randomGraph(seed) }, {}, isPaired)), wholePoints, 0),
    );
    expect(paired, `seed ${seed}`).toEqual(single);
  }
});
