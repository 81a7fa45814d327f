/**
 * A grid over the whole sphere: six faces of `cells` x `cells`, with values at the cells' corners.
 * Faces share the nodes along their edges, so whatever is interpolated from them has no seam.
 */
import { FACE_AXES, type FacePoint, faceDirection, facePoint } from './cube.js';

/** Spaces the nodes within 2% of equal angles, using only a square root. */
export const GRID_STRETCH = 1.6;

/** From a face's s or t to the grid's own coordinate, also from -1 to 1. */
export const toGrid = (s: number): number => s * Math.sqrt(GRID_STRETCH / (1 + (GRID_STRETCH - 1) * s * s));
export const fromGrid = (u: number): number => u / Math.sqrt(GRID_STRETCH - (GRID_STRETCH - 1) * u * u);

/** The ring one node outside each face: slots in faces of `cells + 3` squared, and four nodes and weights for each. */
export interface Apron {
  slots: Int32Array;
  nodes: Int32Array;
  weights: Float64Array;
}

export class CubeGrid {
  readonly nodeCount: number;
  /** The node at a face's row and column, indexed by `(face * (cells + 1) + row) * (cells + 1) + column`. */
  readonly nodeAt: Int32Array;
  /** Unit x, y, z for each node. */
  readonly directions: Float32Array;
  /** The mean angle between neighbouring nodes. */
  readonly spacing: number;
  private knownApron?: Apron;
  private readonly point: FacePoint = [0, 0, 0];

  constructor(readonly cells: number) {
    const side = cells + 1;
    this.nodeCount = 6 * cells * cells + 2;
    this.spacing = Math.PI / 2 / cells;
    this.nodeAt = new Int32Array(6 * side * side);
    this.directions = new Float32Array(3 * this.nodeCount);
    const coordinates = Float64Array.from({ length: side }, (_, index) => this.faceCoordinate(index));
    const edgeNodes = new Map<number, number>();
    let count = 0;
    for (let face = 0; face < 6; face++) {
      for (let row = 0; row <= cells; row++) count = this.placeRow(face, row, coordinates, edgeNodes, count);
    }
  }

  /** Numbers a row's new nodes from `first`, and returns the next free number. */
  private placeRow(
    face: number,
    row: number,
    coordinates: Float64Array,
    edgeNodes: Map<number, number>,
    first: number,
  ): number {
    const { cells, nodeAt, directions } = this;
    const { centre, right, down } = FACE_AXES[face];
    const t = coordinates[row];
    let count = first;
    for (let column = 0, slot = (face * (cells + 1) + row) * (cells + 1); column <= cells; column++, slot++) {
      let node = count;
      if (row === 0 || column === 0 || row === cells || column === cells) {
        const key = this.edgeKey(face, row, column);
        node = edgeNodes.get(key) ?? count;
        edgeNodes.set(key, node);
      }
      nodeAt[slot] = node;
      if (node < count) continue;
      const s = coordinates[column];
      const scale = 1 / Math.sqrt(1 + s * s + t * t);
      directions[3 * count] = (centre[0] + s * right[0] + t * down[0]) * scale;
      directions[3 * count + 1] = (centre[1] + s * right[1] + t * down[1]) * scale;
      directions[3 * count++ + 2] = (centre[2] + s * right[2] + t * down[2]) * scale;
    }
    return count;
  }

  /** A number that is the same for one node on all the faces that share it. */
  private edgeKey(face: number, row: number, column: number): number {
    const { centre, right, down } = FACE_AXES[face];
    const { cells } = this;
    return centre.reduce(
      (key, along, axis) =>
        key * (4 * cells) + along * cells + right[axis] * (2 * column - cells) + down[axis] * (2 * row - cells),
      0,
    );
  }

  /** The s of a column or the t of a row. */
  faceCoordinate(index: number): number {
    return fromGrid((2 * index) / this.cells - 1);
  }

  /** Writes the four nodes around a direction and their bilinear weights. */
  surround(x: number, y: number, z: number, nodes: Int32Array, weights: Float64Array): void {
    const { cells, nodeAt } = this;
    const point = facePoint(x, y, z, this.point);
    const u = (toGrid(point[1]) + 1) * 0.5 * cells;
    const v = (toGrid(point[2]) + 1) * 0.5 * cells;
    const column = Math.min(cells - 1, u | 0);
    const row = Math.min(cells - 1, v | 0);
    const slot = (point[0] * (cells + 1) + row) * (cells + 1) + column;
    nodes[0] = nodeAt[slot];
    nodes[1] = nodeAt[slot + 1];
    nodes[2] = nodeAt[slot + cells + 1];
    nodes[3] = nodeAt[slot + cells + 2];
    const across = u - column;
    const below = v - row;
    weights[0] = (1 - across) * (1 - below);
    weights[1] = across * (1 - below);
    weights[2] = (1 - across) * below;
    weights[3] = across * below;
  }

  /** Visits, by face, row and column, every cell that may come within a small `radius` of a direction. */
  cellsNear(x: number, y: number, z: number, radius: number, visit: (cell: number) => void): void {
    const { cells } = this;
    // Toward a face's corners its rows crowd together.
    const reach = radius / this.spacing;
    for (let face = 0; face < 6; face++) {
      const { centre, right, down } = FACE_AXES[face];
      const depth = centre[0] * x + centre[1] * y + centre[2] * z;
      if (depth < 0.5) continue;
      const s = (right[0] * x + right[1] * y + right[2] * z) / depth;
      const t = (down[0] * x + down[1] * y + down[2] * z) / depth;
      const u = (toGrid(s) + 1) * 0.5 * cells;
      const v = (toGrid(t) + 1) * 0.5 * cells;
      const wide = reach / (depth * Math.sqrt(1 + s * s));
      const tall = reach / (depth * Math.sqrt(1 + t * t));
      for (let row = Math.max(0, Math.floor(v - tall)); row <= Math.min(cells - 1, v + tall); row++) {
        for (let column = Math.max(0, Math.floor(u - wide)); column <= Math.min(cells - 1, u + wide); column++) {
          visit((face * cells + row) * cells + column);
        }
      }
    }
  }

  /** Bilinear, at a direction of any length. */
  sample(valueByNode: ArrayLike<number>, x: number, y: number, z: number): number {
    this.surround(x, y, z, NODES, WEIGHTS);
    return (
      valueByNode[NODES[0]] * WEIGHTS[0] +
      valueByNode[NODES[1]] * WEIGHTS[1] +
      valueByNode[NODES[2]] * WEIGHTS[2] +
      valueByNode[NODES[3]] * WEIGHTS[3]
    );
  }

  get apron(): Apron {
    if (this.knownApron) return this.knownApron;
    const padded = this.cells + 3;
    const count = 24 * (padded - 1);
    const apron = {
      slots: new Int32Array(count),
      nodes: new Int32Array(4 * count),
      weights: new Float64Array(4 * count),
    };
    for (let line = 0, i = 0; line < 6 * padded; line++) {
      const row = line % padded;
      const stride = row === 0 || row === padded - 1 ? 1 : padded - 1;
      for (let column = 0; column < padded; column += stride, i++) {
        const at = faceDirection((line - row) / padded, this.faceCoordinate(column - 1), this.faceCoordinate(row - 1));
        this.surround(at[0], at[1], at[2], NODES, WEIGHTS);
        apron.slots[i] = line * padded + column;
        apron.nodes.set(NODES, 4 * i);
        apron.weights.set(WEIGHTS, 4 * i);
      }
    }
    this.knownApron = apron;
    return apron;
  }
}

const NODES = new Int32Array(4);
const WEIGHTS = new Float64Array(4);
