/**
 * The shape of one crater, after Pike's 1977 lunar fits, scaled to the preset's transition diameter.
 * Lengths and heights are shares of the body's radius.
 */

import { bell, mix, ramp, smoothMin, smoothstep } from '../../../graph/functions.js';
import { type Float, float, when } from '../../../graph/scalar.js';
import type { CraterSettings } from './keys.js';

/** Fresh ejecta ends this many crater radii from the centre. */
export const REACH = 1.8;
export const RIM_OVER_DEPTH = 0.2;
/** The share of a fresh rim's height that is its narrow, upturned crest. */
const CREST = 0.14;

export interface Crater {
  diameter: Float;
  /** From 0, just formed, to 1, as old as the crust. */
  age: Float;
  /** The sample's distance from the centre, in crater radii. */
  distance: Float;
  /** Noise of about ±0.5 with a few cells round the rim. */
  lobes: Float;
  /** The same, several times finer. */
  lumps: Float;
  /** Noise of about ±0.5 that is drawn out from the centre. */
  grooves: Float;
  /** Where its ejecta ends, in crater radii. */
  reach: number;
  /** From 0 to 1. Low values dig up dark rock, and high ones raise a peak. */
  rock: Float;
  footprint: Float;
}

export interface Profile {
  /** Above the ground that was hit. */
  height: Float;
  /** Shares of the sample. `inside` is all that lies within the rim. */
  inside: Float;
  floor: Float;
  wall: Float;
  ejecta: Float;
  /** The slopes to both sides of the rim. */
  flanks: Float;
}

/** How far a wall has dropped, a share `up` of the way to the rim: benches, each under a scarp with a sharp edge. */
function slumpOf(up: Float, size: Float, { lobes, lumps, rock }: Crater): Float {
  // Their number changes round the wall, so they pinch out and break into blocks.
  const terraces = size
    .mul(0.3)
    .add(rock)
    .add(1.3)
    .min(4.5)
    .mul(lobes.mul(0.7).add(lumps.mul(0.28)).add(1).max(0.4));
  const across = up.sub(1).mul(terraces).fract();
  const bench = across.sub(across.squared().mul(across)).div(terraces);
  // What has slid down lies in heaps below, so the wall keeps its mean height.
  const heaps = lumps.mul(0.2).add(float(1.1).div(terraces));
  return bench.mul(up.mul(2).min(0.9)).sub(heaps.mul(up.mul(up.oneMinus())));
}

export function craterProfile(crater: Crater, settings: CraterSettings): Profile {
  const { diameter, age, distance, lobes, lumps, grooves, reach, rock, footprint } = crater;
  const size = diameter.div(settings.transition);
  const complex = ramp(0.9, 1.6, size);
  // Square roots give the powers 5/16 and 3/8, for Pike's 0.3 and 0.4.
  const fourth = size.sqrt().sqrt();
  const eighth = fourth.sqrt();
  const worn = age.mul(settings.wear);
  const scale = worn.oneMinus().mul(settings.depth * settings.transition);
  const depth = fourth.mul(eighth.sqrt()).min(size).mul(scale);
  // A rim wears down sooner than its hollow fills.
  const rim = fourth.mul(eighth).min(size).mul(scale).mul(worn.mul(-0.8).add(1).mul(RIM_OVER_DEPTH));
  const blur = footprint.div(diameter);

  // Walls collapse in arcs, which leave the rim scalloped.
  const scalloped = distance.mul(
    lobes
      .mul(worn.mul(0.09).add(0.07))
      .sub(lumps.abs().sub(0.25).mul(worn.mul(0.06).add(0.05)))
      .add(1),
  );
  // However ragged the rim, the wall has ended where the ejecta does.
  const r = scalloped.max(distance.mul(2).sub(reach + 0.15));
  const crest = lumps
    .mul(worn.mul(0.5).add(distance.sub(1).max(0).mul(3)).add(0.25))
    .add(lobes.mul(worn.mul(2).add(0.4)))
    .add(grooves.mul(1.2))
    .add(1)
    .mul(rim.div(1 - CREST));
  // Debris fills a crater from the bottom, so an old one keeps short steep walls round a wide floor.
  const floorRadius = fourth.mul(0.38).min(0.66).mul(complex).add(worn.mul(0.3)).min(0.82);
  const up = r.sub(floorRadius).div(floorRadius.oneMinus()).max(0);
  const sharp = ramp(0.05, 0.018, blur)
    .mul(ramp(0.5, 0.02, worn))
    .mul(complex);
  const stepped = when(sharp.gt(0), up.sub(slumpOf(up.min(1), size, crater).mul(sharp)), up);
  const climb = stepped.squared().div(mix(1, stepped.add(0.3).div(1.3), complex));
  // Mounds stand through the melt on a floor.
  const bottom = lumps.max(0.12).mul(complex).mul(0.09).sub(1).mul(depth).add(rim);
  const cavity = mix(bottom, crest, climb);

  const outside = r.max(0.8);
  const upturned = ramp(1.14, 1, r)
    .squared()
    .mul(CREST)
    .add(1 - CREST);
  const blanket = crest
    .mul(upturned)
    .div(outside.squared().mul(outside))
    .mul(smoothstep(reach, Math.max(0.93, reach - 0.5), distance));
  const rounding = worn.squared().mul(0.2).add(blur.mul(0.8)).add(0.002).min(0.7).mul(depth);

  // In the largest craters the peak opens into a ring. The floor's debris buries it in most old ones.
  const ring = ramp(9, 13, size).mul(0.42);
  const standing = ramp(0, 0.3, rock.sub(worn.mul(1.5))).mul(ramp(1.3, 2.5, size));
  const massif = bell(r.add(lobes.mul(0.15)).sub(ring).div(0.19)).mul(lumps.mul(2).sub(ring.mul(1.5)).add(0.85).max(0));
  const peak = when(standing.gt(0).and(distance.lt(0.8)), massif.mul(size.mul(0.1).min(0.45)).mul(standing));

  const inside = smoothstep(1.15, 0.88, r);
  return {
    height: smoothMin(cavity, blanket, rounding).add(peak.mul(depth)),
    inside,
    floor: ramp(0.35, 0, up).mul(complex),
    wall: bell(up.sub(0.7).mul(2)).add(peak.mul(2)).min(1),
    ejecta: smoothstep(reach, 0.9, distance).mul(inside.oneMinus()),
    flanks: smoothstep(0, 0.5, up).mul(smoothstep(reach, 1, distance)),
  };
}
