/** Dry valleys on old ground: winding trunks, and tributaries that deepen towards them. They need not run downhill. */
import { bell, ramp, smoothstep } from '../../graph/functions.js';
import { type Float, when } from '../../graph/scalar.js';
import { broadNoise, resolved } from '../../noise/fractal.js';
import type { Body } from '../../recipe/body.js';
import { intact } from '../patterns/layout.js';
import { mottlingOf } from '../patterns/mottling.js';
import { rubbleOf } from '../patterns/rubble.js';
import type { Layer } from '../preset.js';
import { type Relief, raise } from '../terrain/landscape.js';

/** Tributaries to a trunk, along the same distance. */
const BRANCHING = 4.6;
/** Half the width of a trunk, as a share of the distance between trunks. */
const WIDTH = 0.034;

export function valleys(body: Body, relief: Relief, { frequency, depth }: Layer<'valleys'>): Relief {
  if (body.world.keptAbove) return relief;
  const { at } = body;
  const random = body.random.fork('valleys');
  const { province, patches } = mottlingOf(body);
  const rubble = rubbleOf(body);
  const wet = ramp(0.25, 0.7, relief.age)
    .mul(smoothstep(0.8, 0.55, at.direction.y.abs()))
    .mul(smoothstep(0.3, 0.05, province.add(0.05).abs()))
    .mul(intact(body, relief));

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
  return raise(relief, body.cause('valleys', network).add(swale).mul(-depth));
}
