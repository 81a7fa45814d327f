import type { WebpOptions } from 'sharp';
import type { Storage } from '../../format/channels.js';

/** Kernels give one 32-bit word a texel, with red lowest. */
export const BYTES_PER_TEXEL: Record<Storage, number> = { grey8: 1, grey16: 2, rgb8: 3 };

/** For maps that are only looked at. Smart subsampling keeps colour from bleeding over coasts. */
export const PICTURE: WebpOptions = { quality: 90, smartSubsample: true, effort: 2 };

/** For maps whose values are computed with. */
export const EXACT: WebpOptions = { lossless: true, effort: 2 };

/** Copies a row of a kernel's words into `texels`, from texel `offset`. Lengths and offsets are multiples of four. */
export type RowWriter = (offset: number) => void;

export function rowWriter(storage: Storage, words: Int32Array, texels: Uint8Array): RowWriter {
  const target = new Int32Array(texels.buffer, texels.byteOffset, texels.length / 4);
  const pack = PACKERS[storage];
  const bytes = BYTES_PER_TEXEL[storage];
  return (offset) => pack(words, target, bytes * (offset >> 2));
}

/** Each writes whole words: a typed array's own `set` is several times slower when it narrows. */
const PACKERS: Record<Storage, typeof packColors> = { grey8: packGreys, grey16: packShorts, rgb8: packColors };

function packGreys(words: Int32Array, target: Int32Array, start: number): void {
  for (let from = 0, to = start; from < words.length; from += 4, to++) {
    target[to] = words[from] | (words[from + 1] << 8) | (words[from + 2] << 16) | (words[from + 3] << 24);
  }
}

function packShorts(words: Int32Array, target: Int32Array, start: number): void {
  for (let from = 0, to = start; from < words.length; from += 2, to++)
    target[to] = words[from] | (words[from + 1] << 16);
}

/** Four three-byte texels fill three words. */
function packColors(words: Int32Array, target: Int32Array, start: number): void {
  for (let from = 0, to = start; from < words.length; from += 4, to += 3) {
    const second = words[from + 1];
    const third = words[from + 2];
    target[to] = words[from] | (second << 24);
    target[to + 1] = (second >> 8) | (third << 16);
    target[to + 2] = (third >> 16) | (words[from + 3] << 8);
  }
}
