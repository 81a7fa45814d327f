/** A town's streets, blocks, buildings and lamps. Each blends into its own mean once a sample cannot hold it. */

import { cosTurns, mix, pow, ramp, smoothstep } from '../../../graph/functions.js';
import { type Float, type FloatLike, float, when } from '../../../graph/scalar.js';
import { type Vec3, vec3 } from '../../../graph/vector.js';
import { gradientNoise } from '../../../noise/gradient.js';
import { rgb } from '../../../recipe/color.js';
import { BORDER_SHARE, type District, holds, strip, strips, toLine } from './district.js';
import type { CitySettings } from './keys.js';

/** A block's sides, from the middle of one street to the next, and half a street's width, in metres. */
const [BLOCK_LONG, BLOCK_SHORT, STREET] = [120, 76, 5.5];
/** A block has two rows of this many lots. */
const LOTS = 5;
const [LOT_WIDE, LOT_DEEP] = [(BLOCK_LONG - 2 * STREET) / LOTS, BLOCK_SHORT / 2 - STREET];
/** Blocks between avenues, the long way and the short. */
const AVENUES = [6, 9];
/** Half the width of an avenue, and of the main road along a district's border. */
const [AVENUE, MAIN_ROAD] = [8, 13];
/** From the edge of its lot to a house, and to a building downtown. */
const [GARDEN, ALLEY] = [4.2, 0.9];
/** A house's eaves, the rise over run of its roof, and what the tallest towers add. */
const [EAVES, PITCH, TOWER] = [4.5, 0.45, 28];
/** The width of the groups in which blocks are built. */
const ESTATE = 520;
const LAMP_SPACING = 30;
/** The shares of a town's light. */
const LIGHT = { mainRoads: 0.08, avenues: 0.34, streets: 0.49, yards: 0.09 };
/** The share of it that would fall on buildings, and is given back to the ground. */
const ON_BUILDINGS = 0.14;
/** What walls catch of it, as a share of the mean. */
const WALL_LIGHT = 0.14;

/** All but `height` are per unit of built-up ground. */
export interface Streets {
  /** The share that is street, and the share of the rest that is roof. */
  paved: Float;
  roofed: Float;
  roofColor: Vec3;
  /** 1 on the walls of buildings, where a sample is small enough to lie on one. */
  walls: Float;
  /** Of a building, in metres. */
  height: Float;
  /** It has a mean of 1. */
  light: Float;
}

const either = (a: Float, b: Float): Float => mix(a, 1, b);
const setbackOf = (downtown: Float): Float => mix(GARDEN, ALLEY, downtown);
/** The odds that a roof is of concrete or metal. */
const flatRoofsOf = (downtown: Float): Float => mix(0.45, 0.97, downtown);

/** Pools of light along a street, with a mean of 1. */
export const lamps = (along: Float, blur: Float): Float =>
  mix(1, cosTurns(along.div(LAMP_SPACING)).add(1).squared().div(1.5), holds(blur, 0.8 * LAMP_SPACING).mul(0.92));

/** `downtown` runs from 0 in suburbs to 1 where buildings fill their lots. */
export function meanStreets(downtown: Float, { roofColor, concreteColor }: CitySettings): Streets {
  const setback = setbackOf(downtown).mul(2);
  return {
    paved: float(
      1 - (1 - (2 * STREET) / BLOCK_LONG) * (1 - (2 * STREET) / BLOCK_SHORT) * (1 - MAIN_ROAD * BORDER_SHARE),
    ),
    roofed: setback
      .div(LOT_WIDE)
      .oneMinus()
      .mul(setback.mul(1.6 / LOT_DEEP).oneMinus()),
    roofColor: rgb(roofColor).mix(rgb(concreteColor), flatRoofsOf(downtown)),
    walls: float(0),
    height: float(0),
    light: float(1),
  };
}

/** Coordinates on a district's streets, whose blocks are larger in some than in others. */
function gridOf({ east, north, blur, draw }: District): Record<'u' | 'v' | 'blur', Float> {
  const scale = mix(0.8, 1.2, draw(4));
  return { u: east.mul(scale), v: north.mul(scale), blur: blur.mul(scale) };
}

/** From the share of the ground that is built up, to whole blocks that are or are not. */
export function inBlocks(district: District, built: Float): Float {
  const { u, v, blur } = gridOf(district);
  // A block reaches over the street on two of its sides, so that a street is never left with half its width.
  const sharp = holds(blur, BLOCK_SHORT);
  const snapped = (along: Float, block: number): Float =>
    mix(along, along.add(STREET).div(block).floor().add(0.5).mul(block), sharp).div(ESTATE);
  const estates = gradientNoise(vec3(snapped(u, BLOCK_LONG), snapped(v, BLOCK_SHORT), district.draw(9).mul(50)), 0);
  // Nearly even from 0 to 1, so that the blocks take the share that is asked for.
  const luck = smoothstep(-0.66, 0.66, estates).mul(0.96).add(0.02);
  const edge = mix(blur.div(ESTATE).mul(1.5), 0.004, sharp);
  const isBuilt = ramp(edge.neg(), edge, built.sub(luck)).min(built.mul(50));
  return mix(built, isBuilt, holds(blur, ESTATE));
}

function buildingsOf(district: District, downtown: Float, mean: Streets, settings: CitySettings) {
  const { u, v, blur } = gridOf(district);
  const along = u
    .div(BLOCK_LONG)
    .fract()
    .mul(BLOCK_LONG)
    .sub(STREET)
    .div(LOT_WIDE)
    .clamp(0, LOTS - 1e-3);
  const column = u.div(BLOCK_LONG).floor().mul(LOTS).add(along);
  const [size, tone, kind] = district.drawPlot(column, v.div(BLOCK_SHORT / 2), 2);
  const setback = setbackOf(downtown).mul(mix(0.7, 1.3, size));
  const fromStreet = toLine(v, BLOCK_SHORT).sub(STREET);
  // A house stands near its street, with the garden behind.
  const deep = fromStreet
    .sub(setback.mul(mix(0.5, 1.1, tone)))
    .min(float(LOT_DEEP).sub(fromStreet).sub(setback.mul(2.4)));
  const within = toLine(along, 1)
    .mul(LOT_WIDE)
    .sub(setback)
    .min(deep)
    .min(district.inside.sub(MAIN_ROAD + 2));
  const isFlat = ramp(0, 0.01, flatRoofsOf(downtown).sub(kind));
  const storeys = tone.add(size).mul(7.3).fract();
  const tower = storeys.squared().squared().mul(downtown.squared()).mul(TOWER).add(downtown.mul(6));
  const top = mix(within.clamp(0, 6).mul(PITCH), tower, isFlat).add(EAVES);
  const shown = holds(blur, LOT_WIDE);
  const color = rgb(settings.roofColor)
    .mix(rgb(settings.concreteColor), isFlat)
    .scale(mix(0.7, 1.3, tone));
  const walls = ramp(blur.mul(4), blur.mul(3), within).mul(ramp(2, 0.7, blur));
  return {
    walls: walls.mul(ramp(0, blur, within)),
    roofed: mix(mean.roofed, ramp(blur.neg(), blur, within), shown),
    roofColor: mean.roofColor.mix(color, shown).mix(rgb(settings.concreteColor).scale(mix(0.9, 1.45, size)), walls),
    height: when(shown.gt(0), smoothstep(0, blur.mul(3.5), within).mul(top).mul(shown)),
  };
}

export function streetsOf(district: District, downtown: Float, settings: CitySettings): Streets {
  const { u, v, blur } = gridOf(district);
  const { inside } = district;
  const mean = meanStreets(downtown, settings);
  const streets = either(strips(u, BLOCK_LONG, STREET, blur), strips(v, BLOCK_SHORT, STREET, blur));
  const { roofed, roofColor, walls, height } = buildingsOf(district, downtown, mean, settings);

  /** The lit streets of both ways, with a mean of 1. Light fades toward the kerb. */
  const lit = ([long, short]: number[], halfWidth: number): Float => {
    const way = (across: Float, period: number, along: Float, run: number): Float => {
      // Each run of a street has a brightness of its own, and most are dim.
      const [luck] = district.drawPlot(across.div(period).round(), along.div(run), period);
      const own = mix(1, luck.squared().mul(2.1).add(0.3), holds(blur, period));
      return strips(across, period, halfWidth, blur.max(0.7 * halfWidth))
        .mul(lamps(along, blur))
        .mul(own);
    };
    const [uPeriod, vPeriod] = [long * BLOCK_LONG, short * BLOCK_SHORT];
    return way(u, uPeriod, v, 4 * vPeriod)
      .add(way(v, vPeriod, u, 3 * uPeriod))
      .div(2 * halfWidth * (1 / uPeriod + 1 / vPeriod));
  };
  const mainRoads = strip(inside, MAIN_ROAD, district.blur.max(0.7 * MAIN_ROAD)).div(MAIN_ROAD * BORDER_SHARE);
  // Some blocks are dim, and a few are floodlit works and yards.
  const [use, tone] = district.drawPlot(u.div(BLOCK_LONG), v.div(BLOCK_SHORT), 3);
  const byBlock = (value: Float, usual: FloatLike): Float => mix(usual, value, holds(blur, BLOCK_SHORT));
  const yards = byBlock(pow(use, 9).mul(8).add(0.2), 1).mul(roofed.oneMinus().div(mean.roofed.oneMinus()));
  const light = lit([1, 1], STREET)
    .mul(LIGHT.streets)
    .add(lit(AVENUES, AVENUE).mul(LIGHT.avenues))
    .add(yards.mul(LIGHT.yards))
    .mul(mix(1, mix(0.8, 1.2, district.draw(5)), ramp(0, district.blur, inside)))
    .add(mainRoads.mul(LIGHT.mainRoads).mul(lamps(u.add(v).mul(0.8), blur.mul(1.2)).mul(0.6).add(0.4)));
  // The lamps' pools spread past the kerb, and would run up the whole height of a wall.
  const onGround = mix(1, roofed.oneMinus().div(1 - ON_BUILDINGS), ramp(4, 1.5, blur));
  return {
    paved: either(streets, strip(inside, MAIN_ROAD, district.blur)),
    roofed,
    walls,
    roofColor: roofColor.scale(byBlock(mix(0.72, 1.2, tone).add(pow(use, 9).mul(0.4)), 1)),
    height,
    light: light.mul(onGround).add(walls.mul(WALL_LIGHT).mul(lamps(u.add(v), blur).add(0.5))),
  };
}
