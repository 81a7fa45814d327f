import { createRequire } from 'node:module';
import PQueue from 'p-queue';
import { Piscina } from 'piscina';
import { threadsThatFit } from './address-space.js';
import { checkNode } from './machine.js';

/** A module's exports, each a function of one structured-cloneable argument. */
export type TaskList<Tasks> = Record<keyof Tasks, (args: never) => unknown>;

export interface TaskOptions {
  /** Rejects the task if it has not started. One that has started always runs to its end. */
  signal?: Pick<AbortSignal, 'throwIfAborted'>;
  /** Higher starts sooner; equals start in the order they came. Default 0. */
  priority?: number;
}

/** Runs one of `Tasks` by its name. */
export type RunTask<Tasks extends TaskList<Tasks>, Options = TaskOptions> = <Name extends keyof Tasks & string>(
  name: Name,
  args: Parameters<Tasks[Name]>[0],
  options?: Options,
) => Promise<Awaited<ReturnType<Tasks[Name]>>>;

/** What runs tasks: a pool, or one thread by itself. */
export interface Workers<Tasks extends TaskList<Tasks>> {
  readonly threads: number;
  readonly run: RunTask<Tasks>;
}

function explainCrash(cause: unknown): never {
  if (!(cause instanceof Error && /^worker (exited|terminated)/i.test(cause.message))) throw cause;
  throw new Error(`a worker thread crashed (${cause.message}); try again, with fewer --threads if memory is short`, {
    cause,
  });
}

/**
 * Worker threads that run the tasks that one module exports, one task to a thread at a time.
 * Tasks wait here and not in piscina, which cancels by killing the thread: that would take down
 * the process if the thread were inside sharp, and lose its kernels otherwise.
 */
export class Pool<Tasks extends TaskList<Tasks>> implements Workers<Tasks> {
  readonly threads: number;
  private readonly workers: Piscina;
  private readonly waiting: PQueue;

  /**
   * `module` is the path of `Tasks` in the build, such as `bake/tasks`. There are fewer threads than `wanted` if
   * address space is short. `usesCodecs` is for KTX2 and meshopt.
   */
  constructor(module: string, wanted: number, usesCodecs = false) {
    checkNode();
    const threads = Math.min(wanted, threadsThatFit(usesCodecs));
    this.threads = threads;
    this.waiting = new PQueue({ concurrency: threads });
    this.workers = new Piscina({
      filename: createRequire(import.meta.url).resolve(`#dist/${module}`),
      minThreads: threads,
      maxThreads: threads,
      // The host's own flags, such as --input-type or a test runner's loaders, are not meant for workers.
      execArgv: [],
      // Each thread would reserve 512 MB of address space for a few megabytes of compiled JavaScript.
      resourceLimits: { codeRangeSizeMb: 64 },
    });
    // A worker that dies with no task is replaced and nothing is lost, but an unheard error would end the process.
    this.workers.on('error', () => {});
  }

  readonly run: RunTask<Tasks> = (name, args, { signal, priority = 0 } = {}) => {
    const start = async () => {
      signal?.throwIfAborted();
      return this.workers.run(args, { name }).catch(explainCrash);
    };
    return this.waiting.add(start, { priority });
  };

  /** Waits for every task already given, then ends the threads. */
  async close(): Promise<void> {
    await this.waiting.onIdle();
    await this.workers.destroy();
  }
}
