/** The world's drainage as reaches: one for each node of land, and of the sea beside it. */
import type { Lattice } from '../../sphere/lattice.js';
import { accumulate, downstreamFirst } from '../erosion/drainage.js';
import type { DrainedWaters } from '../erosion/lakes.js';

/** All but `order` are by node. */
export interface Streams {
  /** The nodes of land, each after the one that it drains to. */
  order: Int32Array;
  /** Where a node's reach starts and ends. It starts at the node itself, except on a delta, where it ends there. */
  heads: Int32Array;
  feet: Int32Array;
  /** In square radians of temperate land, and in shares of what such land gives. */
  discharge: Float32Array;
  runoff: Float32Array;
}

/** Where two diagonal reaches cross, the one with the higher foot is sent to the lower. */
function uncross({ neighbours }: Lattice, heights: Float32Array, order: Int32Array, receivers: Int32Array): void {
  for (let i = 0; i < order.length; i++) {
    const node = order[i];
    const foot = receivers[node];
    let first = -1;
    for (let link = 8 * node; link < 8 * node + 4; link++) {
      const beside = neighbours[link];
      if (beside === foot) break;
      const at = 8 * foot;
      if (
        beside !== neighbours[at] &&
        beside !== neighbours[at + 1] &&
        beside !== neighbours[at + 2] &&
        beside !== neighbours[at + 3]
      )
        continue;
      if (first < 0) first = beside;
      else {
        const rival = receivers[first] === beside ? beside : receivers[beside] === first ? first : foot;
        if (heights[rival] < heights[foot]) receivers[node] = rival;
      }
    }
  }
}

/** The land, then ring after ring of sea. Returns where each part ends. */
function listNodes({ neighbours }: Lattice, heights: Float32Array, nodes: Int32Array, rings: number): number[] {
  const isListed = new Uint8Array(heights.length);
  let count = 0;
  for (let node = 0; node < heights.length; node++) {
    if (heights[node] <= 0) continue;
    isListed[node] = 1;
    nodes[count++] = node;
  }
  const ends = [count];
  for (let ring = 0, first = 0; ring < rings; ring++) {
    for (; first < ends[ring]; first++) {
      for (let link = 8 * nodes[first]; link < 8 * nodes[first] + 8; link++) {
        if (isListed[neighbours[link]]) continue;
        isListed[neighbours[link]] = 1;
        nodes[count++] = neighbours[link];
      }
    }
    ends.push(count);
  }
  return ends;
}

/**
 * Lists the nodes that have a reach, of which the first `inner` have one at every neighbour too. A node of the sea is
 * given one toward its lowest neighbour, so that valleys run on under water.
 */
export function listReaches(
  grid: Lattice,
  heights: Float32Array,
  { heads, feet }: Streams,
): { nodes: Int32Array; inner: number } {
  const { neighbours } = grid;
  const nodes = new Int32Array(heights.length);
  const [, inner, count] = listNodes(grid, heights, nodes, 2);
  for (let i = 0; i < count; i++) {
    const node = nodes[i];
    if (feet[node] !== heads[node]) continue;
    let lowest = neighbours[8 * node];
    for (let link = 8 * node + 1; link < 8 * node + 4; link++) {
      if (neighbours[link] !== node && heights[neighbours[link]] < heights[lowest]) lowest = neighbours[link];
    }
    feet[node] = lowest;
  }
  return { nodes: nodes.subarray(0, count), inner };
}

export function traceStreams(
  grid: Lattice,
  heights: Float32Array,
  { drainage }: DrainedWaters,
  runoff: Float32Array,
): Streams {
  const feet = drainage.receivers.slice();
  uncross(grid, heights, drainage.order, feet);
  const heads = new Int32Array(feet.length);
  for (let node = 0; node < heads.length; node++) heads[node] = node;
  const order = downstreamFirst(feet);
  return { order, heads, feet, discharge: accumulate(grid, { order, receivers: feet }, runoff), runoff };
}

/** By node, the root of the cells of temperate land that drain to it. 0 for the small streams, which are everywhere. */
export function widthsOf({ spacing }: Lattice, { order, discharge }: Streams): Float32Array {
  const widths = new Float32Array(discharge.length);
  for (let i = 0; i < order.length; i++) {
    const width = Math.sqrt(discharge[order[i]]) / spacing;
    if (width > 3) widths[order[i]] = width;
  }
  return widths;
}
