/** Operations on values held at a grid's nodes. None shows a face's edge. */
import type { CubeGrid } from './grid.js';
import type { Lattice } from './lattice.js';

/** Each pass spreads a value by about 0.6 of a cell; passes add in quadrature. */
export function blur({ neighbours, nodeCount }: Lattice, valueByNode: Float32Array, passes = 1): Float32Array {
  let [from, to] = [valueByNode.slice(), new Float32Array(nodeCount)];
  for (let pass = 0; pass < passes; pass++) {
    for (let node = 0, at = 0; node < nodeCount; node++, at += 8) {
      const around =
        from[neighbours[at]] + from[neighbours[at + 1]] + from[neighbours[at + 2]] + from[neighbours[at + 3]];
      to[node] = 0.28 * from[node] + 0.18 * around;
    }
    [from, to] = [to, from];
  }
  return from;
}

/** Bilinear. Blur first when going to a much coarser grid. */
export function resample(from: CubeGrid, valueByNode: Float32Array, to: CubeGrid): Float32Array {
  const result = new Float32Array(to.nodeCount);
  const [ratio, side, { nodeAt }] = [from.cells / to.cells, from.cells + 1, from];
  const line = new Float32Array(side + 1);
  for (let face = 0, slot = 0; face < 6; face++) {
    for (let row = 0; row <= to.cells; row++) {
      const top = Math.min(from.cells - 1, Math.floor(row * ratio));
      const below = row * ratio - top;
      for (let column = 0, at = (face * side + top) * side; column < side; column++, at++) {
        line[column] = valueByNode[nodeAt[at]] * (1 - below) + valueByNode[nodeAt[at + side]] * below;
      }
      for (let column = 0; column <= to.cells; column++) {
        const left = Math.floor(column * ratio);
        result[to.nodeAt[slot++]] = line[left] + (line[left + 1] - line[left]) * (column * ratio - left);
      }
    }
  }
  return result;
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

/** Radians from the nearest coast, positive where the value is. At most π, which is also the value with no coast. */
export function coastDistance(grid: Lattice, valueByNode: Float32Array): Float32Array {
  const { neighbours, nodeCount } = grid;
  const distances = new Float32Array(nodeCount).fill(Math.PI);
  const nearest = new Int32Array(nodeCount).fill(-1);
  const open: number[] = [];
  for (let node = 0; node < nodeCount; node++) {
    for (let k = 0; k < 4 && nearest[node] < 0; k++) {
      if (valueByNode[node] > 0 === valueByNode[neighbours[8 * node + k]] > 0) continue;
      [nearest[node], distances[node]] = [node, 0];
      open.push(node);
    }
  }
  for (const node of open) {
    for (let k = 0; k < 4; k++) {
      const other = neighbours[8 * node + k];
      const distance = Math.fround(grid.distance(other, nearest[node]));
      if (distance >= distances[other]) continue;
      if (nearest[other] < 0) open.push(other);
      nearest[other] = nearest[node];
      distances[other] = distance;
    }
  }
  return distances.map(
    (distance, node) => Math.min(Math.PI, distance + grid.spacing / 2) * (valueByNode[node] > 0 ? 1 : -1),
  );
}
