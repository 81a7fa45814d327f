import { signal } from '../../../recipe/body.js';
import { defineLayer, type SettingsOf } from '../../../recipe/layer.js';
import { color, fraction, number } from '../../../recipe/values.js';

export const CITIES = defineLayer({
  name: 'cities',
  description: 'Cities, towns and farmland on mild, low ground, joined by roads and lit at night.',
  keys: {
    population: number(1, 0, 4, "Multiplies the number of towns. 1 is like Earth's."),
    spread: fraction(0.55, 'Roughly the share of the good land that is thickly settled. The rest is frontier.'),
    largestKm: number(190, 20, 400, 'Width of the largest city. It is held between 0.004 and 0.06 of the radius.'),
    roads: number(1, 0, 3, 'How thickly houses and their lights line the roads between towns.'),
    farmland: fraction(0.7, 'The share of the best land that is fields.'),
    brightness: number(1, 0, 10, 'Multiplies the light. 0 leaves the night dark.'),
    lightColor: color('#ffc888', 'Colour of the lamps of suburbs, villages and roads.'),
    coreColor: color('#ffe9bd', 'Colour of the lamps of city centres.'),
    concreteColor: color('#8f8d89', 'Colour of large buildings and paving.'),
    roofColor: color('#8a6352', 'Colour of the roofs of houses.'),
  },
});

export type CitySettings = SettingsOf<typeof CITIES.keys>;

/** The most light that lamps add to the `emission` channel. They go out by day, unless something else glows too. */
export const BRIGHTEST_LAMP = signal(() => 0);
