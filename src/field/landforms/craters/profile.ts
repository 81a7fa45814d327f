/**
 * The shape of one crater, after Pike's 1977 lunar fits, scaled to the preset's transition diameter.
 * Lengths and heights are shares of the body's radius.
 */
import { bell, mix, ramp, sinTurns, smoothMin, smoothstep } from '../../../graph/functions.js';
import { type Float, when } from '../../../graph/scalar.js';
import type { Layer } from '../../../preset/schema.js';

/** Ejecta ends this many crater radii from the centre. */
export const REACH = 1.8;
const RIM_OVER_DEPTH = 0.2;
const TERRACES = 3;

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
}

export function craterProfile(crater: Crater, settings: Layer<'craters'>): Profile {
  const { diameter, age, distance, lobes, lumps, footprint } = crater;
  const size = diameter.div(settings.transition);
  const isLarge = size.gt(1);
  const complex = ramp(1, 2, size);
  // Square roots give the powers 5/16 and 3/8, for Pike's 0.3 and 0.4.
  const fourth = size.sqrt().sqrt();
  const eighth = fourth.sqrt();
  const worn = mix(age.sqrt(), age, complex).mul(settings.wear);
  const scale = worn.oneMinus().mul(settings.depth * settings.transition);
  const depth = when(isLarge, fourth.mul(eighth.sqrt()), size).mul(scale);
  const rim = when(isLarge, fourth.mul(eighth), size).mul(scale).mul(RIM_OVER_DEPTH);

  const r = distance.mul(
    lobes
      .mul(mix(0.06, 0.1, complex))
      .add(lumps.mul(mix(0.012, 0.04, complex)))
      .add(1),
  );
  const floorRadius = when(isLarge, fourth.mul(0.37).min(0.68).mul(complex)).add(worn.mul(0.12));
  const up = r.sub(floorRadius).div(floorRadius.oneMinus()).max(0);
  const sharp = ramp(0.08, 0.02, footprint.div(diameter)).mul(worn.oneMinus());
  const steps = sinTurns(up.mul(TERRACES).add(lobes.mul(2.2))).mul(bell(up.mul(2).sub(1.1)));
  const climb = up.squared().add(when(isLarge, steps.mul(complex).mul(sharp).mul(0.036)));
  const cavity = rim.add(depth.mul(climb.sub(1)));

  const outside = r.max(0.8);
  const taper = smoothstep(REACH, 1.3, distance);
  const blanket = rim.div(outside.squared().mul(outside)).mul(taper);
  const hummocks = when(isLarge, lumps.mul(0.7).add(lobes.mul(0.5)).mul(complex)).add(1);
  const rounding = worn.mul(0.55).add(footprint.div(diameter).mul(2)).add(0.03).min(0.7).mul(depth);

  // In the largest craters the peak opens into a ring.
  const ring = ramp(8, 13, size).mul(0.42);
  const massif = bell(r.sub(ring).div(ring.mul(-0.25).add(0.25))).mul(
    lumps.mul(1.5).add(ring.mul(-1.1)).add(0.85).max(0),
  );
  const peak = when(isLarge, massif.mul(size.mul(0.09).min(0.5)).mul(complex));

  const inside = smoothstep(1.15, 0.9, r);
  return {
    height: smoothMin(cavity, blanket.mul(hummocks), rounding).add(peak.mul(depth)),
    inside,
    floor: when(isLarge, smoothstep(0.35, 0, up).mul(complex)),
    wall: bell(up.sub(0.75).mul(2)).add(peak.mul(2)).min(1),
    ejecta: smoothstep(REACH, 0.9, distance).mul(inside.oneMinus()),
  };
}
