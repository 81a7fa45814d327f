/**
 * Divides space into cells about scattered sites (Worley 1996), for plates, rafts, convection cells and lone landforms.
 * The sphere cuts through them, so its polygons vary in size. One call costs about as much as four octaves of noise.
 */
import { defineFunction, repeat } from '../graph/control.js';
import { type Float, float, type Int, int, select } from '../graph/scalar.js';
import { selectVec3, type Vec3, vec3 } from '../graph/vector.js';
import { transform } from './fractal.js';
import { HASH_SCALE, hashesAround, hashPart, scramble } from './lattice.js';
import type { Random } from './random.js';

/** How far a site may lie from the middle of its cube, along each axis. Any further, and 27 cubes would not be enough. */
const JITTER = 0.4;

/** Lengths are in cells. */
export type Cell = {
  /** From the point to the nearest site. The site lies up to a cell above or below the sphere. */
  toSite: Vec3;
  /** The same, to the site beyond the nearest border. */
  toOther: Vec3;
  /** 0 on a border, and about 0.4 in the middle of a large cell. It has no jumps. */
  inside: Float;
  /** The same all over a cell, and evenly spread from 0 to 1. `drawFrom` gives more such numbers. */
  id: Float;
  /** That of the cell beyond the nearest border. */
  otherId: Float;
};

/** The cell that holds a point, which is given in cells. */
export const cellAt = defineFunction('cellAt', ({ point, seed }: { point: Vec3; seed: Int }): Cell => {
  const cube = point.map((along) => along.floor());
  const toMiddle = cube.sub(point).add([0.5, 0.5, 0.5]);
  const start = { y: float(-1), z: float(-1), toSite: toMiddle, first: float(99), second: float(99) };
  const found = repeat(9, { ...start, toOther: toMiddle, id: float(0), otherId: float(0) }, (state) => {
    let { toSite, toOther, first, second, id, otherId } = state;
    const { y, z } = state;
    const hashAt = hashesAround(cube.add([0, y, z]), seed);
    for (const x of [-1, 0, 1]) {
      const hash = scramble(hashAt([x, 0, 0]));
      const jitter = vec3(hashPart(hash, 0), hashPart(hash, 1), hashPart(hash, 2)).scale(JITTER * HASH_SCALE);
      const to = toMiddle.add([x, y, z]).add(jitter);
      const [squared, own] = [to.dot(to), hash.and(0xfffff).toFloat()];
      const isNearest = squared.lt(first);
      otherId = select(isNearest, id, select(squared.lt(second), own, otherId));
      toOther = selectVec3(isNearest, toSite, selectVec3(squared.lt(second), to, toOther));
      second = second.min(squared.max(first));
      [id, toSite, first] = [select(isNearest, own, id), selectVec3(isNearest, to, toSite), first.min(squared)];
    }
    const isRowDone = y.gt(0.5);
    return {
      y: select(isRowDone, -1, y.add(1)),
      z: select(isRowDone, z.add(1), z),
      toSite,
      toOther,
      first,
      second,
      id,
      otherId,
    };
  });
  return {
    toSite: found.toSite,
    toOther: found.toOther,
    inside: found.second.sub(found.first).mul(0.5),
    id: found.id.mul(1 / 0x100000),
    otherId: found.otherId.mul(1 / 0x100000),
  };
});

/** The cell that a direction lies in, with `frequency` cells to a radius. Its vectors are in the planet's own axes. */
export function cells(direction: Vec3, random: Random, frequency: number): Cell {
  const frame = random.frame();
  const point = transform(direction, frame, frequency).add([random.next(), random.next(), random.next()]);
  const cell = cellAt({ point, seed: int(random.int32()) });
  const turnedBack = (to: Vec3): Vec3 => to.map((_, axis) => to.dot([frame[0][axis], frame[1][axis], frame[2][axis]]));
  return { ...cell, toSite: turnedBack(cell.toSite), toOther: turnedBack(cell.toOther) };
}

/** A further number from 0 to 1 for a cell's `id`. Each whole `index` gives an unrelated one. */
export const drawFrom = (id: Float, index: number): Float =>
  scramble(
    scramble(
      id
        .mul(0x100000)
        .toInt()
        .add(Math.imul(index + 1, 0x632be5ab)),
    ),
  )
    .shr(12)
    .and(0xfffff)
    .toFloat()
    .mul(1 / 0x100000);
