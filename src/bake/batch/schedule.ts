/** Keeps one pool busy with many worlds. */
import PQueue from 'p-queue';
import { WORLD } from '../../files/swap/folder-kinds.js';
import { replaceFolder } from '../../files/swap/replace-folder.js';
import { type BakeReport, bakeOnPool, usesCodecs } from '../bake.js';
import { readInputs } from '../options.js';
import { SharpPool } from '../pool-sharp.js';
import type { BakeRequest } from '../request.js';
import type { Division } from './divide.js';
import type * as tasks from './tasks.js';

export interface Outcomes {
  /** Takes the share of one world that is done. */
  onProgress(request: BakeRequest, share: number): void;
  onBaked(request: BakeRequest, report: BakeReport): void;
  onFailed(request: BakeRequest, error: unknown): void;
}

/** An abort, or an error thrown by `outcomes`, stops the rest, and rejects once all that had begun is cleared up. */
export async function bakeAll(
  { shared, sharedAtOnce, alone, aloneAtOnce }: Division,
  threads: number,
  outcomes: Outcomes,
  callerSignal?: AbortSignal,
): Promise<void> {
  const ending = new AbortController();
  const signal = AbortSignal.any(callerSignal ? [callerSignal, ending.signal] : [ending.signal]);
  const stop = new Int32Array(new SharedArrayBuffer(4));
  signal.addEventListener('abort', () => Atomics.store(stop, 0, 1));
  const pool = new SharpPool<typeof tasks>(
    'bake/batch/tasks',
    shared.length > 0 ? threads : aloneAtOnce,
    [...shared, ...alone].some(usesCodecs),
  );

  async function onOneThread(request: BakeRequest): Promise<BakeReport> {
    const { folder } = request;
    const { bytes, seconds, stages, warnings, sketch } = await replaceFolder(
      folder,
      { kind: WORLD },
      async (staging) => {
        const baked = await pool.run('bakeWhole', { request, staging, stop }, { signal });
        signal.throwIfAborted();
        return baked;
      },
    );
    return { folder, bytes, seconds, stages, skipped: false, warnings, ...(sketch && { sketch }) };
  }

  async function onAllThreads(request: BakeRequest): Promise<BakeReport> {
    const plan = await readInputs(request, { signal, onWarning: () => {} });
    return bakeOnPool(plan, pool, { signal, onProgress: ({ share }) => outcomes.onProgress(request, share) });
  }

  async function run(queued: BakeRequest[], concurrency: number, bakeOne: typeof onOneThread): Promise<void> {
    if (queued.length === 0) return;
    const attempt = async (request: BakeRequest): Promise<void> => {
      if (signal.aborted) return;
      await bakeOne(request)
        .then(
          (report) => outcomes.onBaked(request, report),
          (error: unknown) => signal.aborted || outcomes.onFailed(request, error),
        )
        .catch((error: unknown) => ending.abort(error));
    };
    await new PQueue({ concurrency }).addAll(queued.map((request) => () => attempt(request)));
  }

  try {
    await run(shared, sharedAtOnce, onAllThreads);
    // One more waits its turn in a full pool, so that no thread idles while folders are swapped and made ready.
    await run(alone, aloneAtOnce + Number(aloneAtOnce === pool.threads), onOneThread);
  } finally {
    await pool.close();
  }
  signal.throwIfAborted();
}
