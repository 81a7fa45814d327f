/** The flags that `bake` and `preview` share for a user's own terrain. */
import type { Command } from 'commander';
import { numbers } from './arguments.js';

export const addTerrainFlags = (command: Command): Command =>
  command
    .optionsGroup('Your own terrain:')
    .option('--heightmap <file>', 'use an equirectangular PNG, JPEG or TIFF as the terrain')
    .option(
      '--height-range <low,high>',
      'metres at black and at white, such as -11000,8850; a TIFF without it holds heights',
      numbers,
    )
    .option('--height-unit <unit>', "what a TIFF's values count: m, km or ft (default: what it declares, or m)")
    .option('--land-mask <file>', 'raise terrain inside the coasts of an image, white on land and black at sea')
    .option('--invert-mask', "read the mask's white as sea")
    .option(
      '--bounds <west,south,east,north>',
      "the degrees that the image covers, such as 5,43,17,49 (default: a GeoTIFF's own, or the globe)",
      numbers,
    );
