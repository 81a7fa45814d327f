/** Where new modules stand within their phases: first, just after `deposits`, or last. */

import { chaos } from '../landforms/ice/chaos.js';
import { lineae } from '../landforms/ice/lineae.js';
import { trailingStain } from '../landforms/ice/trailing-stain.js';

export const first = [chaos, lineae, trailingStain] as const;
export const middle = [] as const;
export const last = [] as const;
