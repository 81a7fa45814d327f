/**
 * Keeps one pool busy with many worlds. Much of a small world's bake is serial, so each takes a thread to itself.
 * A large one is mostly tiles and needs much memory, so it is shared out over the pool as a lone bake is, while the
 * next is simulated on this thread.
 */
import PQueue from 'p-queue';
import { type BakeReport, bakeOnPool } from '../bake.js';
import { writeWorld } from '../destination.js';
import { type BakeRequest, readInputs } from '../options.js';
import { Pool } from '../pool.js';

const LARGEST_ON_ONE_THREAD = 1024;
/** Two worlds of a larger size would not fit in the memory that one is allowed. */
const LARGEST_IN_PAIRS = 4096;

export interface Outcomes {
  /** Takes the share of one world that is done. */
  onProgress(request: BakeRequest, share: number): void;
  onBaked(request: BakeRequest, report: BakeReport): void;
  onFailed(request: BakeRequest, error: unknown): void;
}

/** An abort, or an error thrown by `outcomes`, stops the rest, and rejects once all that had begun is cleared up. */
export async function bakeAll(
  requests: BakeRequest[],
  threads: number,
  outcomes: Outcomes,
  callerSignal?: AbortSignal,
): Promise<void> {
  const ending = new AbortController();
  const signal = AbortSignal.any(callerSignal ? [callerSignal, ending.signal] : [ending.signal]);
  const stop = new Int32Array(new SharedArrayBuffer(4));
  signal.addEventListener('abort', () => Atomics.store(stop, 0, 1));

  const small = requests.filter(({ size }) => size <= LARGEST_ON_ONE_THREAD);
  const alone = small.length > 1 ? small : [];
  const shared = small.length > 1 ? requests.filter(({ size }) => size > LARGEST_ON_ONE_THREAD) : requests;
  const pool = new Pool(shared.length > 0 ? threads : Math.min(threads, alone.length));

  async function onOneThread(request: BakeRequest): Promise<BakeReport> {
    const { folder } = request;
    const { bytes, seconds, stages } = await writeWorld(folder, async (staging) => {
      const baked = await pool.run('bakeWhole', { request, staging, stop }, { signal });
      signal.throwIfAborted();
      return baked;
    });
    return { folder, bytes, seconds, stages, skipped: false };
  }

  async function onAllThreads(request: BakeRequest): Promise<BakeReport> {
    const plan = await readInputs(request, { signal, onWarning: () => {} });
    return bakeOnPool(plan, pool, { signal, onProgress: ({ share }) => outcomes.onProgress(request, share) });
  }

  async function run(queued: BakeRequest[], concurrency: number, bakeOne: typeof onOneThread): Promise<void> {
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
    const canPair = threads > 1 && shared.every(({ size }) => size <= LARGEST_IN_PAIRS);
    await run(shared, canPair ? 2 : 1, onAllThreads);
    // One more than there are threads, so that none waits while a folder is swapped in and the next made ready.
    await run(alone, pool.threads + 1, onOneThread);
  } finally {
    await pool.close();
  }
  signal.throwIfAborted();
}
