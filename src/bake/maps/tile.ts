import type { Storage } from '../../format/channels.js';
import { intOutput } from '../../graph/kernel.js';
import { FACE_AXES, footprintOf, texelCentre } from '../../sphere/cube.js';
import { cachedKernel, type KeyedKernel } from '../kernel-cache.js';
import { NormalRows } from './normals.js';
import { rowWriter } from './storage.js';

/** With its aprons, a row this wide fills one batch of a kernel. */
const WIDEST = 1024;
/** Aprons add under 2% to this, a face has work for many threads, and no smaller copy averages more rows. */
const BAND_HEIGHT = 128;

/** Whole rows of a face of `size` texels. */
export interface Band {
  face: number;
  size: number;
  top: number;
  height: number;
}

export interface Tile extends Band {
  left: number;
  width: number;
}

export function bandsOf(face: number, size: number): Band[] {
  const height = Math.min(size, BAND_HEIGHT);
  return Array.from({ length: size / height }, (_, index) => ({ face, size, top: index * height, height }));
}

export function tilesOf(band: Band): Tile[] {
  const width = Math.min(band.size, WIDEST);
  return Array.from({ length: band.size / width }, (_, index) => ({ ...band, left: index * width, width }));
}

/** Evaluates a tile row by row, with an apron of one texel all round, into each map's texels of the tile's band. */
export function evaluateTile(
  tile: Tile,
  kernels: { field: KeyedKernel; normal?: KeyedKernel },
  maps: { name: string; storage: Storage; texels: Uint8Array }[],
): void {
  const { size, left, top, width, height } = tile;
  const kernel = cachedKernel(kernels.field);
  const writers = maps
    .filter(({ name }) => name !== 'normal')
    .map(({ name, storage, texels }) => rowWriter(storage, intOutput(kernel, name).subarray(1, width + 1), texels));
  const normalMap = maps.find(({ name }) => name === 'normal');
  const normals = kernels.normal && new NormalRows(cachedKernel(kernels.normal), kernel, tile);
  const writeNormals = normalMap && normals && rowWriter('rgb8', normals.words, normalMap.texels);

  // Lanes are filled to a multiple of eight, so that none holds a direction left by another tile.
  const lanes = width + 8;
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
    if (row >= top && row < top + height) for (const write of writers) write((row - top) * size + left);
    normals?.take(row);
    if (row > top) writeNormals?.((row - 1 - top) * size + left);
  }
}
