import { expect, test } from 'vitest';
import { compileKernel } from '../../src/graph/compile.js';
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
