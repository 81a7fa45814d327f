/**
 * A rough form of a world, in about a tenth of a bake's time: the coarse simulation, small maps and one mesh. It has
 * every map that is drawn from orbit, so it runs the same shaders as the full world, and a page need link none for it.
 */
import { cp } from 'node:fs/promises';
import { sha256Of } from '../files/hash.js';
import { simulate } from './fill-world.js';
import { type BakeTasks, Job } from './job.js';
import type { BakePlan } from './options.js';
import type { Workers } from './pool.js';
import { stagesOf } from './stages.js';
import { writeManifest } from './write-manifest.js';

const DRAFT_SIZE = 128;
/** Maps that no picture reads. */
const LEFT_OUT = ['height', 'biomes'];
/** The stages that a view from orbit can do without. */
const LATER_STAGES = ['preview', 'field'];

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
  const key = sha256Of(`draft of ${full.key}`);
  const plan = { ...full, key, size: Math.min(full.size, DRAFT_SIZE), without: new Set(LEFT_OUT) };
  // A draft that has been shown always gets its field, since a mistake in the next save may leave it on show.
  const cancelling = new AbortController();
  const cancel = (): void => cancelling.abort(signal.reason);
  signal.throwIfAborted();
  signal.addEventListener('abort', cancel);
  const job = new Job(plan, folders.field, workers, cancelling.signal, true);
  try {
    const field = await simulate(job);
    const fill = async (isLater: boolean): Promise<void> => {
      const stages = stagesOf(plan).filter(({ name }) => LATER_STAGES.includes(name) === isLater);
      await Promise.all(stages.map(({ run }) => run(job, field, () => {})));
      writeManifest(job);
    };
    await fill(false);
    signal.removeEventListener('abort', cancel);
    await cp(folders.field, folders.maps, { recursive: true });
    yield 'maps';
    await fill(true);
    yield 'field';
  } finally {
    await job.end();
  }
}
