import { type Float, input } from '../graph/scalar.js';
import { type Vec3, vec3 } from '../graph/vector.js';

/** Where a field is sampled. */
export interface Place {
  /** A unit vector from the planet's centre. */
  direction: Vec3;
  /** The size of the sample, in radians. Detail finer than this fades out. */
  footprint: Float;
  /** Seconds. Only giants and stars read it. */
  time: Float;
}

export const PLACE_INPUTS = ['x', 'y', 'z', 'footprint', 'time'];

/** The place that a kernel's caller supplies. Its direction may have any length. */
export function inputPlace(): Place {
  const [x, y, z, footprint, time] = PLACE_INPUTS.map(input);
  return { direction: vec3(x, y, z).normalize(), footprint, time };
}
