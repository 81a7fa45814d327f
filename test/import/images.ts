/** Made-up maps, written by encoders that share no code with the reader. */
import { writeFileSync } from 'node:fs';
import { crc32, deflateSync } from 'node:zlib';
import { directionAt } from '../../src/sphere/directions.js';

export type Painter = (x: number, y: number, z: number) => number;

export const pixelDirection = (width: number, at: number): [number, number, number] =>
  directionAt(
    Math.PI * (0.5 - (Math.floor(at / width) + 0.5) / (width / 2)),
    2 * Math.PI * (((at % width) + 0.5) / width - 0.5),
  );

export const paint = (width: number, painter: Painter): number[] =>
  Array.from({ length: (width * width) / 2 }, (_, at) => painter(...pixelDirection(width, at)));

function chunk(name: string, data: Uint8Array): Buffer {
  const bytes = Buffer.concat([Buffer.alloc(4), Buffer.from(name), data, Buffer.alloc(4)]);
  bytes.writeUInt32BE(data.length);
  bytes.writeUInt32BE(crc32(bytes.subarray(4, -4)), bytes.length - 4);
  return bytes;
}

const PNG_TYPES = { grey: [0, 1], colour: [2, 3], palette: [3, 1], greyAlpha: [4, 2], colourAlpha: [6, 4] };

interface PngForm {
  type?: keyof typeof PNG_TYPES;
  bits?: 8 | 16;
  /** What the header claims. */
  height?: number;
  chunks?: Record<string, number[]>;
}

/** `samples` are interleaved. */
export function writePng(file: string, width: number, samples: number[], form: PngForm = {}): string {
  const { type = 'grey', bits = 8, height = width / 2, chunks = {} } = form;
  const [code, channels] = PNG_TYPES[type];
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, bits, code, 0, 0, 0]);
  header.writeUInt32BE(width);
  header.writeUInt32BE(height, 4);
  const rows = samples.flatMap((sample, at) => [
    ...(at % (width * channels) === 0 ? [0] : []),
    ...(bits === 16 ? [sample >> 8, sample & 255] : [sample]),
  ]);
  const parts = { IHDR: header, ...chunks, IDAT: deflateSync(Buffer.from(rows)), IEND: [] };
  const signature = Buffer.from('89504e470d0a1a0a', 'hex');
  writeFileSync(
    file,
    Buffer.concat([signature, ...Object.entries(parts).map(([name, data]) => chunk(name, Buffer.from(data)))]),
  );
  return file;
}

type Samples =
  Uint8Array | Int8Array | Uint16Array | Int16Array | Uint32Array | Int32Array | Float32Array | Float64Array;

/** Tag numbers with their values. Lists of fractions and the geotransform's tags are written as doubles. */
type Tags = Record<number, number | number[] | string>;

interface TiffForm {
  tags?: Tags;
  channels?: number;
  rowsPerStrip?: number;
  isBigEndian?: boolean;
  /** Deflate, with this predictor: 1 for none. */
  predictor?: number;
}

const DOUBLE_TAGS = [33550, 33922, 34264, 34736];

function predict(row: Buffer, size: number, stride: number, predictor: number): Buffer {
  if (predictor === 1) return row;
  if (predictor === 3) {
    const count = row.length / size;
    const planes = row.map((_, at) => row[(at % count) * size + size - 1 - Math.floor(at / count)]);
    return Buffer.from(planes.map((byte, at) => byte - (planes[at - stride] ?? 0)));
  }
  const values = new { 1: Uint8Array, 2: Uint16Array, 4: Uint32Array, 8: BigUint64Array }[size](
    Uint8Array.from(row).buffer,
  );
  return Buffer.from(values.map((value, at) => (at < stride ? value : value - values[at - stride])).buffer);
}

/** By default one uncompressed strip of one channel, as elevation data comes. */
export function writeTiff(file: string, width: number, samples: Samples, form: TiffForm = {}): string {
  const { channels = 1, isBigEndian = false, predictor } = form;
  const size = samples.BYTES_PER_ELEMENT;
  const height = samples.length / width / channels;
  const { rowsPerStrip = height } = form;
  const rows = Array.from({ length: height }, (_, y) => {
    const stored = Buffer.from(samples.slice(y * width * channels, (y + 1) * width * channels).buffer);
    const row = predict(stored, size, channels, predictor ?? 1);
    return isBigEndian && size > 1 && predictor !== 3 ? row[`swap${8 * size}`]() : row;
  });
  const strips = Array.from({ length: Math.ceil(height / rowsPerStrip) }, (_, strip) => {
    const bytes = Buffer.concat(rows.slice(strip * rowsPerStrip, (strip + 1) * rowsPerStrip));
    return predictor ? deflateSync(bytes) : bytes;
  });
  const tags: Tags = {
    256: width,
    257: height,
    258: Array(channels).fill(8 * size),
    259: predictor ? 8 : 1,
    262: channels < 3 ? 1 : 2,
    273: strips.map((_, strip) => HEADER_BYTES + Buffer.concat(strips.slice(0, strip)).length),
    277: channels,
    278: rowsPerStrip,
    279: strips.map(({ length }) => length),
    317: predictor ?? 1,
    339: Array(channels).fill({ U: 1, I: 2, F: 3 }[samples.constructor.name[0]]),
    ...form.tags,
  };
  writeFileSync(file, Buffer.concat([tiffHeader(tags, !isBigEndian), ...strips]));
  return file;
}

const HEADER_BYTES = 8192;

/** Long values lie well past the directory, as in a large file, where a reader fetches them separately. */
function tiffHeader(tags: Tags, isLittle: boolean): Uint8Array {
  const view = new DataView(new ArrayBuffer(HEADER_BYTES));
  view.setUint16(0, isLittle ? 0x4949 : 0x4d4d);
  view.setUint16(2, 42, isLittle);
  view.setUint32(4, 8, isLittle);
  view.setUint16(8, Object.keys(tags).length, isLittle);
  let free = 2048;
  Object.entries(tags).forEach(([tag, value], index) => {
    const values = typeof value === 'string' ? [...Buffer.from(`${value}\0`)] : [value].flat();
    const [type, size, write] =
      typeof value === 'string'
        ? [2, 1, view.setUint8]
        : DOUBLE_TAGS.includes(Number(tag))
          ? [12, 8, view.setFloat64]
          : values.some((item) => item > 65535)
            ? [4, 4, view.setUint32]
            : [3, 2, view.setUint16];
    const entry = 10 + 12 * index;
    view.setUint16(entry, Number(tag), isLittle);
    view.setUint16(entry + 2, type, isLittle);
    view.setUint32(entry + 4, values.length, isLittle);
    let start = entry + 8;
    if (size * values.length > 4) {
      view.setUint32(start, free, isLittle);
      [start, free] = [free, free + size * values.length];
    }
    for (const [at, item] of values.entries()) write.call(view, start + size * at, item, isLittle);
  });
  return new Uint8Array(view.buffer);
}

/** A GeoKey directory. Whole numbers are held in it, and others and names in the tags beside it. */
export function geoKeys(keys: Record<number, number | [number] | string>): Tags {
  const [directory, doubles, names] = [[1, 1, 0, Object.keys(keys).length], [], []];
  for (const [key, value] of Object.entries(keys)) {
    if (typeof value === 'number') directory.push(Number(key), 0, 1, value);
    else if (Array.isArray(value)) directory.push(Number(key), 34736, 1, doubles.push(value[0]) - 1);
    else directory.push(Number(key), 34737, value.length + 1, names.join('').length) && names.push(`${value}|`);
  }
  return {
    34735: directory,
    ...(doubles.length > 0 && { 34736: [...doubles, 0] }),
    ...(names.length > 0 && { 34737: names.join('') }),
  };
}

/** The tags of a file in degrees, with the outer corner of its first pixel and the size of a pixel. */
export const inDegrees = (west: number, north: number, pixel: number, keys = {}): Tags => ({
  33550: [pixel, pixel, 0],
  33922: [0, 0, 0, west, north, 0],
  ...geoKeys({ 1024: 2, ...keys }),
});
