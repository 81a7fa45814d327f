/** Where tables lie: one block of little-endian bytes that WebAssembly reads from memory and GLSL from a texture. */
import type { Table } from './node.js';

/** The most samples in one call. Not a multiple of 1024, so that planes do not compete for the same cache sets. */
export const BATCH = 1040;
/** Memory starts with the kernel's own constants; the tables follow from here. */
export const DATA_ADDRESS = 65536;
/** The inputs that the precise form reads as float64, in the order of their planes. */
export const PRECISE_INPUTS = ['x', 'y', 'z'];
/** GLSL reads the block as an R32UI texture of this width. */
export const DATA_TEXTURE_WIDTH = 4096;

export interface TableLayout {
  /** Byte offsets into `data`. */
  offsets: Map<Table, number>;
  data: Uint8Array;
}

/** `allot` gives the memory for so many bytes. */
export function layOutTables(
  tables: Iterable<Table>,
  allot = (bytes: number): Uint8Array => new Uint8Array(new SharedArrayBuffer(bytes)),
): TableLayout {
  const offsets = new Map<Table, number>();
  let bytes = 0;
  for (const source of tables) {
    offsets.set(source, bytes);
    bytes += Math.ceil(source.values.byteLength / 16) * 16;
  }
  const data = allot(bytes);
  for (const [{ values }, offset] of offsets) {
    data.set(new Uint8Array(values.buffer, values.byteOffset, values.byteLength), offset);
  }
  return { offsets, data };
}
