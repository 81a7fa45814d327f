import type {
  FieldEntry,
  FileEntry,
  FoliageEntry,
  LodEntry,
  Manifest,
  MapEntry,
  PreviewEntry,
  RingsEntry,
} from '../format/manifest.js';
import type { BakePlan } from './options.js';
import type { RunTask, Workers } from './pool.js';
import { storeFile } from './store.js';
import type * as tasks from './tasks.js';

export type BakeTasks = typeof tasks;

/** One world being baked: its share of a pool, the folder it is staged in, and what it has written so far. */
export class Job {
  readonly maps: Record<string, MapEntry> = {};
  readonly files: Record<string, FileEntry> = {};
  channels: Manifest['channels'];
  lods: LodEntry[] = [];
  fieldEntry?: FieldEntry;
  previewEntry?: PreviewEntry;
  ringsEntry?: RingsEntry;
  foliageEntry?: FoliageEntry;
  geographyEntry?: Manifest['geography'];

  /** Fires when the caller aborts, and when the job ends. */
  readonly signal: AbortSignal;
  private readonly ending = new AbortController();
  /** Only the unfinished, since a promise keeps its result in memory. */
  private readonly tasks = new Set<Promise<unknown>>();

  constructor(
    readonly plan: BakePlan,
    readonly folder: string,
    private readonly pool: Workers<BakeTasks>,
    signal?: AbortSignal,
    /** A draft has one mesh, and a small picture. */
    readonly isDraft = false,
  ) {
    this.signal = AbortSignal.any(signal ? [signal, this.ending.signal] : [this.ending.signal]);
  }

  get threads(): number {
    return this.pool.threads;
  }

  /** Its third argument is the priority. */
  readonly run: RunTask<BakeTasks, number> = (name, args, priority = 0) => {
    const task = this.pool.run(name, args, { signal: this.signal, priority });
    const forget = (): boolean => this.tasks.delete(task);
    this.tasks.add(task);
    task.then(forget, forget);
    return task;
  };

  store(path: string, contents: Uint8Array): void {
    this.signal.throwIfAborted();
    this.files[path] = storeFile(this.folder, path, contents);
  }

  /** Drops waiting tasks and waits for running ones, so that nothing writes to the folder afterwards. */
  async end(): Promise<void> {
    this.ending.abort();
    await Promise.allSettled(this.tasks);
  }
}
