/** The valleys of the world's own reaches, found from the sixteen nodes about a place. */
import { lookUp, table } from '../../../graph/control.js';
import { narrow, ramp } from '../../../graph/functions.js';
import { locate } from '../../../graph/grid.js';
import { type Float, float, type Int, select } from '../../../graph/scalar.js';
import { selectVec3, type Vec3, vec3 } from '../../../graph/vector.js';
import { broadNoise, fractal } from '../../../noise/fractal.js';
import { scramble } from '../../../noise/lattice.js';
import type { Place } from '../../../noise/place.js';
import { Random } from '../../../noise/random.js';
import { NODES_IN_CELL } from '../../../simulation/valleys/hillside.js';
import {
  BYTES,
  HEIGHT_STEPS,
  type Network,
  POSITION_STEPS,
  SHAPE,
  SHAPE_KEYS,
  SHAPE_STEPS,
  WORDS,
} from '../../../simulation/valleys/network.js';
import { detailAt } from './course.js';
import { type FromAfar, lowestValley, type Reaches } from './lowest.js';
import type { Reach } from './reach.js';
import type { Cut, Level, Reshape } from './valley.js';

/** Columns and rows, nearest first. */
const AROUND = [5, 6, 9, 10, 1, 2, 4, 7, 8, 11, 13, 14, 0, 3, 12, 15].map((place) => [place & 3, place >> 2]);

const signedSquare = (x: Float): Float => x.mul(x.abs());

/**
 * Three faces meet at a corner of the cube, so about a cell there two places hold the same node. This gives the further
 * one, as its column plus four times its row. Elsewhere it gives no place.
 */
function twinOf(cells: number, { column, row, across, below }: ReturnType<typeof locate>): Float {
  const [x, y] = [column, row].map((index) => narrow(index).div(cells - 1));
  const [outX, outY] = [x, y].map((side) => side.mul(3).sub(1));
  const isCorner = x.mul(x.oneMinus()).add(y.mul(y.oneMinus())).le(0);
  const isFurther = outX
    .sub(narrow(across))
    .abs()
    .gt(outY.sub(narrow(below)).abs());
  return select(isCorner, select(isFurther, outX.add(y.mul(4)), x.add(outY.mul(4))), 99);
}

/** The axes that reaches are given in about a direction, and the reach in a slot, with its bed counted from `ceiling`. */
export function reachesAbout(
  { cells, words, bytes }: Network,
  direction: Vec3,
): { east: Vec3; north: Vec3; reachIn(slot: Int, ceiling: Float): Reach } {
  const cell = Math.PI / 2 / cells;
  const east = selectVec3(direction.y.abs().lt(0.8), [0, 1, 0], [1, 0, 0]).cross(direction).normalize();
  const north = direction.cross(east);
  const flatten = (steps: Vec3): [Float, Float] => [
    steps.dot(east.scale(1 / POSITION_STEPS)),
    steps.dot(north.scale(1 / POSITION_STEPS)),
  ];
  const steps = direction.scale(POSITION_STEPS / cell);
  const wholeSteps = steps.map((part) => narrow(part.floor()));
  const [inStep, lastByte] = [steps.sub(wholeSteps), wholeSteps.map((part) => part.div(256).fract().mul(256))];
  const reachIn = (node: Int, ceiling: Float): Reach => {
    const word = (index: number): Float => lookUp(words, node.mul(WORDS), index);
    const byte = (index: number): Float => lookUp(bytes, node.mul(BYTES), index);
    const shape = (key: keyof typeof SHAPE): Float =>
      byte(6 + SHAPE_KEYS.indexOf(key))
        .div(SHAPE_STEPS)
        .squared()
        .squared()
        .mul(SHAPE[key]);
    // A reach is never far from the sample, so the last byte of its place is enough.
    const fromFoot = lastByte.sub([byte(3), byte(4), byte(5)]).map((part) => part.sub(part.div(256).round().mul(256)));
    const step = vec3(byte(0), byte(1), byte(2)).sub([128, 128, 128]);
    return {
      toSample: [0, 1].map((axis) => flatten(fromFoot)[axis].add(flatten(inStep)[axis])) as [Float, Float],
      toHead: flatten(step),
      // `toInt` holds only under 2^22.
      seed: scramble(
        vec3(byte(3), byte(4), byte(5))
          .dot([1, 128, 8192])
          .toInt()
          .mul(0x43c42e4d)
          .add(step.dot([1, 64, 4096]).toInt()),
      ),
      foot: narrow(
        signedSquare(word(0))
          .div(HEIGHT_STEPS * HEIGHT_STEPS)
          .sub(ceiling),
      ).div(cell),
      fall: signedSquare(word(0).add(word(1)))
        .sub(signedSquare(word(0)))
        .div(HEIGHT_STEPS * HEIGHT_STEPS * cell),
      sag: shape('sag'),
      left: shape('left'),
      right: shape('right'),
      relief: shape('relief'),
      discharge: shape('width').squared(),
      runoff: shape('runoff'),
      plain: shape('plain'),
      isBorrowed: float(0).gt(0),
      unlisted: 0,
    };
  };
  return { east, north, reachIn };
}

export function cutValleys(
  network: Network,
  level: Level,
  at: Place,
  ceiling: Float,
  { glacial, headroom }: Record<'glacial' | 'headroom', Float>,
  reshape?: Reshape,
): Cut & FromAfar & { gradient: Vec3; reaches: Reaches } {
  const { cells, bytes } = network;
  const cell = Math.PI / 2 / cells;
  const { direction } = at;
  const located = locate(cells, direction);
  const { slot, across, below } = located;
  const twin = twinOf(cells, located);
  const around = table(
    Float32Array.from(AROUND.flatMap(([column, row]) => [row * (cells + 3) + column, column - 1, row - 1])),
  );
  const { east, north, reachIn } = reachesAbout(network, direction);

  const soils = narrow(broadNoise(direction, new Random('soils'), 0.35 / cell));
  const setting = {
    footprint: at.footprint.div(cell),
    glacial,
    ceiling: float(0),
    usual: narrow(headroom).div(cell).min(level.steepest),
    hardness: narrow(
      fractal(at, new Random('hardness'), {
        frequency: (1.8 * NODES_IN_CELL) / cell,
        octaves: 4,
        lacunarity: 2.4,
        gain: 0.42,
      }),
    )
      .mul(0.52)
      .add(1)
      .clamp(0.7, 1.5),
    texture: soils.mul(0.7).add(0.56).clamp(0.25, 0.8),
  };
  const reachAt = (turn: Int): Reach => {
    const [offset, column, row] = [0, 1, 2].map((part) => lookUp(around, turn.mul(3), part));
    const node = slot.add(offset.toInt());
    const apart = column
      .sub(narrow(across))
      .abs()
      .max(row.sub(narrow(below)).abs());
    const hasReach = lookUp(bytes, node.mul(BYTES), 0).gt(0);
    const isListed = hasReach.and(column.add(row.mul(4)).sub(twin).abs().gt(0.5));
    return { ...reachIn(node, ceiling), unlisted: select(isListed, ramp(1.6, 2, apart), 1) };
  };
  // The four furthest shape only corners of the ground that a coarse sample cannot show.
  const count = select(detailAt(setting.footprint).gt(0), AROUND.length, AROUND.length - 4);
  const reaches = { count, at: reachAt, reshape };
  const cut = lowestValley(level, setting, reaches);
  return {
    ...cut,
    reaches,
    height: ceiling.add(narrow(cut.height).mul(cell)),
    gradient: east.scale(cut.slopeX).add(north.scale(cut.slopeY)),
  };
}
