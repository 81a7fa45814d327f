import { z } from 'zod';
import { defineLayer, type SettingsOf } from '../../../recipe/layer.js';
import { fraction, number, whole } from '../../../recipe/values.js';

export const ISLANDS = defineLayer({
  name: 'islands',
  description:
    'Volcanic islands with valleys, cliffs, beaches and reefs, on the share of the surface that `ocean.share` leaves. Continents or imported terrain replace them.',
  keys: {
    layout: z
      .enum(['single', 'chains'])
      .default('single')
      .describe('`single` is one island at latitude 0, longitude 0; `chains` scatters many along winding lines.'),
    frequency: number(1.2, 0.3, 8, 'For `chains`: cells per radius of the lines. Higher gives more, smaller islands.'),
    height: number(0.85, 0.02, 1, 'Elevation of the highest peak.'),
    peaks: z.enum(['ridged', 'plain']).default('ridged').describe('`ridged` gives sharp crests, `plain` round hills.'),
    valleys: fraction(0.6, 'How deep streams have cut. 0 leaves the cone whole.'),
    droplets: whole(35_000, 0, 200_000, 'Droplets that carry and drop sediment, for each 256 x 256 cells of land.'),
    cliffs: fraction(0.5, 'How far waves have cut back the exposed coasts.'),
    reefs: fraction(0.7, 'How much of the coast lies behind a reef and its lagoon.'),
    floorDepth: number(0.4, 0.05, 1, 'Depth of the deep floor, in elevation.'),
  },
});

export type IslandSettings = SettingsOf<typeof ISLANDS.keys>;
