import * as tasks from './tasks.js';

type Tasks = typeof tasks;

/** Runs one of the world's tasks, here or on another thread. The result is the same either way. */
export type Runner = <Name extends keyof Tasks>(
  name: Name,
  args: Parameters<Tasks[Name]>[0],
) => Promise<Awaited<ReturnType<Tasks[Name]>>>;

export const runHere = (async (name: keyof Tasks, args: never) => tasks[name](args)) as Runner;
