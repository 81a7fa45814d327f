import { z } from 'zod';
import { color, fraction, group, layer, number, whole } from '../recipe/values.js';
import { climate } from './sections/climate.js';
import { clouds } from './sections/clouds.js';
import { colors } from './sections/colors.js';
import { basins, craters, detail, hollows, plains, scarps } from './sections/craters.js';
import { grabens, mesas, valleys, wrinkleRidges } from './sections/crust.js';
import { foliage } from './sections/foliage.js';
import { giant } from './sections/giant.js';
import { islands } from './sections/islands.js';
import { canyons, dichotomy, polarCaps, volcanoes } from './sections/provinces.js';
import { relief } from './sections/relief.js';
import { rings } from './sections/rings.js';
import { continents, erosion, gullies, mountains, plates, rivers } from './sections/terrain.js';
import { basalt, dunes, dust, slopeStreaks } from './sections/wind.js';
export const presetSchema = z.strictObject({
  name: z.string().describe('Names the world and its folder. Defaults to the name of the file.'),
  description: z.string().default('').describe('One line for lists of presets.'),
  radiusKm: number(6000, 0.1, 1e6, 'Radius at sea level, or at the datum of a dry body.'),
  terrainAmplitude: number(0.01, 0, 0.25, 'Displacement at elevation 1, as a share of the radius.'),
  peakHeightKm: number(9, 0.001, 1000, 'The height that climate and `--heightmap` read as elevation 1.'),
  worldCells: whole(384, 96, 1024, "Cells along a face's edge of the grid that terrain is simulated on."),
  lod: group('The four whole-body meshes.', {
    class: z.enum(['terrestrial', 'rocky', 'generic']).default('generic').describe('Sets segments and altitudes.'),
    referenceRadiusKm: number(6000, 0.1, 1e6, "The radius at which the class's switch altitudes hold unscaled."),
  }),
  atmosphere: layer('The air.', {
    heightKm: number(200, 0.001, 1e5, 'Height of its top above the radius.'),
    density: number(1, 0, 10, 'Optical thickness, where 1 is like Earth.'),
    color: color('#5c96ff', 'The hue that its gas scatters: the colour of a clear sky and of the limb.'),
    haze: fraction(0.05, 'The share of its thickness that is dust or droplets, not gas.'),
    hazeColor: color('#ffffff', 'Colour of that dust. What it does not scatter it absorbs.'),
  }),
  ocean: layer('A sea that fills the low ground.', {
    share: fraction(0.68, 'Share of the surface under the sea.'),
    clarity: number(0, 0, 0.2, 'The depth, in elevation, to which sand and coral show through. 0 hides the floor.'),
    deepColor: color('#0a1a3c', 'Colour over the deep floor.'),
    shelfColor: color('#184c78', 'Colour over the shelves.'),
    shallowColor: color('#2f8c94', 'Colour of warm shallows.'),
    iceColor: color('#dde6ec', 'Colour of sea ice.'),
  }),
  continents,
  islands,
  plates,
  mountains,
  erosion,
  rivers,
  gullies,
  relief,
  basins,
  craters,
  plains,
  scarps,
  hollows,
  detail,
  dichotomy,
  volcanoes,
  canyons,
  wrinkleRidges,
  grabens,
  mesas,
  valleys,
  basalt,
  dust,
  dunes,
  slopeStreaks,
  polarCaps,
  climate,
  clouds,
  colors,
  foliage,
  giant,
  rings,
});

export type Preset = z.output<typeof presetSchema>;

/** The values of one of a preset's layers, when it has that layer. */
export type Layer<Name extends keyof Preset> = NonNullable<Preset[Name]>;
