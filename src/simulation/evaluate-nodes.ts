import { BATCH, type CompiledKernel, evaluateAt, Kernel, splitTriples } from '../graph/kernel.js';

export interface NodesTask {
  kernel: CompiledKernel;
  directions: Float32Array;
  footprint: number;
  /** Further inputs, the same at every node. */
  settings?: Record<string, number>;
}

export function evaluateNodes({
  kernel,
  directions,
  footprint,
  settings = {},
}: NodesTask): Record<string, Float32Array> {
  const instance = new Kernel(kernel);
  for (const [name, value] of Object.entries(settings)) instance.input(name).fill(value);
  return evaluateAt(instance, directions, footprint);
}

/** Every output, where each input besides the direction is one number or has one for each sample. */
export function evaluateSamples(
  compiled: CompiledKernel,
  directions: ArrayLike<number>,
  inputs: Record<string, number | Float32Array>,
): Record<string, Float32Array> {
  const [kernel, total] = [new Kernel(compiled), directions.length / 3];
  const results = compiled.outputs.map((name): [string, Float32Array] => [name, new Float32Array(total)]);
  const axes = ['x', 'y', 'z'].map((name) => kernel.input(name));
  for (let first = 0; first < total; first += BATCH) {
    const count = Math.min(BATCH, total - first);
    splitTriples(directions, first, count, kernel.places);
    for (const [axis, plane] of axes.entries()) plane.set(kernel.places[axis]);
    for (const [name, values] of Object.entries(inputs)) {
      if (typeof values === 'number') kernel.input(name).fill(values);
      else kernel.input(name).set(values.subarray(first, first + count));
    }
    kernel.run(count);
    for (const [name, values] of results) values.set(kernel.output(name).subarray(0, count), first);
  }
  return Object.fromEntries(results);
}
