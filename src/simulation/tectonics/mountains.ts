/** Chains that follow the zero line of a broad noise, so that they are long and narrow, with foothills beside them. */

import { bell, smoothstep } from '../../graph/functions.js';
import { type Float, when } from '../../graph/scalar.js';
import { broadNoise, fractal, ridged } from '../../noise/fractal.js';
import type { Place } from '../../noise/place.js';
import type { Random } from '../../noise/random.js';
import type { MountainSettings } from '../settings.js';
import { alongStrike } from './strike.js';

/** From about 1 where `axis` is 0 to nothing past ±0.35. `massifs` and `ridges` are noise of about ±0.5. */
export function chainAcross(axis: Float, massifs: Float, ridges: Float): Float {
  const chain = bell(axis.div(0.16)).mul(massifs.mul(0.4).add(ridges.mul(0.4)).add(0.7));
  const foothills = smoothstep(0.34, 0.22, axis.abs().sub(massifs.mul(0.1))).mul(ridges.mul(0.26).add(0.17));
  return chain.add(foothills);
}

/** `massifs` is about ±0.5. */
export function mountains(at: Place, seed: Random, settings: MountainSettings, massifs: Float): Float {
  const { height, frequency, coverage } = settings;
  const random = seed.fork('mountains');
  const axis = fractal(at, random.fork('axis'), { frequency, octaves: 3, gain: 0.3, lacunarity: 2.3 });
  const activity = broadNoise(at.direction, random.fork('activity'), 1.5 * frequency).add(coverage - 0.5);
  const active = smoothstep(-0.2, 0.4, activity);
  const ridges = ridged(alongStrike(at, axis.div(1.2 * frequency), 3.5), random.fork('ridges'), {
    frequency: 15 * frequency,
  });
  return when(active.gt(0).and(axis.abs().lt(0.5)), chainAcross(axis, massifs, ridges).mul(active).mul(height));
}
