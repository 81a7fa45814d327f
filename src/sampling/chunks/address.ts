/** Where a chunk lies on the cube, and how finely it is sampled. */
import type { Manifest } from '../../format/manifest.js';
import { footprintOf } from '../../sphere/cube.js';

/** A face is `1 << level` chunks wide. Columns follow its s, and rows its t. */
export interface ChunkAddress {
  face: number;
  level: number;
  column: number;
  row: number;
}

/** Mesh cells along a chunk's side. */
export const CELLS = 32;
/** The finest level of a small body, and of a field with no precise form. Its cells are radius / 83,000 on average. */
export const FLOAT32_LEVEL = 12;
/** Enough for the largest radius that a preset may have. */
const DEEPEST_LEVEL = 27;
/** Colour and slope are sampled this many times more finely than the mesh, down to the finest cell. */
export const TEXELS_IN_A_CELL = 4;
/** Finer levels have half as many along a side. From eye height a dozen levels are in view, and all must fit the budget. */
const LAST_DENSE_LEVEL = 14;

const texelsInACell = (level: number): number => (level > LAST_DENSE_LEVEL ? TEXELS_IN_A_CELL / 2 : TEXELS_IN_A_CELL);

/** The gaps between samples along a chunk's side. There is one sample more, as both edges have them. */
export const texelsAt = (level: number, finest: number): number =>
  CELLS * Math.min(texelsInACell(level), 1 << (finest - level));

/** The footprint, in radians, at which a level samples the field: half the gap, since texels are seen magnified. */
export const footprintAt = (level: number, finest: number): number =>
  Math.max(cellAt(level) / (2 * texelsInACell(level)), cellAt(finest));

/** The mean width of a level's mesh cells, in radii. */
export const cellAt = (level: number): number => footprintOf(CELLS * (1 << level));

/** That of a 1024 bake, at which diagnostic views show the field. A cell's would hide the fine causes. */
export const VIEW_FOOTPRINT = footprintOf(1024);

/** The finest terrain's cells are no wider than this on average, and so nowhere wider than 0.8 m. */
const FINEST_CELL_KM = 0.0006;

/** The level of a world's finest terrain. A field with no precise form stops where float32 does. */
export function finestLevelOf({ radiusKm, field }: Pick<Manifest, 'radiusKm' | 'field'>): number {
  let level = FLOAT32_LEVEL;
  while (field?.precise && level < DEEPEST_LEVEL && cellAt(level) * radiusKm > FINEST_CELL_KM) level++;
  return level;
}

/** The footprint of a world's finest terrain, in radians, which is also the mean width of its cells. */
export const finestFootprintOf = (manifest: Pick<Manifest, 'radiusKm' | 'field'>): number =>
  cellAt(finestLevelOf(manifest));

/** The s of a column or the t of a row, a share of the way across. At every sample it is exact. */
export const faceCoordinate = (level: number, index: number, share: number): number =>
  (2 * (index + share)) / (1 << level) - 1;

/** Where a point of a face lies across a column or a row, from 0 to 1 if it is within it. */
export const shareAcross = (level: number, index: number, coordinate: number): number =>
  ((coordinate + 1) / 2) * (1 << level) - index;

export const ROOTS: readonly ChunkAddress[] = [0, 1, 2, 3, 4, 5].map((face) => ({ face, level: 0, column: 0, row: 0 }));

export const childrenOf = ({ face, level, column, row }: ChunkAddress): ChunkAddress[] =>
  [0, 1, 2, 3].map((child) => ({
    face,
    level: level + 1,
    column: 2 * column + (child & 1),
    row: 2 * row + (child >> 1),
  }));
