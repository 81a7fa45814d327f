import { defineLayer, type SettingsOf } from '../../../recipe/layer.js';
import { color, fraction, number, whole } from '../../../recipe/values.js';

export const PATERAE = defineLayer({
  name: 'paterae',
  description: 'Volcanic pits with steep walls and dark floors, and the lava that has run out of them.',
  keys: {
    count: whole(600, 0, 2000, 'How many to place, if there is room.'),
    largest: number(0.12, 0.005, 0.3, 'Diameter of the largest, as a share of the radius.'),
    depth: fraction(0.09, 'Depth of the deepest, in elevation.'),
    flows: fraction(0.3, 'The share of them that have fed a field of flows.'),
    active: fraction(0.2, 'The share of them that glow.'),
    temperatureK: number(1800, 700, 2500, 'Temperature of the hottest lava.'),
    color: color('#35312e', 'Colour of fresh lava.'),
    oldColor: color('#7d7a55', 'Colour of lava that has been coated.'),
    paleColor: color('#eee9cf', 'Colour of pale flows, and of the frost that lava drives out.'),
    stainColor: color('#cf7543', 'Colour of the stains beside vents.'),
  },
});

export type PateraSettings = SettingsOf<typeof PATERAE.keys>;
