import type { Body } from '../../recipe/body.js';
import { defineLayer, type SettingsOf } from '../../recipe/layer.js';
import { color } from '../../recipe/values.js';

export const colors = defineLayer({
  name: 'colors',
  description: 'What the ground and its cover look like, with no lighting.',
  keys: {
    soil: color('#b0946c', 'Bare ground.'),
    redSoil: color('#b47c4e', 'Bare ground where it is hot and old.'),
    coldSoil: color('#8a7c60', 'Bare ground where it is cold.'),
    sand: color('#dcc19a', 'Desert sand.'),
    salt: color('#e4dccb', 'The floors of dry basins.'),
    beach: color('#c9bb94', 'Beach sand.'),
    rock: color('#66584a', 'Bare rock.'),
    snow: color('#f2f4f5', 'Snow and land ice.'),
    dryGrass: color('#6e6632', 'Steppe and savanna.'),
    grass: color('#465c1a', 'Meadow and open woodland.'),
    forest: color('#1c380a', 'Broadleaf forest.'),
    conifer: color('#243315', 'Boreal forest.'),
    moss: color('#57502b', 'Tundra plants.'),
  },
  isAlways: true,
});

type Colors = SettingsOf<typeof colors.keys>;

export const colorsOf = (body: Body): Colors => body.settings(colors) as Colors;
