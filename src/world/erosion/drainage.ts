/**
 * Routes water over the land by a priority flood from the sea (Barnes 2014). Every land node gets one receiver, and
 * following receivers always ends at an outlet. A hollow drains over its lowest rim, along its lowest ground.
 */
import FlatQueue from 'flatqueue';
import type { Lattice } from '../../sphere/lattice.js';

export interface Drainage {
  /** The nodes that drain, each after its receiver. Outlets are left out. */
  order: Int32Array;
  /** An outlet's receiver is itself. */
  receivers: Int32Array;
}

const [WAITING, QUEUED, DRAINED] = [0, 1, 2];

/** A fixed weight from 0.35 to 1 on each link. Without it rivers would run along the grid's eight directions. */
function linkWeight(node: number, k: number): number {
  const mixed = Math.imul(8 * node + k, 0x9e3779b1);
  return 0.35 + (Math.imul(mixed ^ (mixed >>> 15), 0x2c1b3c6d) >>> 8) * (0.65 / 16777216);
}

/** Outlets are the nodes at or under sea level and any `sinks`. With neither, the lowest node is the outlet. */
export function routeWater(grid: Lattice, heights: Float32Array, sinks: readonly number[] = []): Drainage {
  const { neighbours, nodeCount } = grid;
  const states = new Uint8Array(nodeCount);
  const receivers = new Int32Array(nodeCount);
  let lowest = 0;
  for (let node = 0; node < nodeCount; node++) {
    receivers[node] = node;
    if (heights[node] <= 0) states[node] = DRAINED;
    if (heights[node] < heights[lowest]) lowest = node;
  }
  for (const sink of [lowest, ...sinks]) states[sink] = DRAINED;

  const queue = new FlatQueue<number>();
  for (let node = 0; node < nodeCount; node++) {
    for (let k = 0; k < 8 && states[node] === WAITING; k++) {
      if (states[neighbours[8 * node + k]] !== DRAINED) continue;
      states[node] = QUEUED;
      receivers[node] = neighbours[8 * node + k];
      queue.push(node, heights[node]);
    }
  }

  const order = new Int32Array(nodeCount);
  let count = 0;
  for (let node = queue.pop(); node !== undefined; node = queue.pop()) {
    let steepest = 0;
    for (let k = 0; k < 8; k++) {
      const other = neighbours[8 * node + k];
      if (states[other] === WAITING) {
        states[other] = QUEUED;
        receivers[other] = node;
        queue.push(other, heights[other]);
      } else if (states[other] === DRAINED && heights[other] < heights[node]) {
        const slope =
          ((heights[node] - Math.max(0, heights[other])) * linkWeight(node, k)) / grid.distance(node, other);
        if (slope <= steepest) continue;
        steepest = slope;
        receivers[node] = other;
      }
    }
    states[node] = DRAINED;
    order[count++] = node;
  }
  return { order: order.subarray(0, count), receivers };
}

/** What passes each node: its own runoff times its area, and all that drains to it. */
export function accumulate({ areas }: Lattice, { order, receivers }: Drainage, runoff: Float32Array): Float32Array {
  const discharge = new Float32Array(areas.length);
  for (let i = order.length - 1; i >= 0; i--) {
    const node = order[i];
    discharge[node] += runoff[node] * areas[node];
    discharge[receivers[node]] += discharge[node];
  }
  return discharge;
}

/** Raises each node to its receiver's height where it lay lower. */
export function siltUp({ order, receivers }: Drainage, heights: Float32Array): void {
  for (const node of order) heights[node] = Math.max(heights[node], heights[receivers[node]]);
}
