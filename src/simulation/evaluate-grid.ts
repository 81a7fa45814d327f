import type { CompiledKernel } from '../graph/kernel.js';
import type { Lattice } from '../sphere/lattice.js';
import type { Runner } from './runner.js';

const NODES_PER_TASK = 100_000;

/** Every output of a kernel at every node, shared out in tasks. */
export async function evaluateGrid(
  kernel: CompiledKernel,
  { directions, spacing, nodeCount }: Lattice,
  run: Runner,
  settings?: Record<string, number>,
): Promise<Record<string, Float32Array>> {
  const results = Object.fromEntries(kernel.outputs.map((name) => [name, new Float32Array(nodeCount)]));
  const starts = Array.from({ length: Math.ceil(nodeCount / NODES_PER_TASK) }, (_, i) => i * NODES_PER_TASK);
  await Promise.all(
    starts.map(async (start) => {
      const part = directions.slice(3 * start, 3 * (start + NODES_PER_TASK));
      const values = await run('evaluateNodes', { kernel, directions: part, footprint: spacing, settings });
      for (const name of kernel.outputs) results[name].set(values[name], start);
    }),
  );
  return results;
}
