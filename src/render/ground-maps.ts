/** Reads a world's baked maps for `mapGround`. */

import { BYTES_PER_TEXEL } from '../bake/maps/storage.js';
import { CHANNELS, KINDS } from '../format/channels.js';
import type { Manifest } from '../format/manifest.js';
import { SHADED_CHANNELS } from '../sampling/chunks/chunk-channels.js';
import { type GroundMap, levelsOf } from '../sampling/pictures/map-ground.js';
import { footprintOf } from '../sphere/cube.js';
import { readFace } from './baked-face.js';

/** Larger maps are read at this size, at which a world's take a gigabyte. */
const MOST_TEXELS = 4096;

/** Fills `texels` with a map's six faces, one after another, at any size. */
export async function readFaces(
  folder: string,
  faces: string[],
  size: number,
  texels: Uint8Array | Uint16Array,
): Promise<void> {
  const length = texels.length / 6;
  const channels = length / (size * size);
  for (const [index, path] of faces.entries()) {
    const face = await readFace(folder, path, size);
    if (face.channels === channels) texels.set(face.texels, index * length);
    // WebP has no grey form.
    else
      for (let at = 0; at < length; at++)
        texels[index * length + at] = face.texels[Math.floor(at / channels) * face.channels];
  }
}

/** Those that shading reads, no finer than a footprint can show. Heights are in units of `amplitude`, in radii. */
export async function readGroundMaps(
  folder: string,
  { maps, preset, radiusKm }: Manifest,
  footprint: number,
): Promise<{ maps: GroundMap[]; amplitude: number }> {
  const { minKm = 0, maxKm = 0 } = maps.height ?? {};
  const peakKm = Math.max(Number(preset.terrainAmplitude ?? 0) * radiusKm, maxKm, -minKm);
  const read: GroundMap[] = [];
  for (const name of [...SHADED_CHANNELS, 'normal', 'height'] as const) {
    if (!maps[name] || (name === 'height' && peakKm === 0)) continue;
    let { size } = maps[name];
    while (size % 2 === 0 && (size > MOST_TEXELS || footprintOf(size / 2) <= footprint)) size /= 2;
    const { kind } = CHANNELS[name];
    const { storage } = KINDS[kind];
    const memory = new SharedArrayBuffer(6 * size * size * BYTES_PER_TEXEL[storage]);
    const texels = storage === 'grey16' ? new Uint16Array(memory) : new Uint8Array(memory);
    await readFaces(folder, maps[name].faces, size, texels);
    const outputs = storage === 'rgb8' ? [...'xyz'].map((axis) => `${name}.${axis}`) : [name];
    const map = { outputs, size, levels: levelsOf(texels, size), offset: 0, scale: 1 / 255 };
    if (kind === 'normal') read.push({ ...map, offset: -1, scale: 2 / 255 });
    else if (kind !== 'elevation') read.push({ ...map, intensity: maps[name].intensity });
    else {
      const heights = { ...map, offset: minKm / peakKm, scale: (maxKm - minKm) / peakKm / 65535 };
      // The map holds the sea's floor, and what is seen there is level.
      read.push(
        { ...heights, outputs: ['elevation'] },
        { ...heights, outputs: ['surface'], least: preset.ocean ? 0 : -1 },
      );
    }
  }
  return { maps: read, amplitude: peakKm / radiusKm };
}
