/** A sketch's colours, at a size that is quick to work on however large the file is. */
import { blankRaster, fitted } from '../../simulation/imported/raster.js';
import { blurRaster } from '../blur-raster.js';
import type { Image } from '../image.js';
import type { Size } from './labels.js';

export const MAX_SKETCH_WIDTH = 2048;
/** The most columns, and rows, of the file that are averaged into one pixel. */
const MOST_SAMPLES = 3;

export interface Pixels extends Size {
  /** Red, green, blue and opacity. */
  rgba: Uint8ClampedArray;
}

export async function readPixels(image: Image): Promise<Pixels> {
  const { width, height } = fitted(image, MAX_SKETCH_WIDTH);
  const rgba = new Uint8ClampedArray(4 * width * height);
  const step = Math.ceil(image.width / width / MOST_SAMPLES);
  const targets = Int32Array.from({ length: image.width }, (_, x) => 5 * Math.floor((x * width) / image.width));
  /** By column: each colour times its opacity, the opacity, and the count. */
  const sums = new Float64Array(5 * width);
  let y = 0;
  for await (const { channels, opacity } of image.rows()) {
    const [reds, greens = reds, blues = reds] = channels;
    if (width === image.width && height === image.height) {
      copyRow(reds, greens, blues, opacity, 255 / image.white, rgba.subarray(4 * width * y++));
      continue;
    }
    if (y % step === 0) addRow(reds, greens, blues, opacity, targets, step, sums);
    const row = Math.floor((y++ * height) / image.height);
    if (Math.floor((y * height) / image.height) === row) continue;
    finishRow(sums, 255 / image.white, rgba.subarray(4 * row * width, 4 * (row + 1) * width));
  }
  return { width, height, rgba };
}

function copyRow(
  reds: Float32Array,
  greens: Float32Array,
  blues: Float32Array,
  opacity: Float32Array,
  scale: number,
  row: Uint8ClampedArray,
): void {
  for (let x = 0, at = 0; x < reds.length; x++, at += 4) {
    row[at] = reds[x] * scale;
    row[at + 1] = greens[x] * scale;
    row[at + 2] = blues[x] * scale;
    row[at + 3] = Number.isNaN(reds[x]) ? 0 : 255 * opacity[x];
  }
}

function addRow(
  reds: Float32Array,
  greens: Float32Array,
  blues: Float32Array,
  opacity: Float32Array,
  targets: Int32Array,
  step: number,
  sums: Float64Array,
): void {
  for (let x = 0; x < reds.length; x += step) {
    const at = targets[x];
    sums[at + 4]++;
    if (Number.isNaN(reds[x])) continue;
    sums[at] += reds[x] * opacity[x];
    sums[at + 1] += greens[x] * opacity[x];
    sums[at + 2] += blues[x] * opacity[x];
    sums[at + 3] += opacity[x];
  }
}

function finishRow(sums: Float64Array, scale: number, row: Uint8ClampedArray): void {
  for (let at = 0, from = 0; at < row.length; at += 4, from += 5) {
    if (sums[from + 3] === 0) continue;
    const share = scale / sums[from + 3];
    row[at] = sums[from] * share;
    row[at + 1] = sums[from + 1] * share;
    row[at + 2] = sums[from + 2] * share;
    row[at + 3] = (255 * sums[from + 3]) / sums[from + 4];
  }
  sums.fill(0);
}

/** The sum of the channels' differences, between the pixels that begin at two places in `rgba`. */
export const contrast = (rgba: Uint8ClampedArray, a: number, b: number): number =>
  Math.abs(rgba[a] - rgba[b]) +
  Math.abs(rgba[a + 1] - rgba[b + 1]) +
  Math.abs(rgba[a + 2] - rgba[b + 2]) +
  Math.abs(rgba[a + 3] - rgba[b + 3]);

/** The share of the pixels whose `contrast` is over `least` with those on both sides, which an edge's is not. */
export function roughShare({ rgba }: Pixels, least: number): number {
  const step = 4 * 31;
  let rough = 0;
  for (let at = 4; at < rgba.length - 4; at += step) {
    if (contrast(rgba, at, at - 4) > least && contrast(rgba, at, at + 4) > least) rough++;
  }
  return (rough * step) / rgba.length;
}

/** Replaces each pixel with the mean of those within `reach`. */
export function soften({ width, height, rgba }: Pixels, reach: number): void {
  const [plane, scratch] = [blankRaster(width, height), new Float32Array(width * height)];
  const { values } = plane;
  const opacities = new Float32Array(values.length);
  for (let at = 0; at < values.length; at++) values[at] = rgba[4 * at + 3];
  blurRaster(plane, reach, opacities, scratch);
  for (let channel = 0; channel < 3; channel++) {
    for (let at = 0; at < values.length; at++) values[at] = rgba[4 * at + channel] * rgba[4 * at + 3];
    blurRaster(plane, reach, values, scratch);
    for (let at = 0; at < values.length; at++) rgba[4 * at + channel] = values[at] / opacities[at];
  }
  for (let at = 0; at < values.length; at++) rgba[4 * at + 3] = opacities[at];
}
