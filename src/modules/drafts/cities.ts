/** Where new modules stand within their phases: first, just after `deposits`, or last. */

import { buildings, cities } from '../covers/cities/cities.js';

export const first = [] as const;
export const middle = [cities] as const;
export const last = [buildings] as const;
