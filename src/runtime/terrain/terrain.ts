/**
 * Streamed ground for a planet. quadtree.ts chooses chunks, workers build them (build-chunk.ts), and chunk-scene.ts
 * draws them with the planet's own material.
 *
 * To stand something on chunks, such as plants, add a line to each of two tables, under one name: `TASKS` (worker.ts)
 * runs in the workers beside the field, and `OVERLAYS` (overlays.ts) turns each result into an object at the chunk's
 * origin. Workers run a bundle, so `npm run build:worker` must follow a change to anything that they import.
 */

import { type Camera, MathUtils, type Vector3Like } from 'three';
import { appearanceOf } from '../../shading/appearance.js';
import { TERRAIN_SHADING } from '../../shading/built/terrain-glsl.js';
import { facePoint } from '../../sphere/cube.js';
import { PlanetLoadError } from '../download.js';
import type { LitMaterial } from '../host.js';
import type { AnyPlanet, Part, Planet } from '../planet.js';
import type { Draw } from '../program.js';
import type { SurfaceMaterial } from '../webgl/surface-material.js';
import type { TerrainView } from './bounds.js';
import type { Stream } from './stream.js';
import { viewOf } from './view.js';

/** Chunks begin to take over below the second of these altitudes, in radii, and have done so by the first. */
const TAKEOVER_ALTITUDES = [0.35, 0.5] as const;

/** How far the altitude of the last render's camera lets chunks take over. */
export function chunkShareOf({ manifest, exaggeration, state }: AnyPlanet): number {
  const relief = appearanceOf(manifest).terrainAmplitude * Math.max(0, Math.abs(exaggeration) - 1);
  return 1 - MathUtils.smoothstep(state.clearance - relief, ...TAKEOVER_ALTITUDES);
}

export interface TerrainOptions {
  /** The most memory that chunks may hold. Default 256e6, and at least 16e6. */
  budgetBytes?: number;
  /** The widest that a sample of colour and slope may look, in pixels. A mesh cell is four times that. Default 2. */
  pixelError?: number;
  /** How many Web Workers build chunks. Default: one fewer than the cores, from 1 to 4. */
  workers?: number;
}

export const TERRAIN_DEFAULTS = { budgetBytes: 256e6, pixelError: 2 } as const;

function check(name: string, value: number, least: number, most: number, example: number): number {
  if (typeof value === 'number' && value >= least && value <= most) return value;
  throw new RangeError(`planetgen: ${name} is ${value}; use a number from ${least} to ${most}, such as ${example}`);
}

export function resolveOptions({
  budgetBytes = TERRAIN_DEFAULTS.budgetBytes,
  pixelError = TERRAIN_DEFAULTS.pixelError,
  workers = Math.max(1, Math.min(4, (globalThis.navigator?.hardwareConcurrency ?? 2) - 1)),
}: TerrainOptions): Required<TerrainOptions> {
  return {
    budgetBytes: check('budgetBytes', budgetBytes, 16e6, 16e9, TERRAIN_DEFAULTS.budgetBytes),
    pixelError: check('pixelError', pixelError, 0.25, 64, TERRAIN_DEFAULTS.pixelError),
    workers: Math.floor(check('workers', workers, 1, 32, 4)),
  };
}

const planetsWithTerrain = new WeakSet<AnyPlanet>();

export interface TerrainStats {
  /** Memory held by chunks, or set aside for those being built. */
  bytes: number;
  /** How many chunks are held. */
  chunks: number;
  /** Drawn in the last render. */
  triangles: number;
}

/**
 * Replaces a planet's meshes and maps with streamed chunks as the camera comes low. It does nothing on a world that has
 * no ground or no field.
 *
 * @example
 * const terrain = new Terrain(planet, { budgetBytes: 128e6 });
 * renderer.render(scene, camera); // each render asks for the chunks that it needs
 */
export class Terrain<Lit extends LitMaterial = SurfaceMaterial> {
  private readonly options: Required<TerrainOptions>;
  private readonly part: Part = {
    update: (camera) => this.update(camera),
    pending: () => this.pending(),
    dispose: () => this.dispose(),
  };
  private stream?: Stream;
  private starting?: Promise<void>;
  /** The view of the last low render, kept until the stream has started. */
  private view?: TerrainView;
  private canvas?: EventTarget;
  private readonly waiting: (() => void)[] = [];

  /** Nothing is fetched and no worker starts until a render from low enough. */
  constructor(
    readonly planet: Planet<Lit>,
    options: TerrainOptions = {},
  ) {
    if (!planet?.state)
      throw new TypeError('planetgen: a Terrain needs a planet; pass the awaited result of loadPlanet');
    this.options = resolveOptions(options);
    if (planetsWithTerrain.has(planet))
      throw new Error('planetgen: this planet has a Terrain; dispose of that one first');
    if (!planet.manifest.field?.outputs.includes('surface')) return;
    planetsWithTerrain.add(planet);
    planet.host.addShading(TERRAIN_SHADING);
    planet.state.hasTerrain = true;
    planet.parts.push(this.part);
    planet.program.beforeDraw.push(this.watchContext);
  }

  get stats(): TerrainStats {
    const { tree, scene } = this.stream ?? {};
    return { bytes: tree?.bytes ?? 0, chunks: tree?.size ?? 0, triangles: scene?.triangles ?? 0 };
  }

  /**
   * The highest that the ground at a direction will be drawn to a camera just over it, in radii and before
   * exaggeration. Nothing, while the planet's meshes are drawn. @internal
   */
  drawnHeightAt({ x, y, z }: Vector3Like): number | undefined {
    return this.stream?.hasTakenOver ? this.stream.tree.heightAt(facePoint(x, y, z), performance.now()) : undefined;
  }

  /**
   * Stops the workers, frees the chunks, and gives the planet its meshes back. Disposing of the planet does it too.
   *
   * @example
   * terrain.dispose();
   * terrain = new Terrain(planet, { pixelError: 4 });
   */
  dispose(): void {
    const { parts, program, state } = this.planet;
    if (!parts.includes(this.part)) return;
    parts.splice(parts.indexOf(this.part), 1);
    program.beforeDraw.splice(program.beforeDraw.indexOf(this.watchContext), 1);
    planetsWithTerrain.delete(this.planet);
    state.hasTerrain = false;
    this.canvas?.removeEventListener('webglcontextlost', this.stop);
    this.stop();
  }

  private update(camera: Camera): void {
    const { planet, stream } = this;
    const share = chunkShareOf(planet);
    this.view = share > 0 && !stream ? viewOf(planet, camera) : undefined;
    if (!(share > 0)) stream?.rest();
    else if (stream) stream.draw(camera, share);
    else this.starting ??= this.start();
  }

  private start(): Promise<void> {
    const { planet, options } = this;
    // They are asked for now, so that they travel with the code.
    planet.assets.fieldModule();
    planet.assets.fieldData();
    // A page that stays in orbit never downloads the rest of the terrain's code.
    const starting: Promise<void> = import('./stream.js')
      .then(({ Stream }) => {
        if (this.starting !== starting) return;
        this.stream = new Stream(planet, options, this.wake, this.fail);
        this.stream.rest(this.view && { ...this.view, pixel: planet.state.moment.pixel });
        return this.giveField(this.stream);
      })
      .catch(this.fail);
    // Shadows wait for the workers, or the page's own thread would sample for them meanwhile.
    const { state } = planet;
    const later: typeof state.sampleInWorker = async (frame, texels) => {
      await starting;
      return state.sampleInWorker === later ? undefined : state.sampleInWorker?.(frame, texels);
    };
    state.sampleInWorker = later;
    return starting;
  }

  /** The planet reports a failed file, and uses its near field until a retry succeeds. */
  private async giveField(stream: Stream): Promise<void> {
    if (stream !== this.stream) return;
    await stream.start().catch((error) => {
      if (stream !== this.stream) return;
      if (!(error instanceof PlanetLoadError)) return this.fail(error);
      this.planet.state.hasTerrain = false;
      this.wake();
      this.planet.assets.onNextRetry(() => this.giveField(stream));
    });
  }

  private pending(): Promise<void> | undefined {
    const isBusy = this.planet.state.hasTerrain && (this.stream ? this.stream.isBusy : this.starting);
    return isBusy ? new Promise((resolve) => this.waiting.push(resolve)) : undefined;
  }

  private readonly wake = (): void => {
    for (const resolve of this.waiting.splice(0)) resolve();
  };

  private readonly fail = (error: unknown): void => {
    this.dispose();
    this.planet.dispatchEvent({ type: 'error', error });
    this.planet.dispatchEvent({ type: 'change' });
  };

  /** The next low render starts afresh. */
  private readonly stop = (): void => {
    this.stream?.dispose();
    this.stream = undefined;
    this.starting = undefined;
    this.wake();
  };

  /** Chunks keep no copy of their textures, so they cannot outlive the context that drew them. */
  private readonly watchContext = ({ canvas }: Draw): void => {
    if (canvas === this.canvas) return;
    if (this.canvas) queueMicrotask(this.stop);
    this.canvas?.removeEventListener('webglcontextlost', this.stop);
    canvas.addEventListener('webglcontextlost', this.stop);
    this.canvas = canvas;
  };
}
