/** What impacts have done to a sample so far, and what one more does to it. */

import { derivative } from '../../../graph/derivative.js';
import { mix, ramp } from '../../../graph/functions.js';
import { type Bool, type Float, type FloatLike, float, when } from '../../../graph/scalar.js';
import { type Vec3, vec3 } from '../../../graph/vector.js';
import { type Body, elevationPerRadius, signal, takenAsLevel, withGradient } from '../../../recipe/body.js';
import type { CraterSettings } from './keys.js';
import { FADED } from './lattices.js';
import { type Crater, craterProfile, type Profile } from './profile.js';

/** Heights are shares of the body's radius. */
export type Impacts = {
  /** All that was thrown up, and all that was dug out. */
  rims: Float;
  pits: Float;
  /** The same, each part times its crater's diameter. They tell a new crater whether it is big enough to erase them. */
  rimsBySize: Float;
  pitsBySize: Float;
  /** Craters older than this are gone. */
  age: Float;
  /** From -1 on dark ejecta to 1 on fresh rock. */
  fresh: Float;
  floor: Float;
  ejecta: Float;
  /** A smooth measure, from 0 to 1, of how steep they have left the ground, and of how strewn with blocks. */
  walls: Float;
  blocks: Float;
  /** Rise over run, in the body's frame. */
  slopeX: Float;
  slopeY: Float;
  slopeZ: Float;
};

const each = (impacts: Impacts, change: (value: Float, key: keyof Impacts) => Float): Impacts =>
  Object.fromEntries(
    Object.entries(impacts).map(([key, value]) => [key, change(value, key as keyof Impacts)]),
  ) as Impacts;

export function unscarred(age: Float): Impacts {
  const none = float(0);
  const heights = { rims: none, pits: none, rimsBySize: none, pitsBySize: none };
  const marks = { fresh: none, floor: none, ejecta: none, walls: none, blocks: none };
  return { ...heights, ...marks, age, slopeX: none, slopeY: none, slopeZ: none };
}

export const heightOf = ({ rims, pits }: Impacts): Float => rims.sub(pits);
export const slopeOf = ({ slopeX, slopeY, slopeZ }: Impacts): Vec3 => vec3(slopeX, slopeY, slopeZ);

/** The part that craters have had in the ground, so that later ones and lava can erase it. */
export const IMPACTS = signal(() => unscarred(float(1)));

/**
 * Craters work out their own slope along the radius, for a third of what deriving it along three axes would cost.
 * It turns over at every crest, so it is no part of the broad gradient. `walls` stands in for it there.
 */
export function writeImpacts(body: Body, impacts: Impacts): void {
  withGradient(body, heightOf(impacts), slopeOf(impacts), false);
  takenAsLevel(body, impacts.floor);
  body.write(IMPACTS, impacts);
}

/** The elevation that craters have added, from -1 to 1. */
export const craterRelief = (body: Body): Float =>
  heightOf(body.read(IMPACTS)).mul(elevationPerRadius(body)).clamp(-1, 1);

export const buried = (impacts: Impacts, share: Float): Impacts =>
  each(impacts, (value, key) => (key === 'age' ? value : value.mul(share.oneMinus())));

export const whenStruck = (condition: Bool, after: Impacts, before: Impacts): Impacts =>
  each(after, (value, key) => when(condition, value, before[key]));

export interface Impact extends Crater {
  /** The unit vector away from its centre, in the body's frame. */
  outward: Vec3;
  /** How far downwind of its centre the sample lies, in crater radii. Only where there is wind. */
  lee?: Float;
}

/** Even fresh ground has craters up to this age. */
export const YOUNGEST = 0.008;
/** Ground of less than this share of a crater's age keeps none of it. */
const ERASED = 0.7;
/** Ejecta is bright up to this age. */
const YOUTH = 0.06;

/** Small craters wear out sooner, so one that looks old may have formed late. */
export const lifetime = (diameter: Float, { transition }: CraterSettings): Float =>
  diameter.div(transition).sqrt().clamp(0.06, 1);

/** How much is left of a crater that formed at one age, on ground of another. */
export const survival = (groundAge: Float, formed: Float): Float =>
  ramp(ERASED, 1, groundAge.add(YOUNGEST).div(formed.add(1e-6)));

/** Where this is false, no crater that is at least as old as `formed` survives. */
export const canKeep = (groundAge: Float, formed: FloatLike): Bool =>
  groundAge.add(YOUNGEST).gt(float(formed).mul(ERASED));

/** How much of a shape a sample can hold, given the footprint over the shape's diameter. */
export const presence = (blur: Float): Float => ramp(1 / FADED, 0.6 / FADED, blur);

/** From -1 on dark rock to 1 on fresh. */
function toneOf(impact: Impact, { floor, wall }: Profile, { darkEjecta }: CraterSettings): Float {
  const { age, distance, lobes, lumps, grooves, reach, rock, lee } = impact;
  const mottled = lobes.add(lumps).add(grooves.mul(1.5));
  const splash = ramp(reach, 0.9, distance).squared().mul(mottled.mul(0.8).add(1));
  const dark = ramp(darkEjecta, darkEjecta - 0.02, rock);
  // Wind sweeps dark sand off the ejecta and heaps it on the floor, against the far wall.
  const stain = lee
    ? ramp(0.24, 0.1, distance.squared().sub(lee).add(mottled.mul(0.3)).add(0.25)).mul(floor)
    : splash.mul(age.oneMinus()).mul(0.18);
  // Walls shed fresh rock while they are steep, and catch any dust that blows.
  const pale = lee ? rock.oneMinus().mul(0.7) : age.oneMinus().squared().mul(0.16).add(0.015);
  const bareWall = wall.mul(pale).mul(mottled.mul(lee ? 1 : 2).add(1));
  const dugUp = ramp(YOUTH, 0, age).mul(0.4).add(rock.sub(0.45).mul(0.2));
  return splash.mul(dugUp).sub(stain.mul(dark)).add(bareWall).sub(floor.mul(0.13));
}

/** Age decides which of two craters survives, whichever is struck first. */
export function strike(before: Impacts, impact: Impact, settings: CraterSettings): Impacts {
  const { diameter, age, distance, footprint, reach } = impact;
  const profile = craterProfile(impact, settings);
  const { height, inside, floor, ejecta } = profile;
  const present = survival(before.age, age).mul(presence(footprint.div(diameter)));
  const cut = inside.mul(present);
  const left = (total: Float, bySize: Float, most: number): Float =>
    ramp(0.05, 0.55, diameter.mul(total).div(bySize.add(1e-16)))
      .mul(cut)
      .mul(most)
      .oneMinus();
  const rimsLeft = left(before.rims, before.rimsBySize, 1);
  const pitsLeft = left(before.pits, before.pitsBySize, 0.7);
  const [rim, pit] = [height.max(0).mul(present), height.neg().max(0).mul(present)];

  const rise = derivative(height, distance).mul(present).mul(2).div(diameter);
  const slope = slopeOf(before).scale(rimsLeft).add(impact.outward.scale(rise));
  const resurfaced = ramp(1, reach, distance).squared().oneMinus().mul(present);
  return {
    rims: before.rims.mul(rimsLeft).add(rim),
    pits: before.pits.mul(pitsLeft).add(pit),
    rimsBySize: before.rimsBySize.mul(rimsLeft).add(rim.mul(diameter)),
    pitsBySize: before.pitsBySize.mul(pitsLeft).add(pit.mul(diameter)),
    // A floor goes on filling long after the impact.
    age: mix(before.age, before.age.min(age.mul(floor.mul(-0.55).add(1))), resurfaced),
    fresh: before.fresh.mul(cut.mul(-0.5).add(1)).add(toneOf(impact, profile, settings).mul(present)),
    floor: mix(before.floor, floor, cut),
    ejecta: mix(before.ejecta, 0, cut).max(ejecta.mul(present).mul(age.oneMinus())),
    walls: mix(before.walls, 0, cut).max(profile.flanks.mul(present).mul(age.mul(-settings.wear).add(1))),
    blocks: mix(before.blocks, 0, cut).max(
      profile.flanks.mul(present).mul(
        ramp(2 * YOUTH, 0, age)
          .squared()
          .mul(0.7),
      ),
    ),
    slopeX: slope.x,
    slopeY: slope.y,
    slopeZ: slope.z,
  };
}
