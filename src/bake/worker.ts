/** What the pool can run. */
import type { BakedWhole, WholeWorldTask } from './batch/whole-world.js';

export * from './tasks.js';

/** Loaded on first use, since only a batch's workers need the code of a whole bake. */
export const bakeWhole = async (task: WholeWorldTask): Promise<BakedWhole> =>
  (await import('./batch/whole-world.js')).bakeWhole(task);
