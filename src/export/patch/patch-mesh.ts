/** A patch as a flat grid in metres: east is +X, north is -Z, and sea level is y = 0. */
import type { MeshSlopes } from '../../sampling/chart-normals.js';
import { unit } from '../../sampling/place.js';
import { emptyPart, insetUv, type Part, type Skin } from '../model.js';

export interface PatchMesh extends MeshSlopes {
  widthM: number;
  /** Of the visible surface, row by row from the north. */
  heightsM: Float32Array;
}

/** `bordered` has a sample more on every side, so that the next tile finds the same slopes along their edge. */
export function patchMesh(bordered: Float32Array, size: number, widthM: number): PatchMesh {
  const [heightsM, slopes] = [new Float32Array(size * size), new Float32Array(new SharedArrayBuffer(8 * size * size))];
  const [stride, runM] = [size + 2, (2 * widthM) / (size - 1)];
  for (let vertex = 0; vertex < heightsM.length; vertex++) {
    const at = (Math.floor(vertex / size) + 1) * stride + (vertex % size) + 1;
    heightsM[vertex] = bordered[at];
    slopes[2 * vertex] = (bordered[at + 1] - bordered[at - 1]) / runM;
    slopes[2 * vertex + 1] = (bordered[at - stride] - bordered[at + stride]) / runM;
  }
  return { size, slopes, widthM, heightsM };
}

/** The height of its triangles, at shares of the way across and down. */
export function heightOn({ size, heightsM }: PatchMesh, across: number, down: number): number {
  const [column, row] = [across, down].map((share) => Math.min(size - 2, Math.floor(share * (size - 1))));
  const [u, v, at] = [across * (size - 1) - column, down * (size - 1) - row, row * size + column];
  const corner = heightsM[u > v ? at + 1 : at + size];
  return heightsM[at] + Math.max(u, v) * (corner - heightsM[at]) + Math.min(u, v) * (heightsM[at + size + 1] - corner);
}

export function patchPart({ size, slopes, widthM, heightsM }: PatchMesh, skin: Skin, textureSize: number): Part {
  const part = emptyPart('terrain', skin);
  for (let row = 0, vertex = 0; row < size; row++) {
    for (let column = 0; column < size; column++, vertex++) {
      const [across, down] = [column / (size - 1), row / (size - 1)];
      const [east, north] = [slopes[2 * vertex], slopes[2 * vertex + 1]];
      part.positions.push((across - 0.5) * widthM, heightsM[vertex], (down - 0.5) * widthM);
      part.normals.push(...unit([-east, 1, north]));
      part.tangents.push(...unit([1, east, 0]), 1);
      part.uvs.push(insetUv(across, textureSize), insetUv(down, textureSize));
      if (row === 0 || column === 0) continue;
      part.indices.push(vertex - size - 1, vertex - 1, vertex, vertex - size - 1, vertex, vertex - size);
    }
  }
  return part;
}
