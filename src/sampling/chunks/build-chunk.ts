/** From the field to everything that a chunk uploads. It needs neither three nor a page. */
import type { Manifest } from '../../format/manifest.js';
import type { WasmField } from '../wasm-field.js';
import { CELLS, type ChunkAddress, faceCoordinate, footprintAt, texelsAt } from './address.js';
import { type ChunkMesh, MESH_SIDE, meshChunk } from './chunk-mesh.js';
import { sampleChunk } from './sample-chunk.js';

/** Elevation is stored times this, which keeps a shore's smallest depths within a half float's range. */
export const ELEVATION_SCALE = 4096;

export interface Chunk extends ChunkMesh {
  address: ChunkAddress;
  /** sRGB albedo and roughness, for `texelsAt(level) + 1` samples square. */
  colors: Uint8Array;
  /** Half floats for the same samples: the slope along the face's s and square to that, elevation, and water. */
  relief: Uint16Array;
}

/** What a chunk holds once drawn: textures with their mipmaps, and vertices both on the GPU and off it. */
export function bytesAt(level: number): number {
  const side = texelsAt(level) + 1;
  return (side * side * (4 + 8) * 4) / 3 + 2 * MESH_SIDE * MESH_SIDE * (12 + 12 + 4);
}

const float = new Float32Array(1);
const floatBits = new Uint32Array(float.buffer);

/** What is too small for a normal half float becomes 0. */
function toHalf(value: number): number {
  float[0] = value;
  const size = ((floatBits[0] & 0x7fffffff) + 0x1000 - (112 << 23)) >> 13;
  return size < 0x400 ? 0 : ((floatBits[0] >>> 16) & 0x8000) | Math.min(size, 0x7bff);
}

export function buildChunk(field: WasmField, manifest: Manifest, address: ChunkAddress): Chunk {
  const { level, column, row } = address;
  const amplitude = Number(manifest.preset.terrainAmplitude ?? 0);
  const gaps = texelsAt(level);
  const outputs = ['surface', 'elevation', 'albedo.x', 'albedo.y', 'albedo.z', 'roughness'];
  if (manifest.field?.outputs.includes('biome.water')) outputs.push('biome.water');
  const grid = { gaps, border: 1, footprint: footprintAt(level) };
  const [surface, elevation, red, green, blue, roughness, waters] = sampleChunk(field, address, outputs, grid);

  const stride = gaps + 3;
  const colors = new Uint8ClampedArray(4 * (gaps + 1) * (gaps + 1));
  const relief = new Uint16Array(colors.length);
  // Opposite neighbours are 4 / (gaps << level) apart in s or t.
  const gain = (amplitude * (gaps << level)) / 4;
  for (let j = 0, texel = 0; j <= gaps; j++) {
    const t = faceCoordinate(level, row, j / gaps);
    const across = Math.sqrt(1 + t * t);
    for (let i = 0, at = (j + 1) * stride + 1; i <= gaps; i++, at++, texel += 4) {
      const s = faceCoordinate(level, column, i / gaps);
      const water = waters ? waters[at] : 0;
      // Water is level, even beside a cliff.
      const scale = (gain * (1 - water)) / (across * (1 + amplitude * surface[at]));
      const riseS = (surface[at + 1] - surface[at - 1]) * scale;
      const riseT = (surface[at + stride] - surface[at - stride]) * scale;
      const squared = 1 + s * s + t * t;
      relief[texel] = toHalf(riseS * squared);
      relief[texel + 1] = toHalf((riseT * (1 + t * t) + riseS * s * t) * Math.sqrt(squared));
      relief[texel + 2] = toHalf(elevation[at] * ELEVATION_SCALE);
      relief[texel + 3] = toHalf(water);
      colors[texel] = 255 * red[at];
      colors[texel + 1] = 255 * green[at];
      colors[texel + 2] = 255 * blue[at];
      colors[texel + 3] = 255 * roughness[at];
    }
  }

  const parentGrid = { gaps: CELLS / 2, border: 0, footprint: footprintAt(Math.max(0, level - 1)) };
  const [parent] = sampleChunk(field, address, ['surface'], parentGrid);
  const step = gaps / CELLS;
  const mesh = meshChunk(
    address,
    (i, j) => amplitude * surface[(j * step + 1) * stride + i * step + 1],
    (i, j) => amplitude * parent[(j / 2) * (CELLS / 2 + 1) + i / 2],
  );
  return { ...mesh, address, colors: new Uint8Array(colors.buffer), relief };
}
