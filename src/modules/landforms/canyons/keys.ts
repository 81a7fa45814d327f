import { defineLayer, type SettingsOf } from '../../../recipe/layer.js';
import { color, fraction, number, whole } from '../../../recipe/values.js';

export const CANYONS = defineLayer({
  name: 'canyons',
  description: 'Branching rift canyons.',
  keys: {
    systems: whole(1, 1, 8, 'How many. The first lies near the equator.'),
    length: number(1.15, 0.1, 2, 'Length of a trunk, in radians.'),
    width: number(0.04, 0.002, 0.08, 'From the middle of a trunk to its rim where it is widest, in radians.'),
    depth: fraction(0.34, 'Depth of a trunk, in elevation.'),
    branches: whole(6, 0, 16, 'Tributaries to a trunk.'),
    color: color('#80624e', 'Colour of walls and floors.'),
  },
});

export type CanyonSettings = SettingsOf<typeof CANYONS.keys>;
