/** What impacts have done to a sample so far, and what one more does to it. */
import { derivative } from '../../../graph/derivative.js';
import { mix, ramp } from '../../../graph/functions.js';
import { type Bool, type Float, float, when } from '../../../graph/scalar.js';
import { type Vec3, vec3 } from '../../../graph/vector.js';
import type { Layer } from '../../../preset/schema.js';
import { type Crater, craterProfile, REACH } from './profile.js';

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
  return { ...heights, age, fresh: none, floor: none, ejecta: none, slopeX: none, slopeY: none, slopeZ: none };
}

export const heightOf = ({ rims, pits }: Impacts): Float => rims.sub(pits);
export const slopeOf = ({ slopeX, slopeY, slopeZ }: Impacts): Vec3 => vec3(slopeX, slopeY, slopeZ);

export const buried = (impacts: Impacts, share: Float): Impacts =>
  each(impacts, (value, key) => (key === 'age' ? value : value.mul(share.oneMinus())));

export const whenStruck = (condition: Bool, after: Impacts, before: Impacts): Impacts =>
  each(after, (value, key) => when(condition, value, before[key]));

export interface Impact extends Crater {
  /** The unit vector away from its centre, in the body's frame. */
  outward: Vec3;
  /** From 0 to 1. Low values dig up dark rock. */
  rock: Float;
}

/** A crater is gone when it is this many footprints across. */
export const FADED = 1.8;

/** Even fresh ground has craters up to this age. */
const YOUNGEST = 0.03;
/** Ejecta is bright up to this age. */
const YOUTH = 0.04;

/** Small craters wear out sooner, so one that looks old may have formed late. */
export const lifetime = (diameter: Float, { transition }: Layer<'craters'>): Float =>
  diameter.div(transition).sqrt().clamp(0.12, 1);

/** Age decides which of two craters survives, whichever is struck first. */
export function strike(before: Impacts, impact: Impact, settings: Layer<'craters'>): Impacts {
  const { diameter, age, distance, footprint, lobes, lumps } = impact;
  const { height, inside, floor, wall, ejecta } = craterProfile(impact, settings);
  const formed = age.mul(lifetime(diameter, settings));
  const survives = ramp(0.4, 1, before.age.add(YOUNGEST).div(formed.add(1e-6)));
  const across = diameter.div(footprint.max(1e-9));
  const present = survives.mul(ramp(FADED, 2 * FADED, across));
  // A spot of colour can be seen when its shape no longer can.
  const visible = survives.mul(ramp(FADED, 1.3 * FADED, across));
  const cut = inside.mul(present);
  const left = (total: Float, bySize: Float, most: number): Float =>
    ramp(0.15, 0.45, diameter.mul(total).div(bySize.add(1e-16)))
      .mul(cut)
      .mul(most)
      .oneMinus();
  const rimsLeft = left(before.rims, before.rimsBySize, 1);
  const pitsLeft = left(before.pits, before.pitsBySize, 0.7);
  const [rim, pit] = [height.max(0).mul(present), height.neg().max(0).mul(present)];

  const youth = ramp(YOUTH, 0, age);
  const splash = ramp(REACH, 0.6, distance)
    .squared()
    .mul(lobes.add(lumps).mul(ejecta.mul(1.6).add(0.4)).add(1));
  const dark = ramp(settings.darkEjecta, settings.darkEjecta - 0.02, impact.rock)
    .mul(age.oneMinus())
    .mul(wall.mul(-0.4).add(0.55));
  const bareWall = wall.mul(mix(0.42, 0.17, age.sqrt())).mul(lumps.add(lobes).mul(1.5).add(1));
  const splashed = age.lt(YOUTH).or(impact.rock.lt(settings.darkEjecta));
  const fresh = when(splashed, splash.mul(youth.sub(dark)))
    .add(bareWall)
    .sub(floor.mul(0.14));

  const rise = derivative(height, distance).mul(present).mul(2).div(diameter);
  const slope = slopeOf(before).scale(rimsLeft).add(impact.outward.scale(rise));
  const resurfaced = ramp(1, REACH, distance).squared().oneMinus().mul(present);
  return {
    rims: before.rims.mul(rimsLeft).add(rim),
    pits: before.pits.mul(pitsLeft).add(pit),
    rimsBySize: before.rimsBySize.mul(rimsLeft).add(rim.mul(diameter)),
    pitsBySize: before.pitsBySize.mul(pitsLeft).add(pit.mul(diameter)),
    age: mix(before.age, before.age.min(formed), resurfaced),
    fresh: before.fresh.mul(cut.mul(-0.5).add(1)).add(fresh.mul(visible)),
    floor: mix(before.floor, floor, cut),
    ejecta: mix(before.ejecta, 0, cut).max(ejecta.mul(present).mul(age.oneMinus())),
    slopeX: slope.x,
    slopeY: slope.y,
    slopeZ: slope.z,
  };
}
