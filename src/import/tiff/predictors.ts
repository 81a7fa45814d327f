/** TIFF's two ways to store differences in place of samples, undone in place. */

/** Of a row of one strip or tile. `stride` is the samples in a pixel. */
export type RowShape = Record<'samples' | 'bits' | 'stride', number>;

/** Each value was stored as its difference from the one a pixel before it in its row. */
function addUp(values: Uint8Array | Uint16Array | Uint32Array, perRow: number, stride: number): void {
  for (let start = 0; start < values.length; start += perRow) {
    for (let first = start; first < start + stride; first++) {
      for (let at = first, sum = 0; at < start + perRow; at += stride) values[at] = sum = (sum + values[at]) | 0;
    }
  }
}

export function undoSamplePredictor(block: ArrayBufferLike, { samples, bits, stride }: RowShape): void {
  if (bits < 64) {
    addUp(
      bits === 8 ? new Uint8Array(block) : bits === 16 ? new Uint16Array(block) : new Uint32Array(block),
      samples,
      stride,
    );
    return;
  }
  const values = new BigUint64Array(block);
  for (let at = 0; at < values.length; at++) if (at % samples >= stride) values[at] += values[at - stride];
}

/** Adds two words byte by byte, with no carry from one byte to the next. */
const addBytes = (a: number, b: number): number => ((a & 0x7f7f7f7f) + (b & 0x7f7f7f7f)) ^ ((a ^ b) & 0x80808080);

/** One channel of 32 bits, as nearly all elevation is stored. A row's four runs of bytes are added up side by side. */
function undoSingles(bytes: Uint8Array, words: Int32Array, samples: number): void {
  const sums = new Int32Array(samples);
  for (let start = 0; start < words.length; start += samples) {
    let sum = 0;
    for (let at = 0, from = 4 * start; at < samples; at++, from++) {
      const high = (bytes[from] << 24) | (bytes[from + samples] << 16);
      sum = addBytes(sum, high | (bytes[from + 2 * samples] << 8) | bytes[from + 3 * samples]);
      sums[at] = sum;
    }
    // Each run goes on from the totals of the runs before it.
    const carried = addBytes(addBytes(sum >>> 8, sum >>> 16), sum >>> 24);
    for (let at = 0; at < samples; at++) words[start + at] = addBytes(sums[at], carried);
  }
}

/** A row holds the highest byte of every sample, then the next, and so on, all as differences (TIFF Technical Note 3). */
export function undoFloatPredictor(block: ArrayBufferLike, { samples, bits, stride }: RowShape): void {
  const [bytes, size] = [new Uint8Array(block), bits / 8];
  if (bits === 32 && stride === 1) {
    undoSingles(bytes, new Int32Array(block), samples);
    return;
  }
  const stored = bytes.slice();
  addUp(stored, samples * size, stride);
  for (let start = 0, from = 0; start < bytes.length; start += samples * size) {
    for (let byte = size - 1; byte >= 0; byte--) {
      for (let to = start + byte; to < start + samples * size; to += size) bytes[to] = stored[from++];
    }
  }
}
