import { EventDispatcher, type IUniform } from 'three';
import { type ChannelName, ORBIT_MAPS } from '../format/channels.js';
import type { Manifest, MapTier } from '../format/manifest.js';
import { Kernel } from '../graph/kernel.js';
import { withChannels } from '../shading/ground/guessed-channels.js';
import { TransferError } from './download.js';
import { readFieldData, readFieldModule } from './field-files.js';
import { type FieldShader, loadFieldShader } from './field-shader.js';
import type { Transcoder } from './ktx2-cube.js';
import { SurfaceLevels } from './surface-levels.js';
import { type CubeMap, disposeCubeMap, loadCubeMap } from './surface-maps.js';
import type { WorldSource } from './world-source.js';

/** The wait before asking again for what a server failed to send. It doubles with each failure, up to the most. */
export const RETRY_MS = { first: 2000, most: 30_000 };

/** A uniform that holds the sharpest copy of a map that has arrived, and null before the first. */
export interface CubeSlot extends IUniform<CubeMap | null> {
  /** Resolves when it holds the full map. */
  loaded: Promise<void>;
}

/** Loads a world's files on demand, once each, and retries those that fail. A planet and its clones share one. */
export class WorldAssets extends EventDispatcher<{ change: object; error: { error: unknown } }> {
  /** Always has `channels`: for a world that lists none, this is the adapter's copy of `source.manifest`. */
  readonly manifest: Manifest;
  readonly users = new Set<object>();
  readonly levels: SurfaceLevels;
  private readonly loads = new Map<string, Promise<unknown>>();
  /** Counts the changes to `loads`. */
  private revision = 0;
  private readonly failedKeys = new Set<string>();
  /** The last failure of each load that has not succeeded since, so that a repeat raises no second event. */
  private readonly reported = new Map<string, string>();
  private readonly retriers: (() => void)[] = [];
  private retryMs = RETRY_MS.first;
  private retryTimer?: ReturnType<typeof setTimeout>;
  private readonly slots = new Map<string, CubeSlot>();
  private readonly releases: (() => void)[] = [];
  private readonly firstLoads: Promise<unknown>[] = [];
  private startTheRest = (): void => {};
  private readonly restStarted = new Promise<void>((resolve) => {
    this.startTheRest = resolve;
  });
  private readonly stopped: Promise<unknown>;

  constructor(
    readonly source: WorldSource,
    private readonly transcoder: Transcoder,
  ) {
    super();
    this.manifest = withChannels(source.manifest);
    this.levels = new SurfaceLevels(this);
    this.stopped = new Promise((resolve) => source.signal.addEventListener('abort', resolve));
  }

  /**
   * Runs `load` once for each `key`. It waits for the first picture, unless it is `early`, which makes it part of that.
   * `release` frees its result when the last planet goes. From then on the promise never settles, so nothing that waits
   * for it touches a disposed planet.
   */
  once<T>(key: string, load: () => Promise<T>, release?: (value: T) => void, early = false): Promise<T> {
    const known = this.loads.get(key);
    if (known) return known as Promise<T>;
    const { signal } = this.source;
    const loading = new Promise<T>((resolve, reject) => {
      (early ? load() : this.restStarted.then(load)).then(
        (value) => {
          if (signal.aborted) return release?.(value);
          this.releases.push(() => release?.(value));
          resolve(value);
        },
        (error) => signal.aborted || reject(error),
      );
    });
    loading.then(
      () => {
        if (this.reported.delete(key)) this.retryMs = RETRY_MS.first;
        // Deferred, so that callers receive the value before the event causes a render.
        queueMicrotask(() => this.dispatchEvent({ type: 'change' }));
      },
      (error) => this.noteFailure(key, error),
    );
    this.loads.set(key, loading);
    this.revision++;
    if (early) this.firstLoads.push(loading);
    return loading;
  }

  /** Gives `use` what `ask` loads, now or after a retry. Failures need no handling: the `error` event reports them. */
  keepAsking<T>(ask: () => Promise<T> | undefined, use?: (value: T) => void): void {
    ask()?.then(use, () => this.onNextRetry(() => this.keepAsking(ask, use)));
  }

  onNextRetry(askAgain: () => void): void {
    this.retriers.push(askAgain);
  }

  /** Clears every failure, and requests again the files that are still wanted. */
  retry(): void {
    clearTimeout(this.retryTimer);
    this.retryTimer = undefined;
    if (this.failedKeys.size === 0 || this.source.signal.aborted) return;
    for (const key of this.failedKeys) this.loads.delete(key);
    this.failedKeys.clear();
    for (const askAgain of this.retriers.splice(0)) askAgain();
    // A mesh is asked for by the render that wants it.
    this.dispatchEvent({ type: 'change' });
  }

  private noteFailure(key: string, error: unknown): void {
    this.failedKeys.add(key);
    if (error instanceof TransferError && this.retryTimer === undefined) {
      this.retryTimer = setTimeout(() => this.retry(), this.retryMs);
      this.retryMs = Math.min(RETRY_MS.most, 2 * this.retryMs);
    }
    if (this.reported.get(key) === String(error)) return;
    this.reported.set(key, String(error));
    this.dispatchEvent({ type: 'error', error });
  }

  /** Whether the surface has that channel, with a map of it or without. */
  has(channel: ChannelName): boolean {
    return this.manifest.channels?.[channel] !== undefined;
  }

  /** Nothing, if the world was baked without that map. */
  cube(name: string): CubeSlot | undefined {
    const entry = this.manifest.maps[name];
    if (!entry || this.slots.has(name)) return this.slots.get(name);
    const loadCopy = (copy: MapTier, early: boolean): Promise<void> => {
      this.source.expect(copy.faces);
      const load = async (): Promise<void> => {
        const texture = await loadCubeMap(this.source, name, { ...entry, ...copy }, this.transcoder);
        const isSharper = !slot.value || copy === entry;
        const spare = isSharper ? slot.value : texture;
        if (isSharper) slot.value = texture;
        if (spare) disposeCubeMap(spare);
      };
      const release = (): unknown => slot.value && disposeCubeMap(slot.value);
      const ask = (): Promise<void> => this.once(`maps/${name}/${copy.size}`, load, release, early);
      return new Promise((resolve) => this.keepAsking(ask, resolve));
    };
    const [smallest] = entry.tiers?.toSorted((a, b) => a.size - b.size) ?? [];
    // A first picture waits for the smallest copy of each map that has a tier size. It can do without the others.
    const early = ORBIT_MAPS.get(name)?.tierSize !== undefined;
    if (smallest) loadCopy(smallest, early);
    const slot: CubeSlot = { value: null, loaded: loadCopy(entry, early && !smallest) };
    this.slots.set(name, slot);
    return slot;
  }

  /** The field's grids and tables. Nothing, if the world was baked without its field. */
  fieldData(): Promise<ArrayBuffer> | undefined {
    const { field } = this.manifest;
    return field && this.once('field/data', () => readFieldData(this.source, field));
  }

  fieldModule(): Promise<WebAssembly.Module> | undefined {
    const { field } = this.manifest;
    return field && this.once('field/module', () => readFieldModule(this.source, field));
  }

  /** This thread's instance of the field, with its outputs named as they are stored. */
  wasmField(): Promise<Kernel> | undefined {
    const [{ field }, module, data] = [this.source.manifest, this.fieldModule(), this.fieldData()];
    if (!field || !module || !data) return undefined;
    return this.once('field/wasm', async () => Kernel.create(field, ...(await Promise.all([module, data]))));
  }

  fieldShader(): Promise<FieldShader> | undefined {
    const [{ field }, data] = [this.manifest, this.fieldData()];
    const release = ({ texture }: FieldShader): void => texture.dispose();
    return field && data && this.once('field/glsl', () => loadFieldShader(this.source, field, data), release);
  }

  /** Resolves when there is enough to draw, and then lets the other downloads start. */
  async firstPicture(): Promise<void> {
    const { lods, maps } = this.manifest;
    // Without an albedo map, the colours are the mesh's.
    this.levels.load(lods.length - 1, !maps.albedo);
    await Promise.race([Promise.all(this.firstLoads), this.stopped]);
    setTimeout(this.startTheRest);
  }

  /** Resolves when nothing that has been asked for is still on its way, or rejects then if something failed. */
  async whenLoaded(): Promise<void> {
    for (let seen = -1; seen !== this.revision; ) {
      seen = this.revision;
      await Promise.race([Promise.allSettled(this.loads.values()), this.stopped]);
    }
    if (!this.source.signal.aborted) await Promise.all(this.loads.values());
  }

  dispose(): void {
    this.source.close();
    clearTimeout(this.retryTimer);
    this.levels.dispose();
    for (const release of this.releases.splice(0)) release();
  }
}
