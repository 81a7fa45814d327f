/** Where new modules stand within their phases: first, just after `deposits`, or last. */

import { packIce } from '../water/pack-ice/pack-ice.js';

export const first = [] as const;
export const middle = [] as const;
export const last = [packIce] as const;
