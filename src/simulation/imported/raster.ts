import type { ImportEntry } from '../../format/manifest.js';
import type { Placement } from './placement.js';

/** A user's map, as the simulation takes it. */
export interface ImportedTerrain {
  /** What the manifest says of it. */
  entry: ImportEntry;
  /** Elevations, or for a mask 1 on land and -1 at sea. */
  raster: Raster;
  /** Where the raster lies, if it is not one of the globe. */
  region?: Placement;
  /** Only a sketch has them, and only those that it uses. Each lies as `raster` does: 1 where it is painted, and else -1. */
  paints?: Partial<Record<Paint, Raster>>;
}

/** What a sketch may paint on its land. The rest of the land is plain lowland. */
export type Paint = 'mountains' | 'forest' | 'desert' | 'ice' | 'rivers';

/** Samples at the pixels' centres. One of the globe has north at the top and longitude 0 in the middle. */
export interface Raster {
  width: number;
  height: number;
  /** By row, then column. Positive on land. */
  values: Float32Array;
}

/** In shared memory, so that workers read it without a copy. */
export const blankRaster = (width: number, height: number): Raster => ({
  width,
  height,
  values: new Float32Array(new SharedArrayBuffer(4 * width * height)),
});

type Size = Pick<Raster, 'width' | 'height'>;

/** The same shape at a share of the size, which is at most 1. */
export const scaled = ({ width, height }: Size, share: number): Size => ({
  width: Math.max(1, Math.round(width * Math.min(1, share))),
  height: Math.max(1, Math.round(height * Math.min(1, share))),
});

/** The same shape, with about as many pixels at most as a globe that is `mostColumns` wide, and no more columns. */
export const fitted = (size: Size, mostColumns: number): Size =>
  scaled(size, mostColumns / Math.max(size.width, Math.sqrt(2 * size.width * (size.height - 1))));

/**
 * Averages an image by area as its rows arrive, so that a huge one is never held whole. A pixel is land where most of
 * what it covers is land, however deep the sea beside it. NaN counts for nothing, and is kept where there is no more.
 */
export class Shrinker {
  readonly raster: Raster;
  /** For each column of the image, over the rows being gathered: land's area and sum, then the sea's. */
  private readonly sums: Float64Array;
  private rowsTaken = 0;
  private rowsMade = 0;

  constructor(
    private readonly from: Size,
    to: Size,
  ) {
    this.raster = blankRaster(to.width, to.height);
    this.sums = new Float64Array(4 * from.width);
  }

  add(row: Float32Array): void {
    const { from, raster } = this;
    const top = this.rowsTaken++ * raster.height;
    if (from.width === raster.width && from.height === raster.height) {
      raster.values.set(row, this.rowsMade++ * raster.width);
      return;
    }
    const room = (this.rowsMade + 1) * from.height - top;
    this.gather(row, Math.min(room, raster.height));
    if (room > raster.height) return;
    this.finishRow();
    if (room < raster.height) this.gather(row, raster.height - room);
  }

  private gather(row: Float32Array, tall: number): void {
    const { sums } = this;
    for (let column = 0; column < row.length; column++) {
      const value = row[column];
      if (Number.isNaN(value)) continue;
      const side = value > 0 ? 4 * column : 4 * column + 2;
      sums[side] += tall;
      sums[side + 1] += tall * value;
    }
  }

  private finishRow(): void {
    const { sums } = this;
    const { width, values } = this.raster;
    const ratio = this.from.width / width;
    for (let column = 0, first = this.rowsMade++ * width; column < width; column++) {
      const left = column * ratio;
      const right = Math.min(this.from.width, left + ratio);
      let land = 0;
      let landSum = 0;
      let sea = 0;
      let seaSum = 0;
      for (let pixel = Math.floor(left); pixel < right; pixel++) {
        const wide = Math.min(pixel + 1, right) - Math.max(pixel, left);
        land += wide * sums[4 * pixel];
        landSum += wide * sums[4 * pixel + 1];
        sea += wide * sums[4 * pixel + 2];
        seaSum += wide * sums[4 * pixel + 3];
      }
      const mean = (landSum + seaSum) / (land + sea);
      const lead = Math.max(0.05, Math.abs(land - sea) / (land + sea));
      values[first + column] =
        land > sea ? Math.max(mean, (lead * landSum) / land) : Math.min(mean, (lead * seaSum) / sea);
    }
    sums.fill(0);
  }
}

/** `to` is a size, or the most columns. */
export function shrink(raster: Raster, to: Size | number): Raster {
  const { width, height, values } = raster;
  const size = typeof to === 'number' ? fitted(raster, to) : to;
  if (size.width === width && size.height === height) return raster;
  const shrinker = new Shrinker(raster, size);
  for (let row = 0; row < height; row++) shrinker.add(values.subarray(row * width, (row + 1) * width));
  return shrinker.raster;
}

/** Writes the mean of each pixel of a row and those within `reach` of it, which may be a fraction, round the globe. */
export function averageRow(row: Float32Array, reach: number, means: Float32Array): void {
  const width = row.length;
  const whole = Math.min(Math.floor(reach), (width >> 1) - 1);
  const part = Math.min(1, reach - whole);
  const scale = 1 / (2 * (whole + part) + 1);
  let sum = 0;
  for (let column = -whole; column <= whole; column++) sum += row[(column + width) % width];
  for (let column = 0, before = width - whole - 1, after = whole + 1; column < width; column++) {
    means[column] = (sum + part * (row[before] + row[after])) * scale;
    if (++before === width) before = 0;
    sum += row[after] - row[before];
    if (++after === width) after = 0;
  }
}

/** Toward the poles pixels grow narrow. Averages rows until each value stands for a square of ground, in place. */
export function evenOutPoles({ width, height, values }: Raster): void {
  const means = new Float32Array(width);
  for (let y = 0; y < height; y++) {
    const pixels = 1 / Math.sin(((y + 0.5) * Math.PI) / height);
    if (pixels < 2) continue;
    const row = values.subarray(y * width, (y + 1) * width);
    averageRow(row, (pixels - 2) / 2, means);
    row.set(means);
  }
}
