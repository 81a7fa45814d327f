/** Which plants grow where, and how many stones lie between them. The bake writes their models, and the runtime scatters them. */

import { z } from 'zod';
import { COVERS, type CoverKind } from '../../format/channels.js';
import { defineLayer } from '../../recipe/layer.js';
import { fraction, number } from '../../recipe/values.js';

export const PLANT_CLIMATES = ['tundra', 'boreal', 'temperate', 'desert', 'tropical'] as const;
const plantClimate = z.enum(PLANT_CLIMATES);
const HUMID: z.output<typeof plantClimate>[] = ['boreal', 'temperate', 'tropical'];
const surface = z.enum(['grass', 'rock', 'snow', 'beach']);

const plant = (
  climates: z.output<typeof plantClimate>[],
  surfaces: z.output<typeof surface>[],
  [maxSlopeDeg, heightM, perHectare, coverage, standM, groundTint]: number[],
  covers: CoverKind[] = [],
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
      covers: z
        .array(z.enum(COVERS))
        .default(covers)
        .describe(
          'Any of `grass`, `trees`, `sand` and `snow`: it is as dense as their share of the cover. `[]` is any cover.',
        ),
      minTemperatureC: number(-273, -273, 100, 'The coldest yearly mean that it grows in.'),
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
    .nullable();

type Plant = ReturnType<typeof plant>;
const usual = (meaning: string, keys: Plant) => keys.prefault({}).describe(`${meaning} \`null\` leaves them out.`);
const optional = (meaning: string, keys: Plant) => keys.default(null).describe(`${meaning} \`{}\` adds them.`);

export const foliage = defineLayer({
  name: 'foliage',
  description: 'Plants on the streamed terrain.',
  keys: {
    pine: usual('Conifers.', plant(['boreal'], ['grass'], [38, 17, 220, 0.62, 260, 0.1])),
    broadleaf: usual('Broadleaf trees.', plant(['temperate'], ['grass'], [34, 14, 130, 0.55, 240, 0.15])),
    palm: usual('Palms.', plant(['tropical'], ['grass', 'beach'], [30, 12, 110, 0.55, 110, 0])),
    cactus: usual('Columnar cacti.', plant(['desert'], ['grass'], [24, 6, 45, 0.55, 150, 0])),
    grass: usual('Tufts of grass.', plant(['tundra', ...HUMID], ['grass'], [40, 0.65, 22000, 0.75, 9, 0.75])),
    shrub: optional(
      'Scrub and undergrowth.',
      plant([...PLANT_CLIMATES], ['grass'], [45, 1.7, 420, 0.4, 40, 0.3], ['grass', 'trees']),
    ),
    fern: optional('Ferns.', plant(HUMID, ['grass'], [45, 0.7, 4500, 0.55, 11, 0.15], ['trees'])),
  },
});

export const stones = defineLayer({
  name: 'stones',
  description: 'Loose stones on the bare ground of the streamed terrain.',
  keys: {
    heightM: number(0.07, 0.01, 10, 'Height of the smallest. The largest are eight times that, and rare.'),
    perHectare: number(22000, 0, 1e5, 'Stones to a hectare where they lie thickest.'),
    coverage: fraction(0.5, 'Roughly the share of bare ground that is stony.'),
    shape: z
      .enum(['angular', 'rounded'])
      .default('angular')
      .describe('`rounded` gives cobbles, as streams leave them.'),
  },
});
