/** The parts of a world that other threads can do, and the way that they are asked for. */
import type { CompiledKernel } from '../graph/kernel.js';
import type { Lattice } from '../sphere/lattice.js';
import * as tasks from './tasks.js';

type Tasks = typeof tasks;

/** Runs one of the world's tasks, here or on another thread. The result is the same either way. */
export type Runner = <Name extends keyof Tasks>(
  name: Name,
  args: Parameters<Tasks[Name]>[0],
) => Promise<Awaited<ReturnType<Tasks[Name]>>>;

const byName: Record<keyof Tasks, (args: never) => unknown> = tasks;

export const runHere = (async (name: keyof Tasks, args: never) => byName[name](args)) as Runner;

/** Lets waiting messages and signals in, and throws if one has aborted the work. */
export async function pause(signal?: AbortSignal): Promise<void> {
  await new Promise((resume) => setTimeout(resume));
  signal?.throwIfAborted();
}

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
