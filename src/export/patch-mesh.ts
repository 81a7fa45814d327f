/** A patch as a flat grid in metres: east is +X, north is -Z, and sea level is y = 0. */
import type { MeshSlopes } from '../sampling/chart-normals.js';
import { toUnit } from '../sampling/place.js';
import { emptyPart, insetUv, type Part, type Skin } from './model.js';

export interface PatchMesh extends MeshSlopes {
  widthM: number;
  /** Of the visible surface, row by row from the north. */
  heightsM: Float32Array;
}

export function patchMesh(heightsM: Float32Array, size: number, widthM: number): PatchMesh {
  const slopes = new Float32Array(new SharedArrayBuffer(8 * size * size));
  const spacingM = widthM / (size - 1);
  const slope = (vertex: number, index: number, stride: number): number => {
    const [before, after] = [index > 0 ? 1 : 0, index < size - 1 ? 1 : 0];
    return (heightsM[vertex + after * stride] - heightsM[vertex - before * stride]) / ((before + after) * spacingM);
  };
  for (let vertex = 0; vertex < heightsM.length; vertex++) {
    slopes[2 * vertex] = slope(vertex, vertex % size, 1);
    slopes[2 * vertex + 1] = -slope(vertex, Math.floor(vertex / size), size);
  }
  return { size, slopes, widthM, heightsM };
}

export function patchPart({ size, slopes, widthM, heightsM }: PatchMesh, skin: Skin, textureSize: number): Part {
  const part = emptyPart('terrain', skin);
  for (let row = 0, vertex = 0; row < size; row++) {
    for (let column = 0; column < size; column++, vertex++) {
      const [across, down] = [column / (size - 1), row / (size - 1)];
      const [east, north] = [slopes[2 * vertex], slopes[2 * vertex + 1]];
      part.positions.push((across - 0.5) * widthM, heightsM[vertex], (down - 0.5) * widthM);
      part.normals.push(...toUnit([-east, 1, north], 'a normal'));
      part.tangents.push(...toUnit([1, east, 0], 'a tangent'), 1);
      part.uvs.push(insetUv(across, textureSize), insetUv(down, textureSize));
      if (row === 0 || column === 0) continue;
      part.indices.push(vertex - size - 1, vertex - 1, vertex, vertex - size - 1, vertex, vertex - size);
    }
  }
  return part;
}
