/** Which plants grow where. The bake writes their models, and the runtime scatters them. */

import { z } from 'zod';
import { defineLayer } from '../../recipe/layer.js';
import { fraction, number } from '../../recipe/values.js';

export const PLANT_CLIMATES = ['tundra', 'boreal', 'temperate', 'desert', 'tropical'] as const;
const plantClimate = z.enum(PLANT_CLIMATES);
const surface = z.enum(['grass', 'rock', 'snow', 'beach']);

const plant = (
  meaning: string,
  climates: z.output<typeof plantClimate>[],
  surfaces: z.output<typeof surface>[],
  [maxSlopeDeg, heightM, perHectare, coverage, standM, groundTint]: number[],
) =>
  z
    .strictObject({
      climates: z
        .array(plantClimate)
        .default(climates)
        .describe('Any of `tundra`, `boreal`, `temperate`, `desert` and `tropical`. Ignored where climate is `off`.'),
      surfaces: z
        .array(surface)
        .default(surfaces)
        .describe('Any of `grass` (open ground, desert included), `rock`, `snow` and `beach`.'),
      maxSlopeDeg: number(maxSlopeDeg, 0, 80, 'The steepest ground that it stands on.'),
      maxElevation: fraction(1, 'The highest elevation that it grows at. It thins out over the upper half of that.'),
      heightM: number(heightM, 0.05, 1000, 'Height of a typical plant.'),
      perHectare: number(perHectare, 0, 1e5, 'Plants to a hectare in the thick of a stand.'),
      coverage: fraction(coverage, 'Roughly the share of suitable ground that stands take up.'),
      standM: number(standM, 1, 1e5, 'Width of a typical stand or clearing.'),
      groundTint: fraction(groundTint, 'How far it takes the colour of the ground under it.'),
      model: z
        .string()
        .nullable()
        .default(null)
        .describe('Your own `.glb`, relative to the preset file, in place of the generated model.'),
    })
    .nullable()
    .prefault({})
    .describe(`${meaning} \`null\` leaves them out.`);

export const foliage = defineLayer({
  name: 'foliage',
  description: 'Plants on the streamed terrain.',
  keys: {
    pine: plant('Conifers.', ['boreal'], ['grass'], [38, 17, 220, 0.62, 260, 0.1]),
    broadleaf: plant('Broadleaf trees.', ['temperate'], ['grass'], [34, 14, 130, 0.55, 240, 0.15]),
    palm: plant('Palms.', ['tropical'], ['grass', 'beach'], [30, 12, 110, 0.55, 110, 0]),
    cactus: plant('Columnar cacti.', ['desert'], ['grass'], [24, 6, 45, 0.55, 150, 0]),
    grass: plant(
      'Tufts of grass.',
      ['tundra', 'boreal', 'temperate', 'tropical'],
      ['grass'],
      [40, 0.65, 22000, 0.75, 9, 0.75],
    ),
  },
});
