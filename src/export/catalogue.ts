/** The maps that a world's field can give, and what each image then means. */
import type { Layer } from '../bake/charts/layer.js';
import type { MapEntry } from '../format/manifest.js';
import type { NormalSpace } from './defaults.js';
import type { ExportedMap } from './record.js';
import type { Source } from './source.js';

/** An 8-bit image. Height is not one: see `heights.ts`. */
export interface Picture {
  name: string;
  layer: Layer;
  meaning: Omit<ExportedMap, 'file'>;
}

const vector = (name: string): string[] => [...'xyz'].map((axis) => `${name}.${axis}`);

const namesUnder = ({ field }: Source, group: string): string[] => [
  ...new Set(field.outputs.filter((output) => output.startsWith(`${group}.`)).map((output) => output.split('.')[1])),
];

const standardMaps = ({ hasGround }: Source): readonly string[] =>
  hasGround ? ['albedo', 'roughness', 'normal', 'height', 'biomes'] : ['albedo', 'roughness'];

export const availableMaps = (source: Source): string[] => [
  ...new Set([...standardMaps(source), ...namesUnder(source, 'cause')]),
];

/** Height and class maps would lose their meaning in a lossy 8-bit texture. */
export const needsExactValues = ({ field }: Source, name: string): boolean =>
  name === 'height' || field.causes?.[name]?.kind === 'class';

/** `wetness` is both a channel and a cause. Only a cause's map gives a unit or classes. */
const isCauseMap = (map?: MapEntry): boolean => map?.unit !== undefined || map?.classes !== undefined;

/** The standard maps, and the causes that the world was baked with. */
export const usualMaps = (source: Source): string[] =>
  availableMaps(source).filter(
    (name) => standardMaps(source).includes(name) || isCauseMap(source.world.manifest.maps[name]),
  );

export const ALBEDO: Picture = {
  name: 'albedo',
  layer: { kind: 'bytes', outputs: vector('albedo'), min: 0, max: 1 },
  meaning: { colorSpace: 'srgb' },
};

export const ROUGHNESS: Picture = {
  name: 'roughness',
  layer: { kind: 'bytes', outputs: ['roughness'], min: 0, max: 1 },
  meaning: { colorSpace: 'linear' },
};

export const normalPicture = (space: NormalSpace): Picture => ({
  name: 'normal',
  layer: { kind: 'normal', outputs: [], space },
  meaning: { colorSpace: 'linear', space },
});

/** Every biome's weight, `perImage` to an image. `nameOf` takes an image's index and its first biome. */
export function biomePictures(
  source: Source,
  perImage: number,
  nameOf: (index: number, biome: string) => string,
): Picture[] {
  const biomes = namesUnder(source, 'biome');
  const outputs = biomes.map((biome) => `biome.${biome}`);
  return Array.from({ length: Math.ceil(biomes.length / perImage) }, (_, index) => {
    const channels = Array.from({ length: perImage }, (_, channel) => perImage * index + channel);
    return {
      name: nameOf(index, biomes[channels[0]]),
      layer: { kind: 'weights', outputs, channels },
      meaning: { colorSpace: 'linear', channels: channels.map((biome) => biomes[biome] ?? null) },
    };
  });
}

function causePicture({ field }: Source, name: string): Picture {
  const cause = field.causes?.[name] ?? { kind: 'scalar', min: 0, max: 1, unit: 'share' };
  const output = `cause.${name}`;
  const outputs = field.outputs.includes(output) ? [output] : vector(output);
  if (cause.kind === 'class') {
    const meaning = { colorSpace: 'linear', classes: cause.classes } as const;
    return { name, layer: { kind: 'bytes', outputs, min: 0, max: 255 }, meaning };
  }
  const { min, max, unit } = cause;
  const meaning = { colorSpace: 'linear', min, max, unit } as const;
  return { name, layer: { kind: 'bytes', outputs, min, max }, meaning };
}

export const picturesOf = (source: Source, maps: readonly string[], normals: NormalSpace): Picture[] =>
  maps.flatMap((name) => {
    if (name === 'albedo') return ALBEDO;
    if (name === 'roughness') return ROUGHNESS;
    if (name === 'normal') return normalPicture(normals);
    if (name === 'biomes') return biomePictures(source, 3, (index) => `biomes${index}`);
    return name === 'height' ? [] : causePicture(source, name);
  });
