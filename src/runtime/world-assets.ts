import { type CubeTexture, EventDispatcher, type IUniform } from 'three';
import type { Manifest } from '../manifest/manifest.js';
import { type FieldShader, gunzip, loadFieldShader } from './field-shader.js';
import { loadSurfaceLevels, type SurfaceLevel } from './surface-levels.js';
import { disposeCubeMap, loadCubeMap } from './surface-maps.js';
import type { WorldSource } from './world-source.js';

/** A uniform that holds the sharpest copy of a map that has arrived, and null before the first. */
export interface CubeSlot extends IUniform<CubeTexture | null> {
  /** Resolves when it holds the full map. */
  loaded: Promise<void>;
}

/** A world's files, each fetched once, when something first asks. A planet and its clones share one. */
export class WorldAssets extends EventDispatcher<{ change: object; error: { error: unknown } }> {
  readonly manifest: Manifest;
  readonly users = new Set<object>();
  levels: SurfaceLevel[] = [];
  private readonly loads = new Map<string, Promise<unknown>>();
  private readonly slots = new Map<string, CubeSlot>();
  private readonly releases: (() => void)[] = [];

  constructor(readonly source: WorldSource) {
    super();
    this.manifest = source.manifest;
  }

  /** Runs `load` the first time that `key` is asked for. `release` frees its result when the last planet goes. */
  once<T>(key: string, load: () => Promise<T>, release?: (value: T) => void): Promise<T> {
    let loading = this.loads.get(key) as Promise<T> | undefined;
    if (!loading) {
      loading = load();
      this.loads.set(key, loading);
      loading.then(
        (value) => {
          if (release) this.releases.push(() => release(value));
          queueMicrotask(() => this.dispatchEvent({ type: 'change' }));
        },
        (error) => this.dispatchEvent({ type: 'error', error }),
      );
    }
    return loading;
  }

  /** Nothing, if the world was baked without that map. */
  cube(name: string): CubeSlot | undefined {
    const entry = this.manifest.maps[name];
    if (entry && !this.slots.has(name)) {
      const load = async (): Promise<void> => {
        const texture = await loadCubeMap(this.source, name, entry);
        slot.value = texture;
      };
      const slot: CubeSlot = {
        value: null,
        loaded: this.once(`maps/${name}`, load, () => slot.value && disposeCubeMap(slot.value)),
      };
      this.slots.set(name, slot);
    }
    return this.slots.get(name);
  }

  /** The field's grids and tables. Nothing, if the world was baked without its field. */
  fieldData(): Promise<ArrayBuffer> | undefined {
    const { field } = this.manifest;
    return field && this.once('field/data', () => this.source.read(field.data, gunzip));
  }

  fieldShader(): Promise<FieldShader> | undefined {
    const [{ field }, data] = [this.manifest, this.fieldData()];
    const release = ({ texture }: FieldShader): void => texture.dispose();
    return field && data && this.once('field/glsl', () => loadFieldShader(this.source, field, data), release);
  }

  async loadLevels(): Promise<void> {
    const release = (levels: SurfaceLevel[]): void => {
      for (const { geometry } of levels) geometry.dispose();
    };
    this.levels = await this.once('meshes', () => loadSurfaceLevels(this.source), release);
  }

  /** Resolves when nothing that has been asked for is still on its way. */
  async whenLoaded(): Promise<void> {
    for (let count = -1; count !== this.loads.size; ) {
      count = this.loads.size;
      await Promise.all(this.loads.values());
    }
  }

  dispose(): void {
    for (const release of this.releases.splice(0)) release();
  }
}
