/**
 * The one hillside that every valley is stamped from: a long strip that drains into a straight stream along its lower
 * edge, worn to the steady state of the stream-power law. Each node of it is a reach that runs to a neighbour.
 * Lengths are in nodes. The stream flows toward lower x, and y is the distance from it.
 */
import { Random } from '../../noise/random.js';
/** Nodes to one cell of the level above. */
export const NODES_IN_CELL = 20;
/** The strip's length, in those cells. */
export const STRIP_CELLS = 32;
export const [COLUMNS, ROWS] = [STRIP_CELLS * NODES_IN_CELL, NODES_IN_CELL + 3];
/** How far from its line a reach can shape the ground, in its own level's cells. */
export const SUPPORT = 1;

/** What is stored of a reach. */
export interface StripReach {
  footX: number;
  footY: number;
  headX: number;
  headY: number;
  /** The bed's height at each end, where the smallest streams have a slope of 1. */
  footBed: number;
  headBed: number;
  /** What each end must be raised by, on a strip that is tilted along its stream at a slope of 1, to drain still. */
  footDetour: number;
  headDetour: number;
  /** The slope that each side needs, so as not to cut under the streams beside it. */
  left: number;
  right: number;
  /** Nodes drained, or 0 on the stream along the edge, which belongs to the level above. */
  area: number;
  /** The part of that stream that a wedge must stand on, to hold its whole way down. */
  fromX: number;
  toX: number;
}

/** Columns and rows to a node's possible receivers, and how much water favours each. */
const WAYS = [
  [0, -1, 0.95],
  [-1, -1, 1.25],
  [1, -1, 1],
  [-1, 0, 0.95],
  [1, 0, 0.7],
];
/** How far the side of a wedge leans in, for each node from the stream. */
const WEDGE = 0.45;
const WET_ROWS = 0.55 * NODES_IN_CELL;
const [ROUNDS, JITTER] = [30, 0.33];

const nodeAt = (column: number, row: number): number => row * COLUMNS + ((column + COLUMNS) % COLUMNS);
/** The strip's two ends are joined. */
const wrapped = (dx: number): number => dx - COLUMNS * Math.round(dx / COLUMNS);

interface Strip {
  x: Float64Array;
  y: Float64Array;
  beds: Float64Array;
  areas: Float64Array;
  receivers: Int32Array;
  /** Each node after its receiver. */
  order: number[];
}

function distance({ x, y }: Strip, from: number, to: number): number {
  const [dx, dy] = [wrapped(x[from] - x[to]), y[from] - y[to]];
  return Math.sqrt(dx * dx + dy * dy);
}

/** Sends each node down its steepest way, by weights that hide the grid, and never across a lower node's reach. */
function route(strip: Strip, weights: Float64Array): void {
  const { beds, receivers, areas, order } = strip;
  order.sort((a, b) => beds[a] - beds[b] || a - b);
  receivers.fill(-1);
  for (const node of order) {
    const [column, row] = [node % COLUMNS, Math.floor(node / COLUMNS)];
    let steepest = 0;
    WAYS.forEach(([right, up, favour], way) => {
      const other = nodeAt(column + right, row + up);
      const isCrossing = right * up !== 0 && receivers[nodeAt(column + right, row)] === nodeAt(column, row - 1);
      const slope = ((beds[node] - beds[other]) / distance(strip, node, other)) * favour * weights[5 * node + way];
      const appeal = isCrossing ? 1e-6 * slope : slope;
      if (appeal > steepest) [steepest, receivers[node]] = [appeal, other];
    });
  }
  areas.forEach((_, node) => {
    areas[node] = Math.min(1, Math.max(0.1, 2.6 - (strip.y[node] / NODES_IN_CELL) * 4));
  });
  for (const node of order.toReversed()) areas[receivers[node]] += areas[node];
}

/** Hard and soft rock, in patches a few nodes across. */
function hardnessOf(random: Random): Float64Array {
  let values = Float64Array.from({ length: COLUMNS * ROWS }, () => random.between(-1, 1));
  for (const [right, up] of [WAYS[0], WAYS[3], WAYS[3], WAYS[0]]) {
    const before = values;
    const read = (node: number, side: number): number =>
      before[nodeAt((node % COLUMNS) + side * right, (Math.floor(node / COLUMNS) + side * up + ROWS) % ROWS)];
    values = before.map((value, node) => (value + read(node, 1) + read(node, -1)) / 3);
  }
  return values.map((value) => Math.max(0.5, 1 + 0.6 * value));
}

/** The highest that a node can stand without sliding into a neighbour. */
function landslide(strip: Strip, node: number): number {
  let highest = Infinity;
  for (let around = 0; around < 9; around++) {
    const row = Math.floor(node / COLUMNS) + Math.floor(around / 3) - 1;
    const other = nodeAt((node % COLUMNS) + (around % 3) - 1, row);
    if (other !== node && row < ROWS) highest = Math.min(highest, strip.beds[other] + distance(strip, node, other));
  }
  return highest;
}

function wearDown(random: Random): Strip {
  const each = (value: (node: number) => number): Float64Array =>
    Float64Array.from({ length: COLUMNS * ROWS }, (_, node) => value(node));
  const jitter = (node: number): number => (node < COLUMNS ? 0 : random.between(-JITTER, JITTER));
  const strip = {
    x: each((node) => (node % COLUMNS) + random.between(-JITTER, JITTER)),
    y: each((node) => Math.floor(node / COLUMNS) + jitter(node)),
    beds: each((node) => 0.3 * (Math.floor(node / COLUMNS) + 1.4 * jitter(node))),
    areas: each(() => 1),
    receivers: new Int32Array(COLUMNS * ROWS),
    order: Array.from({ length: COLUMNS * (ROWS - 1) }, (_, index) => COLUMNS + index),
  };
  const weights = Float64Array.from({ length: 5 * COLUMNS * ROWS }, () => random.between(0.7, 1));
  const [hardness, steady] = [hardnessOf(random), each(() => 0)];
  for (let round = 1; round <= ROUNDS; round++) {
    route(strip, weights);
    for (const node of strip.order) {
      const below = strip.receivers[node];
      const [run, root] = [distance(strip, node, below), Math.sqrt(Math.sqrt(Math.max(1, strip.areas[node])))];
      const worn = steady[below] + (run * hardness[node]) / (root * root * Math.sqrt(root));
      steady[node] = Math.max(steady[below] + 0.04 * run, Math.min(worn, landslide(strip, node)));
      strip.beds[node] += (round === ROUNDS ? 1 : 0.4) * (steady[node] - strip.beds[node]);
    }
  }
  return strip;
}

/** The slope at which a reach's side would pass over a point this far above its bed. `along` counts from its foot. */
export function slopeToClear(height: number, along: number, across: number, length: number): number {
  return height / Math.max(0.55, Math.abs(across) + Math.max(0, along - length, -along));
}

function sidesOf(strip: Strip, head: number, foot: number): { left: number; right: number } {
  const { x, y, beds } = strip;
  const length = distance(strip, head, foot);
  const [alongX, alongY] = [wrapped(x[head] - x[foot]) / length, (y[head] - y[foot]) / length];
  const sides = { left: 0, right: 0 };
  for (let around = 0; around < 18; around++) {
    const end = around < 9 ? head : foot;
    const row = Math.floor(end / COLUMNS) + (Math.floor(around / 3) % 3) - 1;
    if (row < 0 || row >= ROWS) continue;
    const other = nodeAt((end % COLUMNS) + (around % 3) - 1, row);
    const [dx, dy] = [wrapped(x[other] - x[foot]), y[other] - y[foot]];
    const [along, across] = [dx * alongX + dy * alongY, dy * alongX - dx * alongY];
    if (Math.abs(across) + Math.max(0, along - length, -along) > 1.3) continue;
    const bed = beds[foot] + ((beds[head] - beds[foot]) * Math.max(0, along)) / length;
    const slope = slopeToClear(beds[other] - bed, along, across, length);
    if (across > -0.3) sides.left = Math.max(sides.left, slope);
    if (across < 0.3) sides.right = Math.max(sides.right, slope);
  }
  return sides;
}

/** The same for every world. */
export function simulateHillside(): StripReach[] {
  const strip = wearDown(new Random('hillside'));
  const { x, y, beds, receivers, order } = strip;
  const [detours, from, to] = [new Float64Array(x.length), x.slice(), x.slice()];
  for (const node of order) {
    const below = receivers[node];
    from[node] = x[node] + Math.min(-WEDGE * y[node], wrapped(from[below] - x[node]));
    to[node] = x[node] + Math.max(WEDGE * y[node], wrapped(to[below] - x[node]));
    const help = 0.3 * (y[node] - y[below]) + 0.45 * (beds[node] - beds[below]);
    detours[node] = detours[below] + Math.max(0, wrapped(x[below] - x[node]) - help);
  }
  // The far rows are seldom seen, and hold no water.
  const drained = x.map((_, node) => (node < WET_ROWS * COLUMNS ? 1 : 0.03));
  for (const node of order.toReversed()) if (node < WET_ROWS * COLUMNS) drained[receivers[node]] += drained[node];
  return Array.from(x, (headX, head) => {
    const foot = head < COLUMNS ? nodeAt(head - 1, 0) : receivers[head];
    return {
      footX: headX + wrapped(x[foot] - headX),
      footY: y[foot],
      headX,
      headY: y[head],
      footBed: beds[foot],
      headBed: beds[head],
      footDetour: detours[foot],
      headDetour: detours[head],
      ...sidesOf(strip, head, foot),
      area: head < COLUMNS ? 0 : drained[head],
      fromX: from[head],
      toX: to[head],
    };
  });
}
