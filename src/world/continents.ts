/** The continent field: high inside continents and low between them. Its level at the coast is solved by the world. */
import { smoothstep } from '../graph/functions.js';
import type { Float } from '../graph/scalar.js';
import { broadNoise, fractal } from '../noise/fractal.js';
import type { Place } from '../noise/place.js';
import type { Random } from '../noise/random.js';
import { warp } from '../noise/warp.js';
import type { Layer } from '../preset/schema.js';

export interface ContinentField {
  /** Mean 0, standard deviation about 0.2. */
  value: Float;
  /** The place after the broad warp, for whatever should bend with the coasts. */
  warped: Place;
  /** From 0 on smooth coasts with wide shelves to 1 on ragged, steep ones. */
  ragged: Float;
}

export function continentField(at: Place, seed: Random, settings: Layer<'continents'>): ContinentField {
  const random = seed.fork('continents');
  const { frequency, coastRoughness } = settings;
  const bend = { frequency: 1.7 * frequency, octaves: 2, lacunarity: 2.7, gain: 0.4 };
  const warped = warp(at, random.fork('warp'), bend, (1.5 * settings.warp) / frequency);
  const region = fractal(warped, random.fork('region'), { frequency, octaves: 3, lacunarity: 2.13, gain: 0.47 });
  const ragged = smoothstep(-0.35, 0.45, broadNoise(at.direction, random.fork('ragged'), 2.3 * frequency));
  const coast = fractal(at, random.fork('coast'), { frequency: 9 * frequency, gain: 0.56 });
  return { value: region.mul(0.6).add(coast.mul(ragged.mul(0.15).add(0.09).mul(coastRoughness))), warped, ragged };
}
