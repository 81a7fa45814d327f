/** Chains that follow the zero line of a broad noise, so that they are long and narrow, with foothills beside them. */
import { bell, smoothstep } from '../../graph/functions.js';
import type { Float } from '../../graph/scalar.js';
import { broadNoise, fractal } from '../../noise/fractal.js';
import type { Place } from '../../noise/place.js';
import type { Random } from '../../noise/random.js';
import type { Layer } from '../../preset/schema.js';

/** `ridges` is about ±0.5. */
export function mountains(at: Place, seed: Random, settings: Layer<'mountains'>, ridges: Float): Float {
  const { height, frequency, coverage } = settings;
  const random = seed.fork('mountains');
  const axis = fractal(at, random.fork('axis'), { frequency, octaves: 3, gain: 0.3, lacunarity: 2.3 });
  const activity = broadNoise(at.direction, random.fork('activity'), 1.5 * frequency).add(coverage - 0.5);
  const active = smoothstep(-0.2, 0.4, activity);
  const chain = bell(axis.div(0.16)).mul(ridges.mul(0.55).add(0.7));
  const foothills = bell(axis.div(0.45)).mul(ridges.mul(0.15).add(0.2));
  return chain.add(foothills).mul(active).mul(height);
}
