import { Group, type Object3DEventMap, Vector3 } from 'three';
import type { Manifest } from '../format/manifest.js';
import { Sampler } from '../sampling/sampler.js';
import { Diagnostics } from './diagnostics/diagnostics.js';
import type { Legend } from './diagnostics/legends.js';
import { noField } from './load-error.js';
import { loadWasmField } from './load-wasm-field.js';
import { lookOf } from './look.js';
import type { Part } from './part.js';
import { PARTS } from './parts.js';
import { PlanetLOD } from './planet-lod.js';
import { PlanetState } from './planet-state.js';
import { SurfaceMaterial } from './surface-material.js';
import type { WorldAssets } from './world-assets.js';

export interface PlanetEventMap extends Object3DEventMap {
  /** More of the world has arrived. An application that renders on demand should render again. */
  change: object;
  /** A file that was wanted after the first picture could not be loaded. The planet goes on without it meanwhile. */
  error: { error: unknown };
}

/** A baked world in a scene, from `loadPlanet`. In its own frame the radius is 1, north is +Y and longitude 0 is +Z. */
export class Planet extends Group<PlanetEventMap> {
  readonly manifest: Manifest;
  readonly radiusKm: number;
  readonly material = new SurfaceMaterial();
  readonly lod: PlanetLOD;
  /** Toward the sun, in world space. It counts only in a scene that has no light of its own. */
  readonly sunDirection = new Vector3(-0.5, 0.35, 0.8).normalize();
  /** Which layers are drawn, of those that the world has. */
  readonly show = { atmosphere: true, clouds: true, rings: true, foliage: true };
  /** Seconds. Clouds, waves and giants move with it. */
  time = 0;
  /** Multiplies the displacement. */
  exaggeration = 1;
  /** Detail is weighed as if the camera were never higher than this, in radii. */
  detailAltitude = Infinity;
  /** The least altitudes, in world units, for near, mid and far detail, which are 0.022, 0.11 and 0.5 radii. */
  readonly detailFloor = { near: 0, mid: 0, far: 0 };
  /** @internal */
  readonly state = new PlanetState();
  /** @internal */
  readonly parts: Part[];
  private readonly diagnostics: Diagnostics;

  /** @internal */
  constructor(
    /** @internal */
    readonly assets: WorldAssets,
  ) {
    super();
    this.manifest = assets.manifest;
    this.radiusKm = assets.manifest.radiusKm;
    this.name = `${assets.manifest.preset.name}-${assets.manifest.seed}`;
    this.lod = new PlanetLOD(assets.levels, this.material);
    this.add(this.lod);
    const { state } = this;
    const context = { planet: this, look: lookOf(this.manifest), state, assets };
    this.diagnostics = new Diagnostics(context);
    this.parts = [...PARTS.flatMap((makePart) => makePart(context) ?? []), this.diagnostics];
    this.lod.onUpdate = (camera) => {
      state.uniforms.planetTime.value = this.time;
      state.uniforms.planetExaggeration.value = this.exaggeration;
      state.detailAltitude = this.detailAltitude;
      state.detailFloor.set(this.detailFloor.near, this.detailFloor.mid, this.detailFloor.far);
      state.update(this, camera, this.sunDirection);
      for (const part of this.parts) part.update?.(camera);
    };
    assets.users.add(this);
    assets.addEventListener('change', this.passOnChange);
    assets.addEventListener('error', this.passOnError);
  }

  private readonly passOnChange = (): void => {
    this.lod.refresh();
    this.dispatchEvent({ type: 'change' });
  };
  private readonly passOnError = ({ error }: { error: unknown }): void => this.dispatchEvent({ type: 'error', error });

  /** The names of the diagnostic views that this world can show. */
  get views(): readonly string[] {
    return this.diagnostics.names;
  }

  /** One of `views`, or null for the planet as it looks. Any other name throws a `RangeError`. */
  get view(): string | null {
    return this.diagnostics.name;
  }

  set view(name: string | null) {
    this.diagnostics.show(name);
  }

  /** What the colours of `view` mean, or null without one. */
  get legend(): Legend | null {
    return this.diagnostics.legend;
  }

  /** Resolves when everything that the renders so far have called for has arrived. */
  async whenLoaded(): Promise<void> {
    for (;;) {
      await this.assets.whenLoaded();
      const pending = this.parts.flatMap((part) => part.pending?.() ?? []);
      if (pending.length === 0) return;
      await Promise.all(pending);
    }
  }

  /** Fetches the world's field, for queries in the planet's own frame. Rejects with a `PlanetLoadError`. */
  async loadSampler(): Promise<Sampler> {
    this.assets.retry();
    const field = loadWasmField(this.assets);
    if (!field) throw noField(this.assets.source.url);
    return new Sampler(this.manifest, await field);
  }

  /** Another planet on the same meshes and maps, with its own material and settings. Children are not copied. */
  override clone(): this {
    const { time, exaggeration, detailAltitude } = this;
    const clone = Object.assign(new Planet(this.assets).copy(this, false), { time, exaggeration, detailAltitude });
    clone.sunDirection.copy(this.sunDirection);
    Object.assign(clone.show, this.show);
    Object.assign(clone.detailFloor, this.detailFloor);
    clone.view = this.view;
    return clone as this;
  }

  /** Takes the planet out of its scene and frees its memory. It cannot be drawn again. */
  override dispose(): void {
    const { assets } = this;
    if (!assets.users.delete(this)) return;
    assets.removeEventListener('change', this.passOnChange);
    assets.removeEventListener('error', this.passOnError);
    this.removeFromParent();
    for (const part of [...this.parts]) part.dispose?.();
    this.material.dispose();
    this.state.dispose();
    if (assets.users.size === 0) assets.dispose();
    this.dispatchEvent({ type: 'dispose' });
  }
}
