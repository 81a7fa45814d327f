/** The process that a `Baker` starts. It takes one order at a time, and its threads stay warm between drafts. */
import { rmSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { bake } from '../bake/bake.js';
import { checkCapacity } from '../bake/capacity.js';
import { bakeDraft } from '../bake/draft.js';
import type { BakeTasks } from '../bake/job.js';
import { Pool } from '../bake/pool.js';
import { reportSketch } from '../format/manifest.js';
import { findBlankViews } from '../site/blank-views.js';
import type { News, Order } from './baker.js';
import { planTelling } from './inputs.js';

/** More would only wait for this thread, and hold memory. */
const DRAFT_THREADS = 4;

const tell = (news: News): void => void process.send?.(news);

let pool: Pool<BakeTasks> | undefined;
let cancelling = new AbortController();

async function draft({ options, folders, shownKey }: Order, signal: AbortSignal): Promise<void> {
  const warnings: string[] = [];
  const onWarning = (warning: string): void => void warnings.push(warning);
  const plan = await planTelling({ ...options, signal, onWarning }, (input) => tell({ kind: 'input', ...input }));
  checkCapacity({ ...plan, folder: folders.full });
  tell({ kind: 'plan', key: plan.key, name: basename(plan.folder), warnings, ...reportSketch(plan.imported?.entry) });
  if (plan.key === shownKey) return;
  pool ??= new Pool('bake/tasks', Math.min(plan.threads, DRAFT_THREADS));
  for await (const detail of bakeDraft(plan, folders, pool, signal)) tell({ kind: 'world', detail });
}

async function finish({ options, folders: { full } }: Order, signal: AbortSignal): Promise<void> {
  await bake({ ...options, out: dirname(full), name: basename(full), signal });
  // On the server's thread, finding them would hold up the next save.
  tell({ kind: 'world', detail: 'full', blankViews: await findBlankViews(full) });
}

process.on('message', (order: Order | 'cancel') => {
  if (order === 'cancel') return cancelling.abort();
  cancelling = new AbortController();
  (order.isDraft ? draft : finish)(order, cancelling.signal).then(
    () => tell({ kind: 'end' }),
    (error: unknown) => tell({ kind: 'end', failure: error instanceof Error ? error.message : String(error) }),
  );
});

// The command has been killed, and could not clean up.
process.on('disconnect', () => {
  try {
    rmSync(process.argv[2], { recursive: true, force: true, maxRetries: 3 });
  } finally {
    // Ending in any other way would wait for the threads.
    process.kill(process.pid, 'SIGKILL');
  }
});
