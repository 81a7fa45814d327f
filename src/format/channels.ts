/**
 * What a surface can have. Baked maps, the stored field's outputs, chunks, exports, queries and pictures all follow
 * this one table, so a new channel is a row here and a line in `channelsOf` (recipe/field.ts). One that is to be shaded
 * also needs a member of `Ground` (shading/ground/ground.glsl), and a place in a chunk. Browsers load this file.
 */

/** What may lie on the ground. Each is a share of a sample, and what they and the liquid leave is bare rock or soil. */
export const COVERS = ['grass', 'trees', 'sand', 'snow'] as const;
export type CoverKind = (typeof COVERS)[number];

/** How a map's texels lie in memory and in its file. */
export type Storage = 'grey8' | 'grey16' | 'rgb8';

/** The sorts of value that a channel can hold, and how a map stores each. */
export const KINDS = {
  /** One output, from -1 to 1 with 0 at sea level. */
  elevation: { storage: 'grey16', colorSpace: 'linear' },
  /** A unit vector. It has no output, since it comes from the `surface` of neighbouring samples. */
  normal: { storage: 'rgb8', colorSpace: 'linear' },
  /** Outputs `.x`, `.y` and `.z`: sRGB from 0 to 1. */
  color: { storage: 'rgb8', colorSpace: 'srgb' },
  /** Outputs `.x`, `.y` and `.z`: linear light, up to the channel's `intensity`. A map holds it divided by that. */
  light: { storage: 'rgb8', colorSpace: 'srgb' },
  /** One output, from 0 to 1. */
  share: { storage: 'grey8', colorSpace: 'linear' },
  /** One output: an index into the channel's `classes`. */
  class: { storage: 'grey8', colorSpace: 'linear' },
  /** An output `.NAME` for each part that the body has. They sum to 1 or less. */
  shares: { storage: 'rgb8', colorSpace: 'linear' },
  /** As `shares`, but they sum to exactly 1, and to 255 in maps. */
  weights: { storage: 'rgb8', colorSpace: 'linear' },
} as const satisfies Record<string, { storage: Storage; colorSpace: 'srgb' | 'linear' }>;
export type ChannelKind = keyof typeof KINDS;

type Writer = 'bake' | 'export' | 'preview';

export interface Channel {
  kind: ChannelKind;
  /** The name of its output in the stored field, or what their names start with, if that is not the channel's own. */
  output?: string;
  /** What writes its map unless told otherwise. A preview's is a panel. An export can be asked for any channel. */
  writtenBy?: readonly Writer[];
  /** The most texels along a baked face, for a channel of which only the broad pattern shows from orbit. */
  maxSize?: number;
}

const ALL = ['bake', 'export', 'preview'] as const;

const TABLE = {
  albedo: { kind: 'color', writtenBy: ALL },
  /** glTF's perceptual roughness. */
  roughness: { kind: 'share', writtenBy: ['bake', 'export'] },
  /** The slope of `surface`. It is radial on liquid. */
  normal: { kind: 'normal', writtenBy: ALL },
  /** The floor of the sea, and the top of a lake. */
  height: { kind: 'elevation', output: 'elevation', writtenBy: ['bake', 'export'] },
  /** The height of what is seen, so 0 on the sea. */
  surface: { kind: 'elevation' },
  biomes: { kind: 'weights', output: 'biome', writtenBy: ALL },
  emission: { kind: 'light', writtenBy: ALL },
  /** The share of a sample that is open liquid. */
  liquid: { kind: 'share', writtenBy: ['bake'] },
  /** Which liquid most of that is. A body with only one gets no map of it. */
  liquidKind: { kind: 'class', writtenBy: ['bake'] },
  /** How damp the ground is. */
  wetness: { kind: 'share', writtenBy: ['bake'], maxSize: 128 },
  /** The share that is loose, powdery ground, which throws light back toward the sun. */
  regolith: { kind: 'share' },
  /** Its parts are among `COVERS`. */
  cover: { kind: 'shares' },
} as const satisfies Record<string, Channel>;

export type ChannelName = keyof typeof TABLE;

/** What a channel is in terms of its outputs' values: one of them, three, or some by name. */
export type ChannelValue<Name extends ChannelName, Value> = (typeof TABLE)[Name]['kind'] extends 'shares' | 'weights'
  ? Record<string, Value>
  : (typeof TABLE)[Name]['kind'] extends 'color' | 'light' | 'normal'
    ? [Value, Value, Value]
    : Value;

export const CHANNELS: Record<ChannelName, Channel> = TABLE;
export const CHANNEL_NAMES = Object.keys(TABLE) as ChannelName[];

export const isChannel = (name: string): name is ChannelName => Object.hasOwn(TABLE, name);

/** The channels whose maps a bake, an export or a preview writes by default, if the body has them. */
export const channelsWrittenBy = (writer: Writer): ChannelName[] =>
  CHANNEL_NAMES.filter((name) => CHANNELS[name].writtenBy?.includes(writer));

/**
 * Those of a stored field's outputs that hold a channel. None, if the field lacks it.
 * @example outputsOf('albedo', manifest.field.outputs); // ['albedo.x', 'albedo.y', 'albedo.z']
 */
export function outputsOf(name: ChannelName, outputs: readonly string[]): string[] {
  const stem = CHANNELS[name].output ?? name;
  return outputs.filter((output) => output === stem || output.startsWith(`${stem}.`));
}

export const ALBEDO = ['albedo.x', 'albedo.y', 'albedo.z'];

/** The output with the share of open liquid. An early world has only its biome. */
export const liquidOutputOf = (outputs: readonly string[]): string | undefined =>
  ['liquid', 'biome.water'].find((output) => outputs.includes(output));

export const hasParts = (name: ChannelName): boolean => ['shares', 'weights'].includes(CHANNELS[name].kind);

/** `forest`, of the output `biome.forest`. */
export const partName = (output: string): string => output.slice(output.indexOf('.') + 1);

/**
 * Gathers a channel from a field's outputs. Nothing, if the field lacks it.
 * @example readChannel('cover', outputs, (output) => kernel.output(output)[0]); // { grass: 0.7, trees: 0.2 }
 */
export function readChannel<Name extends ChannelName, Value>(
  name: Name,
  outputs: readonly string[],
  read: (output: string) => Value,
): ChannelValue<Name, Value> | undefined {
  const own = outputsOf(name, outputs);
  if (own.length === 0) return undefined;
  const value = hasParts(name)
    ? Object.fromEntries(own.map((output) => [partName(output), read(output)]))
    : own.length > 1
      ? own.map((output) => read(output))
      : read(own[0]);
  return value as ChannelValue<Name, Value>;
}

export interface OrbitMap {
  /** The size of the copy that is shown first. The copies together fit in 1 MB. */
  tierSize?: number;
  /** One byte a texel on the GPU. Other maps take four. */
  isGrey?: true;
  /** Whether it is only looked at, so that WebP need not keep its exact values. */
  isLossy?: true;
  /** Whether `--textures ktx2` applies. That is lossy, and would not make a grey map smaller on the GPU. */
  allowsKtx2?: true;
}

/** The maps that the runtime loads to draw from orbit. `clouds` and `flow` are causes, and the rest are channels. */
export const ORBIT_MAPS: ReadonlyMap<string, OrbitMap> = new Map<ChannelName | 'clouds' | 'flow', OrbitMap>([
  ['albedo', { tierSize: 256, isLossy: true, allowsKtx2: true }],
  ['roughness', { tierSize: 64, isGrey: true }],
  ['normal', { tierSize: 64, allowsKtx2: true }],
  ['emission', { tierSize: 256, allowsKtx2: true }],
  ['liquid', { tierSize: 64, isGrey: true }],
  ['wetness', { isGrey: true }],
  ['clouds', { tierSize: 128, isGrey: true, isLossy: true }],
  ['flow', { tierSize: 64 }],
]);
