/**
 * Averages square blocks of an 8-bit image. Blocks never reach past the face, so the copy is as seamless as the
 * original. For sRGB the squares are averaged, which is close to averaging light, as a GPU does for its mipmaps.
 * A block is at most 128 texels a side.
 */
export function shrink(
  texels: Uint8Array,
  { width, channels, block, isSrgb }: { width: number; channels: number; block: number; isSrgb: boolean },
): Uint8Array {
  const columnSums = new Int32Array(channels * width);
  const [blockBytes, rowBytes] = [block * columnSums.length, columnSums.length / block];
  const isInWords = columnSums.length % 4 === 0 && texels.byteOffset % 4 === 0;
  const small = new Uint8Array(texels.length / block / block);
  for (let row = 0; row * rowBytes < small.length; row++) {
    const start = row * blockBytes;
    const sum = isSrgb ? sumSquaresByWords : sumByWords;
    if (isInWords) sum(new Int32Array(texels.buffer, texels.byteOffset + start, blockBytes / 4), columnSums);
    else sumColumns(texels.subarray(start, start + blockBytes), isSrgb, columnSums);
    averageColumns(columnSums, channels, block, isSrgb, small.subarray(row * rowBytes, (row + 1) * rowBytes));
  }
  return small;
}

function sumColumns(bytes: Uint8Array, isSquared: boolean, columnSums: Int32Array): void {
  const stride = columnSums.length;
  for (let column = 0; column < stride; column++) {
    let sum = 0;
    for (let at = column; at < bytes.length; at += stride) sum += isSquared ? bytes[at] * bytes[at] : bytes[at];
    columnSums[column] = sum;
  }
}

/** The same, four columns at a time: a word's even bytes add up in the halves of one integer, and its odd in another. */
function sumByWords(words: Int32Array, columnSums: Int32Array): void {
  const stride = columnSums.length / 4;
  for (let column = 0; column < stride; column++) {
    let even = 0;
    let odd = 0;
    for (let at = column; at < words.length; at += stride) {
      even += words[at] & 0xff00ff;
      odd += (words[at] >> 8) & 0xff00ff;
    }
    columnSums[4 * column] = even & 0xffff;
    columnSums[4 * column + 1] = odd & 0xffff;
    columnSums[4 * column + 2] = even >> 16;
    columnSums[4 * column + 3] = odd >> 16;
  }
}

function sumSquaresByWords(words: Int32Array, columnSums: Int32Array): void {
  const stride = columnSums.length / 4;
  for (let column = 0; column < stride; column++) {
    let first = 0;
    let second = 0;
    let third = 0;
    let fourth = 0;
    for (let at = column; at < words.length; at += stride) {
      const word = words[at];
      first = (first + Math.imul(word & 255, word & 255)) | 0;
      second = (second + Math.imul((word >> 8) & 255, (word >> 8) & 255)) | 0;
      third = (third + Math.imul((word >> 16) & 255, (word >> 16) & 255)) | 0;
      fourth = (fourth + Math.imul(word >>> 24, word >>> 24)) | 0;
    }
    columnSums[4 * column] = first;
    columnSums[4 * column + 1] = second;
    columnSums[4 * column + 2] = third;
    columnSums[4 * column + 3] = fourth;
  }
}

function averageColumns(
  columnSums: Int32Array,
  channels: number,
  block: number,
  isSrgb: boolean,
  row: Uint8Array,
): void {
  for (let first = 0; first < row.length; first += channels) {
    const end = (first + channels) * block;
    for (let channel = 0; channel < channels; channel++) {
      let sum = 0;
      for (let at = first * block + channel; at < end; at += channels) sum += columnSums[at];
      const mean = sum / (block * block);
      row[first + channel] = (isSrgb ? Math.sqrt(mean) : mean) + 0.5;
    }
  }
}
