/** The pool's task for a batch: one whole world, on the thread that takes it. */
import PQueue from 'p-queue';
import { reportSketch, type SketchReport } from '../../format/manifest.js';
import { type FilledWorld, fillWorld } from '../fill-world.js';
import type { BakeTasks } from '../job.js';
import { readInputs } from '../options.js';
import type { TaskList, Workers } from '../pool.js';
import { secondsSince } from '../progress.js';
import type { BakeRequest } from '../request.js';
import * as tasks from '../tasks.js';

export interface WholeWorldTask {
  request: BakeRequest;
  /** The empty folder to fill. */
  staging: string;
  /** One shared number, which the caller sets to stop the work. A message would wait for the thread to be free. */
  stop: Int32Array;
}

export interface BakedWhole extends FilledWorld {
  seconds: number;
  sketch?: SketchReport;
}

const taskByName: TaskList<BakeTasks> = tasks;
const waiting = new PQueue({ concurrency: 1 });

const thisThread = {
  threads: 1,
  run: (name, args, { signal, priority = 0 } = {}) =>
    waiting.add(
      async () => {
        signal?.throwIfAborted();
        return taskByName[name](args as never);
      },
      { priority },
    ),
} as Workers<BakeTasks>;

export async function bakeWhole({ request, staging, stop }: WholeWorldTask): Promise<BakedWhole> {
  const start = performance.now();
  const stopping = new AbortController();
  const onProgress = (): void => {
    if (Atomics.load(stop, 0)) stopping.abort();
  };
  // The batch gave the warnings when it checked the inputs.
  const plan = await readInputs(request, { onWarning: () => {} });
  const filled = await fillWorld(plan, staging, thisThread, { signal: stopping.signal, onProgress });
  return { ...filled, seconds: secondsSince(start), ...reportSketch(plan.imported?.entry) };
}
