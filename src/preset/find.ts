import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { InputError } from './input-error.js';
import { nearest, suggest } from './nearest.js';
import { quote } from './quote.js';

const BUILT_IN_FOLDER = fileURLToPath(new URL('../../presets', import.meta.url));
export const SCHEMA_FILE = join(BUILT_IN_FOLDER, 'preset.schema.json');

const presetFilesIn = (folder: string): string[] =>
  existsSync(folder) && statSync(folder).isDirectory()
    ? readdirSync(folder).filter((file) => /\.jsonc?$/i.test(file) && file !== basename(SCHEMA_FILE))
    : [];

export const builtInNames = (): string[] =>
  presetFilesIn(BUILT_IN_FOLDER)
    .map((file) => basename(file, '.json'))
    .sort();

/** The file behind a built-in name, or behind a path relative to `folder`. `where` opens the message if none is. */
export const findPreset = (reference: string, folder: string, where = ''): string => {
  const names = builtInNames();
  const name = reference.trim().toLowerCase();
  if (names.includes(name)) return join(BUILT_IN_FOLDER, `${name}.json`);

  const file = isAbsolute(reference) ? reference : join(folder, reference);
  if (reference !== '' && existsSync(file)) return file;
  if (existsSync(`${file}.json`)) {
    throw new InputError(`${where}unknown preset ${quote(reference)}; did you mean ${reference}.json?`);
  }
  if (!/[./\\]/.test(reference)) {
    throw new InputError(`${where}unknown preset ${quote(reference)}; ${suggest(reference, names)}`);
  }
  const neighbours = presetFilesIn(dirname(file)).filter((other) => !/^(package|tsconfig)\b/.test(other));
  const closest = nearest(basename(file), [...neighbours, ...names]);
  const meant = names.includes(closest) ? `the built-in ${closest}` : join(dirname(reference), closest);
  throw new InputError(`${where}there is no preset file ${file}; did you mean ${meant}?`);
};
