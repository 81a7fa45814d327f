import { defineLayer, type SettingsOf } from '../../../recipe/layer.js';
import { fraction, number, whole } from '../../../recipe/values.js';

export const STAR = defineLayer({
  name: 'star',
  description: 'A glowing surface of boiling gas in place of ground. It goes with `corona`.',
  keys: {
    temperatureK: number(5800, 2000, 40_000, 'Temperature of the quiet surface, which gives its colour.'),
    vividness: fraction(
      1,
      'At 0 it has the true, pale colour of a black body, and at 1 that of a filtered photograph.',
    ),
    granuleKm: number(900, 0.01, 1e5, 'Width of the small convection cells.'),
    supergranuleKm: number(35_000, 0.01, 1e6, 'Width of the large cells, whose borders are a bright network.'),
    mottling: fraction(0.5, 'Contrast of the cells of all sizes.'),
    spotGroups: whole(12, 0, 40, 'The most groups of spots. Fewer fit if they are large.'),
    spotKm: number(55_000, 0.01, 1e6, 'Width of the largest spot with its penumbra, held under 0.4 radii.'),
    spotLatitudeDeg: number(18, 5, 60, 'Latitude of the two belts of spots, north and south.'),
    faculae: fraction(0.6, 'Brightness of the hot patches around spots and along the network.'),
  },
  ground: 'replaced',
});

export type Star = SettingsOf<typeof STAR.keys>;
