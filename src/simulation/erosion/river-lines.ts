/** Rivers as smoothed lines, and an index from each cell of the grid to the reaches that pass near it. */
import { table } from '../../graph/control.js';
import type { Table } from '../../graph/node.js';
import type { Lattice } from '../../sphere/lattice.js';
import type { DrainedWaters } from './lakes.js';

/** A reach is its start, the step to its end, then these. Widths are in radians. */
export const REACH = { start: 0, step: 3, height: 6, fall: 7, halfWidth: 8, size: 9 };
/** How far from its line a river shapes and waters the ground, in cells. */
export const VALLEY_CELLS = 0.55;
export const MOST_REACHES_IN_CELL = 15;

export interface RiverLines {
  cells: number;
  /** For each cell by face, row and column: its first entry in `entries` times 16, plus their number. */
  index: Table;
  entries: Table;
  reaches: Table;
}

/** Half the width in radians of a river that drains one square radian of temperate land. */
const HALF_WIDTH = 0.0021;
const SMOOTHING_PASSES = 2;

/** Pulls each node toward the line between its largest tributary and its receiver. */
function smoothCourses(
  grid: Lattice,
  nodes: Int32Array,
  { drainage: { receivers }, discharge }: DrainedWaters,
): Float32Array {
  const mainStem = new Int32Array(grid.nodeCount).fill(-1);
  for (const node of nodes) {
    const rival = mainStem[receivers[node]];
    if (rival < 0 || discharge[node] > discharge[rival]) mainStem[receivers[node]] = node;
  }
  const points = grid.directions.slice();
  for (let pass = 0; pass < SMOOTHING_PASSES; pass++) {
    for (const node of nodes) {
      const above = mainStem[node] < 0 ? node : mainStem[node];
      for (let axis = 0; axis < 3; axis++) {
        const ends = points[3 * above + axis] + points[3 * receivers[node] + axis];
        points[3 * node + axis] = 0.6 * points[3 * node + axis] + 0.2 * ends;
      }
    }
  }
  return points;
}

/** Rivers start where `leastDischarge` has gathered, from no width at all. */
export function traceRivers(
  grid: Lattice,
  heights: Float32Array,
  waters: DrainedWaters,
  leastDischarge: number,
  width: number,
): RiverLines {
  const { drainage, discharge, lakeDepths } = waters;
  const nodes = drainage.order.filter(
    (node) => discharge[node] > leastDischarge && !(lakeDepths[node] > 0 && lakeDepths[drainage.receivers[node]] > 0),
  );
  const points = smoothCourses(grid, nodes, waters);
  const reaches = new Float32Array(REACH.size * Math.max(1, nodes.length));
  nodes.forEach((node, reach) => {
    const end = drainage.receivers[node];
    const at = REACH.size * reach;
    // A mouth runs on past the last node, since the field's detail moves the coast.
    const overshoot = heights[end] <= 0 ? 1.6 : 1;
    for (let axis = 0; axis < 3; axis++) {
      reaches[at + REACH.start + axis] = points[3 * node + axis];
      reaches[at + REACH.step + axis] = (points[3 * end + axis] - points[3 * node + axis]) * overshoot;
    }
    reaches[at + REACH.height] = heights[node];
    reaches[at + REACH.fall] = heights[node] - Math.max(0, heights[end]);
    reaches[at + REACH.halfWidth] = width * HALF_WIDTH * Math.sqrt(discharge[node] - leastDischarge);
  });
  return { cells: grid.cells, reaches: table(reaches), ...indexReaches(grid, reaches, nodes.length) };
}

/** float32 counts exactly up to 2^24, and the index holds 16 times an entry's number. */
const MOST_ENTRIES = 1 << 20;

/** Pairs of a cell and a reach near it, tallied in `counts`. Past either limit, later reaches are left out. */
function pairWithCells(grid: Lattice, reaches: Float32Array, count: number, counts: Uint8Array): number[] {
  const pairs: number[] = [];
  const margin = VALLEY_CELLS * grid.spacing;
  let reach = 0;
  const visit = (cell: number): void => {
    if (counts[cell] === MOST_REACHES_IN_CELL || pairs.length / 2 + 1 >= MOST_ENTRIES) return;
    counts[cell]++;
    pairs.push(cell, reach);
  };
  for (let at = 0; reach < count; reach++, at += REACH.size) {
    const x = reaches[at + REACH.step] / 2;
    const y = reaches[at + REACH.step + 1] / 2;
    const z = reaches[at + REACH.step + 2] / 2;
    grid.cellsNear(
      reaches[at] + x,
      reaches[at + 1] + y,
      reaches[at + 2] + z,
      Math.sqrt(x * x + y * y + z * z) + margin,
      visit,
    );
  }
  return pairs;
}

function indexReaches(grid: Lattice, reaches: Float32Array, count: number): Pick<RiverLines, 'index' | 'entries'> {
  const counts = new Uint8Array(6 * grid.cells * grid.cells);
  const pairs = pairWithCells(grid, reaches, count, counts);
  const [index, entries] = [new Float32Array(counts.length), new Float32Array(1 + pairs.length / 2)];
  for (let i = 0, free = 1; i < pairs.length; i += 2) {
    const cell = pairs[i];
    if (index[cell] === 0) {
      index[cell] = 16 * free;
      free += counts[cell];
    }
    entries[(index[cell] >> 4) + (index[cell] & 15)] = pairs[i + 1];
    index[cell]++;
  }
  return { index: table(index), entries: table(entries) };
}
