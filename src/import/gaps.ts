/** Supplies what a height map leaves out: pixels with no data, and the floor of a sea that is painted flat. */

import { type Raster, scaled, shrink } from '../simulation/imported/raster.js';
import { blurRaster } from './blur-raster.js';

/** Fills every NaN from a smaller copy of the raster, which is filled the same way. Some pixel must be a number. */
export function fillVoids(raster: Raster): void {
  const { width, height, values } = raster;
  if (!values.some(Number.isNaN)) return;
  if (Math.max(width, height) < 4) {
    values.fill(values.find((value) => !Number.isNaN(value)) ?? 0);
    return;
  }
  const half = shrink(raster, scaled(raster, 0.5));
  fillVoids(half);
  const read = (row: number, column: number): number =>
    half.values[Math.max(0, Math.min(half.height - 1, row)) * half.width + ((column + half.width) % half.width)];
  for (let at = 0; at < values.length; at++) {
    if (!Number.isNaN(values[at])) continue;
    const u = (((at % width) + 0.5) * half.width) / width - 0.5;
    const v = ((Math.floor(at / width) + 0.5) * half.height) / height - 0.5;
    const [left, top] = [Math.floor(u), Math.floor(v)];
    const upper = read(top, left) * (left + 1 - u) + read(top, left + 1) * (u - left);
    const lower = read(top + 1, left) * (left + 1 - u) + read(top + 1, left + 1) * (u - left);
    values[at] = upper + (lower - upper) * (v - top);
  }
}

/** Sets to 0 every stretch of NaN that touches ground under `shore`. What is left are holes in higher ground. */
export function floodVoids({ width, values }: Raster, shore: number): void {
  const steps = [1, -1, width, -width];
  for (let start = 0; start < values.length; start++) {
    if (!Number.isNaN(values[start]) || !steps.some((step) => values[start + step] < shore)) continue;
    values[start] = 0;
    for (let front = [start]; front.length > 0; ) {
      const next: number[] = [];
      for (const at of front) {
        for (const step of steps) {
          if (!Number.isNaN(values[at + step])) continue;
          values[at + step] = 0;
          next.push(at + step);
        }
      }
      front = next;
    }
  }
}

/** Elevation of water that is given as exactly sea level. */
export const SHALLOWS = -2e-5;
/** From the coast to the foot of the slope is about this share of the equator. */
const MARGIN = 1 / 300;
/** In a small region the slope has only this share of the image's width, and ends at a lesser depth. */
const WIDEST_MARGIN = 1 / 24;

/** Sinks everything at sea level, across a shelf and down a slope to `floor`. The rows span `turns` of the equator. */
export function deepenSea(raster: Raster, floor: number, turns: number): void {
  const { width, values } = raster;
  const margin = Math.min(MARGIN / turns, WIDEST_MARGIN);
  const depth = floor * ((margin * turns) / MARGIN);
  const nearLand = { ...raster, values: values.map((value) => (value > 0 ? 1 : 0)) };
  const scratch = new Float32Array(values.length);
  for (let pass = 0; pass < 3; pass++) blurRaster(nearLand, Math.ceil(margin * width), nearLand.values, scratch);
  for (let at = 0; at < values.length; at++) {
    if (values[at] > 0) continue;
    const out = Math.max(0, 1 - 3 * nearLand.values[at]);
    values[at] = -depth * (0.02 + 0.98 * out * out * out * (4 - 3 * out));
  }
}
