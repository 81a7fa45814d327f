import { BATCH, type CompiledKernel, Kernel, splitTriples } from '../graph/kernel.js';

/** One number for all the nodes, or one for each. */
type ByNode = number | Float32Array;

export interface NodesTask {
  kernel: CompiledKernel;
  directions: ArrayLike<number>;
  footprint: ByNode;
  /** Further inputs. */
  settings?: Record<string, ByNode>;
}

/** Every output, by name. */
export function evaluateNodes({ kernel, directions, footprint, settings }: NodesTask): Record<string, Float32Array> {
  const [instance, total] = [new Kernel(kernel), directions.length / 3];
  const results = kernel.outputs.map((name): [string, Float32Array] => [name, new Float32Array(total)]);
  const axes = ['x', 'y', 'z'].map((name) => instance.input(name));
  const inputs = Object.entries<ByNode>({ ...settings, footprint });
  for (let first = 0; first < total; first += BATCH) {
    const count = Math.min(BATCH, total - first);
    splitTriples(directions, first, count, instance.places);
    for (const [axis, plane] of axes.entries()) plane.set(instance.places[axis]);
    for (const [name, values] of inputs) {
      if (typeof values === 'number') instance.input(name).fill(values);
      else instance.input(name).set(values.subarray(first, first + count));
    }
    instance.run(count);
    for (const [name, values] of results) values.set(instance.output(name).subarray(0, count), first);
  }
  return Object.fromEntries(results);
}
