/**
 * Deflate (RFC 1951) for filtered terrain, which is noise and runs: a search for matches finds nothing in it.
 * zlib's own run-length mode makes files of much the same size, and takes several times as long.
 */
import type { Workbench } from './texel-loops.js';

const [END_OF_BLOCK, SYMBOLS, LONGEST_RUN] = [256, 286, 258];
/** Four codes and the bits left over from the last byte then fit in 64 bits. */
const LONGEST_CODE = 14;
/** A block has its own codes, which take 150 bytes. It ends after this many words that are in no run. */
const BLOCK_WORDS = 24_000;

/** By a run's length: its symbol, and the count of further bits, whose value is the rest of the length less 3. */
const [RUN_SYMBOLS, RUN_BITS] = [new Int32Array(LONGEST_RUN + 1), new Int32Array(LONGEST_RUN + 1)];
for (let length = 3; length < LONGEST_RUN; length++) {
  const bits = Math.max(0, 29 - Math.clz32(length - 3));
  RUN_BITS[length] = bits;
  RUN_SYMBOLS[length] = 257 + 4 * bits + ((length - 3) >> bits);
}
RUN_SYMBOLS[LONGEST_RUN] = SYMBOLS - 1;

/** The first part of a run, such that what is left is none or at least 3 bytes. */
const firstPart = (length: number): number => (length <= LONGEST_RUN ? length : Math.min(LONGEST_RUN, length - 3));

/** Huffman's code lengths. If one is too long, the rarest symbols are taken as less rare. */
function codeLengths(counts: Int32Array, floor = 1): Uint8Array {
  // A key holds a count above its symbol.
  const keys = new Float64Array(SYMBOLS);
  let leaves = 0;
  for (let symbol = 0; symbol < SYMBOLS; symbol++) {
    if (counts[symbol] > 0) keys[leaves++] = 512 * Math.max(floor, counts[symbol]) + symbol;
  }
  keys.subarray(0, leaves).sort();
  const [weights, parents] = [new Int32Array(2 * leaves - 1), new Int32Array(2 * leaves - 1)];
  for (let leaf = 0; leaf < leaves; leaf++) weights[leaf] = keys[leaf] / 512;
  for (let leaf = 0, branch = leaves, joined = 0; joined < 2 * leaves - 2; joined++) {
    const parent = leaves + (joined >> 1);
    const lightest = leaf < leaves && (branch === parent || weights[leaf] <= weights[branch]) ? leaf++ : branch++;
    parents[lightest] = parent;
    weights[parent] += weights[lightest];
  }
  const [depths, lengths] = [new Uint8Array(parents.length), new Uint8Array(SYMBOLS)];
  for (let node = parents.length - 2; node >= 0; node--) depths[node] = depths[parents[node]] + 1;
  for (let leaf = 0; leaf < leaves; leaf++) lengths[keys[leaf] % 512] = depths[leaf];
  return depths[0] > LONGEST_CODE
    ? codeLengths(counts, Math.max(2 * floor, weights[2 * leaves - 2] >> LONGEST_CODE))
    : lengths;
}

function reversed(code: number, length: number): number {
  let result = 0;
  for (let bit = 0; bit < length; bit++) result = (result << 1) | ((code >> bit) & 1);
  return result;
}

/** By symbol, its code as it is written, above a byte that holds its length. */
function writeCodes(lengths: Uint8Array, codes: Int32Array): void {
  for (let length = 1, code = 0; length <= LONGEST_CODE; length++, code <<= 1) {
    for (let symbol = 0; symbol < SYMBOLS; symbol++) {
      if (lengths[symbol] === length) codes[symbol] = (reversed(code++, length) << 8) | length;
    }
  }
}

/** `bounds` are the start and end of each run, and `byPlace` counts the bytes at each of a word's four places. */
function countSymbols(byPlace: Int32Array, bounds: Int32Array): Int32Array {
  const counts = new Int32Array(SYMBOLS).fill(1, END_OF_BLOCK, END_OF_BLOCK + 1);
  for (let index = 0; index < byPlace.length; index++) counts[index & 255] += byPlace[index];
  for (let index = 0; index < bounds.length; index += 2) {
    for (let left = bounds[index + 1] - bounds[index]; left > 0; left -= firstPart(left)) {
      counts[RUN_SYMBOLS[firstPart(left)]]++;
    }
  }
  return counts;
}

/** Starts a block that is not the last, with all its symbols and two distances. Each length takes four bits. */
function putHeader({ loops: { put } }: Workbench, start: number, lengths: Uint8Array): number {
  let place = put(start, 0b100 | ((SYMBOLS - 257) << 3) | (1 << 8) | (15 << 13), 17);
  for (let index = 0; index < 19; index++) place = put(place, index < 3 ? 0 : 4, 3);
  for (let symbol = 0; symbol < SYMBOLS + 2; symbol++)
    place = put(place, reversed(symbol < SYMBOLS ? lengths[symbol] : 1, 4), 4);
  return place;
}

/** A run's distance is always 1, whose code is one bit of 0. */
function putSymbols(
  { loops: { put, putWords }, codes }: Workbench,
  start: number,
  from: number,
  bounds: Int32Array,
): number {
  let place = start;
  for (let index = 0; index < bounds.length; index += 2) {
    place = putWords(place, index > 0 ? bounds[index - 1] : from, bounds[index]);
    for (let left = bounds[index + 1] - bounds[index]; left > 0; left -= firstPart(left)) {
      const part = firstPart(left);
      const code = codes[RUN_SYMBOLS[part]];
      const rest = (part - 3) & ((1 << RUN_BITS[part]) - 1);
      place = put(place, (code >> 8) | (rest << (code & 255)), (code & 255) + RUN_BITS[part] + 1);
    }
  }
  return put(place, codes[END_OF_BLOCK] >> 8, codes[END_OF_BLOCK] & 255);
}

/** The length of the part of a workbench that `deflateRuns` needs for its own work, on so many bytes. */
export const roomToDeflate = (bytes: number): number => 8 * (BLOCK_WORDS + 1) + 2 * bytes + 256;

/** Gives blocks that end on a byte, none of them the last, in `room`. That and `bytes` are parts of the workbench. */
export function deflateRuns(bench: Workbench, bytes: Uint8Array, room: Uint8Array): Uint8Array {
  const { loops, counts, codes } = bench;
  const output = room.subarray(roomToDeflate(0) - 256).fill(0, 0, 1);
  const end = bytes.byteOffset + (bytes.length & ~3);
  let place = 8 * output.byteOffset;
  for (let at = bytes.byteOffset; at < end; ) {
    counts.fill(0);
    const listed = loops.scan(at, end, BLOCK_WORDS, room.byteOffset) - room.byteOffset;
    const bounds = new Int32Array(room.buffer, room.byteOffset, listed / 4);
    const lengths = codeLengths(countSymbols(counts, bounds));
    writeCodes(lengths, codes);
    place = putSymbols(bench, putHeader(bench, place, lengths), at, bounds);
    at = bounds[bounds.length - 1];
  }
  // The last few bytes are stored as they are, in a block that starts its length on a byte.
  const rest = bytes.subarray(bytes.length & ~3);
  const stored = Math.ceil(loops.put(place, 0, 3) / 8) - output.byteOffset;
  output.set([rest.length, 0, 255 - rest.length, 255, ...rest], stored);
  return output.subarray(0, stored + 4 + rest.length);
}
