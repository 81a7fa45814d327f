/** The flags that `bake` and `preview` share for a user's own terrain. */
import { Option } from 'commander';
import { numbers } from './arguments.js';

export const heightmapFlag = (): Option =>
  new Option('--heightmap <file>', 'use a 2:1 equirectangular PNG, JPEG or TIFF as the terrain');

export const heightRangeFlag = (): Option =>
  new Option(
    '--height-range <low,high>',
    'metres at black and at white, such as -11000,8850; a TIFF without it holds metres',
  ).argParser(numbers);

export const landMaskFlag = (): Option =>
  new Option('--land-mask <file>', 'raise terrain inside the coasts of a 2:1 image, white on land and black at sea');
