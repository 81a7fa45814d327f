/** Parsers for the values of flags, and the flags that several commands share. */
import { type Command, Option } from 'commander';
import { NUMBER } from '../recipe/source.js';

/** Where `view` listens unless it is told otherwise. */
export const DEFAULT_PORT = 4242;

export const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

/** The flag of every command that reads a preset. It is given one at a time, and the option is a list. */
export const pluginOption = (): Option =>
  Object.assign(
    new Option('--plugin <file|package>', 'run a plug-in that adds landforms; repeatable').argParser(collect),
    { attributeName: () => 'plugins' },
  );

/** Text that is not a number is kept, for the message that refuses it. */
export const numeric = (text: string): number | string => (NUMBER.test(text) ? Number(text) : text);

export const numbers = (list: string): (number | string)[] => list.split(',').map((item) => numeric(item.trim()));

/** Names with commas or spaces between them, from one use of a flag or several. */
export const collectNames = (list: string, earlier: string[] = []): string[] => [
  ...earlier,
  ...(list.match(/[^,\s]+/g) ?? []),
];

/** For `bake` and `preview`. */
export const addTerrainFlags = (command: Command): Command =>
  command
    .optionsGroup('Your own terrain:')
    .option(
      '--sketch <file>',
      'read a painted map: blue sea, green lowland, dark green forest, brown or grey mountains, yellow desert, white ice',
    )
    .option('--heightmap <file>', 'use an equirectangular PNG, JPEG, WebP or TIFF as the terrain')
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
      "the degrees that the image covers, such as 5,43,17,49 (default: a GeoTIFF's own, or the globe; a sketch that is not 2:1 is centred)",
      numbers,
    );
