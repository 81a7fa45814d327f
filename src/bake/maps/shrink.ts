/**
 * Averages square blocks of an 8-bit image. Blocks never reach past the face, so the copy is as seamless as the
 * original. For sRGB the squares are averaged, which is close to averaging light, as a GPU does for its mipmaps.
 */
export function shrink(
  texels: Uint8Array,
  { width, channels, block, isSrgb }: { width: number; channels: number; block: number; isSrgb: boolean },
): Uint8Array {
  const lineBytes = channels * width;
  const terms = Int32Array.from({ length: 256 }, (_, byte) => (isSrgb ? byte * byte : byte));
  const sums = new Int32Array(lineBytes / block);
  const small = new Uint8Array(texels.length / block / block);
  for (let row = 0; row * sums.length < small.length; row++) {
    sums.fill(0);
    for (let line = row * block; line < (row + 1) * block; line++) {
      addLine(texels.subarray(line * lineBytes, (line + 1) * lineBytes), channels, terms, sums);
    }
    for (let i = 0; i < sums.length; i++) {
      const mean = sums[i] / block / block;
      small[row * sums.length + i] = Math.round(isSrgb ? Math.sqrt(mean) : mean);
    }
  }
  return small;
}

function addLine(line: Uint8Array, channels: number, terms: Int32Array, sums: Int32Array): void {
  const blockBytes = (channels * line.length) / sums.length;
  for (let first = 0, start = 0; first < sums.length; first += channels, start += blockBytes) {
    for (let channel = 0; channel < channels; channel++) {
      let sum = 0;
      for (let at = start + channel; at < start + blockBytes; at += channels) sum += terms[line[at]];
      sums[first + channel] += sum;
    }
  }
}
