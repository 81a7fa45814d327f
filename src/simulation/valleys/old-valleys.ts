/**
 * The valleys that a wetter age left on dry ground. Water is routed over a survey of it, and each stream that gathers
 * enough is kept as a line of troughs. Their floors fall all the way, and they end where they meet ground too high to cut.
 */
import { table } from '../../graph/control.js';
import type { Table } from '../../graph/node.js';
import { type FacePoint, facePoint } from '../../sphere/cube.js';
import { toGrid } from '../../sphere/grid.js';
import type { Lattice } from '../../sphere/lattice.js';
import { accumulate, routeWater } from '../erosion/drainage.js';

export interface OldValleys {
  cells: number;
  /** For each cell and one more, where its part of `lists` starts. */
  starts: Table;
  /** The troughs that can reach each cell. */
  lists: Table;
  /** `TROUGH` for each. */
  troughs: Table;
}

/** Its head, the step to its foot, and its floor and size at each end. */
export const TROUGH = ['x', 'y', 'z', 'stepX', 'stepY', 'stepZ', 'headFloor', 'fall', 'headSize', 'growth'] as const;
/** How far from its line a trough can shape the ground, in cells. */
export const TROUGH_REACH = 0.62;

/** Cells of wet ground that drain to the smallest valley, and to one of half the full size. */
const [SPRING, HALF_GROWN] = [2.2, 40];
/** The deepest that a stream cuts through ground in its way, in depths of a trunk. */
const DEEPEST = 1.7;
/** Lifts the wet ground, since `routeWater` takes all that is under 0 for an outlet. */
const LIFT = 8;

/** From 0 to 1. */
const sizeOf = (drained: number): number => Math.sqrt(drained / (drained + 3 * HALF_GROWN));
/** As a share of a trunk's. */
const LEAST_DEPTH = 0.15;
const depthOf = (size: number): number => LEAST_DEPTH + (1 - LEAST_DEPTH) * size;

function cellOf(cells: number, x: number, y: number, z: number, point: FacePoint): number {
  facePoint(x, y, z, point);
  const along = (s: number): number => Math.min(cells - 1, Math.floor((toGrid(s) + 1) * 0.5 * cells));
  return (point[0] * cells + along(point[2])) * cells + along(point[1]);
}

/** Tries the corners of a box about each trough, at steps of under a cell, so that no cell is missed. */
function listTroughs({ cells, spacing }: Lattice, ends: number[]): Pick<OldValleys, 'starts' | 'lists'> {
  const [starts, lastSeen] = [new Float32Array(6 * cells * cells + 1), new Int32Array(6 * cells * cells).fill(-1)];
  const [pairs, point, reach] = [[] as number[], [0, 0, 0] as FacePoint, 1.15 * TROUGH_REACH * spacing];
  for (let trough = 0; 6 * trough < ends.length; trough++) {
    const [x, y, z, dx, dy, dz] = ends.slice(6 * trough, 6 * trough + 6);
    const length = Math.sqrt(dx * dx + dy * dy + dz * dz);
    const [leftX, leftY, leftZ] = [y * dz - z * dy, z * dx - x * dz, x * dy - y * dx];
    for (let tried = 0; tried < 35; tried++) {
      const along = ((tried % 7) * (length + 2 * reach)) / (6 * length) - reach / length;
      const across = ((Math.floor(tried / 7) - 2) * reach) / (2 * length);
      const cell = cellOf(
        cells,
        x + along * dx + across * leftX,
        y + along * dy + across * leftY,
        z + along * dz + across * leftZ,
        point,
      );
      if (lastSeen[cell] === trough) continue;
      lastSeen[cell] = trough;
      starts[cell]++;
      pairs.push(cell, trough);
    }
  }
  for (let cell = 1; cell < starts.length; cell++) starts[cell] += starts[cell - 1];
  const lists = new Float32Array(pairs.length / 2 + 1);
  for (let at = 0; at < pairs.length; at += 2) lists[--starts[pairs[at]]] = pairs[at + 1];
  return { starts: table(starts), lists: table(lists) };
}

/** A node is shaken, and drawn toward the line between its neighbours on the stream, to hide the grid. */
function placeOf({ directions, spacing }: Lattice, node: number, above: number, below: number): number[] {
  const mixed = Math.imul(node, 0x9e3779b1);
  const word = Math.imul(mixed ^ (mixed >>> 15), 0x2c1b3c6d);
  const [x, y, z] = [0, 1, 2].map((axis) => {
    const here = directions[3 * node + axis];
    const pull = above < 0 ? 0 : directions[3 * above + axis] + directions[3 * below + axis] - 2 * here;
    return here + 0.22 * pull + ((word << (8 * axis)) / 2147483648) * spacing * (above < 0 ? 0.35 : 0.15);
  });
  const length = Math.sqrt(x * x + y * y + z * z);
  return [x / length, y / length, z / length];
}

/**
 * By node: the ground, swells of about ±0.5 that give water a way to go where it is level, and the share of the rain
 * that fell.
 */
export type OldGround = Record<'heights' | 'swells' | 'wet', Float32Array>;

/** `depth` is a trunk's, in elevation. */
export function traceOldValleys(grid: Lattice, { heights, swells, wet }: OldGround, depth: number): OldValleys {
  const { nodeCount, spacing } = grid;
  const routed = new Float32Array(nodeCount);
  for (let node = 0; node < nodeCount; node++) {
    if (wet[node] > 0) routed[node] = heights[node] + 0.3 * depth * swells[node] + LIFT;
  }
  // The first streams sink, and so capture those that would run beside them.
  const first = routeWater(grid, routed);
  const gathered = accumulate(grid, first, wet);
  for (const node of first.order) routed[node] -= 0.5 * depth * sizeOf(gathered[node] / (spacing * spacing));
  const { order, receivers } = routeWater(grid, routed);

  const [drained, floors] = [new Float32Array(nodeCount), new Float32Array(nodeCount).fill(Infinity)];
  const mainStems = new Int32Array(nodeCount).fill(-1);
  const sizeAt = (node: number): number => sizeOf(drained[node]) * Math.min(1, 2 * wet[node]);
  const heads: number[] = [];
  for (let i = order.length - 1; i >= 0; i--) {
    const node = order[i];
    const foot = receivers[node];
    drained[node] += wet[node];
    floors[node] = Math.min(floors[node], heights[node] - depth * depthOf(sizeAt(node)));
    if (wet[foot] === 0 || heights[foot] - floors[node] > DEEPEST * depth) continue;
    drained[foot] += drained[node];
    floors[foot] = Math.min(floors[foot], floors[node]);
    if (drained[node] < SPRING) continue;
    heads.push(node);
    if (mainStems[foot] < 0 || drained[node] > drained[mainStems[foot]]) mainStems[foot] = node;
  }

  const [ends, troughs] = [[] as number[], new Float32Array(TROUGH.length * (heads.length + 1))];
  for (const [index, head] of heads.entries()) {
    const foot = receivers[head];
    const [from, to] = [head, foot].map((node) => placeOf(grid, node, mainStems[node], receivers[node]));
    const step = to.map((part, axis) => part - from[axis]);
    const size = mainStems[head] < 0 ? 0.5 * sizeAt(head) : sizeAt(head);
    const growth = (mainStems[foot] === head ? sizeAt(foot) : sizeAt(head)) - size;
    ends.push(...from, ...step);
    troughs.set([...from, ...step, floors[head], floors[head] - floors[foot], size, growth], TROUGH.length * index);
  }
  return { cells: grid.cells, troughs: table(troughs), ...listTroughs(grid, ends) };
}
