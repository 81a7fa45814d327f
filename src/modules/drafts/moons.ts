/** Where new modules stand within their phases: first, just after `deposits`, or last. */

import { blockMountains } from '../landforms/block-mountains/block-mountains.js';
import { beltCrust, darkBelt } from '../landforms/dark-belt.js';
import { iceBasin, iceSheet } from '../landforms/ice-sheet/ice-sheet.js';
import { layeredPlains } from '../landforms/layered-plains.js';
import { paterae } from '../landforms/paterae/paterae.js';
import { plumes } from '../landforms/plumes.js';
import { veneer } from '../landforms/veneer.js';

export const first = [veneer, darkBelt, plumes] as const;
export const middle = [] as const;
export const last = [beltCrust, iceBasin, blockMountains, paterae, layeredPlains, iceSheet] as const;
