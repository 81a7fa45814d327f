/** The planet as its baked maps hold it. Faces are read one at a time, reduced to what the footprint can use. */
import { CHANNELS, type ChannelName, hasParts, KINDS } from '../format/channels.js';
import { type Manifest, type MapEntry, mapsOf } from '../format/manifest.js';
import type { SurfaceSource } from '../sampling/pictures/source.js';
import type { Samples } from '../shading/picture.js';
import { linearFromSrgb } from '../shading/srgb.js';
import { footprintOf } from '../sphere/cube.js';
import { type Face, readFace } from './baked-face.js';
import { type CubeTaps, cubeTaps, TAPS_PER_SAMPLE } from './cube-taps.js';

/** Coarser footprints share this size, so that each face is decoded once for all of them. */
const MIN_READ_SIZE = 512;
/** Larger faces are dropped after use: every map of an 8192 bake together would take gigabytes. */
const MAX_KEPT_SIZE = 1024;

/** From what a map stores, between 0 and 1, to the channel's value. */
function decoderOf(name: ChannelName, { intensity = 1 }: MapEntry): ((stored: number) => number) | undefined {
  const { kind } = CHANNELS[name];
  if (kind === 'normal') return (stored) => 2 * stored - 1;
  return kind === 'light' ? (stored) => intensity * linearFromSrgb(stored) : undefined;
}

function addTaps({ faces, texels, weights }: CubeTaps, index: number, face: Face, sums: Float64Array[]): void {
  for (const [channel, sum] of sums.entries()) {
    const offset = Math.min(channel, face.channels - 1);
    for (let tap = 0; tap < faces.length; tap++) {
      if (faces[tap] !== index) continue;
      const value = face.texels[texels[tap] * face.channels + offset] / face.white;
      sum[Math.floor(tap / TAPS_PER_SAMPLE)] += weights[tap] * value;
    }
  }
}

/** Gives those of the `wanted` channels that the world has maps of, and its clouds. */
export function bakedSource(folder: string, manifest: Manifest, wanted: readonly ChannelName[]): SurfaceSource {
  const { maps, radiusKm, preset } = manifest;
  const kept = new Map<string, Face>();
  const faceOf = async (path: string, size: number): Promise<Face> => {
    const face = kept.get(`${size} ${path}`) ?? (await readFace(folder, path, size));
    if (size <= MAX_KEPT_SIZE) kept.set(`${size} ${path}`, face);
    return face;
  };
  const { minKm = 0, maxKm = 0 } = maps.height ?? {};
  // The height map holds the sea's floor. What is seen there is level, as is anything within half a step of it.
  const shoreKm = preset.ocean ? (maxKm - minKm) / 65535 / 2 : Number.NEGATIVE_INFINITY;
  const visibleHeight = (stored: number): number => {
    const km = minKm + stored * (maxKm - minKm);
    return km > shoreKm ? km / radiusKm : 0;
  };

  return {
    amplitude: Math.max(maxKm, -minKm) / radiusKm,
    finestFootprint: footprintOf(Math.max(1, ...Object.values(maps).map(({ size }) => size))),
    async sample(directions, footprint) {
      let wantedSize = MIN_READ_SIZE;
      while (footprintOf(wantedSize) > footprint) wantedSize *= 2;
      const tapsBySize = new Map<number, CubeTaps>();

      const read = async (map: MapEntry, channels: number, decode = (stored: number) => stored) => {
        const size = Math.min(map.size, wantedSize);
        const taps = tapsBySize.get(size) ?? cubeTaps(directions, size);
        tapsBySize.set(size, taps);
        const sums = Array.from({ length: channels }, () => new Float64Array(directions.length / 3));
        for (const [index, path] of map.faces.entries()) {
          if (taps.faces.includes(index)) addTaps(taps, index, await faceOf(path, size), sums);
        }
        return sums.map((sum) => new Float32Array(sum.map(decode)));
      };

      const readMaps = async (name: ChannelName, [first, ...others]: MapEntry[]) => {
        const count = KINDS[CHANNELS[name].kind].storage === 'rgb8' ? 3 : 1;
        if (!hasParts(name)) {
          const planes = await read(first, count, decoderOf(name, first));
          return count > 1 ? planes : planes[0];
        }
        const parts: [string, Float32Array][] = [];
        for (const map of [first, ...others]) {
          for (const [channel, plane] of (await read(map, count)).entries()) {
            const part = map.channels?.[channel];
            if (part) parts.push([part, plane]);
          }
        }
        return Object.fromEntries(parts);
      };

      const samples: Samples = {};
      for (const name of wanted) {
        const own = mapsOf(name, manifest);
        if (own.length > 0) Object.assign(samples, { [name]: await readMaps(name, own) });
      }
      if (maps.height) [samples.surface] = await read(maps.height, 1, visibleHeight);
      if (maps.clouds) [samples.clouds] = await read(maps.clouds, 1);
      return samples;
    },
  };
}
