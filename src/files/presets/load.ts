import { dirname, parse, resolve } from 'node:path';
import { type Preset, presetSchema } from '../../modules/preset.js';
import { checkGiant } from '../../recipe/check-giant.js';
import { explainIssue, FILE_KEYS, locate } from '../../recipe/explain.js';
import { checkFileFormat } from '../../recipe/file-format.js';
import { checkFolderName } from '../../recipe/folder-name.js';
import { InputError } from '../../recipe/input-error.js';
import { parseOverride } from '../../recipe/override.js';
import { quote } from '../../recipe/quote.js';
import { checkNesting, isValues, merge, type PresetSource, type Values } from '../../recipe/source.js';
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
  const named = { values: { name: parse(file).name, ...values }, locate };
  return withAncestors(named, dirname(file), [...chain, file]);
};

const combine = (sources: readonly PresetSource[]): Values => {
  const values = sources.reduce<unknown>((merged, source) => merge(merged, source.values), {}) as Values;
  for (const key of FILE_KEYS) delete values[key];
  return values;
};

/**
 * Resolves a built-in name, a JSON file or an object into a checked preset with every value filled in.
 * Each override is `path=value`, applied in order. Throws an `InputError` for the first thing that is wrong.
 */
export const loadPreset = async (source: string | object, overrides: readonly string[] = []): Promise<Preset> => {
  if (typeof source !== 'string' && !isValues(source)) {
    throw new InputError(`preset is ${quote(source)}; use a built-in name, a JSON file or an object`);
  }
  if (typeof source !== 'string') checkNesting(source, 'preset');
  const sources =
    typeof source === 'string'
      ? await readSources(findPreset(source, '.'), [])
      : [UNNAMED, ...(await withAncestors({ ...UNNAMED, values: source }, '.', []))];
  for (const override of overrides) sources.push(parseOverride(override, combine(sources)));

  const values = combine(sources);
  const result = presetSchema.safeParse(values);
  if (!result.success) {
    const { issues } = result.error;
    // A misspelt key is often the cause of the other complaints.
    const issue = issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0];
    throw new InputError(explainIssue(issue, values, sources));
  }
  checkFolderName(result.data.name, `${locate(sources, ['name'])}: name`);
  checkGiant(result.data, locate(sources, ['giant']));
  return result.data;
};

/** The built-in presets, resolved, in order of name. */
export const listPresets = (): Promise<Preset[]> => Promise.all(builtInNames().map((name) => loadPreset(name)));
