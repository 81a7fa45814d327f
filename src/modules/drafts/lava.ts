/** Where new modules stand within their phases: first, just after `deposits`, or last. */

import { crustPlates, seamMelt, seams } from '../landforms/seams/seams.js';

export const first = [seams] as const;
export const middle = [crustPlates, seamMelt] as const;
export const last = [] as const;
