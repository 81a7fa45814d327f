/**
 * A square of the ground's elevations around a place, seen from straight above a pole near it. Its texels lie on a grid
 * that belongs to that pole, so a window that moves keeps the values that it had, and its shadows keep still.
 */
import type { Kernel } from '../graph/kernel.js';
import type { Triple } from '../sphere/cube.js';
import { dot } from '../sphere/directions.js';
import { tangentsAt, unit } from './place.js';

/** A window keeps its pole until the cosine of the angle to it is below this. */
const NEAR_POLE = 0.9;
/** Poles lie on a lattice with this many steps along a radius. */
const POLE_STEPS = 3;

export interface WindowFrame {
  /** Texels along a side, and the width of one in radii. */
  size: number;
  cell: number;
  pole: Triple;
  /** Along its rows and down its columns. */
  axes: Triple[];
  /** The first column and row, counted from the pole. */
  corner: number[];
}

export interface HeightWindow extends WindowFrame {
  elevations: Float32Array;
  /** Some are NaN, since an edit has changed the ground there. */
  hasGaps?: boolean;
}

/** Gives the field's `surface` at some of a window's texels, which are counted row by row. */
export type SurfaceSampler = (frame: WindowFrame, texels: Int32Array) => Promise<Float32Array>;

/** The unit directions of those texels, as x, y, z triples. */
export function directionsOf({ size, cell, pole, axes, corner }: WindowFrame, texels: Int32Array): Float64Array {
  const directions = new Float64Array(3 * texels.length);
  for (let at = 0; at < texels.length; at++) {
    const u = (corner[0] + (texels[at] % size) + 0.5) * cell;
    const v = (corner[1] + Math.floor(texels[at] / size) + 0.5) * cell;
    const w = Math.sqrt(Math.max(0, 1 - u * u - v * v));
    for (let i = 0; i < 3; i++) directions[3 * at + i] = u * axes[0][i] + v * axes[1][i] + w * pole[i];
  }
  return directions;
}

/** What a `SurfaceSampler` gives, on this thread. */
export const sampleWindow = (field: Kernel, frame: WindowFrame, texels: Int32Array): Float32Array =>
  field.sample(directionsOf(frame, texels), ['surface'], frame.cell)[0];

/** How far a unit direction is from a window's middle along either axis, as a share of the way to its edge. */
export function offCentre({ size, cell, pole, axes, corner }: HeightWindow, up: Triple): number {
  const offsets = axes.map((axis, index) => Math.abs((2 * (dot(up, axis) / cell - corner[index])) / size - 1));
  return dot(up, pole) > 0 ? Math.max(...offsets) : Infinity;
}

/** A window around a unit direction. Only what `last` does not hold is sampled. */
export async function windowAround(
  up: Triple,
  size: number,
  cell: number,
  sample: SurfaceSampler,
  last?: HeightWindow,
): Promise<HeightWindow> {
  const kept = last?.size === size && dot(up, last.pole) > NEAR_POLE ? last : undefined;
  const pole = kept?.pole ?? unit(up.map((along) => Math.round(POLE_STEPS * along)) as Triple);
  const axes = tangentsAt(pole);
  const corner = axes.map((axis) => Math.round(dot(up, axis) / cell) - size / 2);
  const [across, down] = corner.map((first, index) => (kept ? first - kept.corner[index] : size));
  const elevations = new Float32Array(size * size);
  const missing = new Int32Array(size * size);
  let count = 0;
  for (let row = 0, at = 0; row < size; row++) {
    const hasRow = row + down >= 0 && row + down < size;
    for (let column = 0; column < size; column++, at++) {
      if (kept && hasRow && column + across >= 0 && column + across < size) {
        elevations[at] = kept.elevations[at + down * size + across];
        if (!Number.isNaN(elevations[at])) continue;
      }
      missing[count++] = at;
    }
  }
  const frame = { size, cell, pole, axes, corner };
  const sampled = await sample(frame, missing.subarray(0, count));
  for (let index = 0; index < count; index++) elevations[missing[index]] = sampled[index];
  return { ...frame, elevations };
}
