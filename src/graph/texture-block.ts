/**
 * Lays textures out in one block of memory, for texture.ts to sample. Every image has an apron one texel wide, which
 * holds what lies past its edge: the next face of a cube, the far side of a repeating image, or else the edge again.
 * So a filter never needs to test for an edge.
 */
import { FACE_AXES, facePoint, texelCentre } from '../sphere/cube.js';

export type TextureKind = '2D' | 'Cube' | '3D' | '2DArray';

export interface Texels {
  kind: TextureKind;
  width: number;
  height: number;
  /** The number of slices or layers. A cube has its six faces, in the GPU's order. */
  depth: number;
  /** Row by row, with one value to a texel or four. A single value is read as red. */
  values: Uint8Array | Float32Array;
  /** Of four bytes a texel: the first three are decoded to linear light before they are filtered. */
  isSrgb?: boolean;
  repeats?: boolean;
  hasMipmaps?: boolean;
  /** The most samples that `texture()` takes along a slanted pixel. Default 1. */
  anisotropy?: number;
}

export const FORMATS = ['grey8', 'rgba8', 'srgb8', 'grey32', 'rgba32'] as const;
export type Format = (typeof FORMATS)[number];

/** The numbers that describe a texture to the code, as the uniform of its name. */
export const DESCRIPTION = [
  'format',
  'levels',
  'lastLevel',
  'repeats',
  'anisotropy',
  'width',
  'height',
  'depth',
] as const;
/** The words of each entry in a texture's table of levels. `start` is an integer: the place of its first value. */
export const LEVEL = ['start', 'width', 'height', 'depth'] as const;

/** The uniform that holds the block's length. */
export const BLOCK_BYTES = 'block bytes';

/** The block starts with these. */
const LINEAR_BY_BYTE = Float32Array.from({ length: 256 }, (_, byte) =>
  byte < 11 ? byte / 255 / 12.92 : Math.exp(2.4 * Math.log((byte / 255 + 0.055) / 1.055)),
);

function byteOfLinear(light: number): number {
  let byte = 0;
  for (let step = 128; step > 0; step >>= 1) {
    if (2 * light >= LINEAR_BY_BYTE[byte + step - 1] + LINEAR_BY_BYTE[byte + step]) byte += step;
  }
  return byte;
}

const channelsOf = ({ values, width, height, depth }: Texels): number => values.length / (width * height * depth);

function formatOf(texels: Texels): Format {
  const channels = channelsOf(texels);
  if (channels !== 1 && channels !== 4) throw new RangeError(`a texel holds one value or four, not ${channels}`);
  if (texels.values instanceof Float32Array) return channels === 1 ? 'grey32' : 'rgba32';
  return channels === 1 ? 'grey8' : texels.isSrgb ? 'srgb8' : 'rgba8';
}

/** Halves one axis. Seen as blocks of `size` runs, each of `run` values, a new run is a blend of two old ones. */
function halve(values: Float32Array | Uint8Array, size: number, run: number): Float32Array {
  const half = Math.max(1, size >> 1);
  const halved = new Float32Array((values.length / size) * half);
  for (let block = 0, to = 0; block < values.length; block += size * run) {
    for (let i = 0; i < half; i++) {
      const centre = ((i + 0.5) * size) / half - 0.5;
      const share = centre - Math.floor(centre);
      const from = block + Math.floor(centre) * run;
      const step = share > 0 ? run : 0;
      for (let at = from; at < from + run; at++) halved[to++] = values[at] + (values[at + step] - values[at]) * share;
    }
  }
  return halved;
}

function levelsOf(texels: Texels): Texels[] {
  const levels = [texels];
  if (!texels.hasMipmaps) return levels;
  const channels = channelsOf(texels);
  const isSrgb = formatOf(texels) === 'srgb8';
  const isSolid = texels.kind === '3D';
  let { width, height, depth, values: linear } = texels;
  if (isSrgb) linear = new Float32Array(linear).map((byte, at) => (at % 4 < 3 ? LINEAR_BY_BYTE[byte] : byte));
  while (Math.max(width, height, isSolid ? depth : 1) > 1) {
    linear = halve(linear, height, channels * width);
    linear = halve(linear, width, channels);
    [width, height] = [Math.max(1, width >> 1), Math.max(1, height >> 1)];
    if (isSolid) [linear, depth] = [halve(linear, depth, channels * width * height), Math.max(1, depth >> 1)];
    const encoded = isSrgb ? linear.map((value, at) => (at % 4 < 3 ? byteOfLinear(value) : value)) : linear;
    const values =
      texels.values instanceof Float32Array ? linear : new Uint8Array(new Uint8ClampedArray(encoded).buffer);
    levels.push({ ...texels, width, height, depth, values });
  }
  return levels;
}

const within = (at: number, size: number, repeats = false): number =>
  repeats ? (at + size) % size : Math.min(size - 1, Math.max(0, at));

/** The index of the texel that stands at a place, which may be one step past any edge. */
function texelAt({ kind, width, height, depth, repeats }: Texels, x: number, y: number, z: number): number {
  if (kind !== 'Cube')
    return (within(z, depth, repeats) * height + within(y, height, repeats)) * width + within(x, width, repeats);
  const { centre, right, down } = FACE_AXES[z];
  // Only just past the edge, so that the row is the same on the next face.
  const s = Math.min(1 + 1e-9, Math.max(-1 - 1e-9, texelCentre(x, width)));
  const t = Math.min(1 + 1e-9, Math.max(-1 - 1e-9, texelCentre(y, width)));
  const along = (axis: number): number => centre[axis] + s * right[axis] + t * down[axis];
  const point = facePoint(along(0), along(1), along(2));
  const nearest = (place: number): number => within(Math.floor(((place + 1) * width) / 2), width);
  return (point[0] * height + nearest(point[2])) * width + nearest(point[1]);
}

const paddedLength = (level: Texels): number =>
  channelsOf(level) * (level.width + 2) * (level.height + 2) * (level.depth + (level.kind === '3D' ? 2 : 0));

function writePadded(level: Texels, block: Uint8Array | Float32Array, start: number): void {
  const { width, height, depth, values } = level;
  const channels = channelsOf(level);
  const apron = level.kind === '3D' ? 1 : 0;
  let to = start;
  const copy = (x: number, y: number, z: number, count: number): void => {
    const from = channels * texelAt(level, x, y, z);
    if (count > 1) block.set(values.subarray(from, from + channels * count), to);
    else for (let channel = 0; channel < channels; channel++) block[to + channel] = values[from + channel];
    to += channels * count;
  };
  for (let z = -apron; z < depth + apron; z++) {
    for (let y = -1; y <= height; y++) {
      copy(-1, y, z, 1);
      if (level.kind === 'Cube' && (y < 0 || y === height)) for (let x = 0; x < width; x++) copy(x, y, z, 1);
      else copy(0, y, z, width);
      copy(width, y, z, 1);
    }
  }
}

export interface TextureBlock {
  /** In shared memory. */
  data: Uint8Array;
  /** For each texture, the numbers that `DESCRIPTION` names. */
  descriptions: Record<string, number[]>;
  /** Room for each uniform array, counted in floats. */
  arrays: Record<string, { start: number; length: number }>;
}

export function layOutTextures(textures: Record<string, Texels>, arrayLengths: Record<string, number>): TextureBlock {
  let bytes = LINEAR_BY_BYTE.byteLength;
  const reserve = (count: number): number => {
    const start = bytes;
    bytes += 16 * Math.ceil(count / 16);
    return start;
  };
  const arrays: TextureBlock['arrays'] = {};
  for (const [name, length] of Object.entries(arrayLengths)) arrays[name] = { start: reserve(4 * length) / 4, length };
  // Every table comes before any texel, since the code is given a table's place as a float, which must be under 2^22.
  const tabled = Object.entries(textures).map(([name, texels]) => {
    const levels = levelsOf(texels);
    return { name, texels, levels, table: reserve(4 * LEVEL.length * levels.length) / 4 };
  });
  const places = tabled.map(({ name, texels, levels, table }) => {
    const format = formatOf(texels);
    const unit = texels.values.BYTES_PER_ELEMENT;
    return { name, format, levels, table, starts: levels.map((level) => reserve(unit * paddedLength(level)) / unit) };
  });

  const data = new Uint8Array(new SharedArrayBuffer(bytes));
  const [floats, words] = [new Float32Array(data.buffer), new Int32Array(data.buffer)];
  floats.set(LINEAR_BY_BYTE);
  const descriptions: TextureBlock['descriptions'] = {};
  for (const { name, format, levels, table, starts } of places) {
    for (const [index, level] of levels.entries()) {
      words[table + LEVEL.length * index] = starts[index];
      floats.set([level.width, level.height, level.depth], table + LEVEL.length * index + 1);
      writePadded(level, level.values instanceof Float32Array ? floats : data, starts[index]);
    }
    const [{ width, height, depth, repeats = false, anisotropy = 1 }] = levels;
    descriptions[name] = [
      FORMATS.indexOf(format),
      table,
      levels.length - 1,
      +repeats,
      anisotropy,
      width,
      height,
      depth,
    ];
  }
  return { data, descriptions, arrays };
}
