/**
 * Deflate (RFC 1951) for filtered terrain, which is noise and runs: a search for matches finds nothing in it. zlib's own
 * run-length mode took an eighth of a large bake. This reads four bytes at a time, and is over twice as fast.
 */

const [END_OF_BLOCK, SYMBOLS, LONGEST_RUN] = [256, 286, 258];
const LONGEST_CODE = 15;
/** So many bits, and those left over from the last byte, fit in one integer. */
const MOST_BITS = 24;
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
function codesOf(lengths: Uint8Array): Int32Array {
  const codes = new Int32Array(SYMBOLS);
  for (let length = 1, code = 0; length <= LONGEST_CODE; length++, code <<= 1) {
    for (let symbol = 0; symbol < SYMBOLS; symbol++) {
      if (lengths[symbol] === length) codes[symbol] = (reversed(code++, length) << 8) | length;
    }
  }
  return codes;
}

/** The index after the words from `start` on that only repeat the byte before them. */
function runEnd(words: Int32Array, start: number): number {
  const repeated = Math.imul(words[start - 1] >>> 24, 0x01010101);
  let end = start;
  while (end < words.length && words[end] === repeated) end++;
  return end;
}

/**
 * Counts the symbols of the block that starts at word `start`. It lists in `bounds` where each stretch of plain words
 * ends and where the run after it does, and returns the length of that list.
 */
function scanBlock(words: Int32Array, start: number, counts: Int32Array, bounds: Int32Array): number {
  let listed = 0;
  let at = start;
  for (let plain = 0; plain < BLOCK_WORDS && at < words.length; plain++) {
    const word = words[at++];
    counts[word & 255]++;
    counts[(word >> 8) & 255]++;
    counts[(word >> 16) & 255]++;
    counts[word >>> 24]++;
    const repeated = Math.imul(word >>> 24, 0x01010101);
    if (at + 1 >= words.length || ((words[at] ^ repeated) | (words[at + 1] ^ repeated)) !== 0) continue;
    const end = runEnd(words, at);
    for (let left = 4 * (end - at); left > 0; left -= firstPart(left)) counts[RUN_SYMBOLS[firstPart(left)]]++;
    bounds[listed++] = at;
    bounds[listed++] = at = end;
  }
  bounds[listed++] = at;
  bounds[listed++] = at;
  return listed;
}

class BitWriter {
  /** Of the whole bytes so far. */
  length = 0;
  private pending = 0;
  private count = 0;

  constructor(private readonly view: DataView) {}

  /** At most `MOST_BITS`, lowest first. */
  put(bits: number, count: number): void {
    const all = this.pending | (bits << this.count);
    const total = this.count + count;
    this.view.setInt32(this.length, all, true);
    this.length += total >> 3;
    this.pending = all >> (total & 24);
    this.count = total & 7;
  }

  putCode(code: number): void {
    this.put(code >> 8, code & 255);
  }

  /** As `putCode` for each byte. */
  putWords(words: Int32Array, start: number, end: number, codes: Int32Array): void {
    for (
      let at = this.putInPairs(words, start, end, codes);
      at < end;
      at = this.putInPairs(words, at + 1, end, codes)
    ) {
      for (let shift = 0; shift < 32; shift += 8) this.putCode(codes[(words[at] >> shift) & 255]);
    }
  }

  /** Stops at the rare word whose codes are too long for that, and returns its index. */
  private putInPairs(words: Int32Array, start: number, end: number, codes: Int32Array): number {
    const { view } = this;
    let { length, pending, count } = this;
    let at = start;
    for (; at < end; at++) {
      const word = words[at];
      const first = codes[word & 255];
      const second = codes[(word >> 8) & 255];
      const third = codes[(word >> 16) & 255];
      const fourth = codes[word >>> 24];
      if (((first + second) & 255) > MOST_BITS || ((third + fourth) & 255) > MOST_BITS) break;
      // A shift reads only the low five bits of its count, which are a code's length.
      pending |= ((first >> 8) | ((second >> 8) << first)) << count;
      count = (count + first + second) & 255;
      view.setInt32(length, pending, true);
      length = (length + (count >> 3)) | 0;
      pending = (pending >> (count & 24)) | (((third >> 8) | ((fourth >> 8) << third)) << (count & 7));
      count = ((count & 7) + third + fourth) & 255;
      view.setInt32(length, pending, true);
      length = (length + (count >> 3)) | 0;
      pending >>= count & 24;
      count &= 7;
    }
    this.length = length;
    this.pending = pending;
    this.count = count;
    return at;
  }

  /** Its distance is always 1, whose code is one bit of 0. */
  putRun(bytes: number, codes: Int32Array): void {
    for (let left = bytes; left > 0; left -= firstPart(left)) {
      const part = firstPart(left);
      this.putCode(codes[RUN_SYMBOLS[part]]);
      this.put((part - 3) & ((1 << RUN_BITS[part]) - 1), RUN_BITS[part] + 1);
    }
  }

  /** A block that is not the last, with all its symbols and two distances. Each length is given in four bits. */
  putHeader(lengths: Uint8Array): void {
    this.put(0b100 | ((SYMBOLS - 257) << 3) | (1 << 8) | (15 << 13), 17);
    for (let index = 0; index < 19; index++) this.put(index < 3 ? 0 : 4, 3);
    for (let symbol = 0; symbol < SYMBOLS + 2; symbol++)
      this.put(reversed(symbol < SYMBOLS ? lengths[symbol] : 1, 4), 4);
  }

  /** A stored block, which ends on a byte. */
  putStored(bytes: Uint8Array): void {
    this.put(0, 3);
    this.put(0, -this.count & 7);
    this.put(bytes.length, 16);
    this.put(0xffff - bytes.length, 16);
    for (const byte of bytes) this.put(byte, 8);
  }
}

const BOUNDS = new Int32Array(2 * BLOCK_WORDS + 2);
/** Kept between calls, because fresh pages cost as much as filling them. */
let output = new Uint8Array(0);

/** Blocks that end on a byte, none of them the last. `bytes` start on a word. The next call overwrites the result. */
export function deflateRuns(bytes: Uint8Array): Uint8Array {
  const most = 2 * bytes.length + 256;
  if (output.length < most) output = new Uint8Array(most);
  const writer = new BitWriter(new DataView(output.buffer));
  const words = new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length >> 2);
  for (let at = 0; at < words.length; ) {
    const counts = new Int32Array(SYMBOLS).fill(1, END_OF_BLOCK, END_OF_BLOCK + 1);
    const listed = scanBlock(words, at, counts, BOUNDS);
    const lengths = codeLengths(counts);
    const codes = codesOf(lengths);
    writer.putHeader(lengths);
    for (let index = 0; index < listed; index += 2) {
      writer.putWords(words, at, BOUNDS[index], codes);
      at = BOUNDS[index + 1];
      writer.putRun(4 * (at - BOUNDS[index]), codes);
    }
    writer.putCode(codes[END_OF_BLOCK]);
  }
  writer.putStored(bytes.subarray(4 * words.length));
  return output.subarray(0, writer.length);
}
