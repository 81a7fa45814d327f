import { workbench } from './texel-loops.js';

/**
 * Averages square blocks of an 8-bit image. Blocks never reach past the face, so the copy is as seamless as the
 * original. For sRGB the squares are averaged, which is close to averaging light, as a GPU does for its mipmaps.
 * A block is at most 128 texels a side.
 */
export function shrink(
  texels: Uint8Array,
  { width, channels, block, isSrgb }: { width: number; channels: number; block: number; isSrgb: boolean },
): Uint8Array {
  const stride = channels * width;
  const [blockBytes, rowBytes] = [block * stride, stride / block];
  const { loops, parts } = workbench([blockBytes, 4 * stride]);
  const [rows, sums] = parts;
  const columnSums = new Int32Array(sums.buffer, sums.byteOffset, stride);
  const small = new Uint8Array(texels.length / block / block);
  for (let row = 0; row * rowBytes < small.length; row++) {
    rows.set(texels.subarray(row * blockBytes, (row + 1) * blockBytes));
    loops.sumColumns(rows.byteOffset, rows.byteOffset + blockBytes, stride, sums.byteOffset, Number(isSrgb));
    averageColumns(columnSums, channels, block, isSrgb, small.subarray(row * rowBytes, (row + 1) * rowBytes));
  }
  return small;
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
