import { compileKernel, compilePrecise, type Outputs } from '../../src/graph/compile.js';
import { interpret } from '../../src/graph/interpret.js';
import { evaluateAt, Kernel } from '../../src/graph/kernel.js';
import type { Planes } from './run-glsl.js';

export const pointAt = (points: Float32Array, sample: number): [number, number, number] => [
  points[3 * sample],
  points[3 * sample + 1],
  points[3 * sample + 2],
];

export function planesOf(points: Float32Array, footprint = 0): Planes {
  const [x, y, z] = [0, 1, 2].map((axis) => points.filter((_, index) => index % 3 === axis));
  return { x, y, z, footprint: new Float32Array(x.length).fill(footprint) };
}

export const runWasm = (outputs: Outputs, points: Float32Array, footprint = 0): Planes =>
  evaluateAt(new Kernel(compileKernel(outputs)), points, footprint);

/**
 * In the precise form, as a close-up query runs. The footprint must be under `PRECISE_FOOTPRINT`.
 * Outputs that are not `precise` are treated as colours are.
 */
export function runPrecise(
  outputs: Outputs,
  points: ArrayLike<number>,
  footprint = 0,
  precise = Object.keys(outputs),
): Record<string, Float64Array> {
  const names = Object.keys(outputs);
  const values = new Kernel(compilePrecise(outputs, precise)).samplePrecisely(points, names, footprint);
  return Object.fromEntries(names.map((name, index) => [name, values[index]]));
}

export function runFloat64(outputs: Outputs, points: Float32Array, footprint = 0): Record<string, number[]> {
  const samples = Array.from({ length: points.length / 3 }, (_, sample) => {
    const [x, y, z] = pointAt(points, sample);
    return interpret(outputs, { x, y, z, footprint: Math.fround(footprint) });
  });
  return Object.fromEntries(Object.keys(outputs).map((name) => [name, samples.map((sample) => sample[name])]));
}

/** From least to greatest. A NaN counts as infinitely far. */
export const differences = (a: ArrayLike<number>, b: ArrayLike<number>): Float64Array =>
  Float64Array.from(a, (value, index) => Math.abs(value - b[index]))
    .map((gap) => (Number.isNaN(gap) ? Infinity : gap))
    .sort();

export const greatestDifference = (a: ArrayLike<number>, b: ArrayLike<number>): number =>
  differences(a, b)[a.length - 1];
