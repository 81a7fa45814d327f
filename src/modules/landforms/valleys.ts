/** Dry valleys on old ground: winding trunks, and tributaries that deepen towards them. They need not run downhill. */

import { bell, ramp, smoothstep } from '../../graph/functions.js';
import { type Float, float, when } from '../../graph/scalar.js';
import { broadNoise, resolved } from '../../noise/fractal.js';
import { signal, takenAsLevel } from '../../recipe/body.js';
import { defineLandform } from '../../recipe/module.js';
import { fraction, number } from '../../recipe/values.js';
import { AGE, intact } from '../patterns/crust.js';
import { mottlingOf } from '../patterns/mottling.js';
import { rubbleOf } from './detail.js';

/** Tributaries to a trunk, along the same distance. */
const BRANCHING = 4.6;
/** Half the width of a trunk, as a share of the distance between trunks. */
const WIDTH = 0.034;

/** 1 on the floor of a trunk. */
export const VALLEYS = signal(() => float(0));

export const valleys = defineLandform({
  name: 'valleys',
  description: 'Dry, branching valleys on old ground.',
  keys: {
    frequency: number(7, 1, 30, 'Roughly how many trunks lie across a radian.'),
    depth: fraction(0.04, 'Depth of a trunk, in elevation.'),
  },
  phase: 'landforms',
  build(body, { frequency, depth }) {
    const { at } = body;
    const random = body.random.fork('valleys');
    const { province, patches } = mottlingOf(body);
    const rubble = rubbleOf(body);
    const wet = takenAsLevel(
      body,
      ramp(0.25, 0.7, body.read(AGE))
        .mul(smoothstep(0.8, 0.55, at.direction.y.abs()))
        .mul(smoothstep(0.3, 0.05, province.add(0.05).abs()))
        .mul(intact(body)),
    );

    /** A cut along the zero line of `course`, which grows shallower as a sample outgrows it. */
    const cut = (course: Float, cells: number, width: Float): Float => {
      const blurred = width.add(at.footprint.mul(0.7 * cells));
      return bell(course.div(blurred)).mul(width.div(blurred));
    };
    const course = broadNoise(at.direction, random, frequency).add(patches.mul(0.1)).add(rubble.mul(0.05));
    const trunk = cut(course, frequency, wet.mul(0.6).add(0.4).mul(WIDTH));
    const catchment = ramp(0.34, 0, course.abs());
    const branches = broadNoise(at.direction, random, BRANCHING * frequency).add(rubble.mul(0.22));
    const tributary = cut(branches, BRANCHING * frequency, catchment.mul(0.09).add(0.03)).mul(catchment);
    const drained = (value: Float): Float => when(wet.gt(0), when(catchment.gt(0), value.mul(wet)));
    const network = drained(trunk.max(tributary.mul(0.75)).mul(resolved(at, 12 * frequency)));
    const swale = drained(smoothstep(0, 1, catchment).mul(0.5));
    body.raise(body.cause('valleys', body.write(VALLEYS, network)).add(swale).mul(-depth));
  },
});
