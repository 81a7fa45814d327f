/**
 * A PNG whose bands of rows are compressed apart, on any thread, and then joined. An image library needs the whole face
 * in memory and encodes it on one core, and on terrain takes twice as long for a file of the same size.
 *
 * Each band is one IDAT chunk that ends on a byte, so together they are one deflate stream. Rows use the Average filter.
 */

import { crc32, deflateSync } from 'node:zlib';
import type { Storage } from '../../format/channels.js';
import { deflateRuns } from './deflate-runs.js';
import { BYTES_PER_TEXEL } from './storage.js';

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
const [NO_FILTER, AVERAGE_FILTER] = [0, 3];
const ADLER_MODULUS = 65521;
const HIGH_BITS = 0x80808080 | 0;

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

/** Each byte less the mean of those to its left and above, four bytes at a time. */
function filterRow(words: Int32Array, start: number, texelBits: number, filtered: Int32Array): void {
  for (let i = 0, before = 0; i < filtered.length; i++) {
    const here = words[start + i];
    const above = words[start + i - filtered.length];
    // In two steps, since a shift by 32 bits is no shift.
    const left = ((here << (texelBits - 1)) << 1) | (before >>> (32 - texelBits));
    const mean = ((left & above) + (((left ^ above) >>> 1) & ~HIGH_BITS)) | 0;
    filtered[i] = ((here | HIGH_BITS) - (mean & ~HIGH_BITS)) ^ ((here ^ ~mean) & HIGH_BITS);
    before = here;
  }
}

/** The bytes from one row of a band to the next: whole words. */
export const rowStride = (width: number, storage: PngStorage): number =>
  4 * Math.ceil((width * BYTES_PER_PIXEL[storage]) / 4);

/** `texels` are whole rows, `rowStride` apart, and are overwritten. `scratch` starts on a word. 16-bit ones are little-endian. */
export function compressBand(texels: Uint8Array, width: number, storage: PngStorage, scratch: Uint8Array): PngBand {
  if (storage === 'grey16') Buffer.from(texels.buffer, texels.byteOffset, texels.length).swap16();
  const [rowBytes, stride] = [width * BYTES_PER_PIXEL[storage], rowStride(width, storage)];
  const words = new Int32Array(texels.buffer, texels.byteOffset, texels.length / 4);
  const rows = scratch.subarray(0, (texels.length / stride) * (rowBytes + 1));
  const filtered = new Int32Array(stride / 4);
  const filteredBytes = new Uint8Array(filtered.buffer, 0, rowBytes);
  // The row above the first belongs to another band.
  rows[0] = NO_FILTER;
  rows.set(texels.subarray(0, rowBytes), 1);
  for (let row = 1; row * stride < texels.length; row++) {
    filterRow(words, row * filtered.length, 8 * BYTES_PER_PIXEL[storage], filtered);
    rows[row * (rowBytes + 1)] = AVERAGE_FILTER;
    rows.set(filteredBytes, row * (rowBytes + 1) + 1);
  }
  return { chunk: chunkOf('IDAT', deflateRuns(rows)), checksum: adler32(rows), length: rows.length };
}

/** Node offers this sum only as the end of a zlib stream. Pieces keep the stream's copy in the cache. */
function adler32(bytes: Uint8Array): number {
  const pieces = Array.from({ length: Math.ceil(bytes.length / 60_000) }, (_, index) => {
    const piece = bytes.subarray(60_000 * index, 60_000 * (index + 1));
    const stored = deflateSync(piece, { level: 0, memLevel: 1, windowBits: 9, chunkSize: 1 << 16 });
    return { checksum: stored.readUInt32BE(stored.length - 4), length: piece.length };
  });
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
export function encodePng(texels: Uint8Array, width: number, storage: Storage): Buffer {
  const height = texels.length / rowStride(width, storage);
  return joinBands(
    [compressBand(texels, width, storage, new Uint8Array(texels.length + height))],
    width,
    height,
    storage,
  );
}
