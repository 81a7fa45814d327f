/**
 * The craters under the transition, which are most of them. They are too small to erase one another visibly, so their
 * heights are only added, at a fraction of a large crater's cost.
 */

import { derivative } from '../../../graph/derivative.js';
import { mix, ramp, smoothMin } from '../../../graph/functions.js';
import { type Float, float, when } from '../../../graph/scalar.js';
import { type Vec3, vec3, whenVec3 } from '../../../graph/vector.js';
import type { Place } from '../../../noise/place.js';
import type { Random } from '../../../noise/random.js';
import { lifetime, presence, survival } from './impacts.js';
import type { CraterSettings } from './keys.js';
import { BALL, crowding, diameters, discAt, walkLattices } from './lattices.js';
import { RIM_OVER_DEPTH } from './profile.js';

/** In crater radii. */
const REACH = 1.6;
const STEP = 1.6;
/** float32 directions cannot draw a smaller crater. */
const SMALLEST = 3e-5;

/** Heights are shares of the body's radius; the slope is rise over run in its frame. */
export type Pitting = { height: Float; slope: Vec3; fresh: Float };

/** A bowl's height over its depth, at a squared distance in crater radii. `skew` pulls its wall out of round. */
export function bowlShape(squared: Float, skew: Float, rounding: Float): Float {
  const cavity = squared.mul(skew.add(1)).add(RIM_OVER_DEPTH - 1);
  const thinning = squared
    .sub(REACH * REACH)
    .div(1 - REACH * REACH)
    .max(0);
  return smoothMin(cavity, thinning.squared().mul(RIM_OVER_DEPTH), rounding);
}

export interface Bowls {
  /** Diameter, as a share of the radius. */
  largest: number;
  /** The share of the usual number that there are. */
  share(diameter: number): number;
  /** Craters older than this are gone. */
  groundAge: Float;
}

export function pepper(at: Place, random: Random, bowls: Bowls, settings: CraterSettings): Pitting {
  const lattices = diameters(bowls.largest, SMALLEST, STEP).map((widest) => ({
    frequency: (2 * BALL.most) / REACH / widest,
    widest,
    chance: bowls.share(widest) * crowding(widest, settings),
  }));
  const start = { height: float(0), slope: vec3(0, 0, 0), fresh: float(0) };
  return walkLattices(at, random, lattices, start, (before, lattice) => {
    const { covers, offset, radius, age, rock } = discAt(lattice);
    const diameter = radius.mul(2 / REACH);
    const blur = at.footprint.div(diameter);
    const lasts = lifetime(lattice.widest, settings);
    const present = survival(bowls.groundAge, age.mul(lasts)).mul(presence(blur));
    // The smallest are worn down nearly as fast as they are made.
    const worn = mix(age.mul(float(2).sub(age)), age, lasts).mul(settings.wear);
    const out = offset.dot(offset);
    const squared = out.mul(REACH * REACH);
    const skew = offset.x.mul(offset.y).mul(offset.z.mul(1.6).add(rock).sub(0.5));
    const shape = bowlShape(squared, skew, worn.squared().add(blur).add(0.06).min(0.8));
    const depth = worn.oneMinus().mul(settings.depth).mul(present);
    const rise = derivative(shape, squared)
      .mul(depth)
      .mul(4 * REACH);
    const glow = out.oneMinus().squared().mul(squared.mul(0.4).add(0.6));
    const tone = ramp(0.12, 0, age).squared().mul(rock.squared()).add(rock.sub(0.6).mul(0.16));
    return {
      height: when(covers, before.height.add(shape.mul(depth).mul(diameter)), before.height),
      slope: before.slope.add(whenVec3(covers, lattice.toBody(offset).scale(rise))),
      fresh: when(covers, before.fresh.add(glow.mul(tone).mul(present)), before.fresh),
    };
  });
}
