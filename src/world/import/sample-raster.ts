/** Reads a raster by direction and lays it on the cube's grids. Nothing shows the date line or a pole. */
import { table } from '../../graph/control.js';
import type { StoredGrid } from '../../graph/grid.js';
import { FACE_AXES } from '../../sphere/cube.js';
import { type CubeGrid, fromGrid } from '../../sphere/grid.js';
import { type Raster, shrink } from './raster.js';

/** Keeps a coast this far, as a ratio of distances, from the centres of the pixels on either side. */
const LEAST_SAY = 0.45;
const PATCH = new Float64Array(16);
const INNER = [5, 6, 9, 10];

const catmullRom = (a: number, b: number, c: number, d: number, t: number): number =>
  b + 0.5 * t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)));

/** Between land and sea. Plain interpolation would let a deep sea eat a low coast, and a cliff fill a shallow bay. */
function acrossCoast(across: number, below: number): number {
  let most = 0;
  for (const at of INNER) most = Math.max(most, Math.abs(PATCH[at]));
  let [lean, votes, size, land, landSize] = [0, 0, 0, 0, 0];
  for (let k = 0; k < 4; k++) {
    const value = PATCH[INNER[k]];
    const weight = (k & 1 ? across : 1 - across) * (k & 2 ? below : 1 - below);
    const vote = weight * Math.max(LEAST_SAY, Math.abs(value) / most);
    lean += value > 0 ? vote : -vote;
    votes += vote;
    size += weight * Math.abs(value);
    if (value <= 0) continue;
    land += weight;
    landSize += weight * value;
  }
  return (lean / votes) * Math.min(size, lean > 0 ? landSize / land : (size - landSize) / (1 - land));
}

/** Bicubic, through every pixel's value, and never overshooting to the other side of sea level. */
export function sampleRaster({ width, height, values }: Raster, x: number, y: number, z: number): number {
  const u = (Math.atan2(x, z) / (2 * Math.PI) + 0.5) * width - 0.5;
  const v = (Math.atan2(Math.sqrt(x * x + z * z), y) / Math.PI) * height - 0.5;
  const left = Math.floor(u);
  const top = Math.floor(v);
  for (let j = 0, at = 0; j < 4; j++) {
    const row = top + j - 1;
    // Past a pole lie the same rows, half a turn away.
    const mirrored = row < 0 ? -1 - row : row >= height ? 2 * height - 1 - row : row;
    let column = (left - 1 + width + (mirrored === row ? 0 : width >> 1)) % width;
    for (let i = 0; i < 4; i++) {
      PATCH[at++] = values[mirrored * width + column];
      if (++column === width) column = 0;
    }
  }
  const across = u - left;
  const below = v - top;
  const isLand = PATCH[5] > 0;
  if (PATCH[6] > 0 !== isLand || PATCH[9] > 0 !== isLand || PATCH[10] > 0 !== isLand) return acrossCoast(across, below);
  const upper = PATCH[5] + (PATCH[6] - PATCH[5]) * across;
  const linear = upper + (PATCH[9] + (PATCH[10] - PATCH[9]) * across - upper) * below;
  const cubic = catmullRom(
    catmullRom(PATCH[0], PATCH[1], PATCH[2], PATCH[3], across),
    catmullRom(PATCH[4], PATCH[5], PATCH[6], PATCH[7], across),
    catmullRom(PATCH[8], PATCH[9], PATCH[10], PATCH[11], across),
    catmullRom(PATCH[12], PATCH[13], PATCH[14], PATCH[15], across),
    below,
  );
  const bend = cubic - linear;
  return bend === 0 ? linear : linear + (bend * Math.abs(linear)) / Math.sqrt(linear * linear + 2 * bend * bend);
}

/** By node, each the mean of the ground around it. */
export function rasterOn(grid: CubeGrid, raster: Raster): Float32Array {
  const fitted = shrink(raster, 4 * grid.cells);
  const { directions, nodeCount } = grid;
  return new Float32Array(nodeCount).map((_, node) =>
    sampleRaster(fitted, directions[3 * node], directions[3 * node + 1], directions[3 * node + 2]),
  );
}

/** Like `storeGrid` of `rasterOn`, but with no `CubeGrid`, whose directions would be several times the result. */
export async function storeRaster(raster: Raster, cells: number, pause: () => Promise<void>): Promise<StoredGrid> {
  const fitted = shrink(raster, 4 * cells);
  let [low, high] = [0, 0];
  for (let at = 0; at < fitted.values.length; at++) {
    low = Math.min(low, fitted.values[at]);
    high = Math.max(high, fitted.values[at]);
  }
  const step = (high - low) / 65533 || 1;
  const zero = Math.ceil(-low / step);
  const along = Float64Array.from({ length: cells + 3 }, (_, index) => fromGrid((2 * (index - 1)) / cells - 1));
  const stored = new Uint16Array(6 * along.length * along.length);
  let slot = 0;
  for (const { centre, right, down } of FACE_AXES) {
    for (const t of along) {
      const [x, y, z] = centre.map((value, axis) => value + t * down[axis]);
      for (let column = 0; column < along.length; column++) {
        const s = along[column];
        const steps = sampleRaster(fitted, x + s * right[0], y + s * right[1], z + s * right[2]) / step;
        const whole = Math.round(steps) || Math.sign(steps);
        stored[slot++] = Math.max(0, Math.min(65535, zero + whole));
      }
    }
    await pause();
  }
  return { cells, table: table(stored), zero, step };
}
