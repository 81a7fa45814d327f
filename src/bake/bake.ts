/**
 * A bake from end to end: check, skip what is done, fill a folder, swap it in.
 * The pool and the stages are loaded only once there is work for them, which keeps a skipped bake quick.
 */

import { WORLD } from '../files/swap/folder-kinds.js';
import { replaceFolder } from '../files/swap/replace-folder.js';
import { recoverFolder } from '../files/swap/workspace.js';
import { reportSketch, type SketchReport } from '../format/manifest.js';
import { checkCapacity } from './capacity.js';
import type { StageReport } from './fill-world.js';
import { finishedWorld } from './finished-world.js';
import type { BakeTasks } from './job.js';
import { type BakeOptions, type BakePlan, checkBake, type Observers, readInputs } from './options.js';
import type { Workers } from './pool.js';
import { secondsSince } from './progress.js';
import { bakeKey } from './request.js';

export interface BakeReport {
  folder: string;
  /** The size of every file in the folder. */
  bytes: number;
  seconds: number;
  stages: StageReport[];
  /** The folder held this very world, intact, so no stage ran. */
  skipped: boolean;
  /** About the world just baked, such as that it is too heavy for phones. Empty for a skipped one. */
  warnings: string[];
  /** How its sketch was read, if it has one. */
  sketch?: SketchReport;
}

export const usesCodecs = ({ textures, meshopt }: Pick<BakePlan, 'textures' | 'meshopt'>): boolean =>
  textures === 'ktx2' || meshopt;

/**
 * Bakes a world into `<out>/<preset>-<seed>/`, unless it is there already. Bad options reject with an `InputError`
 * before any work, and an abort with the signal's reason. A world in that folder is replaced only by a complete one.
 *
 * @example
 * const { folder } = await bake({ preset: 'moon', seed: 7, size: 512 }); // out/moon-7
 */
export async function bake(options: BakeOptions = {}): Promise<BakeReport> {
  const start = performance.now();
  const request = await checkBake(options);
  const { folder } = request;
  await recoverFolder(folder);
  const finished = options.force ? undefined : await finishedWorld(folder, await bakeKey(request));
  options.signal?.throwIfAborted();
  if (finished) return { folder, ...finished, seconds: secondsSince(start), stages: [], skipped: true, warnings: [] };

  checkCapacity(request);
  const plan = await readInputs(request, options);
  const Pool = plan.textures === 'png' ? (await import('./pool.js')).Pool : (await import('./pool-sharp.js')).SharpPool;
  options.signal?.throwIfAborted();
  const pool = new Pool<BakeTasks>('bake/tasks', plan.threads, usesCodecs(plan));
  try {
    return await bakeOnPool(plan, pool, options);
  } finally {
    await pool.close();
  }
}

/** Bakes one world on a pool that others may share. However it ends, it leaves no task there. */
export async function bakeOnPool(
  plan: BakePlan,
  pool: Workers<BakeTasks>,
  observers: Observers = {},
): Promise<BakeReport> {
  const start = performance.now();
  const { fillWorld } = await import('./fill-world.js');
  const { bytes, stages, warnings } = await replaceFolder(plan.folder, { kind: WORLD }, (staging) =>
    fillWorld(plan, staging, pool, observers),
  );
  const sketch = reportSketch(plan.imported?.entry);
  return { folder: plan.folder, bytes, seconds: secondsSince(start), stages, skipped: false, warnings, ...sketch };
}
