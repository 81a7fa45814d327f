import { expect, test } from 'vitest';
import { compileKernel } from '../../src/graph/compile.js';
import { evaluateAt, Kernel } from '../../src/graph/kernel.js';
import { input } from '../../src/graph/scalar.js';

const line = (slope, offset) => compileKernel({ y: input('x').mul(slope).add(offset) });
const atTwo = (kernel) => evaluateAt(new Kernel(kernel), Float32Array.of(2, 0, 0), 0).y[0];

test('kernels that differ only in their constants share a module and keep their own values', () => {
  const kernels = [line(3, 5), line(7, 11), line(4, 4)];
  expect(kernels[1].module).toBe(kernels[0].module);
  expect(kernels.map(atTwo)).toEqual([11, 25, 12]);
});
