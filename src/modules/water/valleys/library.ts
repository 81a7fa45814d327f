/** The simulated hillside as the field reads it: its reaches, which of them lie near each node, and a picture of it. */
import { lookUp, table } from '../../../graph/control.js';
import { log, mix, narrow, ramp, sum } from '../../../graph/functions.js';
import { type Float, type FloatLike, type Int, when } from '../../../graph/scalar.js';
import { COLUMNS, NODES_IN_CELL, ROWS, STRIP_CELLS, type StripReach } from '../../../simulation/valleys/hillside.js';
import type { Library } from '../../../simulation/valleys/valleys.js';

/** What is stored of a reach, in order, and the steps of each to a unit. */
export const REACH_STEPS = {
  headX: 48,
  headY: 48,
  footX: 48,
  footY: 48,
  headBed: 1024,
  footBed: 1024,
  headDetour: 1024,
  footDetour: 1024,
  left: 1024,
  right: 1024,
  area: 48,
  fromX: 48,
  toX: 48,
} satisfies Record<keyof StripReach, number>;
export const REACH_KEYS = Object.keys(REACH_STEPS) as (keyof StripReach)[];
/** A list is of the reaches that can shape one square between nodes: how many, and then those, nearest first. */
export const LIST_LENGTH = 28;

export const readReach = ({ reaches }: Library, index: Int, key: keyof StripReach): Float =>
  lookUp(reaches, index.mul(REACH_KEYS.length), REACH_KEYS.indexOf(key)).div(REACH_STEPS[key]);

/** Where the list for a point of the strip starts. The point is in nodes. */
export const listAt = (x: Float, y: Float): Int =>
  y
    .min(ROWS - 2)
    .floor()
    .mul(COLUMNS)
    .add(x.floor())
    .toInt()
    .mul(LIST_LENGTH);

/** Texels to a cell in the finest picture, and how many pictures there are, each half as fine as the last. */
export const [TEXELS, PICTURES] = [96, 6];
/** Steps of a stored height to one cell. */
export const HEIGHT_STEPS = 4096;

/** A picture has a row below the stream, which mirrors the one above it, and two past one cell from it. */
export const pictureSize = (level: number): [columns: number, rows: number] => [
  STRIP_CELLS * (TEXELS >> level),
  (TEXELS >> level) + 4,
];

const LAYOUT = table(
  Float32Array.from(
    Array.from({ length: PICTURES }, (_, level) => level).flatMap((level, _, levels) => [
      levels.slice(0, level).reduce((start, finer) => start + pictureSize(finer)[0] * pictureSize(finer)[1], 0),
      TEXELS >> level,
    ]),
  ),
);

/** A point `x` cells along the stream from the start of a whole `cell`, and `y` from the stream. */
export type OnStrip = Record<'cell' | 'x' | 'y', Float>;

/** What a picture is multiplied by: the slope of its smallest streams, and that of the gullies in their sides. */
export interface Relief {
  streams: Float;
  gullies: Float;
}

/** A height in cells, its slope along the stream and away from it, and from -1 in a gully to 1 on a spur. */
export type Stamp = { height: Float; along: Float; away: Float; spur: Float };

/** The mean height of the gullies' channel, in cells. */
const MEAN_GULLY = 0.2 / NODES_IN_CELL;

/** Weights on successive texels and their rates of change, for a point `t` of the way through its interval. */
type Filter = (t: Float) => { weights: FloatLike[]; rates: FloatLike[] };
const LINEAR: Filter = (t) => ({ weights: [t.oneMinus(), t], rates: [-1, 1] });
/** A quadratic B-spline, whose slope has no breaks. */
const SMOOTH: Filter = (t) => ({
  weights: [t.oneMinus().squared().mul(0.5), t.mul(t.oneMinus()).add(0.5), t.squared().mul(0.5)],
  rates: [t.sub(1), t.mul(-2).add(1), t],
});

const weigh = (values: Float[], weights: FloatLike[]): Float => sum(values.map((value, i) => value.mul(weights[i])));

function readPicture(
  { pictures }: Library,
  level: Int,
  { cell, x, y }: OnStrip,
  relief: Relief,
  filter: Filter,
): Stamp {
  const [start, texels] = [0, 1].map((offset) => lookUp(LAYOUT, level.mul(2), offset));
  const shift = filter === SMOOTH ? 0.5 : 0;
  const [u, v] = [
    x.mul(texels).sub(shift),
    y
      .min(1)
      .mul(texels)
      .add(1 - shift),
  ];
  const [across, up] = [u, v].map((along) => filter(along.fract()));
  const stride = texels.mul(STRIP_CELLS);
  const first = narrow(v.floor())
    .mul(stride)
    .add(narrow(u.floor()))
    .add(start.add(cell.mul(texels)));
  const rows = up.weights.map((_, row) => {
    const at = first.add(stride.mul(row)).toInt().shl(1);
    const [streams, gullies] = [0, 1].map((channel) =>
      across.weights.map((_, i) => lookUp(pictures, at, 2 * i + channel)),
    );
    return {
      gullies,
      heights: streams.map((value, i) => value.mul(relief.streams).add(gullies[i].mul(relief.gullies))),
    };
  });
  const levels = rows.map(({ heights }) => weigh(heights, across.weights));
  const rates = rows.map(({ heights }) => weigh(heights, across.rates));
  const gullies = rows.map((row) => weigh(row.gullies, across.weights));
  return {
    height: weigh(levels, up.weights).div(HEIGHT_STEPS),
    along: weigh(rates, up.weights).mul(texels.div(HEIGHT_STEPS)),
    away: weigh(levels, up.rates).mul(texels.div(HEIGHT_STEPS)),
    spur: weigh(gullies, up.weights)
      .div(HEIGHT_STEPS * MEAN_GULLY)
      .sub(1),
  };
}

/** Texels to a footprint, at which a picture is as sharp as a sample can hold. */
const SHARPNESS = 1.1;

/** From 0 where the finest picture is sharp enough for a footprint, in cells, to 1 where the reaches must be drawn. */
export const pastPictures = (footprint: Float): Float => ramp(1, 0.7, footprint.mul(TEXELS * SHARPNESS));

/** The hillside's picture. With `isMagnified` it may be seen from any nearness. */
export function stampAt(library: Library, on: OnStrip, footprint: Float, relief: Relief, isMagnified: boolean): Stamp {
  const detail = log(footprint.mul(TEXELS * SHARPNESS))
    .mul(Math.LOG2E)
    .clamp(0, PICTURES - 1);
  const coarser = ramp(0.4, 0.8, detail.fract());
  const level = detail.add(0.2).floor().toInt();
  const isBetween = coarser.gt(0).and(detail.fract().lt(0.8));
  const fine = readPicture(library, level, on, relief, isMagnified ? SMOOTH : LINEAR);
  const coarse = readPicture(library, level.add(1), on, relief, LINEAR);
  const blend = (key: keyof Stamp): Float => when(isBetween, mix(fine[key], coarse[key], coarser), fine[key]);
  return { height: blend('height'), along: blend('along'), away: blend('away'), spur: blend('spur') };
}
