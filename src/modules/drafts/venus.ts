/** Where new modules stand within their phases: first, just after `deposits`, or last. */

import { flowFields, youngPlains } from '../landforms/lava-plains/flow-fields.js';
import { lavaChannels } from '../landforms/lava-plains/lava-channels.js';
import { pancakeDomes } from '../landforms/lava-plains/pancake-domes.js';
import { slabs } from '../landforms/lava-plains/slabs.js';
import { coronae } from '../landforms/rifts/coronae.js';
import { riftBelts } from '../landforms/rifts/rift-belts.js';
import { tesserae } from '../landforms/tesserae.js';
import { cloudDeck } from '../skies/cloud-deck.js';

export const first = [tesserae, youngPlains] as const;
export const middle = [] as const;
export const last = [flowFields, pancakeDomes, coronae, riftBelts, lavaChannels, slabs, cloudDeck] as const;
