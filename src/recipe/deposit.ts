import type { CoverKind } from '../format/channels.js';
import type { Float } from '../graph/scalar.js';
import type { Vec3 } from '../graph/vector.js';

/** What a landform leaves on the ground. The cause that shaped the ground gives its share, so the two always agree. */
export interface Deposit {
  /** How much of a sample it covers, from 0 to 1. */
  share: Float;
  /** Its colour, given the colour beneath it. */
  albedo(under: Vec3): Vec3;
  /** Without it, the ground's roughness stays. */
  roughness?: number;
  /** What it is made of, for the detail that is drawn from close by. Without it, the cover beneath stays. */
  cover?: CoverKind;
  /** The geological unit that it counts as in a dry body's biome maps. Without it, the unit beneath stays. */
  unit?: string;
}
