/**
 * Keeps nested windows of the field's heights around the camera, for the shadows of shading/shadows/ground-shadow.glsl.
 * They are filled two at a time, widest first. One that is new, or that the camera has left behind, fades with all
 * that are finer, so a fast camera gets coarser shadows and no stall.
 */
import { DataArrayTexture, DataUtils, HalfFloatType, LinearFilter, RedFormat } from 'three';
import { BATCH } from '../graph/kernel.js';
import { cellAt, FLOAT32_LEVEL, finestFootprintOf } from '../sampling/chunks/address.js';
import {
  type HeightWindow,
  offCentre,
  type SurfaceSampler,
  sampleWindow,
  windowAround,
} from '../sampling/height-window.js';
import { unit } from '../sampling/place.js';
import { clamp } from '../shading/curves.js';
import type { Triple } from '../sphere/cube.js';
import { dot } from '../sphere/directions.js';
import type { Part, PartContext, PartMaker } from './planet.js';

/** The least and the most texels along a side. Between them, a window has one for each two lines of the picture. */
const SIZES = [128, 512] as const;
/** In shares of the way to a window's edge: how far the camera strays before it moves, begins to fade, and has faded. */
const [MOVE_AT, FADE_AT, GONE_AT] = [0.07, 0.12, 0.22];
const FADE_MS = 300;
/** A third of the length of the uniform `windowFrames`. */
const MOST_WINDOWS = 17;
/** The finest window is the first whose texels are no wider than this many of the terrain's finest cells. */
const CELLS_IN_A_TEXEL = 2;
/** With only one, workers would wait for the page between windows. */
const AT_ONCE = 2;
/** The longest that the page's own thread samples at a time. */
const SLICE_MS = 3;

const pause = (ms?: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

/** A page's policy may forbid it. Such a page has done nothing wrong, and keeps the maps' shadows. */
function mayRunWasm(): boolean {
  try {
    return !!new WebAssembly.Module(Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0));
  } catch {
    return false;
  }
}

/** The widest window is one radius across. */
const widthOf = (level: number): number => 1 / (1 << level);
const levelsFor = (size: number, cell: number): number =>
  Math.min(MOST_WINDOWS, Math.ceil(Math.log2(1 / (size * cell))) + 1);

interface Layer extends HeightWindow {
  /** The elevation in its middle. Texels count from it, so they are most precise near the camera. */
  base: number;
  /** When it began to fade in. */
  bornMs: number;
}

class HeightWindows implements Part {
  private readonly layers: Layer[] = [];
  private texture?: DataArrayTexture;
  /** Of the last render that wanted windows. */
  private view?: { up: Triple; altitude: number; exaggeration: number };
  private size = 0;
  private isNewRender = false;
  private field: 'unasked' | 'asked' | 'held' = 'unasked';
  private filling?: Promise<void>;
  private readonly disposal = new AbortController();
  private readonly disposed = new Promise<void>((resolve) => {
    this.disposal.signal.onabort = () => resolve();
  });

  constructor(private readonly context: PartContext) {
    context.state.windows = this.layers;
    // Only a draw knows the size of its viewport.
    context.planet.program.beforeDraw.push(() => {
      if (this.isNewRender && context.state.showsField) this.follow();
      this.isNewRender = false;
    });
  }

  update(): void {
    this.isNewRender = true;
    const { layers, texture } = this;
    if (!texture) return;
    const { state, appearance } = this.context;
    const up = this.cameraUp();
    const depths = layers.map((layer, level) => {
      const shown = shownShare(layer, up);
      // Finer windows follow it in, ever faster.
      return level + shown / (2 - 2 * shown);
    });
    state.uniforms.set({
      windowHeights: texture,
      windowEye: [...up, state.altitude],
      // A typed array, since it is sent again for every chunk.
      windowFrames: new Float32Array(
        Array.from({ length: MOST_WINDOWS }, (_, level) => {
          if (!layers[level]) return Array(12).fill(0);
          const { axes, corner, size, base } = layers[level];
          const rows = axes.flatMap((axis, at) => {
            const scaled = axis.map((along) => along / widthOf(level)) as Triple;
            return [...scaled, dot(scaled, up) - corner[at] / size];
          });
          return [...rows, base, widthOf(level) / appearance.terrainAmplitude, 0, 0];
        }).flat(),
      ),
      windowGrid: [layers[0].size, (1 - GONE_AT - 2 / SIZES[0]) / 2, Math.min(layers.length - 0.25, ...depths)],
    });
  }

  pending(): Promise<void> | undefined {
    return this.disposal.signal.aborted ? undefined : this.filling && Promise.race([this.filling, this.disposed]);
  }

  dispose(): void {
    this.disposal.abort();
    this.texture?.dispose();
  }

  private get finestCell(): number {
    return Math.min(cellAt(FLOAT32_LEVEL), CELLS_IN_A_TEXEL * finestFootprintOf(this.context.assets.manifest));
  }

  private cameraUp(): Triple {
    const { eye } = this.context.state.moment;
    const length = Math.sqrt(eye[0] * eye[0] + eye[1] * eye[1] + eye[2] * eye[2]);
    return length > 0 && length < Infinity ? unit(eye) : [0, 1, 0];
  }

  private follow(): void {
    const { state, assets } = this.context;
    const { pixel, exaggeration } = state.moment;
    this.view = { up: this.cameraUp(), altitude: state.altitude, exaggeration };
    // It never shrinks, or a small second view would start it afresh in every frame.
    this.size = Math.max(this.size, 1 << Math.round(Math.log2(clamp(0.5 / pixel[0], ...SIZES))));
    if (this.field === 'held') this.startFilling();
    if (this.field !== 'unasked') return;
    this.field = 'asked';
    if (!mayRunWasm()) return;
    assets.keepAsking(
      () => Promise.all([assets.fieldModule(), assets.fieldData()]),
      () => {
        this.field = 'held';
        this.startFilling();
      },
    );
  }

  private startFilling(): void {
    // The planet reports a field that cannot start, and the maps go on casting shadows.
    this.filling ??= this.fill()
      .catch(() => {})
      .finally(() => {
        this.filling = undefined;
      });
  }

  private async fill(): Promise<void> {
    const { planet } = this.context;
    // Until every camera of this frame has been drawn.
    await null;
    while (this.view && !this.disposal.signal.aborted) {
      const { view, size, layers } = this;
      const levels = this.missingLevels(view).slice(0, AT_ONCE);
      if (levels.length > 0) {
        const windows = await Promise.all(
          levels.map((level) => windowAround(view.up, size, widthOf(level) / size, this.sample, layers[level])),
        );
        if (!this.disposal.signal.aborted) for (const [at, level] of levels.entries()) this.store(level, windows[at]);
      } else if (layers.some(({ bornMs }) => performance.now() < bornMs + FADE_MS)) await pause(FADE_MS / 10);
      else return;
      if (!this.disposal.signal.aborted) planet.dispatchEvent({ type: 'change' });
    }
  }

  /** The windows that are wanted and not in place, widest first. The finest is about as wide as the camera is high. */
  private missingLevels({ up, altitude, exaggeration }: NonNullable<HeightWindows['view']>): number[] {
    const { layers, size } = this;
    // Only streamed terrain has the finest relief to shade.
    const cell = this.context.state.hasTerrain ? this.finestCell : cellAt(FLOAT32_LEVEL);
    const missing: number[] = [];
    for (let level = 0, base = 0; level < levelsFor(size, cell); level++) {
      const layer = layers[level];
      if (layer?.size !== size || layer.hasGaps || offCentre(layer, up) > MOVE_AT) missing.push(level);
      else base = layer.base;
      if (widthOf(level) < 2 * (altitude - base * this.context.appearance.terrainAmplitude * exaggeration)) break;
    }
    return missing;
  }

  private store(level: number, window: HeightWindow): void {
    const { layers } = this;
    const { size, elevations } = window;
    if (!this.texture || layers[0].size !== size) {
      this.texture?.dispose();
      layers.length = 0;
      const count = levelsFor(size, this.finestCell);
      this.texture = new DataArrayTexture(new Uint16Array(size * size * count), size, size, count);
      Object.assign(this.texture, { format: RedFormat, type: HalfFloatType });
      this.texture.minFilter = this.texture.magFilter = LinearFilter;
    }
    const base = elevations[(size * size + size) / 2];
    const texels = (this.texture.image.data as Uint16Array).subarray(level * size * size);
    const scale = this.context.appearance.terrainAmplitude / widthOf(level);
    for (let at = 0; at < size * size; at++) texels[at] = DataUtils.toHalfFloat((elevations[at] - base) * scale);
    this.texture.needsUpdate = true;
    const shown = layers[level] ? shownShare(layers[level], this.cameraUp()) : 0;
    layers[level] = { ...window, base, bornMs: performance.now() - FADE_MS * shown };
  }

  private readonly sample: SurfaceSampler = async (frame, texels) => {
    const { state, assets } = this.context;
    const sampled = await state.sampleInWorker?.(frame, texels);
    if (sampled) return sampled;
    const surface = new Float32Array(texels.length);
    const { signal } = this.disposal;
    const field = signal.aborted ? undefined : await assets.wasmField();
    for (let first = 0, sliceMs = -Infinity; field && first < surface.length && !signal.aborted; first += BATCH) {
      if (performance.now() > sliceMs + SLICE_MS) sliceMs = await pause().then(() => performance.now());
      surface.set(sampleWindow(field, frame, texels.subarray(first, first + BATCH)), first);
    }
    return surface;
  };
}

const shownShare = (layer: Layer, up: Triple): number =>
  clamp(
    Math.min((performance.now() - layer.bornMs) / FADE_MS, (GONE_AT - offCentre(layer, up)) / (GONE_AT - FADE_AT)),
    0,
    1,
  );

export const heightWindows: PartMaker = (context) =>
  context.assets.manifest.field?.outputs.includes('surface') && context.appearance.terrainAmplitude > 0
    ? new HeightWindows(context)
    : undefined;
