/** Channels that thin lava has melted into the plains. They wind for thousands of kilometres at one width. */

import { gradient } from '../../../graph/derivative.js';
import { bell, ramp, smoothstep } from '../../../graph/functions.js';
import { when } from '../../../graph/scalar.js';
import { vec3 } from '../../../graph/vector.js';
import { broadNoise, fractal } from '../../../noise/fractal.js';
import { elevationPerRadius, takenAsLevel } from '../../../recipe/body.js';
import { defineLandform } from '../../../recipe/module.js';
import { fraction, number } from '../../../recipe/values.js';
import { intact } from '../../patterns/crust.js';
import { mottlingOf } from '../../patterns/mottling.js';
import { bandsOf } from '../detail.js';

/** Roughly how many lie across a radian, where there are any. */
const FREQUENCY = 4;
/** A bend's length in widths of the channel, and the channel's depth in them. */
const [MEANDER, DEPTH] = [9, 0.05];

export const lavaChannels = defineLandform({
  name: 'lavaChannels',
  description: 'Long, winding channels with low banks, left by thin lava.',
  keys: {
    coverage: fraction(0.5, 'Roughly the share of the plains that they cross.'),
    width: number(0.0005, 0.0001, 0.01, 'Their width, in radians.'),
  },
  phase: 'landforms',
  build(body, { coverage, width }) {
    const { at } = body;
    const random = body.random.fork('lavaChannels');
    const { province, patches } = mottlingOf(body);
    const { hills } = bandsOf(body);
    const swing = vec3(patches.mul(0.016), hills.mul(0.005), patches.mul(-0.01).add(hills.mul(0.003)));
    const swung = at.direction.add(swing);
    const level = broadNoise(swung, random.fork('course'), FREQUENCY);
    // A channel follows the noise's zero. Dividing by its slope gives the distance, and so an even width.
    const slope = gradient(level, swung).tangentTo(at.direction).length().max(0.01);
    const course = level.div(slope);
    const running = smoothstep(0, 0.15, province.add(1.2 * coverage - 0.6))
      .mul(intact(body))
      .mul(ramp(0.15 * FREQUENCY, 0.4 * FREQUENCY, slope));
    const half = at.footprint.mul(0.8).add(width / 2);
    const isNear = course
      .abs()
      .lt(half.mul(4).add(MEANDER * width))
      .and(running.gt(0));

    const frequency = 1 / (MEANDER * width);
    const bends = fractal(at, random.fork('bends'), { frequency, gain: 0.25, lacunarity: 2.7, octaves: 5 });
    const across = course
      .add(bends.mul(0.8 / frequency))
      .abs()
      .div(half);
    // Spread over a sample that is wider than the channel, and fainter to match.
    const shown = running
      .mul(width / 2)
      .div(half)
      .mul(ramp(8 * width, 4 * width, at.footprint));
    const bed = when(isNear, smoothstep(1.1, 0.65, across).mul(shown));
    const banks = when(isNear, bell(across.sub(1.6).div(0.9)).mul(shown));
    const height = banks
      .mul(0.3)
      .sub(bed)
      .mul(DEPTH * width * elevationPerRadius(body, 0.002));
    body.raise(takenAsLevel(body, height));
    body.deposit({ share: body.cause('lavaChannels', bed), albedo: (under) => under.scale(0.68) });
    body.deposit({ share: banks, albedo: (under) => under.scale(1.16) });
  },
});
