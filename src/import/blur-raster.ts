import { averageRow, type Raster } from '../simulation/imported/raster.js';

/** Writes the mean of the square within `reach` whole pixels of each pixel. `means` may be the raster's own values. */
export function blurRaster(
  { width, height, values }: Raster,
  reach: number,
  means: Float32Array,
  scratch: Float32Array,
): void {
  for (let at = 0; at < values.length; at += width) {
    averageRow(values.subarray(at, at + width), reach, scratch.subarray(at, at + width));
  }
  const startOf = (row: number): number => Math.max(0, Math.min(height - 1, row)) * width;
  const sums = new Float64Array(width);
  for (let row = -reach; row <= reach; row++) {
    for (let column = 0, at = startOf(row); column < width; column++) sums[column] += scratch[at + column];
  }
  for (let row = 0, at = 0; row < height; row++) {
    const [leaving, entering] = [startOf(row - reach), startOf(row + reach + 1)];
    for (let column = 0; column < width; column++) {
      means[at++] = sums[column] / (2 * reach + 1);
      sums[column] += scratch[entering + column] - scratch[leaving + column];
    }
  }
}
