/** Gives each reach its place and the shape of its valley, and stores them for the field. */
import { table } from '../../graph/control.js';
import type { Table } from '../../graph/node.js';
import type { Random } from '../../noise/random.js';
import type { Lattice } from '../../sphere/lattice.js';
import { slopeToClear } from './hillside.js';
import { listReaches, type Streams } from './streams.js';
/** Both tables have an entry for each slot of a stored grid. It is all 0 where the node has no reach. */
export interface Network {
  cells: number;
  /** The height of the reach's foot, and what is added to that for its head. */
  words: Table;
  /** 128 more than the step from its foot to its head, the last byte of its foot's x, y and z, then `SHAPE`. */
  bytes: Table;
}

export const WORDS = 2;
/** The most that each can be. Slopes are in elevation per radian, and the rest as in a `Reach`, but `width`, which is the root of its discharge. */
export const SHAPE = { left: 400, right: 400, relief: 400, width: 1000, runoff: 16, plain: 1, sag: 1 };
export const SHAPE_KEYS = Object.keys(SHAPE) as (keyof typeof SHAPE)[];
export const BYTES = 6 + SHAPE_KEYS.length;
/** Steps of a position to one cell, and of a height's square root to 1. The root gives lowland rivers their gentle fall. */
export const [POSITION_STEPS, HEIGHT_STEPS] = [16, 25000];
/** A shape is stored as the fourth root of its share of the most, in this many steps. */
export const SHAPE_STEPS = 72;

/** The arrays are by node. */
export interface NetworkPlan {
  heights: Float32Array;
  lakeDepths?: Float32Array;
  steepness: Float32Array;
  relief: Float32Array;
  structure: Float32Array;
  glacial: Float32Array;
  hasFjords: boolean;
  /** The slope at which hillsides fail. */
  steepest: number;
  random: Random;
}

/** In whole steps. Each node is shaken, and drawn toward the line from its largest tributary to its receiver. */
function placeNodes(
  { directions, spacing }: Lattice,
  nodes: Int32Array,
  { heads, feet, discharge }: Streams,
  salt: number,
): Int16Array {
  const mainStems = new Int32Array(feet.length).fill(-1);
  for (let i = 0; i < nodes.length; i++) {
    const rival = mainStems[feet[nodes[i]]];
    if (rival < 0 || discharge[nodes[i]] > discharge[rival]) mainStems[feet[nodes[i]]] = nodes[i];
  }
  const points = new Int16Array(directions.length);
  const scale = POSITION_STEPS / spacing;
  for (let i = 0; i < nodes.length; i++) {
    const foot = 3 * feet[nodes[i]];
    for (let at = foot; at < foot + 3; at++) points[at] = Math.round(directions[at] * scale);
  }
  for (let i = 0; i < nodes.length; i++) {
    const node = nodes[i];
    const above = heads[node] === node ? mainStems[node] : -1;
    const mixed = Math.imul(node + salt, 0x9e3779b1);
    const word = Math.imul(mixed ^ (mixed >>> 15), 0x2c1b3c6d);
    for (let axis = 0; axis < 3; axis++) {
      const here = directions[3 * node + axis];
      const pull = above < 0 ? 0 : directions[3 * above + axis] + directions[3 * feet[node] + axis] - 2 * here;
      const shake = ((word << (8 * axis)) / 2147483648) * spacing * (above < 0 ? 0.25 : 0.2);
      points[3 * node + axis] = Math.round((here + 0.16 * pull + shake) * scale);
    }
  }
  return points;
}

/** The deepest that ice digs under a river's bed, in elevation. */
const FJORD_DEPTH = 0.045;
/** Elevation per radian of the gentlest river. */
const LEAST_GRADE = 0.006;

/** The streams' beds, which lie under the lakes, and under the sea too where ice has dug them out. */
function bedsOf({ spacing }: Lattice, { order, feet, discharge, runoff }: Streams, plan: NetworkPlan): Float32Array {
  const { heights, lakeDepths, relief, glacial, hasFjords } = plan;
  const beds = heights.slice();
  for (let i = 0; i < order.length; i++) {
    const node = order[i];
    if (lakeDepths?.[node]) beds[node] -= lakeDepths[node] + spacing * (1.2 * relief[node] + 0.1);
    else if (hasFjords && glacial[node] > 0) {
      const cells = discharge[node] / (spacing * spacing * runoff[node]);
      const dug = (FJORD_DEPTH * glacial[node] * Math.max(0, cells - 1.5)) / (cells + 4);
      const below = feet[node];
      if (heights[below] <= 0) beds[below] = Math.min(beds[below], heights[node] - dug, -0.1 * dug);
      beds[node] = Math.max(
        heights[node] - dug,
        lakeDepths?.[below] ? heights[below] : beds[below] + 0.15 * (heights[node] - Math.max(0, heights[below])),
      );
    }
  }
  // Silted basins are level, and their rivers must still flow.
  for (let i = order.length - 1; i >= 0; i--) {
    const node = order[i];
    if (!lakeDepths?.[node]) beds[feet[node]] = Math.min(beds[feet[node]], beds[node] - LEAST_GRADE * spacing);
  }
  return beds;
}

/** Half the width of each valley's floor, in cells. Rivers spread in soft lowlands, and glaciers in the ranges. */
function plainsOf(
  { spacing }: Lattice,
  nodes: Int32Array,
  { discharge, runoff }: Streams,
  plan: NetworkPlan,
): Float32Array {
  const { steepness, structure, glacial, steepest } = plan;
  const plains = new Float32Array(discharge.length);
  for (let i = 0; i < nodes.length; i++) {
    const node = nodes[i];
    const softness = (1 - 0.9 * Math.max(0, structure[node])) / (1 + steepness[node] / (0.04 * steepest));
    const size = Math.sqrt(discharge[node] / (0.7 * runoff[node] + 0.3)) / spacing;
    const width = 0.02 * softness * size + 0.16 * glacial[node] * Math.sqrt(size);
    plains[node] = width / (1 + width / 0.32);
  }
  return plains;
}

const toWord = (height: number): number =>
  Math.round(Math.sign(height) * Math.sqrt(Math.min(1.5, Math.abs(height))) * HEIGHT_STEPS);
const toByte = (value: number, most: number): number =>
  Math.min(SHAPE_STEPS, Math.ceil(SHAPE_STEPS * Math.sqrt(Math.sqrt(value / most))));

interface Laid {
  points: Int16Array;
  beds: Float32Array;
  plains: Float32Array;
}

/** A valley's sides are at least this steep, as a share of its bed. */
const LEAST_SIDE = 0.5;

const SIDES = new Float64Array(2);

/** Writes to `SIDES` the slopes that clear the beds about a reach, to its left and right. */
function findSides(
  { neighbours, directions, spacing }: Lattice,
  { points, beds }: Laid,
  head: number,
  foot: number,
  plain: number,
  sag: number,
): void {
  const h = 3 * head;
  const f = 3 * foot;
  let dx = points[h] - points[f];
  let dy = points[h + 1] - points[f + 1];
  let dz = points[h + 2] - points[f + 2];
  const length = Math.sqrt(dx * dx + dy * dy + dz * dz + 1e-6) / POSITION_STEPS;
  const scale = 1 / (length * POSITION_STEPS * POSITION_STEPS);
  dx *= scale;
  dy *= scale;
  dz *= scale;
  const leftX = directions[h + 1] * dz - directions[h + 2] * dy;
  const leftY = directions[h + 2] * dx - directions[h] * dz;
  const leftZ = directions[h] * dy - directions[h + 1] * dx;
  const fall = Math.max(0, beds[head] - beds[foot]) / spacing;
  let left = (LEAST_SIDE * (1 + sag) * fall) / length;
  let right = left;
  const bottom = beds[foot];
  const perLength = 1 / length;
  const perCell = 1 / spacing;
  for (let link = 0; link < 12; link++) {
    const other = neighbours[link < 8 ? 8 * head + link : 8 * foot + link - 8];
    if (beds[other] <= bottom || other === head) continue;
    const x = points[3 * other] - points[f];
    const y = points[3 * other + 1] - points[f + 1];
    const z = points[3 * other + 2] - points[f + 2];
    const along = x * dx + y * dy + z * dz;
    const across = x * leftX + y * leftY + z * leftZ;
    const share = along > 0 ? along * perLength : 0;
    const risen = share < 1 ? share - sag * share * (1 - share * share) : share;
    const slope = slopeToClear(
      (beds[other] - bottom) * perCell - fall * risen,
      along,
      Math.max(0, Math.abs(across) - plain),
      length,
    );
    if (across > -0.3 && slope > left) left = slope;
    if (across < 0.3 && slope > right) right = slope;
  }
  SIDES[0] = left;
  SIDES[1] = right;
}

/** The node in each slot of a stored grid, whose faces have one ring of their neighbours' nodes. -1 at their corners. */
function nodesBySlot({ cells, nodeAt, neighbours }: Lattice): Int32Array {
  const [side, padded] = [cells + 1, cells + 3];
  const slots = new Int32Array(6 * padded * padded).fill(-1);
  for (let face = 0; face < 6; face++) {
    const first = (face * padded + 1) * padded + 1;
    for (let row = 0; row < side; row++)
      slots.set(nodeAt.subarray((face * side + row) * side, (face * side + row + 1) * side), first + row * padded);
    for (const [start, along, outward] of [
      [0, 1, -padded],
      [cells * padded, 1, padded],
      [0, padded, -1],
      [cells, padded, 1],
    ]) {
      for (let i = 0, slot = first + start; i < side; i++, slot += along) {
        const own = [
          slots[slot],
          slots[slot - outward],
          slots[slot + (i < cells ? along : 0)],
          slots[slot - (i > 0 ? along : 0)],
        ];
        slots[slot + outward] =
          neighbours.subarray(8 * slots[slot], 8 * slots[slot] + 4).find((node) => !own.includes(node)) ?? -1;
      }
    }
  }
  return slots;
}

/** `covered` is 1 at the nodes whose neighbours all have a reach. `slots` has the node in each slot of the tables. */
export function storeNetwork(
  grid: Lattice,
  streams: Streams,
  plan: NetworkPlan,
): { network: Network; covered: Uint8Array; slots: Int32Array } {
  const { heads, feet, discharge, runoff } = streams;
  const { relief, structure, glacial } = plan;
  const { nodes, inner } = listReaches(grid, plan.heights, streams);
  const laid = {
    points: placeNodes(grid, nodes, streams, plan.random.int32()),
    beds: bedsOf(grid, streams, plan),
    plains: plainsOf(grid, nodes, streams, plan),
  };
  const { points, beds, plains } = laid;
  const slots = nodesBySlot(grid);
  const [words, bytes] = [new Int16Array(WORDS * slots.length), new Uint8Array(BYTES * slots.length)];
  const write = (slot: number, node: number): void => {
    const head = heads[node];
    const foot = feet[node];
    const isTributary = discharge[foot] > 2.5 * discharge[node];
    const sag = Math.min(0.94, (isTributary ? 0.4 : 0) + 8 * Math.max(0, plains[foot] - plains[node]));
    findSides(grid, laid, head, foot, plains[node], sag);
    for (let axis = 0; axis < 3; axis++) {
      bytes[BYTES * slot + 3 + axis] = points[3 * foot + axis];
      bytes[BYTES * slot + axis] = 128 + points[3 * head + axis] - points[3 * foot + axis];
    }
    const bottom = toWord(beds[foot]);
    words[WORDS * slot] = bottom;
    words[WORDS * slot + 1] = Math.min(32767, Math.max(0, toWord(beds[head]) - bottom));
    // A side is never gentler than the relief, unless hard beds reshape it. A 0 packs smaller.
    const unneeded = structure[node] === 0 ? 0.85 * relief[node] : 0;
    const at = BYTES * slot + 6;
    bytes[at] = SIDES[0] > unneeded ? toByte(SIDES[0], SHAPE.left) : 0;
    bytes[at + 1] = SIDES[1] > unneeded ? toByte(SIDES[1], SHAPE.right) : 0;
    bytes[at + 2] = toByte(relief[node] * (1 + Math.max(0, structure[node])), SHAPE.relief);
    bytes[at + 3] = toByte(Math.sqrt(discharge[node]) / grid.spacing, SHAPE.width);
    // Folded beds and the floors that ice leaves would dam the smaller streams.
    bytes[at + 4] = structure[node] < -0.05 || glacial[node] > 0.3 ? 0 : toByte(runoff[node], SHAPE.runoff);
    bytes[at + 5] = toByte(plains[node], SHAPE.plain);
    bytes[at + 6] = sag < 0.1 ? 0 : toByte(sag, SHAPE.sag);
  };
  const kinds = new Uint8Array(grid.nodeCount);
  for (let i = 0; i < nodes.length; i++) kinds[nodes[i]] = 1;
  for (let slot = 0; slot < slots.length; slot++) if (slots[slot] >= 0 && kinds[slots[slot]]) write(slot, slots[slot]);
  for (let i = inner; i < nodes.length; i++) kinds[nodes[i]] = 0;
  return { network: { cells: grid.cells, words: table(words), bytes: table(bytes) }, covered: kinds, slots };
}
