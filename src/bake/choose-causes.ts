import { loadPlugins } from '../files/plugins.js';
import { listPresets } from '../files/presets/load.js';
import { ORBIT_MAPS } from '../format/channels.js';
import { buildField, causeNames } from '../modules/build-field.js';
import { InputError, quote } from '../recipe/input-error.js';
import { suggest } from '../recipe/nearest.js';
import { blankWorld } from '../simulation/world.js';
import { STANDARD_MAPS } from './defaults.js';
import type { BakeRequest } from './request.js';

const PARTS = [...STANDARD_MAPS, ...ORBIT_MAPS.keys(), 'maps', 'meshes', 'field', 'rings'];

const spelling = (name: string, choices: readonly string[]): string | undefined =>
  choices.find((known) => known.toLowerCase() === name.toLowerCase());

const checkNames = (option: string, list: readonly string[], choices: readonly string[]): Set<string> =>
  new Set(
    list.map((name) => {
      const choice = spelling(name, choices);
      if (choice) return choice;
      throw new InputError(`--${option} has the unknown name ${quote(name)}; ${suggest(name, choices)}`);
    }),
  );

let everyCause: Promise<string[]> | undefined;

/** It takes the field of every preset, and a batch asks for each of its worlds. */
function builtInCauses(): Promise<string[]> {
  everyCause ??= listPresets().then((presets) => presets.flatMap((preset) => causeNames(preset)));
  return everyCause;
}

/** Leaving out what a body lacks does no harm, so one `--without` suits a list of presets. */
async function checkWithout(list: readonly string[], available: string[]): Promise<Set<string>> {
  const own = [...new Set([...PARTS, ...available])];
  const foreign = list.filter((name) => !spelling(name, own));
  const others = foreign.length > 0 ? await builtInCauses() : [];
  return checkNames(
    'without',
    list.filter((name) => spelling(name, own) || !spelling(name, others)),
    own,
  );
}

/**
 * The causes that get a map. Throws an `InputError` for a name in `with` that this body lacks, or one in `without`
 * that every body does.
 */
export async function chooseCauses({ preset, plugins, named }: BakeRequest): Promise<string[]> {
  const { causes } = buildField(blankWorld(preset), await loadPlugins(plugins));
  const available = Object.keys(causes).sort();
  const wanted = checkNames('with', named.with, available);
  const without = await checkWithout(named.without, available);
  const both = [...wanted].find((name) => without.has(name));
  if (both) throw new InputError(`${both} is in both --with and --without; keep one`);
  const isUsual = (name: string): boolean =>
    Boolean(causes[name].isMapped) && !without.has(name) && !without.has('maps');
  // The body's own order, so that the order of --with does not change the manifest.
  return available.filter((name) => wanted.has(name) || isUsual(name));
}

/** Throws an `InputError` for a cause whose landform a height map of the globe replaces. */
export async function checkCausesOnHeightMap({ preset, plugins }: BakeRequest, wanted: string[]): Promise<void> {
  const { causes } = buildField({ ...blankWorld(preset), importedPixel: 0.01 }, await loadPlugins(plugins));
  const lost = wanted.find((name) => !causes[name]);
  if (lost) throw new InputError(`--with has ${lost}, whose landform the height map replaces; leave it out`);
}
