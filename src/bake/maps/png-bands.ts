/**
 * A PNG whose bands of rows are compressed apart, on any thread, and then joined. An image library needs the whole face
 * in memory and encodes it on one core, and on terrain takes several times as long for a file of the same size.
 *
 * Each band is one IDAT chunk that ends on a byte, so together they are one deflate stream. Rows use Paeth's filter.
 */

import { crc32 } from 'node:zlib';
import type { Storage } from '../../format/channels.js';
import { deflateRuns, roomToDeflate } from './deflate-runs.js';
import { BYTES_PER_TEXEL } from './storage.js';
import { type Workbench, workbench } from './texel-loops.js';

export type PngStorage = Storage | 'rgba8';

/** The Adler-32 and the length of a band's filtered rows. */
export interface BandSum {
  checksum: number;
  length: number;
}

export interface PngBand extends BandSum {
  chunk: Uint8Array;
}

const SIGNATURE = Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a);
const DEPTH_AND_COLOR_TYPE: Record<PngStorage, number[]> = {
  grey8: [8, 0],
  grey16: [16, 0],
  rgb8: [8, 2],
  rgba8: [8, 6],
};
const BYTES_PER_PIXEL = { ...BYTES_PER_TEXEL, rgba8: 4 };
const ZLIB_HEADER = Uint8Array.of(0x78, 0x01);
const EMPTY_LAST_BLOCK = Uint8Array.of(0x03, 0x00);
const [SUB_FILTER, PAETH_FILTER] = [1, 4];
const ADLER_MODULUS = 65521;
const SUMMED_BYTES = 4096;

function bigEndian(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}

function chunkOf(type: string, ...parts: Uint8Array[]): Buffer {
  const body = [Buffer.from(type), ...parts];
  const length = parts.reduce((sum, part) => sum + part.length, 0);
  return Buffer.concat([bigEndian(length), ...body, bigEndian(body.reduce((crc, part) => crc32(part, crc), 0))]);
}

/** The bytes from one row of a band to the next: whole words. */
export const rowStride = (width: number, storage: PngStorage): number =>
  4 * Math.ceil((width * BYTES_PER_PIXEL[storage]) / 4);

/** `texels` are whole rows, `rowStride` apart. 16-bit ones are little-endian. */
export function compressBand(texels: Uint8Array, width: number, storage: PngStorage): PngBand {
  const [pixel, stride] = [BYTES_PER_PIXEL[storage], rowStride(width, storage)];
  const [rowBytes, height] = [width * pixel, texels.length / stride];
  const length = height * (rowBytes + 1);
  const bench = workbench([stride + texels.length, length, roomToDeflate(length)]);
  const [image, rows, room] = bench.parts;
  // The row above the first belongs to another band. Under a row of zeros, Paeth's filter is the one that looks left.
  image.fill(0, 0, stride).set(texels, stride);
  if (storage === 'grey16') Buffer.from(image.buffer, image.byteOffset, image.length).swap16();
  for (let row = 0, above = image.byteOffset; row < height; row++, above += stride) {
    rows[row * (rowBytes + 1)] = row > 0 ? PAETH_FILTER : SUB_FILTER;
    bench.loops.filter(above + stride, above, rows.byteOffset + row * (rowBytes + 1) + 1, rowBytes, pixel);
  }
  return { chunk: chunkOf('IDAT', deflateRuns(bench, rows, room)), checksum: adler32(bench, rows), length };
}

/** Of a part of the workbench. */
function adler32({ loops }: Workbench, { byteOffset, length }: Uint8Array): number {
  const pieces: BandSum[] = [];
  for (let start = 0; start < length; start += SUMMED_BYTES) {
    const end = Math.min(length, start + SUMMED_BYTES);
    pieces.push({ checksum: loops.adler32(byteOffset + start, byteOffset + end), length: end - start });
  }
  return joinChecksums(pieces);
}

function joinChecksums(parts: BandSum[]): number {
  let [low, high] = [1, 0];
  for (const { checksum, length } of parts) {
    const gained = low + ADLER_MODULUS - 1;
    high = (high + (checksum >>> 16) + length * gained) % ADLER_MODULUS;
    low = (gained + (checksum & 0xffff)) % ADLER_MODULUS;
  }
  return high * 0x10000 + low;
}

/** What comes before the bands' chunks, in the file of an image with no profile or gamma. */
export const pngStart = (width: number, height: number, storage: PngStorage): Buffer =>
  Buffer.concat([
    SIGNATURE,
    chunkOf('IHDR', bigEndian(width), bigEndian(height), Uint8Array.of(...DEPTH_AND_COLOR_TYPE[storage], 0, 0, 0)),
    chunkOf('IDAT', ZLIB_HEADER),
  ]);

/** What comes after them. */
export const pngEnd = (bands: BandSum[]): Buffer =>
  Buffer.concat([chunkOf('IDAT', EMPTY_LAST_BLOCK, bigEndian(joinChecksums(bands))), chunkOf('IEND')]);

/** The whole file, from its bands, top first. */
export const joinBands = (bands: PngBand[], width: number, height: number, storage: Storage): Buffer =>
  Buffer.concat([pngStart(width, height, storage), ...bands.map(({ chunk }) => chunk), pngEnd(bands)]);

/** A whole image in one band. Its rows are whole words. */
export const encodePng = (texels: Uint8Array, width: number, storage: Storage): Buffer =>
  joinBands([compressBand(texels, width, storage)], width, texels.length / rowStride(width, storage), storage);
