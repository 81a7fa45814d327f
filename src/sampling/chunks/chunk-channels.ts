/**
 * Where a chunk stores the channels that shading reads, by each one's kind in the channel table.
 *
 * Colours need every texel, so each is a layer of one sRGB array texture, which takes a single texture unit. Shares
 * vary slowly, so they go on the vertices, at a sixteenth of the memory. Chunks from `FIRST_FINE_LEVEL` on also
 * have a layer for the covers, whose edges must match the albedo's from close by. Two shares are stored for every
 * texel: `roughness` in the albedo's alpha, and `liquid` beside the slopes (build-chunk.ts).
 */

import { CHANNEL_NAMES, CHANNELS, type ChannelName, COVERS, type CoverKind } from '../../format/channels.js';
import type { Manifest } from '../../format/manifest.js';
import type { Kernel } from '../../graph/kernel.js';
import { srgbFromLinear } from '../../shading/srgb.js';
import { evenDirections } from '../../sphere/directions.js';
import { CELLS, cellAt, FLOAT32_LEVEL, finestLevelOf, TEXELS_IN_A_CELL, texelsAt } from './address.js';
import { MESH_SIDE, onChunk } from './chunk-mesh.js';
import type { Samples } from './sample-chunk.js';

const AXES = ['x', 'y', 'z'];
/** The parts of each kind of channel that shading reads. A share is a single value. */
const PARTS_BY_KIND: Record<string, readonly string[]> = { color: AXES, light: AXES, shares: COVERS, share: [] };
const STORED_APART: readonly ChannelName[] = ['roughness', 'liquid'];

export const SHADED_CHANNELS = CHANNEL_NAMES.filter((name) => CHANNELS[name].kind in PARTS_BY_KIND);

/** From this level on, a chunk's texels are as fine as the noise that shapes the covers. */
export const FIRST_FINE_LEVEL = FLOAT32_LEVEL - Math.log2(TEXELS_IN_A_CELL);

/** The outputs that make up a shaded channel's value, in order. A field may lack some or all of them. */
export function partsOf(name: ChannelName): string[] {
  const parts = PARTS_BY_KIND[CHANNELS[name].kind];
  return parts.length > 0 ? parts.map((part) => `${name}.${part}`) : [name];
}

/** The outputs that are stored on vertices, in the order that chunk.glsl reads them. One that a field lacks is 0. */
export const VERTEX_OUTPUTS = (['wetness', 'regolith', 'cover'] as const).flatMap(partsOf);
/** A vertex has two bytes for each. */
export const SHARE_BYTES = 2 * VERTEX_OUTPUTS.length;

export interface ChunkLayout {
  /** The channel in each layer of the array texture. The albedo is first. */
  layers: ChannelName[];
  /** How many of those layers a chunk coarser than `FIRST_FINE_LEVEL` has. */
  coarseLayers: number;
  /** The level of the world's finest chunks. */
  finest: number;
}

/** Only the channels that the world's field has take a layer. */
export function chunkLayoutOf(manifest: Pick<Manifest, 'radiusKm' | 'field'>): ChunkLayout {
  const isOutput = (output: string): boolean => manifest.field?.outputs.includes(output) ?? false;
  const ofKinds = (...kinds: string[]): ChannelName[] =>
    SHADED_CHANNELS.filter(
      (name) => kinds.includes(CHANNELS[name].kind) && !STORED_APART.includes(name) && partsOf(name).some(isOutput),
    );
  const colors = ofKinds('color', 'light');
  return { layers: [...colors, ...ofKinds('shares')], coarseLayers: colors.length, finest: finestLevelOf(manifest) };
}

export const layersAt = ({ layers, coarseLayers }: ChunkLayout, level: number): ChannelName[] =>
  level < FIRST_FINE_LEVEL ? layers.slice(0, coarseLayers) : layers;

/** Samples of the field on a square grid, row by row, by the output's name. */
export type SamplesByOutput = Record<string, Samples | undefined>;

/** Indexed by the square root of a linear value, which gives dark values the finer steps that sRGB has for them. */
const SRGB_STEPS = 1023;
const SRGB_BYTES = Uint8ClampedArray.from({ length: SRGB_STEPS + 1 }, (_, step) => {
  const root = step / SRGB_STEPS;
  return 255 * srgbFromLinear(root * root);
});

/**
 * The array texture's bytes, from samples with a border of one. The GPU decodes red, green and blue as sRGB, so linear
 * values are encoded to suit. Light is divided by its channel's intensity, as in its map.
 */
export function packLayers(
  manifest: Manifest,
  layout: ChunkLayout,
  level: number,
  samples: SamplesByOutput,
): Uint8Array {
  const layers = layersAt(layout, level);
  const side = texelsAt(level, layout.finest) + 1;
  const bytes = new Uint8ClampedArray(4 * side * side * layers.length);
  for (const [layer, name] of layers.entries()) {
    const gain = 1 / (manifest.channels?.[name]?.intensity ?? 1);
    for (const [slot, output] of (name === 'albedo' ? [...partsOf(name), 'roughness'] : partsOf(name)).entries()) {
      const values = samples[output];
      const needsEncoding = slot < 3 && CHANNELS[name].kind !== 'color';
      for (let j = 0, byte = 4 * side * side * layer + slot; values && j < side; j++) {
        for (let at = (j + 1) * (side + 2) + 1, end = at + side; at < end; at++, byte += 4) {
          bytes[byte] = needsEncoding
            ? SRGB_BYTES[Math.round(SRGB_STEPS * Math.sqrt(Math.min(1, Math.max(0, gain * values[at]))))]
            : 255 * values[at];
        }
      }
    }
  }
  return new Uint8Array(bytes.buffer);
}

/**
 * For each vertex and each of `VERTEX_OUTPUTS`: its share, and the share on its parent's triangles, to morph into.
 * `own` has `gaps` along a side, and a border of one. `parent` is at the parent's vertices, and has none. What `own`
 * lacks is 0.
 */
export function packVertexShares(gaps: number, own: SamplesByOutput, parent: SamplesByOutput): Uint8Array {
  const [step, stride] = [gaps / CELLS, gaps + 3];
  const bytes = new Uint8ClampedArray(MESH_SIDE * MESH_SIDE * SHARE_BYTES);
  for (const [index, output] of VERTEX_OUTPUTS.entries()) {
    const [fine, coarse] = [own[output], parent[output]];
    for (let row = 0, at = 2 * index; coarse && row < MESH_SIDE; row++) {
      const j = onChunk(row);
      const first = (j * step + 1) * stride + 1;
      const above = (j >> 1) * (CELLS / 2 + 1);
      const below = ((j + 1) >> 1) * (CELLS / 2 + 1);
      for (let column = 0; column < MESH_SIDE; column++, at += SHARE_BYTES) {
        const i = onChunk(column);
        if (fine) bytes[at] = 255 * fine[first + i * step];
        // A vertex that the parent lacks is halfway along one of its edges.
        bytes[at + 1] = 127.5 * (coarse[below + (i >> 1)] + coarse[above + ((i + 1) >> 1)]);
      }
    }
  }
  return new Uint8Array(bytes.buffer);
}

/** The mean sRGB albedo of each cover. One that is too rare to measure is absent. */
export type CoverColors = Partial<Record<CoverKind, number[]>>;

/** Costs as much as one chunk. */
const COLOR_SAMPLES = 16_384;
/** A sample counts toward a cover's colour if the cover has more than this share of it. */
const PURE_SHARE = 0.8;

/** Finds what colour each cover is on this world, so that shading need not assume green woods or white snow. */
export function measureCoverColors(field: Kernel): CoverColors {
  const covers = COVERS.filter((cover) => field.outputNames.includes(`cover.${cover}`));
  if (covers.length === 0) return {};
  const outputs = [...partsOf('albedo'), ...covers.map((cover) => `cover.${cover}`)];
  const samples = field.sample(evenDirections(COLOR_SAMPLES), outputs, cellAt(FLOAT32_LEVEL));
  const colors: CoverColors = {};
  for (const [index, cover] of covers.entries()) {
    const weights = samples[3 + index].map((share) => Math.max(0, share - PURE_SHARE));
    const total = weights.reduce((sum, weight) => sum + weight);
    const meanOf = (values: Float32Array): number =>
      values.reduce((sum, value, at) => sum + value * weights[at], 0) / total;
    if (total > 0) colors[cover] = samples.slice(0, 3).map(meanOf);
  }
  return colors;
}
