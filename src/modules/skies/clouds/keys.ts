import { defineLayer, type SettingsOf } from '../../../recipe/layer.js';
import { color, fraction, number, whole } from '../../../recipe/values.js';

export const CLOUDS = defineLayer({
  name: 'clouds',
  description: 'One day of weather, written as the `clouds` map.',
  keys: {
    coverage: fraction(0.5, 'Roughly the share of the sky that holds cloud. 0 is clear and 1 overcast.'),
    storms: whole(14, 0, 40, 'Spiral storms with trailing fronts, over both hemispheres.'),
    cyclones: whole(2, 0, 6, 'The most tropical cyclones. Each forms only if it falls on open sea.'),
    cirrus: fraction(0.5, 'How much thin, streaked cloud lies over the rest.'),
    altitudeKm: number(40, 0, 1e4, 'Height above the radius at which the layer is drawn.'),
    color: color('#f8f8f8', 'Colour of thick cloud.'),
  },
});

export type CloudSettings = SettingsOf<typeof CLOUDS.keys>;
