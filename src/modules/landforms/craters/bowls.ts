/**
 * The craters under the transition, which are most of them. They are too small to erase one another visibly, so their
 * heights are only added, at a fraction of a large crater's cost.
 */

import { derivative } from '../../../graph/derivative.js';
import { bell, mix, ramp, smoothMin } from '../../../graph/functions.js';
import { type Float, type FloatLike, float, select, when } from '../../../graph/scalar.js';
import { type Vec3, vec3 } from '../../../graph/vector.js';
import { resolved } from '../../../noise/fractal.js';
import { gradientNoise } from '../../../noise/gradient.js';
import type { Random } from '../../../noise/random.js';
import { CLOSE_FREQUENCY } from '../../patterns/close.js';
import type { FigurePlace } from '../../patterns/figure.js';
import { lifetime, presence, YOUNGEST } from './impacts.js';
import type { CraterSettings } from './keys.js';
import { BALL, diameters, discAt, type Visit, walkLattices } from './lattices.js';
import { RIM_OVER_DEPTH } from './profile.js';

/** In crater radii. */
export const REACH = 1.6;
const STEP = 1.6;
/** The rim's height over the depth, with its upturned crest. */
const RIM = 1.1 * RIM_OVER_DEPTH;
/** A lattice is left out when its widest bowl is this many footprints across, since most of the rest have gone by then. */
const FADED_LATTICE = 2.3;
/** Lumps to a crater's radius in its rim and ejecta. */
const LUMPS = 2.6;
/** Loose soil holds no edge, so a crater of this many metres has no crest left. */
const SOIL = 3.5;

/** Heights are shares of the body's radius; the slope is rise over run in its frame. The rest are as in `Impacts`. */
export type Pitting = { height: Float; slope: Vec3; fresh: Float; walls: Float; blocks: Float };

/**
 * A bowl's height over its depth, at a squared distance in crater radii. `skew` pulls its wall out of round.
 * `rounding` blunts the crest, and must stay under 0.78.
 */
export function bowlShape(squared: Float, rounding: Float, skew: FloatLike = 0): Float {
  const cavity = squared.mul(float(skew).add(1)).add(RIM - 1);
  const thinning = squared
    .sub(REACH * REACH)
    .div(1 - REACH * REACH)
    .max(0)
    .squared();
  const skirt = thinning.mul(thinning.min(1).mul(0.45).add(0.55)).mul(RIM);
  return smoothMin(cavity, skirt, rounding);
}

/** Lava that came after some of the bowls. */
export interface Flood {
  /** Those that formed before this age lie under it. */
  age: number;
  /** The ground's height over its level, as a share of the radius. */
  freeboard: Float;
}

export interface Bowls {
  /** Diameters, as shares of the radius. The `smallest` is no lattice's widest. */
  largest: number;
  smallest: number;
  /** The share of cells that are filled. */
  chance(diameter: number): number;
  /** Craters older than this are gone. */
  groundAge: Float;
  flood?: Flood;
  /** One metre, as a share of the radius. */
  metre: number;
}

/** What shows of a bowl's `height`: the lava fills its hollow to a level, and hides as much of its rim. */
function afterFlood(height: Float, formed: Float, flood?: Flood): { height: Float; bared: Float } {
  if (!flood) return { height, bared: float(1) };
  const freeboard = select(formed.gt(flood.age), flood.freeboard, 1);
  const above = freeboard.add(height);
  return { height: height.min(above).max(freeboard.neg().min(0)), bared: ramp(0, height.abs().add(1e-12), above) };
}

/** On a flank, digging along the radius would push a bowl's floor to one side. This reads it from where it will end up. */
function uprightOut(offset: Vec3, out: Float, lean: Vec3, depth: Float): Float {
  const moved = offset.sub(lean.scale(bell(out.mul(0.75 * REACH * REACH)).mul(depth.div(REACH))));
  return moved.dot(moved);
}

export function pepper(at: FigurePlace, random: Random, bowls: Bowls, settings: CraterSettings): Pitting {
  const { groundAge, flood, metre } = bowls;
  const lattices = diameters(bowls.largest, bowls.smallest, STEP).map((widest) => ({
    frequency: (2 * BALL.most) / REACH / widest,
    widest,
    chance: bowls.chance(widest),
  }));
  const closeness = resolved(at, CLOSE_FREQUENCY);
  const start = { height: float(0), slope: vec3(0, 0, 0), fresh: float(0), walls: float(0), blocks: float(0) };
  const dig = (before: Pitting, lattice: Visit): Pitting => {
    const { covers, offset, out, radius, age, rock } = discAt(lattice);
    const diameter = radius.mul(2 / REACH);
    const blur = at.footprint.div(diameter);
    const lasts = lifetime(lattice.widest, settings);
    const formed = age.mul(lasts);
    // The ground's age changes quickly round a large crater, so a large bowl must fade slowly with it or end in a cliff.
    const left = ramp(mix(0.7, 0.15, lasts), mix(1, 1.3, lasts), groundAge.add(YOUNGEST).div(formed.add(1e-6)));
    const present = left.mul(
      presence(blur).min(ramp(1 / FADED_LATTICE, 0.75 / FADED_LATTICE, at.footprint.div(lattice.widest))),
    );
    // The smallest are worn down nearly as fast as they are made, so most are no more than dimples.
    const spent = age.oneMinus().squared().squared().oneMinus();
    const worn = mix(spent.mul(0.55 + 0.4 * settings.wear), age.mul(settings.wear), lasts);
    const depth = worn.oneMinus().mul(settings.depth).mul(present);
    const squared = (lattice.lean ? uprightOut(offset, out, lattice.lean, depth) : out).mul(REACH * REACH);

    const rugged = ramp(0.08, 0.04, blur).mul(closeness);
    const noise = gradientNoise(offset.scale(LUMPS * REACH).add([rock.mul(97), age.mul(89), 0.4]), lattice.seed);
    const lumps = when(closeness.gt(0).and(rugged.gt(0)), noise.mul(rugged).mul(worn.mul(-0.5).add(1)));
    const skew = offset.x.mul(offset.y).mul(offset.z.mul(1.6).add(rock).sub(0.5));
    const rounding = worn
      .squared()
      .add(
        at.footprint
          .mul(0.7)
          .add(SOIL * metre)
          .div(diameter),
      )
      .add(0.01)
      .min(0.75);
    const shape = bowlShape(squared, rounding, skew.add(lumps.mul(0.07)));
    const glow = out.oneMinus().squared().mul(squared.mul(0.4).add(0.6));
    const { height, bared } = afterFlood(shape.add(lumps.mul(glow).mul(0.1)).mul(depth).mul(diameter), formed, flood);
    const rise = derivative(shape, squared)
      .mul(depth)
      .mul(4 * REACH);
    const tone = ramp(0.12, 0, age).squared().mul(rock.squared()).add(rock.sub(0.6).mul(0.16));
    const flanks = out.mul(out.oneMinus().squared()).mul(6.75).mul(present).mul(bared);
    // A small crater digs up nothing but soil.
    const blocky = ramp(0.07, 0, age)
      .squared()
      .mul(ramp(4 * metre, 50 * metre, diameter));

    const add = (total: Float, part: Float): Float => when(covers, total.add(part), total);
    return {
      height: add(before.height, height),
      slope: before.slope.zip(lattice.toBody(offset).scale(rise.mul(bared)), add),
      fresh: add(before.fresh, glow.mul(tone).mul(present).mul(bared)),
      walls: add(before.walls, flanks.mul(worn.oneMinus())),
      blocks: add(before.blocks, flanks.mul(blocky)),
    };
  };
  return walkLattices(at, random, lattices, start, dig, FADED_LATTICE);
}
