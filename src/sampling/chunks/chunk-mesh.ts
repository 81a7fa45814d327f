/** A chunk's vertices. Each also knows where its parent's triangles lie, so that it can morph onto them. */
import { FACE_AXES, faceDirection, facePoint, type Triple } from '../../sphere/cube.js';
import { along } from '../place.js';
import { CELLS, type ChunkAddress, faceCoordinate } from './address.js';

/** Vertices along a side. The outer ring repeats the edge, and the shader lowers it into a skirt. */
export const MESH_SIDE = CELLS + 3;
export const CHUNK_TRIANGLES = 2 * (CELLS * CELLS + 4 * CELLS);

export interface ChunkMesh {
  /** In the planet's frame, in radii, and exact in float32. */
  origin: Triple;
  /** From the origin, before exaggeration. */
  positions: Float32Array;
  /** For each vertex: its height, the rise to its parent's height, and the drop to the chord of its parent's edge. */
  heights: Float32Array;
  /** The vertical, in four signed bytes. Shading takes its normals from the slopes. */
  verticals: Int8Array;
  /** Of its heights and its parent's, in radii. */
  lowest: number;
  highest: number;
}

/** The same for every chunk. A cell's diagonal runs from its lower left to its upper right. */
export function chunkIndices(): Uint16Array {
  const indices: number[] = [];
  const isSkirt = (cell: number): boolean => cell === 0 || cell === CELLS + 1;
  for (let j = 0; j < MESH_SIDE - 1; j++) {
    for (let i = 0; i < MESH_SIDE - 1; i++) {
      const [at, below] = [j * MESH_SIDE + i, (j + 1) * MESH_SIDE + i];
      if (!isSkirt(i) || !isSkirt(j)) indices.push(at, below, at + 1, at + 1, below, below + 1);
    }
  }
  return Uint16Array.from(indices);
}

/** The height of the triangles, before any morph, at shares from 0 to 1 of the way across and down. */
export function meshHeightAt(heights: Float32Array, across: number, down: number): number {
  const [i, j] = [across, down].map((share) => Math.min(CELLS - 1, Math.floor(share * CELLS)));
  const [u, v] = [across * CELLS - i, down * CELLS - j];
  const at = (right: number, below: number): number => heights[3 * ((j + 1 + below) * MESH_SIDE + i + 1 + right)];
  if (u + v <= 1) return (1 - u - v) * at(0, 0) + u * at(1, 0) + v * at(0, 1);
  return (u + v - 1) * at(1, 1) + (1 - v) * at(1, 0) + (1 - u) * at(0, 1);
}

/** The triangle of a level's meshes that holds a direction: its corners, as points of the cube, and their weights. */
export function triangleAround([x, y, z]: Triple, level: number): { corners: Triple[]; weights: Triple } {
  const [face, s, t] = facePoint(x, y, z);
  const { centre, right, down } = FACE_AXES[face];
  const perUnit = (CELLS / 2) * (1 << level);
  const i = Math.min(perUnit - 1, Math.floor(s * perUnit));
  const j = Math.min(perUnit - 1, Math.floor(t * perUnit));
  const [u, v] = [s * perUnit - i, t * perUnit - j];
  const corner = (column: number, row: number): Triple =>
    along(along(centre, right, column / perUnit), down, row / perUnit);
  const isUpper = u + v <= 1;
  return {
    corners: [isUpper ? corner(i, j) : corner(i + 1, j + 1), corner(i + 1, j), corner(i, j + 1)],
    weights: isUpper ? [1 - u - v, u, v] : [u + v - 1, 1 - v, 1 - u],
  };
}

/** The chunk's column or row under that of the mesh, whose outer ring repeats the edge. */
export const onChunk = (vertex: number): number => Math.min(CELLS, Math.max(0, vertex - 1));

/** The unit direction of each of a chunk's vertices, as x, y, z triples. */
function verticalsOf({ face, level, column, row }: ChunkAddress): Float64Array {
  const ups = new Float64Array(3 * (CELLS + 1) * (CELLS + 1));
  const up: Triple = [0, 0, 0];
  for (let j = 0, at = 0; j <= CELLS; j++) {
    for (let i = 0; i <= CELLS; i++) {
      faceDirection(face, faceCoordinate(level, column, i / CELLS), faceCoordinate(level, row, j / CELLS), up);
      for (let axis = 0; axis < 3; axis++) ups[at++] = up[axis];
    }
  }
  return ups;
}

function gapBetween(triples: Float64Array, from: number, to: number): number {
  const x = triples[to] - triples[from];
  const y = triples[to + 1] - triples[from + 1];
  const z = triples[to + 2] - triples[from + 2];
  return Math.sqrt(x * x + y * y + z * z);
}

/** Heights are in radii, by vertex of the chunk. The parent's are asked for only where both numbers are even. */
export function meshChunk(
  address: ChunkAddress,
  heightAt: (i: number, j: number) => number,
  parentHeightAt: (i: number, j: number) => number,
): ChunkMesh {
  const { level } = address;
  const ups = verticalsOf(address);
  const middle = 3 * ((CELLS + 2) * (CELLS / 2));
  const origin = [0, 1, 2].map((axis) => Math.fround(ups[middle + axis] * (1 + heightAt(CELLS / 2, CELLS / 2))));
  const positions = new Float32Array(3 * MESH_SIDE * MESH_SIDE);
  const heights = new Float32Array(positions.length);
  const verticals = new Int8Array(4 * MESH_SIDE * MESH_SIDE);
  let lowest = Infinity;
  let highest = -Infinity;

  for (let vertex = 0; vertex < MESH_SIDE * MESH_SIDE; vertex++) {
    const i = onChunk(vertex % MESH_SIDE);
    const j = onChunk(Math.floor(vertex / MESH_SIDE));
    const height = heightAt(i, j);
    const up = 3 * (j * (CELLS + 1) + i);
    for (let axis = 0; axis < 3; axis++) {
      positions[3 * vertex + axis] = ups[up + axis] * (1 + height) - origin[axis];
      verticals[4 * vertex + axis] = Math.round(127 * ups[up + axis]);
    }
    // Lines of a face are great circles, so a vertex that its parent lacks stands right over one of the parent's edges.
    const across = level > 0 ? i & 1 : 0;
    const down = level > 0 ? j & 1 : 0;
    const alongEdge = 3 * (across - down * (CELLS + 1));
    const gapBefore = gapBetween(ups, up, up - alongEdge);
    const gapAfter = gapBetween(ups, up, up + alongEdge);
    const share = across + down > 0 ? gapBefore / (gapBefore + gapAfter) : 0;
    const parentHeight =
      level > 0
        ? (1 - share) * parentHeightAt(i - across, j + down) + share * parentHeightAt(i + across, j - down)
        : height;
    heights[3 * vertex] = height;
    heights[3 * vertex + 1] = parentHeight - height;
    heights[3 * vertex + 2] = (gapBefore * gapAfter * (1 + parentHeight)) / 2;
    lowest = Math.min(lowest, height, parentHeight);
    highest = Math.max(highest, height, parentHeight);
  }
  return { origin: origin as Triple, positions, heights, verticals, lowest, highest };
}
