/**
 * Routes water over the land. Every land node gets one receiver, and following receivers always ends at an outlet.
 * Water runs down the steepest link; hollows are then joined to the outlets over their lowest passes, lowest first
 * (Cordonnier, Bovy and Braun 2019), and drain along their lowest ground.
 */
import FlatQueue from 'flatqueue';
import type { Lattice } from '../../sphere/lattice.js';

export interface Drainage {
  /** The nodes that drain, each after its receiver. Outlets are left out. */
  order: Int32Array;
  /** An outlet's receiver is itself. */
  receivers: Int32Array;
}

/** A fixed weight from 0.12 to 1 on each link. Without it rivers would run along the grid's eight directions. */
function linkWeight(link: number): number {
  const mixed = Math.imul(link, 0x9e3779b1);
  const share = (Math.imul(mixed ^ (mixed >>> 15), 0x2c1b3c6d) >>> 8) / 16777216;
  return 0.12 + 0.88 * share * share;
}

/** A node with no lower neighbour receives itself. */
function steepestNeighbour({ neighbours, directions }: Lattice, heights: Float32Array, node: number): number {
  const height = heights[node];
  const fromX = directions[3 * node];
  const fromY = directions[3 * node + 1];
  const fromZ = directions[3 * node + 2];
  let receiver = node;
  let steepest = 0;
  for (let link = 8 * node; link < 8 * node + 8; link++) {
    const other = neighbours[link];
    const otherHeight = heights[other];
    if (otherHeight >= height) continue;
    const drop = otherHeight > 0 ? height - otherHeight : height;
    const x = directions[3 * other] - fromX;
    const y = directions[3 * other + 1] - fromY;
    const z = directions[3 * other + 2] - fromZ;
    const slopeSquared = (drop * drop * linkWeight(link)) / (x * x + y * y + z * z);
    if (slopeSquared <= steepest) continue;
    steepest = slopeSquared;
    receiver = other;
  }
  return receiver;
}

function descend(grid: Lattice, heights: Float32Array): Int32Array {
  const receivers = new Int32Array(heights.length);
  for (let node = 0; node < heights.length; node++) {
    receivers[node] = heights[node] > 0 ? steepestNeighbour(grid, heights, node) : node;
  }
  return receivers;
}

export function downstreamFirst(receivers: Int32Array): Int32Array {
  const order = new Int32Array(receivers.length);
  const isPlaced = new Uint8Array(receivers.length);
  let count = 0;
  for (let start = 0; start < receivers.length; start++) {
    let first = count;
    for (let node = start; receivers[node] !== node && !isPlaced[node]; node = receivers[node]) {
      isPlaced[node] = 1;
      order[count++] = node;
    }
    for (let last = count - 1; first < last; first++, last--) {
      const node = order[first];
      order[first] = order[last];
      order[last] = node;
    }
  }
  return order.subarray(0, count);
}

/** The height that water must reach to cross a link. */
const passHeight = (neighbours: Int32Array, heights: Float32Array, link: number): number =>
  Math.max(heights[link >> 3], heights[neighbours[link]]);

/** For each basin, the lowest link into it from each basin beside it. */
function findPasses(
  neighbours: Int32Array,
  heights: Float32Array,
  basins: Int32Array,
  passes: Map<number, number>[],
): void {
  for (let node = 0; node < basins.length; node++) {
    const basin = basins[node];
    if (basin === 0) continue;
    for (let link = 8 * node; link < 8 * node + 8; link++) {
      const beyond = basins[neighbours[link]];
      if (beyond === basin) continue;
      const known = passes[beyond].get(basin);
      if (known === undefined || passHeight(neighbours, heights, link) < passHeight(neighbours, heights, known)) {
        passes[beyond].set(basin, link);
      }
    }
  }
}

/** `basins` numbers the hollow that each node drains to, from 1; 0 has an outlet already. */
function spillHollows(
  { neighbours }: Lattice,
  heights: Float32Array,
  receivers: Int32Array,
  basins: Int32Array,
  count: number,
): void {
  const passes = Array.from({ length: count }, () => new Map<number, number>());
  findPasses(neighbours, heights, basins, passes);
  const queue = new FlatQueue<number>();
  const isDrained = new Uint8Array(count);
  const open = (basin: number): void => {
    isDrained[basin] = 1;
    for (const [from, link] of passes[basin])
      if (!isDrained[from]) queue.push(link, passHeight(neighbours, heights, link));
  };
  open(0);
  for (let link = queue.pop(); link !== undefined; link = queue.pop()) {
    if (isDrained[basins[link >> 3]]) continue;
    open(basins[link >> 3]);
    // The way from the pass down to the pit is turned around.
    for (let node = link >> 3, next = neighbours[link]; node !== next; ) {
      const below = receivers[node];
      receivers[node] = next;
      next = node;
      node = below;
    }
  }
}

function lowestNode(heights: Float32Array): number {
  let lowest = 0;
  for (let node = 0, least = heights[0]; node < heights.length; node++) {
    if (heights[node] >= least) continue;
    least = heights[node];
    lowest = node;
  }
  return lowest;
}

/** Fills `basins` as `spillHollows` takes them, and returns their number. */
function numberBasins(heights: Float32Array, receivers: Int32Array, outlets: Set<number>, basins: Int32Array): number {
  const isKnown = new Uint8Array(heights.length);
  let count = 1;
  for (let start = 0; start < heights.length; start++) {
    if (heights[start] <= 0 || isKnown[start]) continue;
    let end = start;
    while (!isKnown[end] && receivers[end] !== end) end = receivers[end];
    const basin = isKnown[end] || heights[end] <= 0 || outlets.has(end) ? basins[end] : count++;
    for (let node = start; !isKnown[node]; node = receivers[node]) {
      isKnown[node] = 1;
      basins[node] = basin;
    }
  }
  return count;
}

/** Outlets are the nodes at or under sea level and any `sinks`. With neither, the lowest node is the outlet. */
export function routeWater(grid: Lattice, heights: Float32Array, sinks: readonly number[] = []): Drainage {
  const receivers = descend(grid, heights);
  const outlets = [...sinks, lowestNode(heights)];
  for (const outlet of outlets) receivers[outlet] = outlet;
  const basins = new Int32Array(heights.length);
  spillHollows(grid, heights, receivers, basins, numberBasins(heights, receivers, new Set(outlets), basins));
  return { order: downstreamFirst(receivers), receivers };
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
  for (let i = 0; i < order.length; i++) heights[order[i]] = Math.max(heights[order[i]], heights[receivers[order[i]]]);
}
