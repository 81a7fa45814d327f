/**
 * A rough form of a world, in about a tenth of a bake's time: the coarse simulation, small maps and one mesh. It has
 * every map that is drawn from orbit, so it runs the same shaders as the full world, and a page need link none for it.
 */
import { cp } from 'node:fs/promises';
import { setImmediate as breathe } from 'node:timers/promises';
import { simulate } from './fill-world.js';
import { type BakeTasks, Job } from './job.js';
import type { BakePlan } from './options.js';
import type { Workers } from './pool.js';
import { stagesOf } from './stages.js';
import { writeField } from './stored-field.js';
import { writeManifest } from './write-manifest.js';

const DRAFT_SIZE = 256;
/** Maps that no picture reads, and the stage that comes second. */
const LEFT_OUT = ['height', 'biomes', 'field'];

/**
 * Compiling the stored field takes as long as all the rest, and only a low camera needs it. So this fills two folders,
 * and yields the name of each when it is whole: `maps` has no field, and `field` is the same world with one.
 */
export async function* bakeDraft(
  full: BakePlan,
  folders: Record<'maps' | 'field', string>,
  workers: Workers<BakeTasks>,
  signal: AbortSignal,
): AsyncGenerator<'maps' | 'field'> {
  // No bake may take a draft for the world that its key stands for.
  const key = `draft of ${full.key}`;
  const plan = { ...full, key, size: Math.min(full.size, DRAFT_SIZE), without: new Set(LEFT_OUT) };
  const job = new Job(plan, folders.field, workers, signal, true);
  try {
    const field = await simulate(job);
    await Promise.all(stagesOf(plan).map(({ run }) => run(job, field, () => {})));
    writeManifest(job);
    await cp(folders.field, folders.maps, { recursive: true });
    yield 'maps';

    await breathe();
    signal.throwIfAborted();
    await writeField(job, field);
    writeManifest(job);
    yield 'field';
  } finally {
    await job.end();
  }
}
