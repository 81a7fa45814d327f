/** The great impact hollows of a figure, as relief on it. The widest are in its shape already, and only mark their walls. */

import { lookUp, repeat, table } from '../../../graph/control.js';
import { bell, sum } from '../../../graph/functions.js';
import { type Float, float, select, when } from '../../../graph/scalar.js';
import { type Vec3, vec3 } from '../../../graph/vector.js';
import { signal } from '../../../recipe/body.js';
import type { Triple } from '../../../sphere/cube.js';
import { dot } from '../../../sphere/directions.js';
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
const NOWHERE: Hollow = { centre: [0, 9, 0], radius: 1, depth: 0, wear: 1 };
const OCTANTS = [0, 1, 2, 3, 4, 5, 6, 7];

/** The hollows that reach into an octant, whose bits say along which axes it is positive. */
const reaching = (hollows: readonly Hollow[], octant: number): Hollow[] =>
  hollows.filter(({ centre, radius }) => {
    const outside = centre.map((along, axis) => Math.max(0, (octant >> axis) & 1 ? -along : along)) as Triple;
    return Math.sqrt(dot(outside, outside)) < REACH * radius;
  });

/** `height` is in radii. `rough` is noise of about ±0.5, which pulls the rims out of round. */
export function dent(at: FigurePlace, hollows: readonly Hollow[], rough: Float): Walls & { height: Float } {
  const none = { height: float(0), steep: float(0), outward: vec3(0, 0, 0) };
  if (hollows.length === 0) return none;
  // A sample visits only its own octant's. Short lists are filled up with one that lies far outside the body.
  const lists = OCTANTS.map((octant) => reaching(hollows, octant));
  const length = Math.max(...lists.map((list) => list.length));
  const rows = lists
    .flatMap((list) => [...list, ...Array<Hollow>(length - list.length).fill(NOWHERE)])
    .flatMap(({ centre, radius, depth, wear }) => [...centre, 1 / radius, depth, wear]);
  const octant = sum(at.direction.parts.map((along, axis) => select(along.gt(0), 1 << axis, 0)));
  const source = table(Float32Array.from(rows));
  return repeat(length, { ...none, row: octant.toInt().mul(length * COLUMNS) }, ({ row, height, steep, outward }) => {
    const [x, y, z, perRadius, depth, wear] = Array.from({ length: COLUMNS }, (_, column) =>
      lookUp(source, row, column),
    );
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
