/** The host of texel-loops.wat, which is assembled with the package. */
import { readFileSync } from 'node:fs';
import { createMemory } from '../../graph/wasm-memory.js';

/** Arguments are addresses in the memory, unless texel-loops.wat says otherwise. */
type Loops = {
  pack(from: number, end: number, to: number, bytes: number): void;
  sumColumns(from: number, end: number, stride: number, to: number, isSquared: number): void;
  adler32(at: number, end: number): number;
  filter(from: number, above: number, to: number, length: number, pixel: number): void;
  scan(at: number, end: number, plain: number, bounds: number): number;
  put(place: number, bits: number, count: number): number;
  putWords(place: number, at: number, end: number): number;
};

export interface Workbench {
  loops: Loops;
  /** At the addresses that the loops know: four tables that count bytes, and the code of each symbol. */
  counts: Int32Array;
  codes: Int32Array;
  /** One of each length that was asked for. They hold whatever was there before. */
  parts: Uint8Array[];
}

const TABLES_BYTES = 8192;
/** Before and after each part, since the loops read and write a little past their ends. */
const MARGIN = 32;

let module: WebAssembly.Module | undefined;
let kept: { loops: Loops; buffer: ArrayBuffer } | undefined;

/** This thread's, until it is next asked for. Its memory is kept, because fresh pages cost as much as filling them. */
export function workbench(lengths: number[]): Workbench {
  let end = TABLES_BYTES + MARGIN;
  const starts = lengths.map((length) => {
    const start = end;
    end += MARGIN * (1 + Math.ceil(length / MARGIN));
    return start;
  });
  if (!kept || kept.buffer.byteLength < end) {
    module ??= new WebAssembly.Module(readFileSync(new URL('built/texel-loops.wasm', import.meta.url)));
    const memory = createMemory(2 * end);
    kept = { loops: new WebAssembly.Instance(module, { host: { memory } }).exports as Loops, buffer: memory.buffer };
  }
  const { loops, buffer } = kept;
  return {
    loops,
    counts: new Int32Array(buffer, 0, 1024),
    codes: new Int32Array(buffer, 4096, 1024),
    parts: starts.map((start, index) => new Uint8Array(buffer, start, lengths[index])),
  };
}
