/** The planet as its baked maps hold it. Faces are read one at a time, reduced to what the footprint can use. */
import type { Manifest, MapEntry } from '../format/manifest.js';
import { footprintOf } from '../sphere/cube.js';
import { type Face, readFace } from './baked-face.js';
import { type CubeTaps, cubeTaps, TAPS_PER_SAMPLE } from './cube-taps.js';
import type { Samples, SurfaceSource } from './source.js';

/** Coarser footprints share this size, so that each face is decoded once for all of them. */
const MIN_READ_SIZE = 512;
/** Larger faces are dropped after use: every map of an 8192 bake together would take gigabytes. */
const MAX_KEPT_SIZE = 1024;

export const isBiomeMap = (name: string): boolean => /^biomes\d+$/.test(name);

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

export function bakedSource(folder: string, { maps, radiusKm, preset }: Manifest): SurfaceSource {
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

      const samples: Samples = { biomes: new Map() };
      if (maps.albedo) samples.albedo = await read(maps.albedo, 3);
      if (maps.roughness) [samples.roughness] = await read(maps.roughness, 1);
      if (maps.height) [samples.height] = await read(maps.height, 1, visibleHeight);
      if (maps.normal) samples.normal = await read(maps.normal, 3, (stored) => 2 * stored - 1);
      if (maps.clouds) [samples.clouds] = await read(maps.clouds, 1);
      for (const [name, map] of Object.entries(maps)) {
        if (!isBiomeMap(name)) continue;
        for (const [channel, weights] of (await read(map, 3)).entries()) {
          const biome = map.channels?.[channel];
          if (biome) samples.biomes.set(biome, weights);
        }
      }
      return samples;
    },
  };
}
