/** `npm run docs`: writes the reference of preset keys from the schema. */
import { writeFile } from 'node:fs/promises';
import { loadPreset } from '../src/files/presets/load.js';
import { presetSchema } from '../src/modules/preset.js';
import { childOf, describeShape, formsOf, keysOf, listKeys, type Shape, shapeOf } from '../src/recipe/shape.js';
import { valueAt } from '../src/recipe/source.js';

const pelagia = await loadPreset('pelagia');

const isSection = (shape: Shape): boolean => Object.keys(keysOf(shape)).length > 0;
const code = (value: unknown): string => (value === undefined || value === '' ? '' : `\`${JSON.stringify(value)}\``);

const row = ([path, shape]: [string, Shape]): string => {
  const values = isSection(shape) ? ['', ''] : [shape.default, valueAt(pelagia, path.split('.'))].map(code);
  return `| \`${path}\` | ${[describeShape(shape), ...values, shape.description ?? ''].join(' | ')} |`;
};

const table = (keys: [string, Shape][]): string =>
  ['| Key | Takes | Default | Pelagia | Meaning |', '| --- | --- | --- | --- | --- |', ...keys.map(row)].join('\n');

const section = ([name, shape]: [string, Shape]): string => {
  const isLayer = formsOf(shape).some((form) => form.type === 'null');
  const note = isLayer ? ' A layer: `null` leaves it out.' : '';
  return `## ${name}\n\n${shape.description ?? ''}${note}\n\n${table(listKeys(shape, `${name}.`).filter(([path]) => path !== `${name}.seed`))}`;
};

const { features, ...others } = keysOf(shapeOf(presetSchema));
const keys = Object.entries(others);
const featureKeys = listKeys(childOf(features, 0) ?? {}, 'features.N.');
const page = [
  '# Preset keys',
  'Every key of a [preset](presets.md). Each section also takes [a `seed` of its own](presets.md#a-seed-for-one-layer).\n`npm run docs` writes this page from the schema.',
  table(keys.filter(([, shape]) => !isSection(shape))),
  ...keys.filter(([, shape]) => isSection(shape)).map(section),
  `## features\n\nA list. ${features.description} [Features](features.md) is its guide.\n\n${table(featureKeys)}`,
];
await writeFile(new URL('preset-keys.md', import.meta.url), `${page.join('\n\n')}\n`);
