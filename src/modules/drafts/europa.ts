/** Where new modules stand within their phases: first, just after `deposits`, or last. */

import { chaos } from '../landforms/ice/chaos.js';
import { lineae } from '../landforms/ice/lineae.js';
import { trailingStain } from '../landforms/ice/trailing-stain.js';
import { polarBasins } from '../landforms/polar-basins.js';
import { airfall, airfallPlains } from '../landforms/sediment/airfall.js';
import { beltDunes, duneBelt } from '../landforms/sediment/dune-belt.js';

export const first = [polarBasins, chaos, lineae, duneBelt, airfall, airfallPlains, beltDunes, trailingStain] as const;
export const middle = [] as const;
export const last = [] as const;
