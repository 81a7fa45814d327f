/** Which maps a bake writes, and how each is stored. */
import type { WebpOptions } from 'sharp';
import { CHANNELS, type ChannelKind, KINDS, ORBIT_MAPS, partName, type Storage } from '../../format/channels.js';
import type { MapEntry } from '../../format/manifest.js';
import type { Float, Int } from '../../graph/scalar.js';
import { type Cause, channelsOf, type Field, type FieldChannel } from '../../recipe/field.js';
import type { BakePlan } from '../options.js';
import { HEIGHT_STEPS, HEIGHT_ZERO, packBytes, toByte, toHeight, toSrgb, toWeightBytes } from './quantise.js';
import { EXACT, PICTURE } from './storage.js';

/** Up to this size, the whole maps are light enough to be shown first. */
const LIGHT_SIZE = 128;

export interface MapPlan {
  name: string;
  /** Texels along a face's edge. */
  size: number;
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

/** A map, before its size and its files' format are chosen. */
type MapContents = Pick<MapPlan, 'name' | 'storage' | 'word' | 'meaning'>;

export function planMaps(field: Field, choice: MapChoice): MapPlan[] {
  const { preset, size, causes, without } = choice;
  const isWanted = (name: string): boolean => !without.has(name) && !without.has(name.toLowerCase());
  // `wetness` is a cause too, and the cause's map, being of full size, serves for both.
  const channels = channelsOf(field).filter(
    ({ name }) => CHANNELS[name].writtenBy?.includes('bake') && isWanted(name) && !causes.includes(name),
  );
  return [
    ...channels.flatMap((channel) => {
      const { kind, maxSize = size } = CHANNELS[channel.name];
      const maps = channelMaps(channel, kind, preset.terrainAmplitude * preset.radiusKm);
      return maps.map((map) => chooseFiles(map, Math.min(size, maxSize), choice));
    }),
    ...[...new Set(causes)].sort().map((name) => chooseFiles(causeMap(name, field.causes[name]), size, choice)),
  ];
}

function chooseFiles(map: MapContents, size: number, { textures }: MapChoice): MapPlan {
  const orbit = ORBIT_MAPS.get(map.name);
  if (!orbit) return { ...map, size };
  const { tierSize = size, isLossy, allowsKtx2 } = orbit;
  return {
    ...map,
    size,
    tiers: size > Math.max(tierSize, LIGHT_SIZE) ? [tierSize] : undefined,
    webp: textures === 'png' ? undefined : isLossy ? PICTURE : EXACT,
    ktx2: textures === 'ktx2' && allowsKtx2,
  };
}

/** `maxKm` is the displacement at elevation 1. */
function channelMaps({ name, outputs, entry }: FieldChannel, kind: ChannelKind, maxKm: number): MapContents[] {
  const { storage, colorSpace } = KINDS[kind];
  const values = Object.values(outputs);
  const map = (word: Int | null, meaning: MapPlan['meaning'] = {}): MapContents => ({
    name,
    storage,
    word,
    meaning: { colorSpace, ...meaning },
  });
  const { intensity = 1, classes = [] } = entry;
  switch (kind) {
    case 'normal':
      return [map(null)];
    case 'elevation':
      return [map(toHeight(values[0]), { minKm: (-maxKm / HEIGHT_STEPS) * HEIGHT_ZERO, maxKm })];
    case 'color':
    case 'share':
      return [map(packBytes(values.map(toByte)))];
    case 'light':
      return [map(packBytes(values.map((light) => toByte(toSrgb(light.div(intensity))))), { intensity })];
    case 'class':
      return classes.length > 1 ? [map(toIndex(values[0], classes), { classes })] : [];
    case 'shares':
    case 'weights': {
      const parts = Object.keys(outputs).map(partName);
      const bytes = kind === 'weights' ? toWeightBytes(values) : values.map(toByte);
      return Array.from({ length: Math.ceil(parts.length / 3) }, (_, index) => {
        const channels = [0, 1, 2].map((channel) => parts[3 * index + channel] ?? null);
        return { ...map(packBytes(bytes.slice(3 * index, 3 * index + 3)), { channels }), name: `${name}${index}` };
      });
    }
  }
}

const toIndex = (value: Float, classes: unknown[]): Int =>
  value
    .clamp(0, classes.length - 1)
    .round()
    .toInt();

function causeMap(name: string, cause: Cause): MapContents {
  if (cause.kind === 'class') {
    const { classes } = cause;
    return { name, storage: 'grey8', word: toIndex(cause.value, classes), meaning: { colorSpace: 'linear', classes } };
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
