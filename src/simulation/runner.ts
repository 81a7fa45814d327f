import * as tasks from './tasks.js';

type Tasks = typeof tasks;

/** Runs one of the world's tasks, here or on another thread. The result is the same either way. */
export type Runner = <Name extends keyof Tasks>(
  name: Name,
  args: Parameters<Tasks[Name]>[0],
) => Promise<Awaited<ReturnType<Tasks[Name]>>>;

const byName: Record<keyof Tasks, (args: never) => unknown> = tasks;

export const runHere = (async (name: keyof Tasks, args: never) => byName[name](args)) as Runner;
