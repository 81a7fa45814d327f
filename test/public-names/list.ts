/** Every name that users' programs and files may rely on, one to a line, each after its kind. */
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, sep } from 'node:path';
import { TEXTURE_FORMATS } from '../../src/bake/defaults.js';
import { LOD_CLASSES } from '../../src/bake/mesh/levels.js';
import { createProgram } from '../../src/cli/main.js';
import {
  ATLAS_PROJECTIONS,
  ATLAS_THEMES,
  EXPORT_FORMATS,
  GLOBE_LAYERS,
  HEIGHT_FORMATS,
  NORMAL_SPACES,
} from '../../src/export/defaults.js';
import { presetJsonSchema } from '../../src/files/presets/json-schema.js';
import { bake, exportWorld, listPresets } from '../../src/index.js';
import { buildField } from '../../src/modules/build-field.js';
import { childOf, choicesOf, formsOf, listKeys } from '../../src/recipe/shape.js';
import { blankWorld } from '../../src/simulation/world.js';
import { type Exports, readExports } from './exports.js';

export const RECORD = new URL('names.txt', import.meta.url);

export const recordedNames = (): string[] => readFileSync(RECORD, 'utf8').split(/\r?\n/).filter(Boolean);

export const absentFrom = (list: string[], names: string[]): string[] => names.filter((name) => !list.includes(name));

const commandNames = (): string[] => [
  ...createProgram().commands.flatMap((command) => [
    `command ${command.name()}`,
    ...command.options.map(({ long }) => `command ${command.name()} ${long}`),
  ]),
  ...TEXTURE_FORMATS.map((choice) => `command bake --textures ${choice}`),
  ...EXPORT_FORMATS.map((choice) => `command export --format ${choice}`),
  ...HEIGHT_FORMATS.map((choice) => `command export --height-format ${choice}`),
  ...GLOBE_LAYERS.map((choice) => `command export --layers ${choice}`),
  ...ATLAS_PROJECTIONS.map((choice) => `command export --projection ${choice}`),
  ...ATLAS_THEMES.map((choice) => `command export --theme ${choice}`),
  ...NORMAL_SPACES.map((choice) => `command export --normals ${choice}`),
];

/** With those of the objects in a list, such as `features`. */
const keysWithin = (root): ReturnType<typeof listKeys> =>
  listKeys(root).flatMap(([path, shape]) => [[path, shape], ...listKeys(childOf(shape, 0) ?? {}, `${path}.N.`)]);

const presetKeys = (): string[] =>
  keysWithin(presetJsonSchema()).flatMap(([path, shape]) => {
    const choices = formsOf(childOf(shape, 0) ?? shape).flatMap((form) => choicesOf(form) ?? []);
    return [`key ${path}`, ...choices.map((choice) => `key ${path} ${choice}`)];
  });

const bodyNames = async (): Promise<string[]> =>
  (await listPresets()).flatMap((preset) => {
    const { causes, ground } = buildField(blankWorld(preset));
    return [
      `preset ${preset.name}`,
      ...Object.keys(causes).map((name) => `cause ${name}`),
      ...Object.keys(ground?.biomes ?? {}).map((name) => `biome ${name}`),
    ];
  });

/** The cheapest body that has a file of every kind. */
const EVERY_FILE = {
  relief: {},
  rings: {},
  rivers: {},
  worldCells: 96,
  foliage: { pine: null, broadleaf: null, palm: null, cactus: null },
};

/** Of a bake and of an export. Other exports name their images as a patch does. */
async function fileNames(out: string): Promise<string[]> {
  // Full meshes would be most of the work.
  const { generic } = LOD_CLASSES;
  LOD_CLASSES.generic = { ...generic, segments: generic.segments.map(() => 8) };
  const { folder } = await bake({ preset: EVERY_FILE, size: 16, threads: 1, out }).finally(() => {
    LOD_CLASSES.generic = generic;
  });
  const patch = await exportWorld({ world: folder, at: [0, 0], widthKm: 100, size: 33, threads: 1 });
  const pathsIn = (kind: string, path: string): string[] =>
    readdirSync(path, { recursive: true, encoding: 'utf8' }).map((file) => `file ${kind}/${file.replaceAll(sep, '/')}`);
  return [...pathsIn('world', folder), ...pathsIn('patch', patch.folder)];
}

export async function listNames(): Promise<Exports> {
  const out = mkdtempSync(join(tmpdir(), 'planetgen-names-'));
  try {
    const { names, unexported } = readExports();
    const all = [...names, ...commandNames(), ...presetKeys(), ...(await bodyNames()), ...(await fileNames(out))];
    return { names: [...new Set(all)].sort(), unexported };
  } finally {
    rmSync(out, { recursive: true, force: true });
  }
}
