/** Reads a world's baked maps for `mapGround`. */

import { BYTES_PER_TEXEL } from '../bake/maps/storage.js';
import { CHANNELS, type ChannelName, hasParts, KINDS } from '../format/channels.js';
import { type Manifest, type MapEntry, mapsOf } from '../format/manifest.js';
import { SHADED_CHANNELS } from '../sampling/chunks/chunk-channels.js';
import { type GroundMap, levelsOf } from '../sampling/pictures/map-ground.js';
import { footprintOf } from '../sphere/cube.js';
import { readFace } from './baked-face.js';

/** Larger maps are read at this size, at which a world's take a gigabyte. */
const MOST_TEXELS = 4096;

/** Fills `texels` with a map's six faces, one after another, at any size. A face with no path is skipped. */
export async function readFaces(
  folder: string,
  faces: string[],
  size: number,
  texels: Uint8Array | Uint16Array,
): Promise<void> {
  const length = texels.length / 6;
  const channels = length / (size * size);
  for (const [index, path] of faces.entries()) {
    if (!path) continue;
    const face = await readFace(folder, path, size);
    if (face.channels === channels) texels.set(face.texels, index * length);
    // WebP has no grey form.
    else
      for (let at = 0; at < length; at++)
        texels[index * length + at] = face.texels[Math.floor(at / channels) * face.channels];
  }
}

export interface MapChoice {
  /** By default, those that shading reads. The heights always come. */
  channels?: readonly ChannelName[];
  /** Only these cube faces are read, and with no mipmaps, which lets even the largest map keep its size. */
  faces?: readonly number[];
}

function outputsOf(name: ChannelName, { channels = [] }: MapEntry): string[] {
  const { kind, output = name } = CHANNELS[name];
  if (hasParts(name)) return channels.map((part) => (part ? `${output}.${part}` : ''));
  return KINDS[kind].storage === 'rgb8' ? [...'xyz'].map((axis) => `${name}.${axis}`) : [name];
}

/** No finer than a footprint can show. Heights are in units of `amplitude`, in radii. */
export async function readGroundMaps(
  folder: string,
  manifest: Manifest,
  footprint: number,
  { channels = [...SHADED_CHANNELS, 'normal'], faces }: MapChoice = {},
): Promise<{ maps: GroundMap[]; amplitude: number }> {
  const { preset, radiusKm } = manifest;
  const { minKm = 0, maxKm = 0 } = manifest.maps.height ?? {};
  const peakKm = Math.max(Number(preset.terrainAmplitude ?? 0) * radiusKm, maxKm, -minKm);
  const names: ChannelName[] = [...channels, ...(peakKm > 0 ? (['height'] as const) : [])];
  const read: GroundMap[] = [];
  for (const [name, entry] of names.flatMap((name) => mapsOf(name, manifest).map((entry) => [name, entry] as const))) {
    const { kind } = CHANNELS[name];
    const { storage, colorSpace } = KINDS[kind];
    const isSrgb = colorSpace === 'srgb';
    // The decoder would blend colours as they are stored, which darkens them, so the last halvings are left to `levelsOf`.
    const finest = isSrgb && !faces ? footprint / 4 : footprint;
    let { size } = entry;
    while (size > 1 && ((size > MOST_TEXELS && !faces) || footprintOf(size / 2) <= finest)) size = Math.ceil(size / 2);
    const memory = new SharedArrayBuffer(6 * size * size * BYTES_PER_TEXEL[storage]);
    const texels = storage === 'grey16' ? new Uint16Array(memory) : new Uint8Array(memory);
    const paths = entry.faces.map((path, face) => (faces?.includes(face) === false ? '' : path));
    await readFaces(folder, paths, size, texels);
    const levels = faces ? [texels] : levelsOf(texels, size, isSrgb);
    const map = { outputs: outputsOf(name, entry), size, isSrgb, levels, offset: 0, scale: 1 / 255 };
    if (kind === 'normal') read.push({ ...map, offset: -1, scale: 2 / 255 });
    else if (kind !== 'elevation') read.push({ ...map, intensity: entry.intensity });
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
