/** From the field to everything that a chunk uploads. It needs neither three nor a page. */
import type { Manifest } from '../../format/manifest.js';
import type { Kernel } from '../../graph/kernel.js';
import type { Triple } from '../../sphere/cube.js';
import { findNormal, flatStencil } from '../normals.js';
import { CELLS, type ChunkAddress, faceCoordinate, finestLevelOf, footprintAt, texelsAt } from './address.js';
import {
  type ChunkLayout,
  chunkLayoutOf,
  layersAt,
  packLayers,
  packVertexShares,
  partsOf,
  type SamplesByOutput,
  SHARE_BYTES,
  VERTEX_OUTPUTS,
} from './chunk-channels.js';
import { type ChunkMesh, MESH_SIDE, meshChunk } from './chunk-mesh.js';
import { type SampleGrid, type Samples, sampleChunk } from './sample-chunk.js';
import { findWaterRise, MOSTLY_WET } from './water-rise.js';

/** Elevation is stored times this, which keeps a shore's smallest depths within a half float's range. */
export const ELEVATION_SCALE = 4096;

/** What a vertex morphs. */
const PARENT_OUTPUTS = ['surface', ...VERTEX_OUTPUTS];

/** A chunk without its textures. */
export interface Outline extends ChunkMesh {
  address: ChunkAddress;
  /** `SHARE_BYTES` for each vertex. */
  vertexShares: Uint8Array;
}

export interface Chunk extends Outline {
  /** The layers of an RGBA array texture, each `texelsAt` + 1 samples square. See chunk-channels.ts. */
  layers: Uint8Array;
  /** Half floats for the same samples: the slope along the face's s and square to that, elevation, and liquid. */
  relief: Uint16Array;
}

/** What a chunk holds once drawn: textures with their mipmaps, its mesh both on the GPU and off it, and its shares. */
export function bytesAt(layout: ChunkLayout, level: number): number {
  const side = texelsAt(level, layout.finest) + 1;
  const [texelBytes, vertexBytes] = [4 * layersAt(layout, level).length + 8, 2 * (12 + 12 + 4) + SHARE_BYTES];
  return Math.ceil((side * side * texelBytes * 4) / 3) + MESH_SIDE * MESH_SIDE * vertexBytes;
}

const float = new Float32Array(1);
const floatBits = new Uint32Array(float.buffer);

/** The least step of a half float. The slope of a great river is too small for a normal one. */
const SUBNORMAL_STEP = 1 / (1 << 24);

function toHalf(value: number): number {
  float[0] = value;
  const size = ((floatBits[0] & 0x7fffffff) + 0x1000 - (112 << 23)) >> 13;
  const bits = size < 0x400 ? Math.round(Math.abs(value) / SUBNORMAL_STEP) : Math.min(size, 0x7bff);
  return bits && ((floatBits[0] >>> 16) & 0x8000) | bits;
}

/** Those of a chunk's samples that lie at its parent's vertices. */
function atParentVertices(samples: SamplesByOutput, gaps: number): SamplesByOutput {
  const [side, step] = [CELLS / 2 + 1, (2 * gaps) / CELLS];
  const picked: SamplesByOutput = {};
  for (const output of PARENT_OUTPUTS) {
    const values = samples[output];
    if (!values) continue;
    const onParent = new (values instanceof Float64Array ? Float64Array : Float32Array)(side * side);
    for (let j = 0, at = 0; j < side; j++) {
      for (let i = 0; i < side; i++) onParent[at++] = values[(j * step + 1) * (gaps + 3) + i * step + 1];
    }
    picked[output] = onParent;
  }
  return picked;
}

function sampleOutputs(field: Kernel, address: ChunkAddress, wanted: string[], grid: SampleGrid): SamplesByOutput {
  const outputs = [...new Set(wanted)].filter((output) => field.outputNames.includes(output));
  const planes = sampleChunk(field, address, outputs, grid);
  return Object.fromEntries(outputs.map((output, index) => [output, planes[index]]));
}

const sampleParent = (field: Kernel, address: ChunkAddress, footprint: number): SamplesByOutput =>
  sampleOutputs(field, address, PARENT_OUTPUTS, { gaps: CELLS / 2, border: 0, footprint });

const amplitudeOf = ({ preset }: Manifest): number => Number(preset.terrainAmplitude ?? 0);

/** What a chunk is while it is morphed all the way into its parent. It takes a sixtieth of the chunk's samples. */
export function buildOutline(field: Kernel, manifest: Manifest, address: ChunkAddress): Outline {
  const samples = sampleParent(field, address, footprintAt(address.level - 1, finestLevelOf(manifest)));
  const [surface, amplitude] = [samples.surface as Samples, amplitudeOf(manifest)];
  const parentAt = (i: number, j: number): number => amplitude * surface[(j >> 1) * (CELLS / 2 + 1) + (i >> 1)];
  const mesh = meshChunk(address, (i, j) => (parentAt(i, j + 1) + parentAt(i + 1, j)) / 2, parentAt);
  return { ...mesh, address, vertexShares: packVertexShares(CELLS, {}, samples) };
}

export function buildChunk(field: Kernel, manifest: Manifest, address: ChunkAddress): Chunk {
  const { level, column, row } = address;
  const amplitude = amplitudeOf(manifest);
  const layout = chunkLayoutOf(manifest);
  const gaps = texelsAt(level, layout.finest);
  const [footprint, parentFootprint] = [level, Math.max(0, level - 1)].map((at) => footprintAt(at, layout.finest));
  const inLayers = layersAt(layout, level).flatMap(partsOf);
  const wanted = ['surface', 'elevation', 'roughness', 'liquid', ...inLayers, ...VERTEX_OUTPUTS];
  const samples = sampleOutputs(field, address, wanted, { gaps, border: 1, footprint });
  const { liquid } = samples;
  const [surface, elevation] = [samples.surface, samples.elevation] as Samples[];

  const stride = gaps + 3;
  const relief = new Uint16Array(4 * (gaps + 1) * (gaps + 1));
  // Opposite neighbours are 4 / (gaps × 2^level) apart in s or t.
  const gain = (amplitude * gaps * (1 << level)) / 4;
  // In the face's own axes: s, t and outward.
  const stencil = flatStencil(1);
  const { point, rise } = stencil;
  const normal: Triple = [0, 0, 0];
  for (let j = 0, texel = 0; j <= gaps; j++) {
    const t = faceCoordinate(level, row, j / gaps);
    const across = Math.sqrt(1 + t * t);
    for (let i = 0, at = (j + 1) * stride + 1; i <= gaps; i++, at++, texel += 4) {
      const s = faceCoordinate(level, column, i / gaps);
      const wet = liquid ? liquid[at] : 0;
      const scale = gain / (1 + amplitude * surface[at]);
      point[0] = s;
      point[1] = t;
      // The sea is level, even beside a cliff. A river has its own slope, which shading takes for its flow.
      rise[0] = (surface[at + 1] - surface[at - 1]) * (1 - wet) * scale;
      rise[1] = (surface[at + stride] - surface[at - stride]) * (1 - wet) * scale;
      if (liquid && wet > MOSTLY_WET) findWaterRise({ surface, elevation, liquid, stride }, at, scale, rise);
      findNormal(stencil, normal);
      // The normal leans against the slope. Of that lean, these are the parts along s and square to it.
      relief[texel] = toHalf((s - normal[0]) / across);
      relief[texel + 1] = toHalf((t * normal[2] - normal[1]) / (across * Math.sqrt(1 + s * s + t * t)));
      relief[texel + 2] = toHalf(elevation[at] * ELEVATION_SCALE);
      relief[texel + 3] = toHalf(wet);
    }
  }

  const parentSamples =
    parentFootprint === footprint ? atParentVertices(samples, gaps) : sampleParent(field, address, parentFootprint);
  const parent = parentSamples.surface as Samples;
  const step = gaps / CELLS;
  const mesh = meshChunk(
    address,
    (i, j) => amplitude * surface[(j * step + 1) * stride + i * step + 1],
    (i, j) => amplitude * parent[(j / 2) * (CELLS / 2 + 1) + i / 2],
  );
  const vertexShares = packVertexShares(gaps, samples, parentSamples);
  return { ...mesh, address, layers: packLayers(manifest, layout, level, samples), relief, vertexShares };
}
