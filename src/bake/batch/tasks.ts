/** What a batch's pool can run: the parts of a bake, and a whole one. */
import type { BakedWhole, WholeWorldTask } from './whole-world.js';

export * from '../tasks.js';

/** Loaded on first use, since a thread that only takes parts does not need the code of a whole bake. */
export const bakeWhole = async (task: WholeWorldTask): Promise<BakedWhole> =>
  (await import('./whole-world.js')).bakeWhole(task);
