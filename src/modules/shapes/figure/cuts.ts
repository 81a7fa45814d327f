/**
 * What impacts have broken off a figure. A cut takes all that lies beyond a plane, or beyond a bowl that is sunk in one.
 * A dent that followed the surface would only flatten so round a body, while this leaves a true hollow.
 */

import { lookUp, repeat, table } from '../../../graph/control.js';
import { smoothMin } from '../../../graph/functions.js';
import { type Float, int } from '../../../graph/scalar.js';
import { type Vec3, vec3 } from '../../../graph/vector.js';
import type { Triple } from '../../../sphere/cube.js';

export interface Cut {
  /** The plane's unit normal, and its distance from the body's centre. */
  normal: Triple;
  distance: number;
  /** The middle of the bowl's rim, which is in the plane. */
  centre: Triple;
  radius: number;
  /** 0 for a facet. */
  depth: number;
  /** The width of its worn edge. */
  rounding: number;
}

/** A ray that meets a plane at less than this cosine passes far outside the body. */
const LEAST_FACING = 0.05;
const COLUMNS = 10;

/** `rough` is noise of about ±0.5, which pulls the bowls out of round. */
export function cutRadius(direction: Vec3, uncut: Float, rough: Float, cuts: readonly Cut[]): Float {
  if (cuts.length === 0) return uncut;
  const rows = cuts.flatMap(({ normal, distance, centre, radius, depth, rounding }) => [
    ...[...normal, distance],
    ...[...centre, depth / (radius * radius), depth, rounding],
  ]);
  const source = table(Float32Array.from(rows));
  const ragged = rough.mul(0.6).add(1);
  return repeat(cuts.length, { row: int(0), radius: uncut }, ({ row, radius }) => {
    const [nx, ny, nz, distance, x, y, z, curvature, depth, rounding] = Array.from({ length: COLUMNS }, (_, column) =>
      lookUp(source, row, column),
    );
    const toPlane = distance.div(direction.dot([nx, ny, nz]).max(LEAST_FACING));
    const aside = direction.scale(toPlane).sub(vec3(x, y, z));
    const floor = aside.dot(aside).mul(curvature).mul(ragged).sub(depth);
    return { row: row.add(COLUMNS), radius: smoothMin(radius, toPlane.mul(floor.div(distance).add(1)), rounding) };
  }).radius;
}
