import { type CompiledKernel, evaluateAt, Kernel } from '../graph/kernel.js';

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
