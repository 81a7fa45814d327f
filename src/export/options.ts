import { basename, dirname, isAbsolute, join, relative, resolve } from 'node:path';
import { BAKE_DEFAULTS } from '../bake/defaults.js';
import { checkThreads, type StageProgress } from '../bake/options.js';
import { checkPlace } from '../files/check-place.js';
import { checkOptionNames, flagOf } from '../recipe/check-option.js';
import { checkFolderName } from '../recipe/folder-name.js';
import { InputError } from '../recipe/input-error.js';
import { suggest } from '../recipe/nearest.js';
import { quote } from '../recipe/quote.js';
import type { LatLon } from '../sampling/place.js';
import { availableMaps, needsExactValues, usualMaps } from './catalogue.js';
import {
  EXPORT_FORMATS,
  type ExportFormat,
  HEIGHT_FORMATS,
  type HeightFormat,
  NORMAL_SPACES,
  type NormalSpace,
} from './defaults.js';
import { checkExportSize } from './sizes.js';
import { openSource, type Source } from './source.js';

export interface ExportOptions {
  /** A baked world's folder. */
  world: string;
  /** Default `glb`, or `patch` if `at` is given. */
  format?: ExportFormat;
  /** An equirectangular image's width, a cube face's edge, or the samples along a patch's side. */
  size?: number;
  /** A glb's levels of detail, one file each. Default `[0]`, the finest. */
  lod?: readonly number[] | 'all';
  /** Standard maps, and any named causes of the body. */
  maps?: readonly string[];
  /** Default `planet` for cubes and `opengl` for the rest. */
  normals?: NormalSpace;
  /** Default `['png']`, and all three for a patch. */
  heightFormat?: readonly HeightFormat[];
  /** A patch's centre in degrees north and east, and its side. */
  at?: readonly [latitudeDeg: number, longitudeDeg: number];
  widthKm?: number;
  /** The export lands in `<out>/<name>`. Default: beside the world, as `<world>-<format>`. */
  out?: string;
  name?: string;
  threads?: number;
  /** Aborting rejects the export and leaves an earlier one as it was. */
  signal?: AbortSignal;
  onProgress?: (progress: StageProgress) => void;
  onWarning?: (message: string) => void;
}

/** Options that have been checked and filled in. */
export interface ExportPlan {
  source: Source;
  format: ExportFormat;
  size: number;
  lod: ExportOptions['lod'];
  maps: string[];
  normals: NormalSpace;
  /** Empty if height is not among the maps. */
  heightFormats: HeightFormat[];
  patch?: LatLon & { widthKm: number };
  folder: string;
  threads: number;
}

const IMAGES = EXPORT_FORMATS.filter((format) => format !== 'glb');

const FORMATS_BY_OPTION: Record<keyof ExportOptions, readonly ExportFormat[]> = {
  world: EXPORT_FORMATS,
  format: EXPORT_FORMATS,
  size: EXPORT_FORMATS,
  lod: ['glb'],
  maps: IMAGES,
  normals: IMAGES,
  heightFormat: IMAGES.filter((format) => format !== 'ktx2'),
  at: ['patch'],
  widthKm: ['patch'],
  out: EXPORT_FORMATS,
  name: EXPORT_FORMATS,
  threads: EXPORT_FORMATS,
  signal: EXPORT_FORMATS,
  onProgress: EXPORT_FORMATS,
  onWarning: EXPORT_FORMATS,
};

function choose<Choice extends string>(flag: string, value: unknown, choices: readonly Choice[]): Choice {
  const choice = choices.find((known) => known.toLowerCase() === String(value).toLowerCase());
  if (choice) return choice;
  throw new InputError(`${flag} cannot be ${quote(value)} here; ${suggest(String(value), choices)}`);
}

/** In the order of `choices`, each once. */
function chooseSome<Choice extends string>(flag: string, list: unknown, choices: readonly Choice[]): Choice[] {
  if (!Array.isArray(list) || list.length === 0) {
    throw new InputError(`${flag} is ${quote(list)}; use a list of one or more of ${choices.join(', ')}`);
  }
  const chosen = list.map((value) => choose(flag, value, choices));
  return choices.filter((choice) => chosen.includes(choice));
}

function checkFormat(options: ExportOptions): ExportFormat {
  const usual = options.at === undefined && options.widthKm === undefined ? 'glb' : 'patch';
  const format = choose('--format', options.format ?? usual, EXPORT_FORMATS);
  checkOptionNames(options, Object.keys(FORMATS_BY_OPTION));
  for (const [option, value] of Object.entries(options)) {
    const formats = FORMATS_BY_OPTION[option as keyof ExportOptions];
    if (value === undefined || formats.includes(format)) continue;
    const flag = flagOf(option);
    throw new InputError(`${flag} does nothing for ${format}; leave it out, or use --format ${formats.join(' or ')}`);
  }
  return format;
}

function checkMaps(options: ExportOptions, format: ExportFormat, source: Source): string[] {
  const suits = (name: string): boolean => format !== 'ktx2' || !needsExactValues(source, name);
  const maps = chooseSome('--maps', options.maps ?? usualMaps(source).filter(suits), availableMaps(source));
  const unsuited = maps.find((name) => !suits(name));
  if (!unsuited) return maps;
  throw new InputError(`ktx2 is lossy and 8-bit, which would spoil ${unsuited}; export that with --format strip`);
}

function checkPatch({ at, widthKm }: ExportOptions, { hasGround, world }: Source): ExportPlan['patch'] {
  if (!hasGround) throw new InputError(`${world.folder} has no ground to cut a patch from; use another --format`);
  if (at === undefined || widthKm === undefined) {
    throw new InputError('a patch needs both --at and --width-km, such as --at 35,-120 --width-km 40');
  }
  const [leastKm, mostKm] = [1e-5, 3].map((radii) => Number((radii * world.manifest.radiusKm).toPrecision(6)));
  if (typeof widthKm === 'number' && widthKm >= leastKm && widthKm <= mostKm) return { ...checkPlace(at), widthKm };
  throw new InputError(`--width-km is ${quote(widthKm)}; on this world use a number from ${leastKm} to ${mostKm}`);
}

function checkFolder(options: ExportOptions, worldFolder: string, suffix: string): string {
  const world = resolve(worldFolder);
  const { out = isAbsolute(worldFolder) ? dirname(world) : relative('.', dirname(world)) || '.', name } = options;
  if (typeof out !== 'string' || out === '') throw new InputError(`--out is ${quote(out)}; use a folder, such as out`);
  if (name !== undefined) checkFolderName(String(name), 'name');
  return join(out, String(name ?? `${basename(world)}-${suffix}`));
}

/** Such as `patch-35n-120w-40km`, so that patches of different places do not replace each other. */
const patchName = ({ latitudeDeg: north, longitudeDeg: east, widthKm }: LatLon & { widthKm: number }): string =>
  `patch-${Math.abs(north)}${north < 0 ? 's' : 'n'}-${Math.abs(east)}${east < 0 ? 'w' : 'e'}-${widthKm}km`;

/** Checks every option and loads the world's field. Throws an `InputError` for the first thing that is wrong. */
export async function planExport(options: ExportOptions): Promise<ExportPlan> {
  if (typeof options?.world !== 'string' || options.world === '') {
    throw new InputError(`world is ${quote(options?.world)}; name a baked world's folder, such as out/pelagia-42`);
  }
  const format = checkFormat(options);
  const threads = checkThreads(options.threads ?? BAKE_DEFAULTS.threads);
  const source = await openSource(options.world);
  const { folder, manifest } = source.world;
  const patch = format === 'patch' ? checkPatch(options, source) : undefined;

  const maps = checkMaps(options, format, source);
  for (const [given, flag, map] of [
    [options.normals, '--normals', 'normal'],
    [options.heightFormat, '--height-format', 'height'],
  ] as const) {
    if (given === undefined || maps.includes(map)) continue;
    const cause = source.hasGround ? `--maps leaves out ${map}` : 'this world has no ground';
    throw new InputError(`${flag} does nothing, since ${cause}; leave it out`);
  }
  const spaces = NORMAL_SPACES.filter((space) => !patch || space !== 'planet');
  const heightFormats = options.heightFormat ?? (patch ? HEIGHT_FORMATS : ['png']);
  return {
    source,
    format,
    size: checkExportSize(options.size, format, Object.values(manifest.maps)[0]?.size ?? BAKE_DEFAULTS.size),
    lod: options.lod,
    maps,
    normals: choose('--normals', options.normals ?? (patch || format === 'equirect' ? 'opengl' : 'planet'), spaces),
    heightFormats: maps.includes('height') ? chooseSome('--height-format', heightFormats, HEIGHT_FORMATS) : [],
    patch,
    folder: checkFolder(options, folder, patch ? patchName(patch) : format),
    threads,
  };
}
