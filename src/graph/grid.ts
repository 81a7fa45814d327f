/** A grid's values, quantised once and sampled by direction inside the graph. */
import { type Apron, type CubeGrid, GRID_STRETCH } from '../sphere/grid.js';
import { lookUp, table } from './control.js';
import { mix, polynomial, sum } from './functions.js';
import type { Table } from './node.js';
import { type Float, float, type Int, select } from './scalar.js';
import type { Vec3 } from './vector.js';

/** Each face carries a one-node apron from its neighbours, for cubic samples. A value is `(stored - zero) * step`. */
export interface StoredGrid {
  readonly cells: number;
  readonly table: Table;
  readonly zero: number;
  readonly step: number;
}

/** The furthest that values reach below 0 and above it. A NaN among them comes out as the second. */
function extents(values: ArrayLike<number>): [below: number, above: number] {
  let least = 0;
  let most = 0;
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    if (value < least) least = value;
    else if (!(value <= most)) most = Math.max(most, value);
  }
  return [Math.abs(least), most];
}

function storeRow(
  values: Uint16Array | Uint8Array,
  slot: number,
  valueByNode: ArrayLike<number>,
  nodes: Int32Array,
  step: number,
  zero: number,
): void {
  for (let i = 0; i < nodes.length; i++) values[slot + i] = valueByNode[nodes[i]] / step + zero + 0.5;
}

/** Fewer `bits` make a world's download smaller. */
export function storeGrid(grid: CubeGrid, valueByNode: ArrayLike<number>, bits = 16): StoredGrid {
  const [below, above] = extents(valueByNode);
  // Quantising would hide it, and a planet would come out silently flat.
  if (!Number.isFinite(below + above)) throw new RangeError('a simulated grid holds a value that is not a number');
  // Zero is stored exactly, so that a coast or an absent cause stays where it was.
  const step = (above + below) / ((1 << bits) - 3) || 1;
  const zero = Math.ceil(below / step);
  const { cells, nodeAt } = grid;
  const [side, padded] = [cells + 1, cells + 3];
  const values = new (bits > 8 ? Uint16Array : Uint8Array)(6 * padded * padded);
  for (let line = 0; line < 6 * side; line++) {
    const slot = (line + 2 * Math.floor(line / side) + 1) * padded + 1;
    storeRow(values, slot, valueByNode, nodeAt.subarray(line * side, (line + 1) * side), step, zero);
  }
  storeApron(values, grid.apron, valueByNode, step, zero);
  return { cells, table: table(values), zero, step };
}

function storeApron(
  values: Uint16Array | Uint8Array,
  { slots, nodes, weights }: Apron,
  valueByNode: ArrayLike<number>,
  step: number,
  zero: number,
): void {
  for (let i = 0; i < slots.length; i++) {
    let value = 0;
    for (let k = 4 * i; k < 4 * i + 4; k++) value += valueByNode[nodes[k]] * weights[k];
    values[slots[i]] = value / step + zero + 0.5;
  }
}

/** The cube face that a direction meets, and the grid's coordinates on it, from 0 to 1. */
function gridPoint({ x, y, z }: Vec3): { face: Float; u: Float; v: Float } {
  const [ax, ay, az] = [x.abs(), y.abs(), z.abs()];
  const onX = ax.ge(ay.max(az));
  const onY = ay.ge(az);
  const major = select(onX, x, select(onY, y, z));
  const sign = select(major.gt(0), 1, -1);
  const face = select(onX, 0.5, select(onY, 2.5, 4.5)).sub(sign.mul(0.5));
  const s = select(onX, z.neg().mul(sign), select(onY, x, x.mul(sign)));
  const t = select(onX.not().and(onY), z.mul(sign), y.neg());
  const spread = (along: Float): Float => {
    const scale = major
      .squared()
      .add(along.squared().mul(GRID_STRETCH - 1))
      .sqrt();
    return along
      .mul(Math.sqrt(GRID_STRETCH) / 2)
      .div(scale)
      .add(0.5);
  };
  return { face, u: spread(s), v: spread(t) };
}

/** The slot one row and column before the cell that holds a direction, and how far across the cell it lies. */
export function locate(
  cells: number,
  direction: Vec3,
): { slot: Int } & Record<'column' | 'row' | 'across' | 'below', Float> {
  const { face, u, v } = gridPoint(direction);
  const [column, row] = [u, v].map((along) =>
    along
      .mul(cells)
      .clamp(0, cells - 1)
      .floor(),
  );
  const slot = face
    .mul(cells + 3)
    .add(row)
    .toInt()
    .mul(cells + 3)
    .add(column.toInt());
  return { slot, column, row, across: u.mul(cells).sub(column), below: v.mul(cells).sub(row) };
}

/** Continuous everywhere, but its slope breaks along the grid's lines: for causes, not for height. */
export function sampleLinear(grid: StoredGrid, direction: Vec3): Float {
  const { slot, across, below } = locate(grid.cells, direction);
  const [upper, lower] = [1, 2].map((row) => {
    const start = row * (grid.cells + 3);
    return mix(lookUp(grid.table, slot, start + 1), lookUp(grid.table, slot, start + 2), across);
  });
  return mix(upper, lower, below).sub(grid.zero).mul(grid.step);
}

const catmullRom = (t: Float): Float[] => [
  polynomial(t, [0, -0.5, 1, -0.5]),
  polynomial(t, [1, 0, -2.5, 1.5]),
  polynomial(t, [0, 0.5, 2, -1.5]),
  polynomial(t, [0, 0, -0.5, 0.5]),
];

/** Passes through the nodes with a continuous slope. */
export function sampleCubic(grid: StoredGrid, direction: Vec3): Float {
  const { slot, across, below } = locate(grid.cells, direction);
  const rows = catmullRom(below).map((rowWeight, row) => {
    const terms = catmullRom(across).map((weight, column) =>
      lookUp(grid.table, slot, row * (grid.cells + 3) + column)
        .sub(grid.zero)
        .mul(weight),
    );
    return sum(terms).mul(rowWeight);
  });
  return sum(rows).mul(float(grid.step));
}

/** The value of the nearest node, for classes. */
export function sampleNearest(grid: StoredGrid, direction: Vec3): Float {
  const { slot, across, below } = locate(grid.cells, direction);
  const offset = below
    .round()
    .mul(grid.cells + 3)
    .add(across.round());
  return lookUp(grid.table, slot.add(offset.toInt()), grid.cells + 4)
    .sub(grid.zero)
    .mul(grid.step);
}

/** The cell that holds a direction, counted by face, row and column. */
export function cellAt(cells: number, direction: Vec3): Int {
  const { face, u, v } = gridPoint(direction);
  const [column, row] = [u, v].map((along) => along.mul(cells).clamp(0, cells - 1));
  return face.mul(cells).add(row.floor()).toInt().mul(cells).add(column.toInt());
}
