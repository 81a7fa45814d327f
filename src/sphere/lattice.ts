/** A cube grid whose nodes know their neighbours and their area, across face edges too: what simulations run on. */
import { CubeGrid } from './grid.js';

/** Rows and columns to the four nodes beside one, then to the four diagonal to it. */
const STEPS = [0, 1, 0, -1, 1, 0, -1, 0, 1, 1, 1, -1, -1, 1, -1, -1];

export class Lattice extends CubeGrid {
  /** Eight for each node, the four beside it first. A cube's corner lacks two, and lists itself there. */
  readonly neighbours = new Int32Array(8 * this.nodeCount);
  /** Steradians. */
  readonly areas = new Float32Array(this.nodeCount);

  constructor(cells: number) {
    super(cells);
    const side = cells + 1;
    const along = Float64Array.from({ length: side }, (_, index) => this.faceCoordinate(index));
    const widths = along.map((_, i) => (along[Math.min(cells, i + 1)] - along[Math.max(0, i - 1)]) / 2);
    for (let line = 0; line < 6 * side; line++) {
      const row = line % side;
      const isEdge = row === 0 || row === cells;
      for (let column = 0; column <= cells; column += isEdge ? 1 : cells)
        this.linkEdge(line * side + column, row, column);
      if (!isEdge) this.linkRow(line * side);
      this.addAreas(line * side, along[row], widths[row], along, widths);
    }
  }

  private addAreas(first: number, t: number, height: number, along: Float64Array, widths: Float64Array): void {
    const { nodeAt, areas } = this;
    for (let column = 0; column < along.length; column++) {
      const reach = 1 + t * t + along[column] * along[column];
      areas[nodeAt[first + column]] += (height * widths[column]) / (reach * Math.sqrt(reach));
    }
  }

  /** All but the two ends of a row, in the order of `STEPS`. */
  private linkRow(first: number): void {
    const { cells, nodeAt, neighbours } = this;
    for (let slot = first + 1; slot < first + cells; slot++) {
      const at = 8 * nodeAt[slot];
      const below = slot + cells + 1;
      const above = slot - cells - 1;
      neighbours[at] = nodeAt[slot + 1];
      neighbours[at + 1] = nodeAt[slot - 1];
      neighbours[at + 2] = nodeAt[below];
      neighbours[at + 3] = nodeAt[above];
      neighbours[at + 4] = nodeAt[below + 1];
      neighbours[at + 5] = nodeAt[below - 1];
      neighbours[at + 6] = nodeAt[above + 1];
      neighbours[at + 7] = nodeAt[above - 1];
    }
  }

  /** A node on an edge gathers its neighbours from each face that holds it. */
  private linkEdge(slot: number, row: number, column: number): void {
    const { cells, nodeAt } = this;
    const node = nodeAt[slot];
    const list = this.neighbours.subarray(8 * node, 8 * node + 8);
    if (this.areas[node] === 0) list.fill(node);
    for (let k = 0; k < 8; k++) {
      const down = STEPS[2 * k];
      const right = STEPS[2 * k + 1];
      if (Math.min(row + down, column + right) < 0 || Math.max(row + down, column + right) > cells) continue;
      const other = nodeAt[slot + down * (cells + 1) + right];
      if (!list.includes(other)) list[list.indexOf(node, k & 4)] = other;
    }
  }

  /** The chord between two nodes, which for neighbours is their angle. */
  distance(from: number, to: number): number {
    const { directions } = this;
    const x = directions[3 * from] - directions[3 * to];
    const y = directions[3 * from + 1] - directions[3 * to + 1];
    const z = directions[3 * from + 2] - directions[3 * to + 2];
    return Math.sqrt(x * x + y * y + z * z);
  }
}

const shared = new Map<number, Lattice>();
/** 12 MB at this size. */
const LARGEST_SHARED = 192;

/** A lattice never changes, so the small ones that every world needs are built once. */
export function latticeOf(cells: number): Lattice {
  const lattice = shared.get(cells) ?? new Lattice(cells);
  if (cells <= LARGEST_SHARED) shared.set(cells, lattice);
  return lattice;
}
