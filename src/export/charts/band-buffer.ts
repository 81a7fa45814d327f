/**
 * A band buffer is an image being filled on disk, so that memory does not grow with its size. It is an uncompressed
 * little-endian TIFF: any thread can write any row, libvips can stream it, and one of floats is a finished file.
 */
import { closeSync, openSync, readSync, truncateSync, writeFileSync, writeSync } from 'node:fs';
import { poolSharp } from '../../bake/pool-sharp.js';
import { writeFailure } from '../../files/system-error.js';
import type { TexelFormat } from './layer.js';

export interface BandBuffer extends TexelFormat {
  file: string;
  width: number;
  height: number;
  /** The byte at which the top row begins. */
  start: number;
}

const STRIP_ROWS = 16;
const [SHORT, LONG, RATIONAL] = [3, 4, 5];

/** Every texel starts at 0. */
export function createBandBuffer(
  file: string,
  width: number,
  height: number,
  { channels, bytes }: TexelFormat,
): BandBuffer {
  const rowBytes = width * channels * bytes;
  const tops = Array.from({ length: Math.ceil(height / STRIP_ROWS) }, (_, strip) => strip * STRIP_ROWS);
  const start = 256 + 8 * tops.length;
  const tags = Object.entries({
    256: [LONG, width],
    257: [LONG, height],
    258: [SHORT, ...Array(channels).fill(8 * bytes)],
    259: [SHORT, 1], // No compression
    262: [SHORT, channels === 1 ? 1 : 2], // Grey or RGB
    273: [LONG, ...tops.map((top) => start + top * rowBytes)],
    277: [SHORT, channels],
    278: [LONG, STRIP_ROWS],
    279: [LONG, ...tops.map((top) => Math.min(STRIP_ROWS, height - top) * rowBytes)],
    282: [RATIONAL, 72, 1],
    283: [RATIONAL, 72, 1],
    ...(channels === 4 && { 338: [SHORT, 2] }), // The fourth channel has not multiplied the others
    339: [SHORT, ...Array(channels).fill(bytes === 4 ? 3 : 1)], // Floats or unsigned
  });
  const header = Buffer.alloc(start);
  header.write('II*\0\x08', 'latin1');
  header.writeUInt16LE(tags.length, 8);
  let free = 14 + 12 * tags.length;
  for (const [index, [tag, [type, ...values]]] of tags.entries()) {
    const entry = 10 + 12 * index;
    const size = type === SHORT ? 2 : 4;
    header.writeUInt16LE(Number(tag), entry);
    header.writeUInt16LE(type, entry + 2);
    header.writeUInt32LE(type === RATIONAL ? 1 : values.length, entry + 4);
    let at = entry + 8;
    if (size * values.length > 4) {
      header.writeUInt32LE(free, at);
      at = free;
      free += size * values.length;
    }
    for (const value of values) at = header.writeUIntLE(value, at, size);
  }
  writeFileSync(file, header);
  truncateSync(file, start + height * rowBytes);
  return { file, width, height, channels, bytes, start };
}

const byteAt = ({ start, width, channels, bytes }: BandBuffer, column: number, row: number): number =>
  start + (row * width + column) * channels * bytes;

/** Writes a block of `rows` rows, with its top left at a texel. */
export function writeBlock(bandBuffer: BandBuffer, left: number, top: number, rows: number, texels: Uint8Array): void {
  const rowBytes = texels.length / rows;
  const descriptor = openSync(bandBuffer.file, 'r+');
  try {
    for (let row = 0; row < rows; row++) {
      const position = byteAt(bandBuffer, left, top + row);
      // A disk that is filling up takes part of a write, and refuses the rest.
      for (let done = 0; done < rowBytes; ) {
        done += writeSync(descriptor, texels, row * rowBytes + done, rowBytes - done, position + done);
      }
    }
  } catch (error) {
    throw writeFailure(bandBuffer.file, error);
  } finally {
    closeSync(descriptor);
  }
}

export function readRows(bandBuffer: BandBuffer, top = 0, rows = bandBuffer.height): SharedArrayBuffer {
  const position = byteAt(bandBuffer, 0, top);
  const texels = new Uint8Array(new SharedArrayBuffer(byteAt(bandBuffer, 0, top + rows) - position));
  const descriptor = openSync(bandBuffer.file, 'r');
  try {
    readSync(descriptor, texels, 0, texels.length, position);
  } finally {
    closeSync(descriptor);
  }
  return texels.buffer;
}

export interface BandBufferTask {
  bandBuffer: BandBuffer;
  file: string;
}

/** Writes a band buffer of whole numbers as a PNG with no profile or gamma. */
export async function encodeBandBuffer({ bandBuffer, file }: BandBufferTask): Promise<void> {
  const sharp = poolSharp();
  await sharp(bandBuffer.file, { limitInputPixels: false })
    .toColourspace(bandBuffer.channels > 1 ? 'srgb' : bandBuffer.bytes === 2 ? 'grey16' : 'b-w')
    .png({ compressionLevel: 3, adaptiveFiltering: true })
    .toFile(file);
}
