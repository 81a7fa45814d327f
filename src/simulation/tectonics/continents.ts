/** The continent field, high inside continents and low between them, and the two levels of ground that it gives. */

import { mix, ramp, smoothstep } from '../../graph/functions.js';
import { type Float, when } from '../../graph/scalar.js';
import { broadNoise, fractal } from '../../noise/fractal.js';
import type { Place } from '../../noise/place.js';
import type { Random } from '../../noise/random.js';
import { warp } from '../../noise/warp.js';
import type { ContinentSettings } from '../settings.js';

const SHELF_DEPTH = 0.022;

export const bendContinents = (at: Place, random: Random, { frequency, warp: reach }: ContinentSettings): Place =>
  warp(
    at,
    random.fork('bend'),
    { frequency: 1.7 * frequency, octaves: 2, lacunarity: 2.7, gain: 0.4 },
    (1.5 * reach) / frequency,
  );

/** The broad shapes: mean 0, standard deviation about 0.2. */
export function continentRegions(at: Place, random: Random, settings: ContinentSettings): Float {
  const octaves = { frequency: settings.frequency, octaves: 3, lacunarity: 2.13, gain: 0.45 };
  return fractal(bendContinents(at, random, settings), random.fork('regions'), octaves).mul(0.6);
}

/** From 0 on coasts of long smooth arcs to 1 on ragged ones. */
export const raggedness = (at: Place, random: Random, { frequency }: ContinentSettings): Float =>
  smoothstep(-0.25, 0.35, broadNoise(at.direction, random.fork('ragged'), 2.3 * frequency));

/** Bays and headlands, to add to the regions. */
export function coastJitter(at: Place, random: Random, settings: ContinentSettings): Float {
  const ragged = raggedness(at, random, settings);
  const jitter = fractal(at, random.fork('coast'), {
    frequency: 5.5 * settings.frequency,
    gain: mix(0.42, 0.63, ragged),
  });
  return jitter.mul(ragged.mul(0.22).add(0.14).mul(settings.coastRoughness));
}

/** Ragged coasts sink most, and those toward the poles, where ice has weighed on them. */
export function subsidence(at: Place, random: Random, settings: ContinentSettings): Float {
  const glaciated = smoothstep(0.68, 0.88, at.direction.y.abs());
  return raggedness(at, random, settings).add(0.15).squared().mul(glaciated.mul(0.05).add(0.018));
}

/** Plains where `shore` is positive; elsewhere a shelf, a steep slope and the deep floor. */
export function continentLevels(at: Place, random: Random, settings: ContinentSettings, shore: Float): Float {
  const swells = fractal(at, random.fork('swells'), { frequency: 3.4 * settings.frequency, gain: 0.5 });
  const upland = smoothstep(-0.45, 0.9, swells).squared().mul(1.3).add(0.32);
  // Here and there a whole region stands high, as a tableland. Its scarp has bays and outliers, and a step above it.
  const caprock = broadNoise(at.direction, random.fork('tableland'), 2.6 * settings.frequency)
    .add(swells.mul(0.3))
    .add(fractal(at, random.fork('scarps'), { frequency: 16 * settings.frequency, gain: 0.55 }).mul(0.09));
  const tableland = smoothstep(0.12, 0.15, caprock)
    .mul(0.35)
    .add(smoothstep(0.33, 0.37, caprock).mul(0.55))
    .add(smoothstep(-0.16, -0.14, caprock).mul(0.1));
  const plain = shore
    .div(shore.abs().add(0.07))
    .mul(upland.add(tableland.mul(smoothstep(0.005, 0.05, shore)).mul(1.7)).mul(settings.plainHeight));
  const shelfEdge = mix(
    -0.15,
    -0.016,
    smoothstep(-0.55, 0.25, broadNoise(at.direction, random.fork('shelves'), 2.7 * settings.frequency)),
  )
    .mul(settings.shelfWidth)
    .sub(0.002);
  const shelf = ramp(0, shelfEdge, shore).mul(-SHELF_DEPTH);
  const floor = swells.mul(0.09).sub(0.92).add(shore.mul(0.2)).mul(settings.floorDepth);
  return when(shore.lt(0), shelf.add(smoothstep(0, -0.045, shore.sub(shelfEdge)).mul(floor)), plain);
}
