/**
 * Bakes in a process of its own. So the server answers meanwhile, work can be stopped at any point, and a plug-in that
 * hangs or crashes takes nothing else with it.
 */
import { type ChildProcess, fork } from 'node:child_process';
import { createRequire } from 'node:module';
import { QUICK_JIT_FLAGS } from '../bake/machine.js';
import type { BakeOptions } from '../bake/options.js';
import type { SketchReport } from '../format/manifest.js';
import type { Edition } from '../format/world-list.js';
import type { Input } from './import-hooks.js';

export interface Order {
  isDraft: boolean;
  /** Plain data, with no listeners. */
  options: BakeOptions;
  folders: Record<Edition['detail'], string>;
  /** The key of a world that needs no draft. */
  shownKey?: string;
}

export type News =
  | ({ kind: 'input' } & Input)
  | { kind: 'plan'; key: string; name: string; warnings: string[]; sketch?: SketchReport }
  | ({ kind: 'world' } & Pick<Edition, 'detail' | 'blankViews'>)
  | { kind: 'end'; failure?: string };

/** A draft stops by itself within this time, which keeps its process warm. One that does not is stuck. */
const DRAFT_GRACE_MS = 1500;
/** Node never frees a module, and each draft loads the plug-ins afresh. */
const ORDERS_PER_PROCESS = 100;

interface Running {
  child: ChildProcess;
  /** Resolves with the reason. */
  ended: Promise<string>;
  orders: number;
}

export class Baker {
  private running?: Running;

  /** The process removes `temporaryFolder` if it outlives this one. */
  constructor(private readonly temporaryFolder: string) {}

  /** Settles once nothing writes to the order's folders any more. One order must settle before the next is given. */
  async run(order: Order, signal: AbortSignal, onNews: (news: News) => void): Promise<void> {
    signal.throwIfAborted();
    this.running ??= this.start();
    const { child, ended } = this.running;
    const isLast = ++this.running.orders >= ORDERS_PER_PROCESS || !order.isDraft;
    let timer: NodeJS.Timeout | undefined;
    const cancel = (): void => {
      child.send('cancel');
      timer = setTimeout(() => child.kill('SIGKILL'), order.isDraft ? DRAFT_GRACE_MS : 0);
    };
    signal.addEventListener('abort', cancel);
    const failure = await new Promise<string | undefined>((resolve) => {
      child.on('message', (news: News) => (news.kind === 'end' ? resolve(news.failure) : onNews(news))).send(order);
      ended.then(resolve);
    });
    child.removeAllListeners('message');
    signal.removeEventListener('abort', cancel);
    clearTimeout(timer);
    if (isLast || child.killed) await this.stop();
    signal.throwIfAborted();
    if (failure !== undefined) throw new Error(failure);
  }

  /** Ends the process. The next order starts another. */
  async stop(): Promise<void> {
    this.running?.child.kill('SIGKILL');
    await this.running?.ended;
  }

  private start(): Running {
    const child = fork(createRequire(import.meta.url).resolve('#dist/watch/bake-process'), [this.temporaryFolder], {
      // Of this process's flags, only those that fit WebAssembly into a limited address space are meant for it.
      execArgv: [...QUICK_JIT_FLAGS, ...process.execArgv.filter((flag) => /^--[\w-]*wasm/.test(flag))],
      // What a plug-in prints must not follow the address on stdout.
      stdio: ['ignore', 2, 2, 'ipc'],
    });
    // Its `close` follows a failure to start or to send.
    child.on('error', () => {});
    const ended = new Promise<string>((resolve) =>
      child.on('close', (code, signal) => {
        this.running = undefined;
        const advice = 'check any plug-in, or use fewer --threads or a smaller --size if memory is short';
        resolve(`the bake crashed (${signal ?? `exit code ${code}`}); ${advice}`);
      }),
    );
    return { child, ended, orders: 0 };
  }
}
