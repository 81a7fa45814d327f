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

/** One uncompressed strip of one channel, as elevation data comes. */
export function writeTiff(file: string, width: number, samples: Samples): string {
  const format = { U: 1, I: 2, F: 3 }[samples.constructor.name[0]] ?? 0;
  const height = samples.length / width;
  const bits = 8 * samples.BYTES_PER_ELEMENT;
  const tags = Object.entries({
    256: width,
    257: height,
    258: bits,
    259: 1,
    262: 1,
    273: 256,
    277: 1,
    278: height,
    279: samples.byteLength,
    339: format,
  });
  const header = Buffer.alloc(256);
  header.write('49492a0008000000', 'hex');
  header.writeUInt16LE(tags.length, 8);
  tags.forEach(([tag, value], index) => {
    const at = 10 + 12 * index;
    header.writeUInt16LE(Number(tag), at);
    header.writeUInt16LE(value > 65535 ? 4 : 3, at + 2);
    header.writeUInt32LE(1, at + 4);
    header.writeUInt32LE(value, at + 8);
  });
  writeFileSync(file, Buffer.concat([header, new Uint8Array(samples.buffer)]));
  return file;
}
