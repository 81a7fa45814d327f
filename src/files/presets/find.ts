import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, parse } from 'node:path';
import { fileURLToPath } from 'node:url';
import { InputError, quote } from '../../recipe/input-error.js';
import { nearest, suggest } from '../../recipe/nearest.js';

const BUILT_IN_FOLDER = fileURLToPath(new URL('../../../presets', import.meta.url));
export const SCHEMA_FILE = join(BUILT_IN_FOLDER, 'preset.schema.json');

const presetFilesIn = (folder: string): string[] =>
  existsSync(folder) && statSync(folder).isDirectory()
    ? readdirSync(folder).filter((file) => /\.jsonc?$/i.test(file) && file !== basename(SCHEMA_FILE))
    : [];

export const builtInNames = (): string[] =>
  presetFilesIn(BUILT_IN_FOLDER)
    .map((file) => basename(file, '.json'))
    .sort();

/** A path written in a file that lies in `folder`, with either kind of slash. */
export const anchorPath = (written: string, folder: string): string => {
  const path = written.replaceAll('\\', '/');
  return isAbsolute(path) ? written : join(folder, path);
};

/** The file behind a built-in name, or behind a path relative to `folder`. `where` opens the message if none is. */
export const findPreset = (reference: string, folder: string, where = ''): string => {
  const names = builtInNames();
  const name = reference.trim().toLowerCase();
  if (names.includes(name)) return join(BUILT_IN_FOLDER, `${name}.json`);

  // Outside Windows a backslash can be part of a file's name.
  const literal = isAbsolute(reference) ? reference : join(folder, reference);
  const file = existsSync(literal) ? literal : anchorPath(reference, folder);
  if (reference !== '' && existsSync(file)) return file;
  if (existsSync(`${file}.json`)) {
    throw new InputError(`${where}unknown preset ${quote(reference)}; did you mean ${reference}.json?`);
  }
  if (!/[./\\]/.test(reference)) {
    throw new InputError(`${where}unknown preset ${quote(reference)}; ${suggest(reference, names)}`);
  }
  const neighbours = presetFilesIn(dirname(file)).filter((other) => !/^(package|tsconfig)\b/.test(other));
  const stems = neighbours.map((other) => parse(other).name);
  const closest = nearest(parse(file).name, [...stems, ...names]) ?? '';
  const neighbour = neighbours[stems.indexOf(closest)];
  const meant = neighbour ? join(dirname(reference), neighbour) : closest && `the built-in ${closest}`;
  const advice = meant ? `did you mean ${meant}?` : `check the path, or use a built-in name: ${names.join(', ')}`;
  throw new InputError(`${where}there is no preset file ${file}; ${advice}`);
};

/** Commas separate presets, unless they belong to the name of a file in `folder`. */
export const splitPresets = (presets: unknown, folder = '.'): unknown[] =>
  [presets]
    .flat()
    .flatMap((item) =>
      typeof item === 'string' && !existsSync(anchorPath(item, folder))
        ? item.split(',').map((name) => name.trim())
        : [item],
    );
