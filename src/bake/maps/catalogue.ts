/** Which maps a bake writes, and how each is stored. */
import type { WebpOptions } from 'sharp';
import type { MapEntry } from '../../format/manifest.js';
import type { Float, Int } from '../../graph/scalar.js';
import type { Cause, Field, Ground } from '../../recipe/field.js';
import type { BakePlan } from '../options.js';
import { HEIGHT_STEPS, HEIGHT_ZERO, packBytes, toByte, toHeight, toWeightBytes } from './quantise.js';
import { EXACT, PICTURE, type Storage } from './storage.js';

/**
 * The maps drawn from orbit: the size of the copy shown first, and how WebP stores them. The copies fit in 1 MB.
 * KTX2 is for those that it makes smaller on the GPU, where a grey map takes a byte a texel already; flow must be exact.
 */
const ORBIT_MAPS: Record<string, { tierSize: number; webp: WebpOptions; ktx2?: true } | undefined> = {
  albedo: { tierSize: 256, webp: PICTURE, ktx2: true },
  clouds: { tierSize: 128, webp: PICTURE },
  roughness: { tierSize: 64, webp: EXACT },
  normal: { tierSize: 64, webp: EXACT, ktx2: true },
  flow: { tierSize: 64, webp: EXACT },
};
/** Up to this size, the whole maps are light enough to be shown first. */
const LIGHT_SIZE = 128;

export interface MapPlan {
  name: string;
  storage: Storage;
  /** Stored as WebP if present, or else as PNG. */
  webp?: WebpOptions;
  /** The full size is stored as KTX2 instead. Tiers never are, so that a first picture needs no transcoder. */
  ktx2?: boolean;
  /** What a texel stores. The normal map has none: it comes from neighbouring texels. */
  word: Int | null;
  /** Sizes of smaller copies. */
  tiers?: number[];
  /** What the manifest says about the stored values. */
  meaning: Omit<MapEntry, 'size' | 'faces' | 'tiers'>;
}

export type MapChoice = Pick<BakePlan, 'preset' | 'size' | 'textures' | 'causes' | 'without'>;

export function planMaps(field: Field, { preset, size, textures, causes, without }: MapChoice): MapPlan[] {
  const { albedo, ground } = field;
  const maps: MapPlan[] = [
    {
      name: 'albedo',
      storage: 'rgb8',
      word: packBytes([albedo.x, albedo.y, albedo.z].map(toByte)),
      meaning: { colorSpace: 'srgb' },
    },
    {
      name: 'roughness',
      storage: 'grey8',
      word: toByte(field.roughness),
      meaning: { colorSpace: 'linear' },
    },
  ];
  if (ground) {
    maps.push(
      { name: 'normal', storage: 'rgb8', word: null, meaning: { colorSpace: 'linear' } },
      heightMap(ground, preset.terrainAmplitude * preset.radiusKm),
    );
    if (!without.has('biomes')) maps.push(...biomeMaps(ground));
  }
  for (const name of [...new Set(causes)].sort()) maps.push(causeMap(name, field.causes[name]));
  return maps
    .filter(({ name }) => !without.has(name))
    .map((map) => {
      const orbit = ORBIT_MAPS[map.name];
      if (!orbit) return map;
      const tiers = size > Math.max(orbit.tierSize, LIGHT_SIZE) ? [orbit.tierSize] : undefined;
      return {
        ...map,
        tiers,
        webp: textures === 'png' ? undefined : orbit.webp,
        ktx2: textures === 'ktx2' && orbit.ktx2,
      };
    });
}

function heightMap(ground: Ground, maxKm: number): MapPlan {
  return {
    name: 'height',
    storage: 'grey16',
    word: toHeight(ground.elevation),
    meaning: { colorSpace: 'linear', minKm: (-maxKm / HEIGHT_STEPS) * HEIGHT_ZERO, maxKm },
  };
}

function biomeMaps({ biomes }: Ground): MapPlan[] {
  const names = Object.keys(biomes);
  const bytes = toWeightBytes(Object.values(biomes));
  return Array.from({ length: Math.ceil(names.length / 3) }, (_, index) => ({
    name: `biomes${index}`,
    storage: 'rgb8',
    word: packBytes(bytes.slice(3 * index, 3 * index + 3)),
    meaning: { colorSpace: 'linear', channels: [0, 1, 2].map((channel) => names[3 * index + channel] ?? null) },
  }));
}

function causeMap(name: string, cause: Cause): MapPlan {
  if (cause.kind === 'class') {
    const { classes } = cause;
    const index = cause.value.clamp(0, classes.length - 1).round();
    const meaning = { colorSpace: 'linear', classes } as const;
    return { name, storage: 'grey8', word: index.toInt(), meaning };
  }
  const { min, max, unit } = cause;
  const parts: Float[] = cause.kind === 'vector' ? [cause.value.x, cause.value.y, cause.value.z] : [cause.value];
  return {
    name,
    storage: cause.kind === 'vector' ? 'rgb8' : 'grey8',
    word: packBytes(parts.map((part) => toByte(part.sub(min).div(max - min)))),
    meaning: { colorSpace: 'linear', min, max, unit },
  };
}
