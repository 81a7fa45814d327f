import { z } from 'zod';
import { checkFeatures } from '../../modules/features/check.js';
import { type Preset, presetSchema } from '../../modules/preset.js';
import { recipeWith } from '../../modules/recipe.js';
import { parsedOption, parseOptions, stringsOption } from '../../recipe/check-option.js';
import { checkDraws, draw, hasDraws, type Stream, streamsOf } from '../../recipe/draws.js';
import { explainIssue, FILE_KEYS, locate } from '../../recipe/explain.js';
import { isFeatureKind } from '../../recipe/feature.js';
import { checkFolderName } from '../../recipe/folder-name.js';
import { InputError, quote } from '../../recipe/input-error.js';
import { settingsIn } from '../../recipe/layer.js';
import { groundlessLayer, type Ingredient, layersOf, schemaOf } from '../../recipe/module.js';
import { nearest } from '../../recipe/nearest.js';
import { parseOverride } from '../../recipe/override.js';
import type { Plugin } from '../../recipe/plugin.js';
import { DEFAULT_SEED, parseSeed, type Seed, seedIn } from '../../recipe/seed.js';
import { keysOf, type Shape, shapeOf } from '../../recipe/shape.js';
import { isValues, type KeyPath, merge, type PresetSource, type Values } from '../../recipe/source.js';
import { findPlugins, loadPlugins } from '../plugins.js';
import { anchorPath, builtInNames } from './find.js';
import { readLineage, sourcesOf } from './lineage.js';

const UNNAMED: PresetSource = { values: { name: 'planet' }, locate: () => 'preset' };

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

/** Built-in presets have gained these, so a file that nulls every other layer to make a giant of one cannot know to. */
const STANDING_LAYERS = ['foliage', 'stones'] as const;

/** Refuses a layer that needs ground, on a body that has none. Inherited plants and stones are dropped instead. */
function checkGround(preset: Preset, recipe: readonly Ingredient[], sources: readonly PresetSource[]): void {
  const { name } = groundlessLayer(preset, recipe) ?? {};
  if (!name) return;
  const lastToSet = (key: string): number => sources.findLastIndex(({ values }) => values[key]);
  for (const layer of STANDING_LAYERS) if (lastToSet(layer) < lastToSet(name)) preset[layer] = null;
  const solid: { name: string }[] = layersOf(recipe).filter(
    (layer) => layer.ground !== 'optional' && layer.name !== name && !layer.isAlways && settingsIn(preset, layer),
  );
  if (preset.features.length > 0) solid.push({ name: 'features' });
  if (solid.length === 0) return;
  const [names, those] = [solid.map((layer) => layer.name).join(', '), solid.length > 1 ? 'those' : 'that'];
  // The source that brought the two together is the one to mend.
  const last = sources.findLast(({ values }) => [name, solid[0].name].some((key) => values[key])) ?? sources[0];
  throw new InputError(
    `${last.locate([last.values[name] ? name : solid[0].name])}: a ${name} has no ground, so it cannot have ${names}; set ${those} to null, or ${name} to null`,
  );
}

function checkPreset(sources: readonly PresetSource[], schema: z.ZodType, recipe: readonly Ingredient[]): Preset {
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
  checkFeatures(preset, recipe.filter(isFeatureKind), (path) => locate(sources, path));
  return preset;
}

/** Gives the preset that a seed draws. A preset with no draws gives one and the same object. */
export type PresetBySeed = (seed: Seed) => Preset;

/** Reads a preset once, for any number of seeds. Its plug-ins are loaded already. */
export async function openPreset(
  preset: string | object,
  overrides: readonly string[] = [],
  plugins: readonly Plugin[] = [],
): Promise<PresetBySeed> {
  const recipe = recipeWith(plugins);
  const schema = plugins.length > 0 ? schemaOf(recipe) : presetSchema;
  const shape = (): Shape => shapeOf(schema);
  const read: [PresetSource, isChosen: boolean][] = [];
  const lineage = await readLineage(preset, (...found) => read.push(found));
  checkPluginsGiven(
    schema,
    read.map(([source]) => source),
    plugins.length,
  );
  for (const [source, isChosen] of read) checkDraws(source, schema, shape, isChosen);
  let isDrawn = read.some(([{ values }]) => hasDraws(values));
  let last: Preset | undefined;

  function drawSources(streams: (path: KeyPath) => Stream): PresetSource[] {
    const drawn = (source: PresetSource): PresetSource => {
      const { extends: _, ...values } = source.values;
      return { ...source, values: draw(values, shape, streams) as Values };
    };
    const sources = [UNNAMED, ...sourcesOf(lineage, streams(['extends'])).map(drawn)];
    for (const override of overrides) {
      const source = parseOverride(shape(), override, combine(sources));
      checkDraws(source, schema, shape);
      isDrawn ||= hasDraws(source.values);
      sources.push(drawn(source));
    }
    return sources;
  }

  return (seed) => {
    if (last && !isDrawn) return last;
    let sources = drawSources(streamsOf(seed));
    const layers = combine(sources);
    // A layer's own seed may itself be drawn, so only now can it stand in for the world's.
    const hasLayerSeeds = Object.values(layers).some((layer) => isValues(layer) && seedIn(layer) !== undefined);
    if (isDrawn && hasLayerSeeds) sources = drawSources(streamsOf(seed, layers));
    try {
      last = checkPreset(sources, schema, recipe);
      return last;
    } catch (error) {
      throw isDrawn && error instanceof InputError ? new InputError(`${error.message} (with seed ${seed})`) : error;
    }
  };
}

const loadSchema = z.strictObject({ plugins: stringsOption('plugins'), seed: parsedOption(parseSeed) });

/**
 * Resolves a built-in name, a JSON file or an object into a checked preset with every value filled in.
 * Each override is `path=value`, applied in order. Throws an `InputError` for the first thing that is wrong.
 * `plugins` are the files or packages that add keys to it, and their code is run. `seed` draws the values that are written
 * as `between` or `oneOf`, and is 42 by default.
 *
 * @example const preset = await loadPreset('pelagia', ['ocean.share=0.5']);
 * @example const { radiusKm } = await loadPreset('any-world', [], { seed: 7 });
 */
export async function loadPreset(
  source: string | object,
  overrides: readonly string[] = [],
  options: { plugins?: readonly string[]; seed?: Seed } = {},
): Promise<Preset> {
  const { plugins, seed = DEFAULT_SEED } = parseOptions(loadSchema, options);
  return (await openPreset(source, overrides, await loadPlugins(await findPlugins(plugins))))(seed);
}

/**
 * The built-in presets, resolved with seed 42, in order of name.
 *
 * @example const names = (await listPresets()).map(({ name }) => name);
 */
export const listPresets = (): Promise<Preset[]> => Promise.all(builtInNames().map((name) => loadPreset(name)));
