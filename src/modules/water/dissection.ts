/**
 * The valleys that are too small for the world's grid: winding troughs where a noise passes through zero, with gullies
 * down their sides. They look drained but need not be. The mean height stays, and so does the coast.
 */

import { gradient } from '../../graph/derivative.js';
import { mix, ramp, smoothstep } from '../../graph/functions.js';
import { type Float, when } from '../../graph/scalar.js';
import { whenVec3 } from '../../graph/vector.js';
import { broadNoise, fractal, ridged } from '../../noise/fractal.js';
import { gullies } from '../../noise/gullies.js';
import { type Body, setGround } from '../../recipe/body.js';
import { CLOSE_FREQUENCY, closeness, whenClose } from '../patterns/close.js';
import { changeLandscape, LANDSCAPE } from '../terrain/landscape.js';

/** Larger gullies stop at this footprint, and leave the finer ones to these valleys. */
export const HANDOVER = 2.4e-4;
/** The height of the valleys' sides and of their gullies, in elevation per radian between valleys. */
const SIDES = { plains: 2, ranges: 5.5 };
const GULLIES = { plains: 0.1, ranges: 1.15 };
/** Past this `terrainAmplitude` the valleys get no steeper. */
const TALLEST = 0.02;
/** The height of a range's crags over that of its valleys' sides. */
const CRAGS = 0.42;
/** The mean of a valley's profile, which runs from 0 on its floor toward 1. */
const PROFILE_MEAN = 0.4;
/** Radians. */
const WIDEST_BED = 1.3e-5;

export function dissect(body: Body, depth: number): void {
  const { at, elevation } = body;
  const landscape = body.read(LANDSCAPE);
  const random = body.random.fork('dissection');
  const frequency = Math.max(0.7 * CLOSE_FREQUENCY, 0.5 / (body.importedPixel ?? Infinity));
  const bends = fractal(at, random.fork('bends'), {
    frequency: 2.3 * frequency,
    octaves: 3,
    gain: 0.42,
    lacunarity: 2.4,
  });
  const trend = broadNoise(at.direction, random.fork('course'), frequency);
  const course = trend.add(bends.mul(0.3));
  const across = gradient(trend, at.direction).tangentTo(at.direction);
  const folded = course.squared().add(0.002).sqrt();
  const profile = folded.mul(1.6);
  // Gullies steered by every bend would pinch into creases, so they follow the trend alone.
  const rise = trend.div(trend.squared().add(0.03).sqrt()).mul(1.6);

  // Some districts are cut deeply and others hardly at all.
  const district = broadNoise(at.direction, random.fork('districts'), 0.27 * frequency);
  const rugged = landscape.ruggedness.sqrt().mul(1.4).sub(0.25).saturate();
  const strength = district
    .mul(1.3)
    .add(1)
    .clamp(0.3, 1.4)
    .mul((depth / frequency) * Math.min(1, TALLEST / body.terrainAmplitude));
  const sized = ({ plains, ranges }: typeof SIDES, room: number): Float =>
    mix(plains, ranges, rugged).mul(strength).min(elevation.mul(room)).max(0).mul(closeness(body));
  const height = sized(SIDES, 0.9);
  const sides = across.scale(rise.mul(height));
  const cut = gullies(at, random.fork('gullies'), 2.6 * frequency, {
    gradient: sides.add(landscape.trend),
    depth: sized(GULLIES, 0.15).mul(smoothstep(0, 0.5, profile).mul(rugged.oneMinus()).add(rugged)),
    crest: 0,
  });

  const crags = ridged(at, random.fork('crags'), { frequency: 3 * frequency, lacunarity: 2.2, gain: 0.48 });
  const crag = crags.mul(rugged.squared());

  // A stream narrows to a spring where its valley passes into a district of less water.
  const meanders = fractal(at, random.fork('meanders'), { frequency: 13 * frequency, octaves: 2, gain: 0.5 });
  const distance = course
    .add(meanders.mul(0.045))
    .abs()
    .div(across.length().add(0.2 * frequency));
  const halfWidth = ramp(0.08, -0.4, district)
    .mul(ramp(0.3, 0.08, landscape.ruggedness))
    .mul(WIDEST_BED);
  const blur = at.footprint.mul(0.7).max(1e-7);
  const bed = halfWidth.add(blur).sub(distance).min(halfWidth.mul(2)).div(blur.mul(2)).saturate();

  const isClose = closeness(body).gt(0);
  const ashore = elevation.gt(0);
  const only = (value: Float): Float => when(isClose, when(ashore, value));
  const change = only(profile.sub(PROFILE_MEAN).mul(height).add(cut.height).add(crag.mul(height).mul(CRAGS)));
  const added = whenVec3(isClose, whenVec3(ashore, sides.add(cut.gradient)));
  setGround(body, elevation.add(change), (before) => before.add(added));
  changeLandscape(body, {
    trend: landscape.trend.add(added),
    dissection: {
      valley: whenClose(body, when(ashore, ramp(0.8, 0.07, profile).squared(), 0.35), 0.35),
      spur: only(
        cut.spur
          .add(crag.mul(0.8))
          .mul(closeness(body))
          .mul(ramp(0.03, 0.3, profile).max(rugged)),
      ),
      bed: only(bed.mul(closeness(body))),
    },
  });
}
