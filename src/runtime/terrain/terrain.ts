/**
 * Streamed ground for a planet. quadtree.ts chooses chunks, workers build them (build-chunk.ts), and chunk-scene.ts
 * draws them with the planet's own material.
 *
 * To hang something on chunks, such as plants, add a line to each of two tables, under one name: `TASKS` (tasks.ts)
 * runs in the workers beside the field, and `LAYERS` (layers.ts) turns each result into an object at the chunk's
 * origin. Workers run a bundle, so `npm run build:worker` must follow a change to anything that they import.
 *
 * To add detail to the material, test `USE_TERRAIN` (defined in `common`, at order 0.5). The precise position is
 * `terrainOrigin + vTerrainLocal`, before exaggeration. The origin is exact, so for powers of two
 * `mod(terrainOrigin * frequency, period) + vTerrainLocal * frequency` is seamless and as precise as the local part.
 */
import { type Camera, MathUtils, type Vector3Like, type WebGLRenderer } from 'three';
import { facePoint } from '../../sphere/cube.js';
import { loadFieldModule } from '../load-wasm-field.js';
import { lookOf } from '../look.js';
import type { Part } from '../part.js';
import type { Planet } from '../planet.js';
import type { View } from './bounds.js';
import { resolveOptions, type TerrainOptions } from './options.js';
import { Stream } from './stream.js';
import { viewOf } from './view-of.js';

/** Chunks begin to take over below the second of these altitudes, in radii, and have done so by the first. */
const TAKEOVER_ALTITUDES = [0.35, 0.5] as const;

const planetsWithTerrain = new WeakSet<Planet>();

export interface TerrainStats {
  /** Held by chunks, or set aside for those being built. */
  bytes: number;
  /** How many are held. */
  chunks: number;
  /** Drawn in the last render. */
  triangles: number;
}

/** Takes over from a planet's meshes and maps as the camera comes low. On a giant, or without a field, it does nothing. */
export class Terrain {
  private readonly options: Required<TerrainOptions>;
  private readonly part: Part = {
    update: (camera) => this.update(camera),
    pending: () => this.pending(),
    dispose: () => this.dispose(),
  };
  private stream?: Stream;
  private starting?: Promise<void>;
  /** The last low camera's, while there is no stream to give it to. */
  private view?: View;
  private canvas?: HTMLCanvasElement;
  private readonly waiting: (() => void)[] = [];

  /** Nothing is fetched and no worker starts until a render from low enough. */
  constructor(
    readonly planet: Planet,
    options: TerrainOptions = {},
  ) {
    if (!planet?.state)
      throw new TypeError('planetgen: a Terrain needs a planet; pass the awaited result of loadPlanet');
    this.options = resolveOptions(options);
    if (planetsWithTerrain.has(planet))
      throw new Error('planetgen: this planet has a Terrain; dispose of that one first');
    if (!planet.manifest.field?.outputs.includes('surface')) return;
    planetsWithTerrain.add(planet);
    planet.state.hasTerrain = true;
    planet.parts.push(this.part);
    planet.material.beforeDraw.push(this.watchContext);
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

  /** Stops the workers, frees the chunks, and gives the planet its meshes back. Disposing of the planet does it too. */
  dispose(): void {
    const { parts, material, state } = this.planet;
    if (!parts.includes(this.part)) return;
    parts.splice(parts.indexOf(this.part), 1);
    material.beforeDraw.splice(material.beforeDraw.indexOf(this.watchContext), 1);
    planetsWithTerrain.delete(this.planet);
    state.hasTerrain = false;
    this.canvas?.removeEventListener('webglcontextlost', this.stop);
    this.stop();
  }

  private update(camera: Camera): void {
    const { planet, stream } = this;
    const relief = lookOf(planet.manifest).terrainAmplitude * Math.max(0, Math.abs(planet.exaggeration) - 1);
    const share = 1 - MathUtils.smoothstep(planet.state.altitude - relief, ...TAKEOVER_ALTITUDES);
    this.view = share > 0 && !stream ? viewOf(planet, camera) : undefined;
    if (!(share > 0)) stream?.rest();
    else if (stream) stream.draw(camera, share);
    else this.starting ??= this.start();
  }

  private start(): Promise<void> {
    const { planet, options } = this;
    const { assets, manifest } = planet;
    const starting: Promise<void> = Promise.all([loadFieldModule(assets), assets.fieldData()])
      .then(
        ([module, data]) => {
          if (this.starting !== starting || !module || !data) return;
          planet.state.hasTerrain = true;
          this.stream = new Stream(planet, options, { manifest, module, data }, this.wake, this.fail);
          const { x, y } = planet.state.uniforms.planetPixel.value;
          this.stream.rest(this.view && { ...this.view, pixel: [x, y] });
          this.wake();
        },
        // The planet reports a file that fails, and finds its own detail until a retry brings it.
        () => {
          if (this.starting !== starting) return;
          planet.state.hasTerrain = false;
          this.wake();
          assets.onNextRetry(() => {
            if (this.starting === starting) this.starting = this.start();
          });
        },
      )
      .catch(this.fail);
    return starting;
  }

  private pending(): Promise<void> | undefined {
    const isBusy = this.stream ? this.stream.isBusy : this.starting && this.planet.state.hasTerrain;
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
  private readonly watchContext = ({ domElement }: WebGLRenderer): void => {
    if (domElement === this.canvas) return;
    if (this.canvas) queueMicrotask(this.stop);
    this.canvas?.removeEventListener('webglcontextlost', this.stop);
    domElement.addEventListener('webglcontextlost', this.stop);
    this.canvas = domElement;
  };
}
