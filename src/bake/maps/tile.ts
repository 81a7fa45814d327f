import { FACE_AXES, footprintOf, texelCentre } from '../../sphere/cube.js';
import { cachedKernel, type KeyedKernel } from '../kernel-cache.js';
import { NormalRows } from './normals.js';
import { rowWriter, type Storage } from './storage.js';

/** With its aprons, a row this wide fills one batch of a kernel. */
const WIDEST = 1024;

/** A rectangle of texels on a face of `size` texels. */
export interface Tile {
  face: number;
  size: number;
  left: number;
  top: number;
  width: number;
  height: number;
}

/** Tall enough that the apron rows add under 2%, and short enough that a face has work for many threads. */
export function tilesOf(face: number, size: number): Tile[] {
  const width = Math.min(size, WIDEST);
  const height = Math.min(size, size > WIDEST ? 256 : 128);
  const tiles: Tile[] = [];
  for (let top = 0; top < size; top += height) {
    for (let left = 0; left < size; left += width) tiles.push({ face, size, left, top, width, height });
  }
  return tiles;
}

export interface TileTask {
  tile: Tile;
  field: KeyedKernel;
  /** The faces to fill, each from the field kernel's output of that name. */
  maps: { name: string; storage: Storage; texels: SharedArrayBuffer }[];
  normal: { kernel: KeyedKernel; texels: SharedArrayBuffer } | null;
}

/** Evaluates a tile row by row, with an apron of one texel all round, straight into the shared faces. */
export function evaluateTile({ tile, field, maps, normal }: TileTask): { seconds: number } {
  const start = performance.now();
  const { size, left, top, width, height } = tile;
  const kernel = cachedKernel(field);
  const writers = maps.map(({ name, storage, texels }) =>
    rowWriter(storage, kernel.intOutput(name).subarray(1, width + 1), texels),
  );
  const normals = normal && new NormalRows(cachedKernel(normal.kernel), kernel, tile);
  const writeNormals = normal && normals && rowWriter('rgb8', normals.words, normal.texels);

  // Lanes are filled to a multiple of four, so that none holds a direction left by another tile.
  const lanes = width + 4;
  const { centre, right, down } = FACE_AXES[tile.face];
  const points = ['x', 'y', 'z'].map((name) => kernel.input(name).subarray(0, lanes));
  for (const [axis, values] of points.entries()) {
    for (let i = 0; i < lanes; i++) values[i] = centre[axis] + right[axis] * texelCentre(left + i - 1, size);
  }
  kernel.input('footprint').fill(footprintOf(size));
  kernel.input('time').fill(0);
  // Faces are square to the axes, so only one coordinate changes from row to row.
  const downAxis = down.findIndex((part) => part !== 0);

  const apron = normals ? 1 : 0;
  for (let row = top - apron; row < top + height + apron; row++) {
    points[downAxis].fill(down[downAxis] * texelCentre(row, size));
    kernel.run(lanes);
    if (row >= top && row < top + height) for (const write of writers) write(row * size + left);
    normals?.take(row);
    if (row > top) writeNormals?.((row - 1) * size + left);
  }
  return { seconds: (performance.now() - start) / 1000 };
}
