import { type Camera, Group, Mesh, type Object3DEventMap, Vector3 } from 'three';
import type { Manifest } from '../format/manifest.js';
import { Sampler } from '../sampling/sampler.js';
import { type Appearance, appearanceOf } from '../shading/appearance.js';
import { Diagnostics } from './diagnostics/diagnostics.js';
import type { Legend } from './diagnostics/legends.js';
import { noField } from './download.js';
import { heightWindows } from './height-windows.js';
import type { Host, LinkRequest, LitMaterial } from './host.js';
import { Linker } from './linker.js';
import { nearField } from './near-field.js';
import { PlanetLOD } from './planet-lod.js';
import { PlanetState } from './planet-state.js';
import { type Change, Program } from './program.js';
import { rings } from './rings.js';
import { sky } from './sky.js';
import { updateSkyLight } from './sky-light.js';
import { surface } from './surface.js';
import type { SurfaceMaterial } from './webgl/surface-material.js';
import type { WorldAssets } from './world-assets.js';

export interface PartContext {
  planet: AnyPlanet;
  appearance: Appearance;
  state: PlanetState;
  assets: WorldAssets;
  host: Host;
}

/** One thing that a planet draws, such as its sky or its rings. It adds objects to the planet, or changes its program. */
export interface Part {
  /** Called before each render, once the planet's `state.moment` holds that render's camera and sun. */
  update?(camera: Camera): void;
  /** Nothing when idle. While busy, a promise that resolves when some of the work is done. */
  pending?(): Promise<void> | undefined;
  dispose?(): void;
}

/** Returns nothing for a world that lacks the part. */
export type PartMaker = (context: PartContext) => Part | undefined;

const PARTS: readonly PartMaker[] = [surface, rings, sky, nearField, heightWindows];

/** A planet for either renderer. */
export type AnyPlanet = Planet<LitMaterial>;

export interface PlanetEventMap extends Object3DEventMap {
  /** More of the world has arrived. An application that renders on demand should render again. */
  change: object;
  /** A file that was wanted after the first picture could not be loaded. The planet goes on without it meanwhile. */
  error: { error: unknown };
}

/**
 * A baked world in a scene, from `loadPlanet`. In its own frame the radius is 1, north is +Y and longitude 0 is +Z.
 *
 * @example
 * const planet = await loadPlanet('/worlds/pelagia-42');
 * planet.scale.setScalar(planet.radiusKm);
 * scene.add(planet);
 */
export class Planet<Lit extends LitMaterial = SurfaceMaterial> extends Group<PlanetEventMap> {
  readonly manifest: Manifest;
  readonly radiusKm: number;
  readonly material: Lit;
  readonly lod: PlanetLOD;
  /** Toward the sun, in world space. Used only in a scene that has no lights. */
  readonly sunDirection = new Vector3(-0.5, 0.35, 0.8).normalize();
  /** Which layers are drawn, of those that the world has. */
  readonly show = { atmosphere: true, clouds: true, rings: true, foliage: true };
  /** Seconds. Clouds and waves move with it. */
  time = 0;
  /** Multiplies the height of the terrain. */
  exaggeration = 1;
  /** Caps the camera altitude used to choose shading detail, in radii. */
  detailAltitude = Infinity;
  /** Raises the altitudes of near, mid and far shading detail (0.022, 0.11 and 0.5 radii) to at least these, in world units. */
  readonly detailFloor = { near: 0, mid: 0, far: 0 };
  /** @internal */
  readonly isPlanet = true;
  /** @internal */
  readonly state: PlanetState;
  /** What `material` runs. @internal */
  readonly program: Program;
  /** @internal */
  readonly linker: Linker;
  /** @internal */
  readonly parts: Part[];
  private readonly diagnostics: Diagnostics;

  /** @internal */
  constructor(
    /** @internal */
    readonly assets: WorldAssets,
    /** @internal */
    readonly host: Host<Lit>,
  ) {
    super();
    this.manifest = assets.source.manifest;
    this.radiusKm = assets.manifest.radiusKm;
    this.name = `${assets.manifest.preset.name}-${assets.manifest.seed}`;
    const state = new PlanetState(assets);
    this.state = state;
    this.program = new Program('mesh', state.uniforms, state.switches);
    this.linker = new Linker(host, () => this.dispatchEvent({ type: 'change' }));
    this.material = host.litMaterial(this.program);
    this.lod = new PlanetLOD(assets.levels, this.material);
    for (const { object } of this.lod.levels) object.onBeforeRender = (renderer) => host.beforeMesh(renderer, false);
    this.add(this.lod);
    const context = { planet: this, appearance: appearanceOf(this.manifest), state, assets, host };
    this.diagnostics = new Diagnostics(context);
    this.parts = [...PARTS.flatMap((makePart) => makePart(context) ?? []), this.diagnostics];
    this.lod.onUpdate = (camera) => {
      state.observe(this, camera);
      for (const part of this.parts) part.update?.(camera);
      state.publish();
      updateSkyLight(this);
      this.advance();
    };
    this.program.onRelink = () => this.linker.forget();
    this.program.beforeDraw.push((draw) => {
      const { variant } = this.program;
      this.advance();
      this.linker.expect(draw);
      if (draw.isChosen && variant !== this.program.variant) queueMicrotask(this.passOnChange);
    });
    assets.users.add(this);
    assets.addEventListener('change', this.passOnChange);
    assets.addEventListener('error', this.passOnError);
  }

  /** For the variant that `program` would want after those changes, on a mesh that is drawn now or is under `drawn`. @internal */
  linkRequestWith(changeByOwner: Record<string, Change | undefined>, drawn = this.lod.standIn): LinkRequest {
    const { lod, program } = this;
    const mesh = (drawn ?? lod.levels[lod.getCurrentLevel()].object).getObjectByProperty('material', this.material);
    // An application may have given the meshes another material.
    return {
      program,
      variant: program.wantedWith(changeByOwner),
      mesh: (mesh as Mesh) ?? new Mesh(undefined, this.material),
    };
  }

  private advance(): void {
    this.program.advance(() => this.linker.isLinked(this.linkRequestWith({})));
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

  /**
   * One of `views`, or null for the natural picture. Any other name throws a `RangeError`.
   *
   * @example
   * planet.view = 'slope';
   */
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

  /**
   * Resolves when every file, chunk and shader that earlier renders asked for is ready.
   *
   * @example
   * renderer.render(scene, camera);
   * await planet.whenLoaded();
   * renderer.render(scene, camera); // now at full detail
   */
  async whenLoaded(): Promise<void> {
    for (;;) {
      await this.assets.whenLoaded();
      this.advance();
      const pending = [...this.parts, this.linker].flatMap((part) => part.pending?.() ?? []);
      if (pending.length === 0) return;
      await Promise.all(pending);
    }
  }

  /**
   * Fetches the world's field, for queries in the planet's own frame. Rejects with a `PlanetLoadError`.
   *
   * @example
   * const sampler = await planet.loadSampler();
   * const heightKm = sampler.heightKm(planet.worldToLocal(ship.position.clone()));
   */
  async loadSampler(): Promise<Sampler> {
    this.assets.retry();
    const field = this.assets.wasmField();
    if (!field) throw noField(this.assets.source.url);
    return new Sampler(this.manifest, await field, this.assets.source);
  }

  /**
   * Another planet on the same meshes and maps, with its own material and settings. Children are not copied.
   *
   * @example
   * const twin = planet.clone();
   * twin.position.x = 5;
   * scene.add(twin);
   */
  override clone(): this {
    const { time, exaggeration, detailAltitude } = this;
    const clone = Object.assign(new Planet(this.assets, this.host).copy(this, false), {
      time,
      exaggeration,
      detailAltitude,
    });
    clone.sunDirection.copy(this.sunDirection);
    Object.assign(clone.show, this.show);
    Object.assign(clone.detailFloor, this.detailFloor);
    clone.view = this.view;
    return clone as this;
  }

  /**
   * Takes the planet out of its scene and frees its memory. It cannot be drawn again.
   *
   * @example
   * planet.dispose();
   * planet = await loadPlanet('/worlds/moon-42');
   */
  override dispose(): void {
    const { assets } = this;
    if (!assets.users.delete(this)) return;
    assets.removeEventListener('change', this.passOnChange);
    assets.removeEventListener('error', this.passOnError);
    this.removeFromParent();
    for (const part of [this.linker, ...this.parts]) part.dispose?.();
    this.material.dispose();
    if (assets.users.size === 0) assets.dispose();
    this.dispatchEvent({ type: 'dispose' });
  }
}
