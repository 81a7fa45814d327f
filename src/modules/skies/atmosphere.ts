/** The air. The runtime and the previews draw it from these keys. */

import type { Body } from '../../recipe/body.js';
import { defineLayer } from '../../recipe/layer.js';
import { color, fraction, number } from '../../recipe/values.js';

export const atmosphere = defineLayer({
  name: 'atmosphere',
  description: 'The air.',
  keys: {
    heightKm: number(200, 0.001, 1e5, 'Height of its top above the radius, as seen from orbit.'),
    density: number(1, 0, 10, 'Optical thickness, where 1 is like Earth.'),
    color: color('#5c96ff', 'The hue that its gas scatters: the colour of a clear sky and of the limb.'),
    haze: fraction(0.05, 'The share of its thickness that is dust or droplets, not gas.'),
    hazeColor: color('#ffffff', 'Colour of that dust. What it does not scatter it absorbs.'),
  },
  ground: 'optional',
});

/** The elevation at which the air ends, or Infinity where there is none. */
export const topOfAir = (body: Body): number =>
  (body.settings(atmosphere)?.heightKm ?? Infinity) / (body.terrainAmplitude * body.radiusKm);
