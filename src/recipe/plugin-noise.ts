/** The noise that plug-ins get. It checks its arguments, which plain JavaScript would not. */
import { z } from 'zod';
import { Float, type FloatLike } from '../graph/scalar.js';
import { Vec3 } from '../graph/vector.js';
import * as noise from '../noise/fractal.js';
import type { Place } from '../noise/place.js';
import { Random } from '../noise/random.js';
import { warp as warpPlace } from '../noise/warp.js';
import { check } from './plugin.js';

const PLACE = z.object({ direction: z.instanceof(Vec3) });
const OCTAVES = z.strictObject(
  {
    frequency: z.number('use a plain number, such as 30').positive(),
    octaves: z.int().min(1).max(64).optional(),
    lacunarity: z.number().min(1.1).optional(),
    gain: z.union([z.number(), z.instanceof(Float)]).optional(),
  },
  'use an object with frequency, and any of octaves, gain and lacunarity',
);

function checked(at: Place, random: Random, octaves: noise.Octaves): [Place, Random, noise.Octaves] {
  if (!PLACE.safeParse(at).success || !(random instanceof Random)) {
    throw new TypeError("noise takes a place and a stream first, such as body.at and body.random.fork('name')");
  }
  return [at, random, check("the noise's settings", OCTAVES, octaves)];
}

/**
 * Smooth noise, mostly within ±0.6. Octaves that are too fine for the sample fade out.
 *
 * @example fractal(body.at, body.random.fork('hills'), { frequency: 30, octaves: 4 })
 */
export const fractal = (at: Place, random: Random, octaves: noise.Octaves): Float =>
  noise.fractal(...checked(at, random, octaves));

/**
 * As `fractal`, with sharp crests and smooth valleys.
 *
 * @example ridged(body.at, body.random.fork('ranges'), { frequency: 12 })
 */
export const ridged = (at: Place, random: Random, octaves: noise.Octaves): Float =>
  noise.ridged(...checked(at, random, octaves));

/**
 * A place that noise has moved, by about half of `radians`.
 *
 * @example const bent = warp(body.at, body.random.fork('bends'), { frequency: 8, octaves: 2 }, 0.03);
 */
export const warp = (at: Place, random: Random, octaves: noise.Octaves, radians: FloatLike): Place =>
  warpPlace(...checked(at, random, octaves), radians);
