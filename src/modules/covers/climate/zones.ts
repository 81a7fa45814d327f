/** Where a place lies between the sunniest and the darkest parts of its planet. */

import { asin } from '../../../graph/functions.js';
import type { Float } from '../../../graph/scalar.js';
import type { Body } from '../../../recipe/body.js';
import { RADIANS_PER_DEGREE } from '../../../sphere/directions.js';
import { TERRAIN } from '../../terrain/terrain.js';
import { CLIMATE_LAYER } from './keys.js';

/** Noon stays at longitude 0, which is +Z. */
export const isLocked = (body: Body): boolean => body.settings(CLIMATE_LAYER)?.spin === 'locked';

/** Degrees from the equator, or on a locked world from 0 at noon to 90 at midnight. */
export function zoneOf(body: Body): Float {
  if (!isLocked(body)) return body.read(TERRAIN).latitude;
  return asin(body.at.direction.z.clamp(-1, 1))
    .div(-2 * RADIANS_PER_DEGREE)
    .add(45);
}
