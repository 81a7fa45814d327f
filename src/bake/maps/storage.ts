import type { WebpOptions } from 'sharp';
import type { Storage } from '../../format/channels.js';
import { workbench } from './texel-loops.js';

/** Kernels give one 32-bit word a texel, with red lowest. */
export const BYTES_PER_TEXEL: Record<Storage, number> = { grey8: 1, grey16: 2, rgb8: 3 };

/** For maps that are only looked at. Smart subsampling keeps colour from bleeding over coasts. */
export const PICTURE: WebpOptions = { quality: 90, smartSubsample: true, effort: 2 };

/** For maps whose values are computed with. */
export const EXACT: WebpOptions = { lossless: true, effort: 2 };

/** Copies a row of a kernel's words into `texels`, from texel `offset`. Lengths and offsets are multiples of four. */
export type RowWriter = (offset: number) => void;

/** A typed array's own `set` is many times slower when it narrows. Its writers share this thread's workbench. */
export function rowWriter(storage: Storage, words: Int32Array, texels: Uint8Array): RowWriter {
  const bytes = BYTES_PER_TEXEL[storage];
  // Shared memory is copied byte by byte unless the copy starts on eight.
  const skipped = words.byteOffset % 8;
  const source = new Uint8Array(words.buffer, words.byteOffset - skipped, words.byteLength + skipped);
  const { loops, parts } = workbench([source.length, bytes * words.length]);
  const [row, packed] = parts;
  return (offset) => {
    row.set(source);
    loops.pack(row.byteOffset + skipped, row.byteOffset + row.length, packed.byteOffset, bytes);
    texels.set(packed, bytes * offset);
  };
}
