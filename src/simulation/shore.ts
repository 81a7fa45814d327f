/**
 * How far each place is from the coasts that the finished ground has. Each node takes the nearest point of coast that
 * any neighbour has, nearest nodes first, which is right to a small part of a cell at any distance.
 */
import FlatQueue from 'flatqueue';
import { type StoredGrid, storeGrid } from '../graph/grid.js';
import { resample } from '../sphere/filters.js';
import { type Lattice, latticeOf } from '../sphere/lattice.js';
import { COARSE_CELLS } from './terrain-source.js';

/** Where the ground crosses sea level between two nodes, as x, y, z triples. */
function findWaterline({ neighbours, directions }: Lattice, heights: Float32Array): number[] {
  const points: number[] = [];
  for (let node = 0; node < heights.length; node++) {
    if (heights[node] <= 0) continue;
    for (let link = 8 * node; link < 8 * node + 4; link++) {
      const other = neighbours[link];
      if (heights[other] > 0) continue;
      const along = heights[node] / (heights[node] - heights[other]);
      for (let axis = 0; axis < 3; axis++) {
        points.push(directions[3 * node + axis] * (1 - along) + directions[3 * other + axis] * along);
      }
    }
  }
  return points;
}

/** By node, the squared chord to the nearest of `points`. `seen` has them as the lattice does, the rest truly. */
function spreadNearest(
  grid: Lattice,
  seen: number[],
  nodes: ArrayLike<number>,
  points: ArrayLike<number>,
): Float32Array {
  const { nodeCount, neighbours } = grid;
  const [squares, nearest] = [new Float32Array(nodeCount).fill(Infinity), new Int32Array(nodeCount)];
  const queue = new FlatQueue<number>();
  const offer = (node: number, point: number): void => {
    const x = nodes[3 * node] - points[point];
    const y = nodes[3 * node + 1] - points[point + 1];
    const z = nodes[3 * node + 2] - points[point + 2];
    const square = Math.fround(x * x + y * y + z * z);
    if (square >= squares[node]) return;
    if (squares[node] === Infinity) queue.push(node, square);
    squares[node] = square;
    nearest[node] = point;
  };
  const [around, weights] = [new Int32Array(4), new Float64Array(4)];
  for (let point = 0; point < seen.length; point += 3) {
    grid.surround(seen[point], seen[point + 1], seen[point + 2], around, weights);
    for (const node of around) offer(node, point);
  }
  for (let node = queue.pop(); node !== undefined; node = queue.pop()) {
    for (let link = 8 * node; link < 8 * node + 8; link++) offer(neighbours[link], nearest[node]);
  }
  return squares;
}

/**
 * Radians along the surface, negative at sea, and π with no coast at all. It is stored at half of `fine`'s cells.
 * For a lattice under a lens, `trueDirections` says where its directions are on the planet.
 */
export function shoreGrid(
  fine: Lattice,
  heights: Float32Array,
  trueDirections = (seen: ArrayLike<number>): ArrayLike<number> => seen,
): StoredGrid {
  const grid = latticeOf(Math.max(COARSE_CELLS, fine.cells >> 1));
  const waterline = findWaterline(fine, heights);
  const distances = spreadNearest(grid, waterline, trueDirections(grid.directions), trueDirections(waterline));
  const sides = resample(fine, heights, grid);
  for (let node = 0; node < distances.length; node++) {
    distances[node] = (sides[node] > 0 ? 2 : -2) * Math.asin(Math.min(1, Math.sqrt(distances[node]) / 2));
  }
  return storeGrid(grid, distances, 11);
}
