/** Reads a raster by direction and lays it on the cube's grids. Nothing shows the date line or a pole. */
import { table } from '../../graph/control.js';
import type { StoredGrid } from '../../graph/grid.js';
import { FACE_AXES } from '../../sphere/cube.js';
import { type CubeGrid, fromGrid } from '../../sphere/grid.js';
import { boundsOf, isBand, type Placement, pointIn } from './placement.js';
import { blankRaster, evenOutPoles, type Raster, shrink } from './raster.js';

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
function interpolate(across: number, below: number): number {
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

/** Of a raster of the globe. */
function sampleRaster({ width, height, values }: Raster, x: number, y: number, z: number): number {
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
  return interpolate(u - left, v - top);
}

const clampIndex = (index: number, count: number): number => Math.max(0, Math.min(count - 1, index));

/** Reads a raster that lies anywhere, at a point that `pointIn` gave. Past an edge, the edge goes on. */
export function placedSampler({ width, height, values }: Raster, placement: Placement): (point: number[]) => number {
  const turn = isBand(placement) ? Math.min(width, Math.round((width * 360) / Math.abs(placement.across[0]))) : 0;
  const at = (row: number, column: number): number =>
    values[clampIndex(row, height) * width + (turn ? (column + turn) % turn : clampIndex(column, width))];
  return (point) => {
    const u = point[0] * width - 0.5;
    const v = point[1] * height - 0.5;
    const column = Math.round(u);
    const row = Math.round(v);
    if (Math.abs(u - column) + Math.abs(v - row) < 0.01) return at(row, column);
    const left = Math.floor(u);
    const top = Math.floor(v);
    for (let k = 0; k < 16; k++) PATCH[k] = at(top + (k >> 2) - 1, left + (k & 3) - 1);
    return interpolate(u - left, v - top);
  };
}

/** An image that is off by less than this share of a pixel is not worth the blur of moving it. */
const NEGLIGIBLE = 0.25;

function redraw(raster: Raster, placement: Placement): Raster {
  const [west, south, east, north] = boundsOf(placement);
  const [columns, rows] = placement.across[0] === 0 ? [raster.height, raster.width] : [raster.width, raster.height];
  const globe = blankRaster(Math.round((columns * 360) / (east - west)), Math.round((rows * 180) / (north - south)));
  const { width, height, values } = globe;
  const [sample, point] = [placedSampler(raster, placement), [0, 0]];
  for (let row = 0, at = 0; row < height; row++) {
    for (let column = 0; column < width; column++) {
      pointIn(placement, (360 * (column + 0.5)) / width - 180, 90 - (180 * (row + 0.5)) / height, point);
      values[at++] = sample(point);
    }
  }
  return globe;
}

/** A raster that covers the globe in any way, as one with north up, longitude 0 in the middle and even poles. */
export function asGlobe(raster: Raster, placement: Placement): Raster {
  const { corner, across, down } = placement;
  const errors = [corner[0] + 180, corner[1] - 90, corner[0] + across[0] - 180, corner[1] + down[1] + 90];
  const isInPlace = errors.every((error) => Math.abs(error) < (NEGLIGIBLE * 360) / raster.width);
  const globe = isInPlace ? raster : redraw(raster, placement);
  evenOutPoles(globe);
  return globe;
}

/** By node, each the mean of the ground around it. */
export function rasterOn(grid: CubeGrid, raster: Raster): Float32Array {
  const small = shrink(raster, 4 * grid.cells);
  const { directions, nodeCount } = grid;
  return new Float32Array(nodeCount).map((_, node) =>
    sampleRaster(small, directions[3 * node], directions[3 * node + 1], directions[3 * node + 2]),
  );
}

/** Like `storeGrid` of `rasterOn`, but with no `CubeGrid`, whose directions would be several times the result. */
export async function storeRaster(raster: Raster, cells: number, pause: () => Promise<void>): Promise<StoredGrid> {
  const small = shrink(raster, 4 * cells);
  let [low, high] = [0, 0];
  for (let at = 0; at < small.values.length; at++) {
    low = Math.min(low, small.values[at]);
    high = Math.max(high, small.values[at]);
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
        const steps = sampleRaster(small, x + s * right[0], y + s * right[1], z + s * right[2]) / step;
        const whole = Math.round(steps) || Math.sign(steps);
        stored[slot++] = Math.max(0, Math.min(65535, zero + whole));
      }
    }
    await pause();
  }
  return { cells, table: table(stored), zero, step };
}
