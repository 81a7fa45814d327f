/**
 * What impacts have broken off a figure. A facet takes all that lies beyond a plane, and a cut all beyond a bowl in one.
 * A dent that followed the surface would only flatten so round a body, while this leaves a true hollow.
 */

import { lookUp, repeat, table } from '../../../graph/control.js';
import { smoothMax, smoothMin } from '../../../graph/functions.js';
import { type Float, float, int } from '../../../graph/scalar.js';
import { type Vec3, vec3 } from '../../../graph/vector.js';
import type { Triple } from '../../../sphere/cube.js';

/** The width of a facet's worn edge, in reciprocal lengths. So it is widest at the far ends. */
const FACET_ROUNDING = 0.08;

/** Each facet is its plane's unit normal over its distance. The reciprocal of a ray's reach to it is then a dot product. */
export function facetedRadius(direction: Vec3, whole: Float, facets: readonly Triple[]): Float {
  if (facets.length === 0) return whole;
  const source = table(Float32Array.from(facets.flat()));
  const { nearness } = repeat(facets.length, { row: int(0), nearness: float(1).div(whole) }, ({ row, nearness }) => {
    const [x, y, z] = [0, 1, 2].map((column) => lookUp(source, row, column));
    return { row: row.add(3), nearness: smoothMax(nearness, direction.dot([x, y, z]), FACET_ROUNDING) };
  });
  return float(1).div(nearness);
}

export interface Cut {
  /** The plane's unit normal, and its distance from the body's centre. */
  normal: Triple;
  distance: number;
  /** The middle of the bowl's rim, which is in the plane. */
  centre: Triple;
  radius: number;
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
