/**
 * The land is divided into districts some kilometres wide. Each has a survey grid of its own, turned at random about a
 * village, along which its streets and fields are laid out. Roads run along its borders. Lengths are in metres.
 */

import { bell, mix, ramp } from '../../../graph/functions.js';
import { type Float, type FloatLike, float, type Int } from '../../../graph/scalar.js';
import { type Vec3, vec3 } from '../../../graph/vector.js';
import { cells, drawFrom } from '../../../noise/cells.js';
import { fade } from '../../../noise/fractal.js';
import { HASH_SCALE, hashPart, scramble } from '../../../noise/lattice.js';
import type { Body } from '../../../recipe/body.js';
import { metreOf } from '../../patterns/close.js';

const DISTRICT_M = 3800;

export interface District {
  /** From the village, along the two axes of the grid. */
  east: Float;
  north: Float;
  /** To the border. */
  inside: Float;
  /** Half the width of the sample. */
  blur: Float;
  /** From 1 down to 0 as the sample grows too large to hold a district. */
  shown: Float;
  /** A number from 0 to 1 that is the same all over it. Each whole `index` gives another. */
  draw(index: number): Float;
  /** Three such numbers for a plot of its grid, by the plot's whole coordinates. */
  drawPlot(column: Float, row: Float, salt: number): Float[];
}

/** No edge is sharper than this. */
const LEAST_BLUR_M = 0.3;
/** The share of the winding of borders and roads that a district's own grid has. */
const GRID_WINDING = 0.14;

/** Half the width of a sample, in metres. */
const blurOf = (body: Body): Float => body.at.footprint.mul(0.7 / metreOf(body)).max(LEAST_BLUR_M);

/** How much of a pattern of this period a sample can hold, from 1 to 0. */
export const holds = (blur: Float, period: FloatLike): Float => fade(blur.mul(1.5).div(period));

export function districtAt(body: Body, winding: Vec3): District {
  const { direction } = body.at;
  const frequency = 1 / (DISTRICT_M * metreOf(body));
  const { toSite, toOther, inside, id } = cells(
    direction.add(winding),
    body.random.fork('cities').fork('districts'),
    frequency,
  );
  const draw = (index: number): Float => drawFrom(id, index);
  const across = direction.cross(vec3(draw(0).sub(0.5), draw(1).sub(0.5), id.sub(0.5))).normalize();
  const fromSite = toSite.add(winding.scale((1 - GRID_WINDING) * frequency)).scale(-DISTRICT_M);
  const salted = (salt: number): Int => id.mul(0x100000).toInt().add(Math.imul(salt, 0x632be5ab));
  const blur = blurOf(body);
  return {
    east: fromSite.dot(across),
    north: fromSite.dot(direction.cross(across)),
    // Measured along the ground, or a border that meets it at a slant would be many times as wide.
    inside: inside.mul(DISTRICT_M).div(toOther.sub(toSite).tangentTo(direction).length().max(0.05)),
    blur,
    shown: holds(blur, 0.6 * DISTRICT_M),
    draw,
    drawPlot(column, row, salt) {
      const plot = salted(salt).add(column.toInt().mul(0x1dde90c9)).add(row.toInt().mul(0x43c42e4d));
      const hash = scramble(scramble(scramble(plot)));
      return [0, 1, 2].map((part) =>
        hashPart(hash, part)
          .mul(HASH_SCALE / 2)
          .add(0.5),
      );
    },
  };
}

/** The share of a sample that a straight strip covers. */
export function strip(distance: Float, halfWidth: FloatLike, blur: Float): Float {
  const overlap = distance
    .add(blur)
    .min(halfWidth)
    .sub(distance.sub(blur).max(float(halfWidth).neg()));
  return overlap.div(blur.mul(2)).max(0);
}

/** The distance to the nearest whole multiple of `period`. */
export const toLine = (along: Float, period: FloatLike): Float =>
  along.div(period).add(0.5).fract().sub(0.5).abs().mul(period);

/** The same for strips at every multiple of `period`, which blend into their mean. */
export const strips = (along: Float, period: FloatLike, halfWidth: FloatLike, blur: Float): Float =>
  mix(float(halfWidth).mul(2).div(period), strip(toLine(along, period), halfWidth, blur), holds(blur, period));

/** The share of all ground that lies within a metre of a border. */
export const BORDER_SHARE = 4.6 / DISTRICT_M;

/** A village's radius: the least, and what the luckiest add to it. */
const VILLAGE_M = [200, 900];
/** Its houses are this thick at its middle, where 1 leaves no open ground. */
const VILLAGE_CROWDED = 1.5;
/** The share of the ground that villages would build on if every district had one. */
export const VILLAGE_SHARE = 0.018;

/** How thick a village's houses stand. It is drawn out along its street. `odds` is the share of districts with one. */
export function villageOf({ east, north, inside, blur, draw }: District, odds: Float): Float {
  const radius = draw(2).squared().mul(draw(2)).mul(VILLAGE_M[1]).add(VILLAGE_M[0]);
  const widened = radius.squared().add(blur.squared().mul(3));
  const distance = east.squared().mul(0.6).add(north.squared().div(0.6)).div(widened).sqrt();
  const founded = ramp(0, 0.05, odds.sub(draw(3).mul(0.95)));
  return bell(distance)
    .mul(radius.squared().div(widened))
    .mul(founded)
    .mul(ramp(0, blur.add(40), inside))
    .mul(VILLAGE_CROWDED);
}
