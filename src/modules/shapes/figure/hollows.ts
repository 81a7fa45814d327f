/** The great impact hollows of a figure, as relief on it. The widest are in its shape already, and only mark their walls. */

import { lookUp, repeat, table } from '../../../graph/control.js';
import { bell } from '../../../graph/functions.js';
import { type Float, float, int, when } from '../../../graph/scalar.js';
import { type Vec3, vec3 } from '../../../graph/vector.js';
import { signal } from '../../../recipe/body.js';
import type { Triple } from '../../../sphere/cube.js';
import { bowlShape, REACH } from '../../landforms/craters/bowls.js';
import type { FigurePlace } from '../../patterns/figure.js';

/** Lengths are in radii. */
export interface Hollow {
  centre: Triple;
  radius: number;
  depth: number;
  /** From 0, fresh, to 1. */
  wear: number;
}

export type Walls = {
  /** From 0 to 1, on the steepest part of a fresh wall. */
  steep: Float;
  /** Points away from the hollow's middle, so it is the same all down a wall. */
  outward: Vec3;
};

export const HOLLOW_WALLS = signal((): Walls => ({ steep: float(0), outward: vec3(0, 0, 0) }));

const COLUMNS = 6;

/** `height` is in radii. `rough` is noise of about ±0.5, which pulls the rims out of round. */
export function dent(at: FigurePlace, hollows: readonly Hollow[], rough: Float): Walls & { height: Float } {
  const none = { height: float(0), steep: float(0), outward: vec3(0, 0, 0) };
  if (hollows.length === 0) return none;
  const rows = hollows.flatMap(({ centre, radius, depth, wear }) => [...centre, 1 / radius, depth, wear]);
  const source = table(Float32Array.from(rows));
  return repeat(hollows.length, { ...none, row: int(0) }, ({ row, height, steep, outward }) => {
    const [x, y, z, perRadius, depth, wear] = Array.from({ length: COLUMNS }, (_, at) => lookUp(source, row, at));
    const offset = at.direction.sub([x, y, z]).scale(perRadius);
    const squared = offset.dot(offset);
    const sunk = bell(squared.mul(0.75)).mul(depth).mul(perRadius);
    const upright = offset.sub(at.lean?.scale(sunk.mul(0.5)) ?? [0, 0, 0]);
    const out = upright.dot(upright);
    const shape = bowlShape(out, wear.mul(0.55).add(0.15), rough.mul(0.45));
    const wall = bell(out.mul(rough.mul(0.45).add(1)).sub(0.58).mul(2)).mul(wear.oneMinus().squared());
    const add = (total: Float, part: Float): Float => when(squared.lt(REACH * REACH), total.add(part), total);
    return {
      row: row.add(COLUMNS),
      height: add(height, shape.mul(depth)),
      steep: add(steep, wall.mul(steep.oneMinus())),
      outward: outward.zip(offset.scale(wall), add),
    };
  });
}
