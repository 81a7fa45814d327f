/** Operations on values held at a grid's nodes. None shows a face's edge. */
import type { CubeGrid } from './grid.js';
import { type Lattice, latticeOf } from './lattice.js';

function blurOnce(neighbours: Int32Array, from: Float32Array, to: Float32Array): void {
  for (let node = 0, at = 0; node < to.length; node++, at += 8) {
    const around =
      from[neighbours[at]] + from[neighbours[at + 1]] + from[neighbours[at + 2]] + from[neighbours[at + 3]];
    to[node] = 0.28 * from[node] + 0.18 * around;
  }
}

/** Each pass spreads a value by about 0.6 of a cell; passes add in quadrature. */
export function blur({ neighbours, nodeCount }: Lattice, valueByNode: Float32Array, passes = 1): Float32Array {
  const buffers: Float32Array[] = [];
  let from = passes > 0 ? valueByNode : valueByNode.slice();
  for (let pass = 0; pass < passes; pass++) {
    buffers[pass & 1] ??= new Float32Array(nodeCount);
    blurOnce(neighbours, from, buffers[pass & 1]);
    from = buffers[pass & 1];
  }
  return from;
}

/** Bilinear. Blur first when going to a much coarser grid. */
export function resample(from: CubeGrid, valueByNode: Float32Array, to: CubeGrid): Float32Array {
  if (from.cells === to.cells) return valueByNode.slice();
  const result = new Float32Array(to.nodeCount);
  const [ratio, side] = [from.cells / to.cells, from.cells + 1];
  const line = new Float32Array(side + 1);
  for (let face = 0; face < 6; face++) {
    for (let row = 0; row <= to.cells; row++) {
      const top = Math.min(from.cells - 1, Math.floor(row * ratio));
      blendRows(from, valueByNode, (face * side + top) * side, row * ratio - top, line);
      stretchRow(line, ratio, to, (face * (to.cells + 1) + row) * (to.cells + 1), result);
    }
  }
  return result;
}

/** Fills `line` from the row that starts at slot `first` and the row under it. */
function blendRows(
  { nodeAt, cells }: CubeGrid,
  valueByNode: Float32Array,
  first: number,
  below: number,
  line: Float32Array,
): void {
  for (let column = 0, at = first; column <= cells; column++, at++) {
    line[column] = valueByNode[nodeAt[at]] * (1 - below) + valueByNode[nodeAt[at + cells + 1]] * below;
  }
}

function stretchRow(
  line: Float32Array,
  ratio: number,
  { nodeAt, cells }: CubeGrid,
  first: number,
  result: Float32Array,
): void {
  for (let column = 0; column <= cells; column++) {
    const left = (column * ratio) | 0;
    result[nodeAt[first + column]] = line[left] + (line[left + 1] - line[left]) * (column * ratio - left);
  }
}

export type VectorByNode = [x: Float32Array, y: Float32Array, z: Float32Array];

/** Change per radian, in planet space, fitted to the four nodes beside each. Zero where all five are equal. */
export function gradientOf({ neighbours, nodeCount, directions }: Lattice, valueByNode: Float32Array): VectorByNode {
  const [gx, gy, gz] = [0, 1, 2].map(() => new Float32Array(nodeCount));
  for (let node = 0; node < nodeCount; node++) {
    let bx = 0;
    let by = 0;
    let bz = 0;
    let spread = 0;
    for (let k = 0; k < 4; k++) {
      const other = neighbours[8 * node + k];
      const rise = valueByNode[other] - valueByNode[node];
      const x = directions[3 * other] - directions[3 * node];
      const y = directions[3 * other + 1] - directions[3 * node + 1];
      const z = directions[3 * other + 2] - directions[3 * node + 2];
      bx += rise * x;
      by += rise * y;
      bz += rise * z;
      spread += x * x + y * y + z * z;
    }
    gx[node] = (2 * bx) / spread;
    gy[node] = (2 * by) / spread;
    gz[node] = (2 * bz) / spread;
  }
  return [gx, gy, gz];
}

/** The share of the sphere where a value is at or under `level`. */
export function shareUnder({ areas }: Lattice, valueByNode: Float32Array, level: number): number {
  let under = 0;
  let total = 0;
  for (let node = 0; node < areas.length; node++) {
    total += areas[node];
    if (valueByNode[node] <= level) under += areas[node];
  }
  return under / total;
}

/** Lists the nodes beside a coast in `open`, as their own nearest, and returns their number. */
function findCoasts(neighbours: Int32Array, valueByNode: Float32Array, nearest: Int32Array, open: Int32Array): number {
  let count = 0;
  for (let node = 0; node < nearest.length; node++) {
    const isLand = valueByNode[node] > 0;
    for (let link = 8 * node; link < 8 * node + 4; link++) {
      if (isLand === valueByNode[neighbours[link]] > 0) continue;
      nearest[node] = node;
      open[count++] = node;
      break;
    }
  }
  return count;
}

function spreadInland(
  grid: Lattice,
  nearest: Int32Array,
  open: Int32Array,
  coastal: number,
  distances: Float32Array,
): void {
  const { neighbours } = grid;
  for (let i = 0, count = coastal; i < count; i++) {
    const node = open[i];
    const coast = nearest[node];
    for (let link = 8 * node; link < 8 * node + 4; link++) {
      const other = neighbours[link];
      if (nearest[other] === coast) continue;
      const distance = Math.fround(grid.distance(other, coast));
      if (nearest[other] < 0) open[count++] = other;
      else if (distance >= distances[other]) continue;
      nearest[other] = coast;
      distances[other] = distance;
    }
  }
}

/** Radians from the nearest coast, positive where the value is. At most π, which is also the value with no coast. */
export function coastDistance(grid: Lattice, valueByNode: Float32Array): Float32Array {
  const { neighbours, nodeCount, spacing } = grid;
  const [nearest, open] = [new Int32Array(nodeCount).fill(-1), new Int32Array(nodeCount)];
  const coastal = findCoasts(neighbours, valueByNode, nearest, open);
  const distances = new Float32Array(nodeCount).fill(coastal > 0 ? 0 : Math.PI);
  spreadInland(grid, nearest, open, coastal, distances);
  for (let node = 0; node < nodeCount; node++) {
    distances[node] = Math.min(Math.PI, distances[node] + spacing / 2) * (valueByNode[node] > 0 ? 1 : -1);
  }
  return distances;
}

/** `a` plus `weight` times `b`. Here and elsewhere a loop is several times faster than a typed array's `map`. */
export function addWeighted(a: Float32Array, b: Float32Array, weight: number): Float32Array {
  const result = new Float32Array(a.length);
  for (let node = 0; node < a.length; node++) result[node] = a[node] + weight * b[node];
  return result;
}

export function offset(valueByNode: Float32Array, by: number): Float32Array {
  const result = new Float32Array(valueByNode.length);
  for (let node = 0; node < result.length; node++) result[node] = valueByNode[node] + by;
  return result;
}

/** Zero wherever the value is less. */
export function positivePart(valueByNode: Float32Array): Float32Array {
  const result = new Float32Array(valueByNode.length);
  for (let node = 0; node < result.length; node++) result[node] = (valueByNode[node] + Math.abs(valueByNode[node])) / 2;
  return result;
}

/** Passes from which `blurWidely` saves time, and what its own steps are worth in passes. */
const [WIDE_PASSES, STEPS_PASSES] = [12, 4];

/** Much as `blur`, but most of many passes are made at half the cells, where each does the work of four. */
export function blurWidely(grid: Lattice, valueByNode: Float32Array, passes: number): Float32Array {
  if (passes < WIDE_PASSES) return blur(grid, valueByNode, passes);
  const half = latticeOf(grid.cells >> 1);
  const halved = resample(grid, blur(grid, valueByNode, 2), half);
  return blur(grid, resample(half, blur(half, halved, Math.round((passes - STEPS_PASSES) / 4)), grid));
}
