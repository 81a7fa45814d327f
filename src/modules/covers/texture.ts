import { cosTurns, mix, ramp } from '../../graph/functions.js';
import type { Float } from '../../graph/scalar.js';
import { vec3 } from '../../graph/vector.js';
import { broadNoise, fractal } from '../../noise/fractal.js';
import { signal } from '../../recipe/body.js';
import { mottlingOf } from '../patterns/mottling.js';
import { TERRAIN } from '../terrain/terrain.js';

/** Noise that every cover shares, so that soil, plants and snow break up along the same lines. Each is about ±0.5. */
export interface Texture {
  /** Regions of different bedrock. */
  province: Float;
  /** Patches at every scale below that. */
  mottle: Float;
  /** The finer part alone. */
  grain: Float;
  /** Pale and dark beds of gently folded rock, which crop out along the contours. */
  strata: Float;
  /** Drawn out along the ranges, and high on hard rock. */
  fabric: Float;
  /** Regions of pale and dark rock, unrelated to `province`. */
  bedrock: Float;
  /** Drawn out from east to west, as the wind leaves sand. */
  streaks: Float;
}

export const TEXTURE = signal((body): Texture => {
  const { altitude, ruggedness, fabric } = body.read(TERRAIN);
  const { at, random } = body;
  const { province, patches, grain } = mottlingOf(body);
  const bed = province.mul(3.2).add(patches.mul(0.45)).add(altitude.sqrt().mul(11)).add(grain.mul(0.1));
  const beds = cosTurns(bed)
    .mul(0.6)
    .add(cosTurns(bed.mul(2.37)).mul(0.4));
  const { x, y, z } = at.direction;
  const drawnOut = vec3(x.mul(0.22), y.add(province.mul(0.16)).add(patches.mul(0.012)), z.mul(0.22));
  return {
    province,
    mottle: patches.mul(0.66).add(grain.mul(0.45)),
    grain,
    // Beds stand on end in ranges, and in a few old shields. Elsewhere they lie flat, and show no grain.
    fabric: fabric
      ? mix(grain.mul(0.4), fabric, ramp(0.08, 0.45, ruggedness.add(patches.sub(province).mul(0.16))))
      : grain,
    bedrock: broadNoise(at.direction, random.fork('bedrock'), 8).sub(patches.mul(0.4)).add(grain.mul(0.14)),
    strata: beds.mul(ruggedness.mul(-2.5).add(0.7).max(0)),
    streaks: fractal({ ...at, direction: drawnOut }, random.fork('streaks'), {
      frequency: 55,
      octaves: 3,
      gain: 0.7,
      lacunarity: 2.5,
    }),
  };
});
