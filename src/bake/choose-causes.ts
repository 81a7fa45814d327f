import { causeNames } from '../field/build.js';
import { InputError } from '../preset/input-error.js';
import { suggest } from '../preset/nearest.js';
import { quote } from '../preset/quote.js';
import { STANDARD_MAPS } from './defaults.js';
import type { BakeRequest } from './options.js';

const PARTS = [...STANDARD_MAPS, 'maps', 'meshes', 'field', 'rings'];

const checkNames = (option: string, list: readonly string[], choices: readonly string[]): Set<string> =>
  new Set(
    list.map((name) => {
      const choice = choices.find((known) => known.toLowerCase() === name.toLowerCase());
      if (choice) return choice;
      throw new InputError(`--${option} has the unknown name ${quote(name)}; ${suggest(name, choices)}`);
    }),
  );

/** The causes that get a map. Throws an `InputError` for a name in `with` or `without` that this body lacks. */
export function chooseCauses({ preset, named }: BakeRequest): string[] {
  const available = causeNames(preset);
  const wanted = checkNames('with', named.with, available);
  const without = checkNames('without', named.without, [...PARTS, ...available]);
  const both = [...wanted].find((name) => without.has(name));
  if (both) throw new InputError(`${both} is in both --with and --without; keep one`);
  if (preset.clouds && !without.has('clouds') && !without.has('maps')) wanted.add('clouds');
  if (preset.giant && !without.has('flow') && !without.has('maps')) wanted.add('flow');
  // The body's own order, so that the order of --with does not change the manifest.
  return available.filter((name) => wanted.has(name));
}
