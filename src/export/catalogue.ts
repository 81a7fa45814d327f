/** The maps that a world's field can give, and what each image then means. */

import {
  CHANNEL_NAMES,
  CHANNELS,
  type ChannelName,
  channelsWrittenBy,
  isChannel,
  KINDS,
  outputsOf,
  partName,
} from '../format/channels.js';
import type { MapEntry } from '../format/manifest.js';
import type { ImageLayer } from './charts/layer.js';
import type { NormalSpace } from './defaults.js';
import type { ExportedMap } from './record.js';
import type { Source } from './source.js';

/** An 8-bit image. Height is not one: see `heights.ts`. */
export interface MapImage {
  name: string;
  layer: ImageLayer;
  meaning: Omit<ExportedMap, 'file'>;
}

const causesOf = ({ field }: Source): string[] => [
  ...new Set(field.outputs.filter((output) => output.startsWith('cause.')).map((output) => output.split('.')[1])),
];

export const hasChannel = ({ field }: Source, name: ChannelName): boolean =>
  outputsOf(name === 'normal' ? 'surface' : name, field.outputs).length > 0;

/** `surface` is not offered, since an export has one set of height files. */
export const availableMaps = (source: Source): string[] => [
  ...new Set([...CHANNEL_NAMES.filter((name) => name !== 'surface' && hasChannel(source, name)), ...causesOf(source)]),
];

/** Height and class maps would lose their meaning in a lossy 8-bit texture. */
export const needsExactValues = ({ field }: Source, name: string): boolean =>
  ['elevation', 'class'].includes(field.causes?.[name]?.kind ?? (isChannel(name) ? CHANNELS[name].kind : 'scalar'));

/** `wetness` is both a channel and a cause. Only a cause's map gives a unit or classes. */
const isCauseMap = (map?: MapEntry): boolean => map?.unit !== undefined || map?.classes !== undefined;

/** The usual channels, and the causes that the world was baked with. */
export function usualMaps(source: Source): string[] {
  const baked = causesOf(source).filter((name) => isCauseMap(source.world.manifest.maps[name]));
  return availableMaps(source).filter((name) => [...channelsWrittenBy('export'), ...baked].includes(name));
}

/** The share of each of a channel's parts, `perImage` to an image. `nameOf` takes an image's index and first part. */
export function partImages(
  { field }: Source,
  name: ChannelName,
  perImage: number,
  nameOf: (index: number, part: string) => string,
): MapImage[] {
  const outputs = outputsOf(name, field.outputs);
  const parts = outputs.map(partName);
  return Array.from({ length: Math.ceil(parts.length / perImage) }, (_, index) => {
    const channels = Array.from({ length: perImage }, (_, channel) => perImage * index + channel);
    return {
      name: nameOf(index, parts[channels[0]]),
      layer: { kind: 'parts', outputs, channels, sumsToOne: CHANNELS[name].kind === 'weights' },
      meaning: { colorSpace: 'linear', channels: channels.map((part) => parts[part] ?? null) },
    };
  });
}

export function channelImages(source: Source, name: ChannelName, space: NormalSpace): MapImage[] {
  const { kind } = CHANNELS[name];
  const outputs = outputsOf(name, source.field.outputs);
  const { intensity = 1, classes } = source.world.manifest.channels?.[name] ?? {};
  const image = (layer: ImageLayer, meaning?: MapImage['meaning']): MapImage[] => [
    { name, layer, meaning: { colorSpace: KINDS[kind].colorSpace, ...meaning } },
  ];
  switch (kind) {
    case 'elevation':
      return [];
    case 'normal':
      return image({ kind, outputs: [], space }, { space });
    case 'color':
    case 'share':
      return image({ kind: 'bytes', outputs, min: 0, max: 1 });
    case 'light':
      return image({ kind, outputs, intensity }, { intensity });
    case 'class':
      return image({ kind: 'bytes', outputs, min: 0, max: 255 }, { classes });
    case 'shares':
    case 'weights':
      return partImages(source, name, 3, (index) => `${name}${index}`);
  }
}

function causeImage({ field }: Source, name: string): MapImage {
  const cause = field.causes?.[name] ?? { kind: 'scalar', min: 0, max: 1, unit: 'share' };
  const output = `cause.${name}`;
  const outputs = field.outputs.includes(output) ? [output] : [...'xyz'].map((axis) => `${output}.${axis}`);
  if (cause.kind === 'class') {
    const meaning = { colorSpace: 'linear', classes: cause.classes } as const;
    return { name, layer: { kind: 'bytes', outputs, min: 0, max: 255 }, meaning };
  }
  const { min, max, unit } = cause;
  const meaning = { colorSpace: 'linear', min, max, unit } as const;
  return { name, layer: { kind: 'bytes', outputs, min, max }, meaning };
}

/** A name that is both a channel and a cause means the cause. */
export const imagesOf = (source: Source, maps: readonly string[], normals: NormalSpace): MapImage[] =>
  maps.flatMap((name) =>
    isChannel(name) && !causesOf(source).includes(name)
      ? channelImages(source, name, normals)
      : causeImage(source, name),
  );
