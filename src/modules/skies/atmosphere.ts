/** The air. The runtime and the previews draw it from these keys. */

import type { Body } from '../../recipe/body.js';
import { defineLayer } from '../../recipe/layer.js';
import { color, fraction, number, whole } from '../../recipe/values.js';

export const atmosphere = defineLayer({
  name: 'atmosphere',
  description: 'The air.',
  keys: {
    heightKm: number(200, 0.001, 1e5, 'Height of its top above the radius, as seen from orbit.'),
    density: number(1, 0, 10, 'Optical thickness, where 1 is like Earth.'),
    color: color('#5c96ff', 'The hue that its gas scatters: the colour of a clear sky and of the limb.'),
    haze: fraction(0.05, 'The share of its thickness that is dust or droplets, not gas.'),
    hazeColor: color('#ffffff', 'Colour of that dust. What it does not scatter it absorbs.'),
    smog: number(0, 0, 50, 'Optical thickness of a high haze that veils the ground. It just shows at 1, and not at 3.'),
    smogKm: number(120, 0.001, 1e5, 'Altitude of the top of the smog, which is held under 0.8 of `heightKm`.'),
    smogColor: color('#e0a85a', 'Colour of the smog from above.'),
    smogLightColor: color('#e8a860', 'Colour of the sky beneath the smog, and of the soft light that it gives.'),
    visibilityKm: number(60, 0.01, 1e5, 'How far one sees along the ground beneath the smog.'),
    hazeLayers: whole(0, 0, 6, 'Thin, detached shells of haze that show at the limb.'),
  },
  ground: 'optional',
});

/** The elevation at which the air ends, or Infinity where there is none. */
export const topOfAir = (body: Body): number =>
  (body.settings(atmosphere)?.heightKm ?? Infinity) / (body.terrainAmplitude * body.radiusKm);
