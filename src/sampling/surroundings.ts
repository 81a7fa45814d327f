/** The ground about a direction. Angles are in radians, and directions are of unit length. */

import { FACE_AXES, faceDirection, type Triple } from '../sphere/cube.js';
import { angleBetween, dot } from '../sphere/directions.js';
import { type ChunkAddress, faceCoordinate } from './chunks/address.js';
import { along, tangentsAt } from './place.js';

export const tripleAt = (values: ArrayLike<number>, at: number): Triple => [values[at], values[at + 1], values[at + 2]];

/** Where one comes to by going an `angle` from a direction, on a bearing in turns from east toward north. */
export function stepFrom(from: Triple, turns: number, angle: number): Triple {
  const [east, north] = tangentsAt(from);
  const [out, bearing] = [Math.sin(angle), 2 * Math.PI * turns];
  const inward = along([0, 0, 0], from, Math.cos(angle));
  return along(along(inward, east, out * Math.cos(bearing)), north, out * Math.sin(bearing));
}

/** `count` directions at an angle from one. */
export const ringAbout = (centre: Triple, angle: number, count: number): Triple[] =>
  Array.from({ length: count }, (_, index) => stepFrom(centre, index / count, angle));

/** Cells of a face, from the first column and row up to the last, which are left out. */
export interface CellBlock {
  face: number;
  columns: [first: number, last: number];
  rows: [first: number, last: number];
}

/** The s or t of all that lies within an angle of a direction, whose parts along that axis and the face's are given. Empty if it misses the face. */
function spanOf(across: number, out: number, angle: number): number[] {
  const length = Math.sqrt(across * across + out * out);
  if (angle >= Math.PI / 2 || Math.sin(angle) >= length) return [-1, 1];
  const [middle, half] = [Math.atan2(across, out), Math.asin(Math.sin(angle) / length)];
  if (Math.abs(middle) - half > Math.PI / 4) return [];
  const onFace = (turn: number): number => Math.tan(Math.max(-Math.PI / 4, Math.min(Math.PI / 4, turn)));
  return [onFace(middle - half), onFace(middle + half)];
}

/** Blocks that hold all within an angle of a direction, on a cube whose faces are `cells` wide. */
export function cellsAbout(centre: Triple, angle: number, cells: number): CellBlock[] {
  return FACE_AXES.flatMap(({ centre: out, right, down }, face) => {
    const spans = [right, down].map((axis) => spanOf(dot(centre, axis), dot(centre, out), angle));
    if (spans.some(({ length }) => length === 0)) return [];
    const [columns, rows] = spans.map(([low, high]): [number, number] => [
      Math.max(0, Math.floor(((low + 1) / 2) * cells)),
      Math.min(cells, Math.floor(((high + 1) / 2) * cells) + 1),
    ]);
    return { face, columns, rows };
  });
}

/** The middle of a chunk, and the angle to the furthest of it. */
export function capOf({ face, level, column, row }: ChunkAddress): [centre: Triple, angle: number] {
  const at = (across: number, down: number): Triple =>
    faceDirection(face, faceCoordinate(level, column, across), faceCoordinate(level, row, down));
  const centre = at(0.5, 0.5);
  return [centre, Math.max(...[at(0, 0), at(0, 1), at(1, 0), at(1, 1)].map((corner) => angleBetween(centre, corner)))];
}
