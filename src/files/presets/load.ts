import { dirname, parse, resolve } from 'node:path';
import { z } from 'zod';
import { type Preset, presetSchema } from '../../modules/preset.js';
import { recipeWith } from '../../modules/recipe.js';
import { parseOptions, stringsOption } from '../../recipe/check-option.js';
import { explainIssue, FILE_KEYS, locate } from '../../recipe/explain.js';
import { checkFolderName } from '../../recipe/folder-name.js';
import { InputError, quote } from '../../recipe/input-error.js';
import { settingsIn } from '../../recipe/layer.js';
import { groundlessLayer, type Ingredient, layersOf, schemaOf } from '../../recipe/module.js';
import { nearest } from '../../recipe/nearest.js';
import { parseOverride } from '../../recipe/override.js';
import type { Plugin } from '../../recipe/plugin.js';
import { keysOf, shapeOf } from '../../recipe/shape.js';
import { checkFileFormat, checkNesting, isValues, merge, type PresetSource, type Values } from '../../recipe/source.js';
import { findPlugins, loadPlugins } from '../plugins.js';
import { anchorPath, builtInNames, findPreset } from './find.js';
import { readPresetFile } from './json-file.js';

const UNNAMED: PresetSource = { values: { name: 'planet' }, locate: () => 'preset' };

/** A source preceded by everything it extends. `chain` holds the files that led here. */
const withAncestors = async (source: PresetSource, folder: string, chain: string[]): Promise<PresetSource[]> => {
  checkFileFormat(source);
  const parent = source.values.extends;
  if (parent === undefined) return [source];
  const where = `${source.locate(['extends'])}: `;
  if (typeof parent !== 'string') {
    throw new InputError(`${where}extends is ${quote(parent)}; use one built-in name or file, such as "pelagia"`);
  }
  const file = findPreset(parent, folder, where);
  if (chain.some((earlier) => resolve(earlier) === resolve(file))) {
    throw new InputError(`${where}extends makes a cycle (${[...chain, file].join(' -> ')}); remove one link`);
  }
  return [...(await readSources(file, chain)), source];
};

/** A file names its plants' models from its own folder, whichever preset extends it. */
export const anchorModels = ({ foliage }: Values, folder: string): void => {
  for (const plant of Object.values(isValues(foliage) ? foliage : {})) {
    if (isValues(plant) && typeof plant.model === 'string') plant.model = anchorPath(plant.model, folder);
  }
};

const readSources = async (file: string, chain: string[]): Promise<PresetSource[]> => {
  const { values, locate } = await readPresetFile(file);
  anchorModels(values, dirname(file));
  // A file never inherits its name, or its bakes would replace those of the preset it extends.
  const named = { values: { name: parse(file).name, ...values }, locate, folder: dirname(file) };
  return withAncestors(named, dirname(file), [...chain, file]);
};

const combine = (sources: readonly PresetSource[]): Values => {
  const values = sources.reduce<unknown>((merged, source) => merge(merged, source.values), {}) as Values;
  for (const key of FILE_KEYS) delete values[key];
  return values;
};

/** A preset's `plugins` loads nothing. It tells a user who lacks one of its layers which plug-in to give. */
function checkPluginsGiven(schema: z.ZodType, sources: readonly PresetSource[], given: number): void {
  const needed = sources.flatMap(({ values: { plugins = [] }, locate, folder = '.' }) => {
    if (Array.isArray(plugins) && plugins.every((name) => typeof name === 'string')) {
      return plugins.map((name) => (name.startsWith('.') ? anchorPath(name, folder) : name));
    }
    throw new InputError(`${locate(['plugins'])}: plugins is ${quote(plugins)}; use a list, such as ["./fissures.js"]`);
  });
  if (new Set(needed).size <= given) return;
  const known = keysOf(shapeOf(schema));
  const unknown = Object.keys(combine(sources)).find((key) => !known[key]);
  if (unknown === undefined) return;
  const names = [...new Set(needed)].map((name) => JSON.stringify(name)).join(' and ');
  const meant = nearest(unknown, Object.keys(known));
  throw new InputError(
    `${locate(sources, [unknown])}: unknown key ${unknown}${meant ? `, unless ${meant} was meant` : ''}; this preset needs the plug-in ${names} and never loads code itself, so if you trust that, give it with --plugin`,
  );
}

/** Refuses a layer that needs ground, on a body that has none. */
function checkGround(preset: Preset, recipe: readonly Ingredient[], sources: readonly PresetSource[]): void {
  const { name } = groundlessLayer(preset, recipe) ?? {};
  const solid = layersOf(recipe).filter((layer) => !layer.ground && !layer.isAlways && settingsIn(preset, layer));
  if (!name || solid.length === 0) return;
  const [names, those] = [solid.map((layer) => layer.name).join(', '), solid.length > 1 ? 'those' : 'that'];
  // The source that brought the two together is the one to mend.
  const last = sources.findLast(({ values }) => [name, solid[0].name].some((key) => values[key])) ?? sources[0];
  throw new InputError(
    `${last.locate([last.values[name] ? name : solid[0].name])}: a ${name} has no ground, so it cannot have ${names}; set ${those} to null, or ${name} to null`,
  );
}

/** As `loadPreset`, with plug-ins that are loaded already. */
export async function resolvePreset(
  source: string | object,
  overrides: readonly string[] = [],
  plugins: readonly Plugin[] = [],
): Promise<Preset> {
  if (typeof source !== 'string' && !isValues(source)) {
    throw new InputError(`preset is ${quote(source)}; use a built-in name, a JSON file or an object`);
  }
  if (typeof source !== 'string') checkNesting(source, 'preset');
  const sources =
    typeof source === 'string'
      ? await readSources(findPreset(source, '.'), [])
      : [UNNAMED, ...(await withAncestors({ ...UNNAMED, values: source }, '.', []))];
  const recipe = recipeWith(plugins);
  const schema = plugins.length > 0 ? schemaOf(recipe) : presetSchema;
  checkPluginsGiven(schema, sources, plugins.length);
  for (const override of overrides) sources.push(parseOverride(shapeOf(schema), override, combine(sources)));

  const values = combine(sources);
  const result = schema.safeParse(values);
  if (!result.success) {
    const { issues } = result.error;
    // A misspelt key is often the cause of the other complaints.
    const issue = issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0];
    throw new InputError(explainIssue(shapeOf(schema), issue, values, sources));
  }
  const preset = result.data as Preset;
  checkFolderName(preset.name, `${locate(sources, ['name'])}: name`);
  checkGround(preset, recipe, sources);
  return preset;
}

/**
 * Resolves a built-in name, a JSON file or an object into a checked preset with every value filled in.
 * Each override is `path=value`, applied in order. Throws an `InputError` for the first thing that is wrong.
 * `plugins` are the files or packages that add keys to it, and their code is run.
 *
 * @example const preset = await loadPreset('pelagia', ['ocean.share=0.5']);
 */
export async function loadPreset(
  source: string | object,
  overrides: readonly string[] = [],
  options: { plugins?: readonly string[] } = {},
): Promise<Preset> {
  const { plugins } = parseOptions(z.strictObject({ plugins: stringsOption('plugins') }), options);
  return resolvePreset(source, overrides, await loadPlugins(await findPlugins(plugins)));
}

/**
 * The built-in presets, resolved, in order of name.
 *
 * @example const names = (await listPresets()).map(({ name }) => name);
 */
export const listPresets = (): Promise<Preset[]> => Promise.all(builtInNames().map((name) => resolvePreset(name)));
