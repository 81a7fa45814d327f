/**
 * TIFF's LZW (TIFF 6.0, section 13). Most elevation files use it, and geotiff's decoder builds an array for each code,
 * which is far too slow for a large one. Here a code stands for a stretch of what has been written, which is copied.
 */

const [CLEAR, END, FIRST_FREE, CODES] = [256, 257, 258, 4096];
const [LEAST_BITS, MOST_BITS] = [9, 12];

/** By code. The output opens with each byte once, so that the first 256 codes are stretches too. */
const starts = Int32Array.from({ length: CODES + 1 }, (_, code) => code);
const lengths = new Int32Array(CODES + 1).fill(1);
const EVERY_BYTE = Uint8Array.from({ length: CLEAR }, (_, byte) => byte);

/** Gives at most `mostBytes`, and fewer if the codes end sooner. */
export function decodeLzw(packed: Uint8Array, mostBytes: number): Uint8Array {
  const [end, lastBit] = [CLEAR + mostBytes, 8 * packed.length];
  const output = new Uint8Array(end + CODES + 4);
  const words = new DataView(output.buffer);
  output.set(EVERY_BYTE);
  let written = CLEAR;
  for (
    let byte = 0, bit = 0, bits = LEAST_BITS, free = FIRST_FREE;
    written < end && 8 * byte + bit + bits <= lastBit;
  ) {
    const window = (packed[byte] << 16) | (packed[byte + 1] << 8) | (byte + 2 < packed.length ? packed[byte + 2] : 0);
    const code = (window >> (24 - bit - bits)) & ((1 << bits) - 1);
    byte += (bit + bits) >> 3;
    bit = (bit + bits) & 7;
    if (code === END) break;
    if (code === CLEAR) {
      bits = LEAST_BITS;
      free = FIRST_FREE;
      continue;
    }
    if (code >= free) throw new Error('an LZW code is used before it is defined');
    const start = starts[code];
    const length = lengths[code];
    for (let at = 0; at < length; at += 4) words.setInt32(written + at, words.getInt32(start + at, true), true);
    // The newest code ends with its own first byte, which was not there to be copied.
    if (start + length > written) output[written + length - 1] = output[start];
    starts[free] = written;
    lengths[free] = length + 1;
    written += length;
    if (free < CODES) free++;
    if (free === 1 << bits && bits < MOST_BITS) bits++;
  }
  return output.subarray(CLEAR, Math.min(written, end));
}
