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
    const { nodeAt, neighbours, areas } = this;
    const side = cells + 1;
    const along = Float64Array.from({ length: side }, (_, index) => this.faceCoordinate(index));
    const widths = along.map((_, i) => (along[Math.min(cells, i + 1)] - along[Math.max(0, i - 1)]) / 2);
    const offsets = Int32Array.from({ length: 8 }, (_, k) => STEPS[2 * k] * side + STEPS[2 * k + 1]);
    for (let face = 0, slot = 0; face < 6; face++) {
      for (let row = 0; row <= cells; row++) {
        for (let column = 0; column <= cells; column++, slot++) {
          const node = nodeAt[slot];
          const isNew = areas[node] === 0;
          const reach = 1 + along[row] * along[row] + along[column] * along[column];
          areas[node] += (widths[row] * widths[column]) / (reach * Math.sqrt(reach));
          if (row === 0 || column === 0 || row === cells || column === cells) this.linkEdge(slot, row, column, isNew);
          else for (let k = 0; k < 8; k++) neighbours[8 * node + k] = nodeAt[slot + offsets[k]];
        }
      }
    }
  }

  /** A node on an edge gathers its neighbours from each face that holds it. */
  private linkEdge(slot: number, row: number, column: number, isNew: boolean): void {
    const { cells, nodeAt } = this;
    const node = nodeAt[slot];
    const list = this.neighbours.subarray(8 * node, 8 * node + 8);
    if (isNew) list.fill(node);
    for (let k = 0; k < 8; k++) {
      const [down, right] = [STEPS[2 * k], STEPS[2 * k + 1]];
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
