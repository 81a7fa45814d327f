/** Every name that users' programs and files may rely on, one to a line, each after its kind. */
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { TEXTURE_FORMATS } from '../../src/bake/defaults.js';
import { createProgram } from '../../src/cli/main.js';
import { EXPORT_FORMATS, HEIGHT_FORMATS, NORMAL_SPACES, RECORD_FILE } from '../../src/export/defaults.js';
import { buildField } from '../../src/field/build.js';
import { bake, exportWorld, listPresets } from '../../src/index.js';
import { MANIFEST_FILE } from '../../src/manifest/manifest.js';
import { presetJsonSchema } from '../../src/preset/json-schema.js';
import { childOf, choicesOf, formsOf, listKeys } from '../../src/preset/shape.js';
import { blankWorld } from '../../src/world/world.js';
import { presetFile, WORLDS } from '../format-1/stored.js';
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
  ...NORMAL_SPACES.map((choice) => `command export --normals ${choice}`),
];

const presetKeys = (): string[] =>
  listKeys(presetJsonSchema()).flatMap(([path, shape]) => {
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

/** Of what this version writes, from the preset files and a world of format 1. */
async function fileNames(out: string): Promise<string[]> {
  const paths = [`world/${MANIFEST_FILE}`, `export/${RECORD_FILE}`];
  for (const [name, without] of Object.entries({ tiny: ['meshes', 'field'], ringed: [] })) {
    const { folder } = await bake({ preset: presetFile(name), size: 16, threads: 1, out, without });
    const { files } = JSON.parse(readFileSync(join(folder, MANIFEST_FILE), 'utf8'));
    paths.push(...Object.keys(files).map((path) => `world/${path}`));
  }
  for (const format of EXPORT_FORMATS) {
    const sized = { glb: { lod: [3] }, patch: { at: [0, 0], widthKm: 1, size: 33 }, equirect: { size: 64 } }[format];
    const { files } = await exportWorld({ world: join(WORLDS, 'tiny'), format, out, threads: 1, ...sized });
    paths.push(...Object.keys(files).map((path) => `export/${format}/${path}`));
  }
  return paths.map((path) => `file ${path}`);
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
