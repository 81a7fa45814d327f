import { defineLayer, type SettingsOf } from '../../../recipe/layer.js';
import { color, fraction, number, whole } from '../../../recipe/values.js';

export const CRATERS = defineLayer({
  name: 'craters',
  description: 'Impact craters of every size. Diameters are shares of the radius.',
  keys: {
    density: fraction(0.5, 'How crowded ancient ground is, where 1 is saturated.'),
    slope: number(2, 1, 3, 'The count above a diameter falls as this power of it.'),
    largest: number(0.15, 0.001, 0.2, 'Diameter of the largest, short of basins.'),
    smallest: number(
      0,
      0,
      0.2,
      'Diameter of the smallest bowls, where thick air stops lesser meteors. Above 0 there are no secondaries.',
    ),
    transition: number(0.01, 0.0005, 0.2, 'Diameter above which bowls give way to flat floors, terraces and peaks.'),
    depth: number(0.18, 0.01, 0.25, "A fresh bowl's depth from its rim, over its diameter."),
    wear: fraction(0.7, 'The share of their depth that the oldest have lost.'),
    brightness: fraction(0.5, 'How much young walls and ejecta stand out in colour.'),
    darkEjecta: fraction(0.1, 'The share of craters that dig up dark rock.'),
    freshColor: color('#dcdad6', 'Colour of freshly broken rock.'),
    rays: whole(0, 0, 64, 'How many young craters have long bright rays.'),
    rayLength: number(0.7, 0.02, 1.5, 'Reach of the longest rays, in radians.'),
  },
});

export type CraterSettings = SettingsOf<typeof CRATERS.keys>;
