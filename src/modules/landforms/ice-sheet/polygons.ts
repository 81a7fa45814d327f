/**
 * Cells of even size with rounded corners, on a chart of one side of the body. Those of `noise/cells.ts` are cut from
 * space at every slant, which smears some of their borders, and ice shows every border alike.
 */

import { defineFunction, repeat } from '../../../graph/control.js';
import { smoothMin } from '../../../graph/functions.js';
import { type Float, float, type Int, select } from '../../../graph/scalar.js';
import { type Vec3, vec3 } from '../../../graph/vector.js';
import { cornersOf, HASH_SCALE, hashPart, scramble } from '../../../noise/lattice.js';
import type { Triple } from '../../../sphere/cube.js';
import { headingAt } from '../../patterns/sites.js';

/** How far a site may lie from the middle of its square, and how much corners are rounded, in cells. */
const [JITTER, ROUNDING] = [0.38, 0.16];

/** Radii east and north of `centre`, in the stereographic projection, which keeps shapes. */
export function chartAbout(centre: Triple, direction: Vec3): Vec3 {
  const [east, north] = [0, Math.PI / 2].map((bearing) => direction.dot(headingAt(centre, bearing)));
  return vec3(east, north, 0).scale(float(2).div(direction.dot(centre).add(1).max(0.05)));
}

export type Polygon = {
  /** In cells: roughly the distance to the border, which is under 0 where three meet, and that to the site. */
  inside: Float;
  distance: Float;
  /** The same all over a cell, from 0 to 1. */
  id: Float;
};

export const polygonAt = defineFunction('polygonAt', ({ point, seed }: { point: Vec3; seed: Int }): Polygon => {
  const square = vec3(point.x.floor(), point.y.floor(), 0);
  const start = { x: float(-1), y: float(-1), first: float(9), rest: float(99), id: float(0) };
  const { first, rest, id } = repeat(9, start, ({ x, y, ...found }) => {
    const corner = square.add([x, y, 0]);
    const hash = scramble(cornersOf(corner, seed)[0].hash);
    const jitter = vec3(hashPart(hash, 0), hashPart(hash, 1), 0).scale(JITTER * HASH_SCALE);
    const to = corner.sub([point.x, point.y, 0]).add(jitter).add([0.5, 0.5, 0]);
    const squared = to.dot(to);
    const own = hashPart(hash, 2)
      .mul(0.5 * HASH_SCALE)
      .add(0.5);
    return {
      x: select(x.gt(0.5), -1, x.add(1)),
      y: select(x.gt(0.5), y.add(1), y),
      first: found.first.min(squared),
      rest: smoothMin(found.rest, found.first.max(squared), 2 * ROUNDING),
      id: select(squared.lt(found.first), own, found.id),
    };
  });
  return { inside: rest.sub(first).mul(0.5), distance: first.sqrt(), id };
});
