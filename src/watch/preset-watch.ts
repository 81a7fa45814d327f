/** Keeps a baked world in step with a preset's files: a draft after each save, and then the full planet. */
import { randomUUID } from 'node:crypto';
import { EventEmitter } from 'node:events';
import { mkdtemp, readdir, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { type BakeOptions, bakeSchema } from '../bake/options.js';
import { findPreset } from '../files/presets/find.js';
import { systemReason } from '../files/system-error.js';
import type { SketchReport } from '../format/manifest.js';
import type { Edition, WatchState } from '../format/world-list.js';
import { parseOptions } from '../recipe/check-option.js';
import { Baker, type News, type Order } from './baker.js';
import { FileWatcher } from './file-watcher.js';

/** The options of a bake that choose the planet. */
export type WatchOptions = Omit<BakeOptions, 'preset' | 'out' | 'name' | 'force' | 'signal' | `on${string}`> & {
  preset: string;
};

export interface BakedEdition extends Edition {
  folder: string;
  /** That of the full bake. */
  key: string;
}

interface WatchEvents {
  /** `state` has changed. */
  state: [];
  /** With the seconds since the save. */
  edition: [Edition, number];
  /** A save has asked for the planet that is already on show. */
  unchanged: [];
  mistake: [string];
  warning: [string];
  /** How the sketch was read, at first and whenever that changes. */
  sketch: [SketchReport];
}

/** A page goes on reading an edition until it can draw a later one. The last full one is kept as well. */
const EDITIONS_KEPT = 4;
const REMOVAL = { recursive: true, force: true, maxRetries: 3 };

export class PresetWatch extends EventEmitter<WatchEvents> {
  /** The newest first. */
  editions: BakedEdition[] = [];
  private isBaking = true;
  private mistake?: string;
  private sketch?: SketchReport;
  private readonly drafter: Baker;
  private readonly finisher: Baker;
  private readonly files: FileWatcher;
  /** The code that the drafter's process will not read again. */
  private readonly cached = new Set<string>();
  private isDrafterStale = false;
  private cancelling = new AbortController();
  private work = Promise.resolve();

  /** Rejects with an `InputError` for an option that is wrong whatever is saved, and for a preset that does not exist. */
  static async open(options: WatchOptions): Promise<PresetWatch> {
    parseOptions(bakeSchema, options);
    findPreset(options.preset, '.');
    const root = await mkdtemp(join(tmpdir(), 'planetgen-watch-')).catch((error: unknown) => {
      throw new Error(`cannot write in ${tmpdir()}: ${systemReason(error)}; set TMPDIR to another folder`);
    });
    return new PresetWatch(options, root);
  }

  private constructor(
    private readonly options: WatchOptions,
    private readonly root: string,
  ) {
    super();
    [this.drafter, this.finisher] = [new Baker(root), new Baker(root)];
    this.files = new FileWatcher({
      onChange: (file) => {
        this.cancelling.abort();
        this.isDrafterStale ||= this.cached.has(file);
      },
      onRest: () => this.follow(),
    });
    this.follow();
  }

  get state(): WatchState {
    const { isBaking, mistake } = this;
    const [edition] = this.editions.map(({ key: _key, folder: _folder, ...listed }) => listed);
    return { edition, isBaking, mistake };
  }

  /** Stops the work, and removes every file that it wrote. */
  async close(): Promise<void> {
    this.files.close();
    this.cancelling.abort();
    await Promise.all([this.drafter.stop(), this.finisher.stop(), this.work]);
    await rm(this.root, REMOVAL);
  }

  /** Bakes what the files now hold, once the work that was cancelled has stopped. */
  private follow(): void {
    const savedMs = performance.now();
    this.cancelling = new AbortController();
    const { signal } = this.cancelling;
    this.isBaking = true;
    this.emit('state');
    this.work = this.work.then(async () => {
      const mistake = await this.bake(signal, savedMs).catch((error: Error) => error.message);
      if (!signal.aborted) {
        this.isBaking = false;
        this.mistake = mistake ?? undefined;
        this.emit('state');
        if (mistake) this.emit('mistake', mistake);
      }
      await this.sweep().catch((error) => this.emit('warning', `cannot tidy ${this.root}: ${systemReason(error)}`));
    });
  }

  private async bake(signal: AbortSignal, savedMs: number): Promise<void> {
    if (this.isDrafterStale) {
      this.isDrafterStale = false;
      this.cached.clear();
      await this.drafter.stop();
    }
    // An address is never used twice, even by a later run that a page has outlived.
    const folder = (): string => join(this.root, randomUUID());
    const folders = { maps: folder(), field: folder(), full: folder() };
    const [shown] = this.editions;
    const shownKey = shown?.detail === 'maps' ? undefined : shown?.key;
    const order: Order = { isDraft: true, options: this.options, folders, shownKey };
    const read = new Set(this.cached);
    let plan = { key: '', name: '' };

    const onNews = (news: News): void => {
      if (news.kind === 'input') {
        this.files.add(news.file, news.stamp);
        read.add(news.file);
        if (news.isCached) this.cached.add(news.file);
      } else if (news.kind === 'plan') {
        plan = news;
        if (news.sketch && !isDeepStrictEqual(news.sketch, this.sketch)) this.emit('sketch', news.sketch);
        this.sketch = news.sketch;
        if (plan.key !== shown?.key) for (const warning of news.warnings) this.emit('warning', warning);
      } else if (news.kind === 'world') {
        const [{ key, name }, { detail, blankViews }] = [plan, news];
        const edition = {
          key,
          name,
          detail,
          blankViews,
          folder: folders[detail],
          url: `.${basename(folders[detail])}/`,
        };
        this.editions.unshift(edition);
        this.mistake = undefined;
        this.emit('state');
        this.emit('edition', edition, (performance.now() - savedMs) / 1000);
      }
    };
    await this.drafter.run(order, signal, onNews);
    // After a mistake the list may be short, so until now it has only grown.
    this.files.keepOnly(read);
    if (this.editions[0].detail === 'full') return void this.emit('unchanged');
    this.mistake = undefined;
    this.emit('state');
    await this.finisher.run({ ...order, isDraft: false }, signal, onNews);
  }

  /** Removes old editions, and whatever cancelled work has left. */
  private async sweep(): Promise<void> {
    const lastFull = this.editions.find(({ detail }) => detail === 'full');
    this.editions = this.editions.filter((edition, age) => age < EDITIONS_KEPT || edition === lastFull);
    const kept = new Set(this.editions.map(({ folder }) => basename(folder)));
    for (const name of await readdir(this.root)) if (!kept.has(name)) await rm(join(this.root, name), REMOVAL);
  }
}
