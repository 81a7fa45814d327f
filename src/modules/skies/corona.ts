/** The glow around a star. The runtime and the previews draw it from these keys. */

import { defineLayer } from '../../recipe/layer.js';
import { fraction, number } from '../../recipe/values.js';

export const corona = defineLayer({
  name: 'corona',
  description:
    'Thin, glowing gas beyond the limb. It takes its colour from `star.temperatureK`, and its pattern from its own `seed` alone.',
  keys: {
    height: number(0.6, 0.05, 3, 'How far it reaches, in radii. With an `atmosphere`, it ends where that does.'),
    brightness: number(1, 0, 4, 'Multiplies its light.'),
    streamers: fraction(0.7, 'How far it is drawn out into plumes and rays.'),
    prominences: fraction(0.5, 'The number and height of the red arches at the limb.'),
  },
  ground: 'optional',
});
