/** Chains that follow the zero line of a broad noise, so that they are long and narrow, with foothills beside them. */
import { gradient } from '../../graph/derivative.js';
import { bell, smoothstep } from '../../graph/functions.js';
import { when } from '../../graph/scalar.js';
import { whenVec3 } from '../../graph/vector.js';
import { broadNoise, fractal, ridged } from '../../noise/fractal.js';
import type { Layer } from '../../preset/schema.js';
import type { Body } from '../body.js';
import type { Relief } from './relief.js';

export function mountains(body: Body, relief: Relief, { height, frequency, coverage }: Layer<'mountains'>): Relief {
  const { at } = body;
  const random = body.random.fork('mountains');
  const ashore = relief.inland.gt(0);
  const axis = fractal(at, random.fork('axis'), { frequency, octaves: 3, gain: 0.33, lacunarity: 2.3 });
  const activity = broadNoise(at.direction, random.fork('activity'), 1.2 * frequency).add(coverage - 0.5);
  const active = smoothstep(-0.45, 0.25, activity);
  const chain = bell(axis.div(0.18)).mul(active);
  const foothills = bell(axis.div(0.5)).mul(active.mul(0.8).add(0.2));
  const ridges = ridged(at, random.fork('ridges'), { frequency: 7 * frequency, octaves: 3, gain: 0.45 });
  const rise = chain
    .mul(ridges.mul(0.36).add(0.52))
    .add(foothills.mul(ridges.mul(0.08).add(0.1)))
    .mul(height);
  const offCoast = smoothstep(0, 0.07, relief.inland);
  body.cause('mountains', when(ashore, chain.mul(offCoast)));
  return {
    ...relief,
    elevation: relief.elevation.add(when(ashore, rise.mul(offCoast))),
    gradient: relief.gradient.add(
      whenVec3(ashore, gradient(rise, at.direction).tangentTo(at.direction).scale(offCoast)),
    ),
    ruggedness: when(
      ashore,
      chain
        .mul(0.8)
        .add(foothills.mul(0.2))
        .mul(offCoast.mul(height / 0.7)),
    ),
    exposure: when(ashore, ridges.mul(1.4).clamp(-1, 1)),
  };
}
