/** How much of a world is land, and how much is each biome, counted from its maps with each texel weighted by area. */
import { HEIGHT_ZERO } from '../bake/maps/quantise.js';
import type { StoredWorld } from '../files/stored-world.js';
import { hasGround, type MapEntry, mapsOf } from '../format/manifest.js';
import { readFace } from '../render/baked-face.js';
import { texelCentre } from '../sphere/cube.js';

/** A larger map is counted at evenly spaced texels. Blending them would move coasts. */
const MOST_SIZE = 1024;

/** In proportion to solid angle: a texel at a face's corner covers a fifth of what one at its centre does. */
function texelAreas(size: number): Float64Array {
  return Float64Array.from({ length: size * size }, (_, texel) => {
    const [s, t] = [texelCentre(texel % size, size), texelCentre(Math.floor(texel / size), size)];
    const reach = 1 + s * s + t * t;
    return 1 / (reach * Math.sqrt(reach));
  });
}

/** For each channel, the mean over the sphere of `weigh(stored value)`. */
async function meanByChannel(folder: string, map: MapEntry, weigh: (stored: number) => number): Promise<number[]> {
  const size = Math.min(map.size, MOST_SIZE);
  const areas = texelAreas(size);
  const whole = map.faces.length * areas.reduce((total, area) => total + area);
  const means: number[] = [];
  for (const path of map.faces) {
    const { texels, channels } = await readFace(folder, path, size, 'nearest');
    for (let channel = 0; channel < channels; channel++) {
      let total = 0;
      for (let texel = 0; texel < areas.length; texel++)
        total += areas[texel] * weigh(texels[texel * channels + channel]);
      means[channel] = (means[channel] ?? 0) + total / whole;
    }
  }
  return means.map((mean) => Math.min(1, mean));
}

/** The share that is not under the sea. Null with no ground, and for an ocean world with no height map. */
export async function landShare({ folder, manifest }: StoredWorld): Promise<number | null> {
  const { preset, maps } = manifest;
  if (!hasGround(manifest)) return null;
  if (!preset.ocean) return 1;
  if (!maps.height) return null;
  return (await meanByChannel(folder, maps.height, (stored) => (stored >= HEIGHT_ZERO ? 1 : 0)))[0];
}

/** Largest first. Null for a world with no biome maps. */
export async function biomeShares({ folder, manifest }: StoredWorld): Promise<Record<string, number> | null> {
  const shares: [string, number][] = [];
  for (const map of mapsOf('biomes', manifest)) {
    for (const [channel, share] of (await meanByChannel(folder, map, (stored) => stored / 255)).entries()) {
      const biome = map.channels?.[channel];
      if (biome) shares.push([biome, share]);
    }
  }
  return shares.length > 0 ? Object.fromEntries(shares.sort(([, a], [, b]) => b - a)) : null;
}
