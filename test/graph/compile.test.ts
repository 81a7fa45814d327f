import { expect, test } from 'vitest';
import { compileKernel } from '../../src/graph/compile.js';
import { repeat } from '../../src/graph/control.js';
import { evaluateAt, Kernel } from '../../src/graph/kernel.js';
import { input, when } from '../../src/graph/scalar.js';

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
