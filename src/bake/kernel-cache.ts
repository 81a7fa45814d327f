/** What a worker loads once, and keeps from one task to the next. */
import { randomUUID } from 'node:crypto';
import type { CompiledKernel } from '../graph/compile.js';
import { Kernel } from '../graph/kernel.js';

/** Enough for the kernels of two worlds, whose tasks interleave when one ends and the next begins. */
const KEPT = 4;

/** A kernel on its way to workers. Every task gets a fresh clone, so only the key tells them it is the same one. */
export interface KeyedKernel {
  key: string;
  compiled: CompiledKernel;
}

export const keyed = (compiled: CompiledKernel): KeyedKernel => ({ key: randomUUID(), compiled });

const kernels = new Map<string, Kernel>();

/** This thread's instance, which keeps its place in the kernel's memory from one tile to the next. */
export function cachedKernel({ key, compiled }: KeyedKernel): Kernel {
  const kernel = kernels.get(key) ?? new Kernel(compiled);
  kernels.delete(key);
  kernels.set(key, kernel);
  for (const stale of [...kernels.keys()].slice(0, -KEPT)) kernels.delete(stale);
  return kernel;
}

/** For tasks that only some threads meet. Their libraries would cost every thread time and memory. */
export const onFirstUse =
  <Task, Result>(load: () => Promise<(task: Task) => Result | Promise<Result>>) =>
  async (task: Task): Promise<Result> =>
    (await load())(task);
