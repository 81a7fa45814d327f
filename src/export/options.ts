import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { z } from 'zod';
import { BAKE_DEFAULTS } from '../bake/defaults.js';
import { bakeSchema, type StageProgress } from '../bake/options.js';
import { realPlace } from '../files/real-place.js';
import {
  advise,
  anyCase,
  flagOf,
  option,
  outOption,
  parseOptions,
  placeOption,
  required,
  worldOption,
} from '../recipe/check-option.js';
import { InputError, quote } from '../recipe/input-error.js';
import { suggest } from '../recipe/nearest.js';
import type { LatLon } from '../sampling/place.js';
import { availableMaps, needsExactValues, usualMaps } from './catalogue.js';
import {
  ATLAS_PROJECTIONS,
  ATLAS_THEMES,
  type AtlasProjection,
  type AtlasTheme,
  EXPORT_FORMATS,
  type ExportFormat,
  GLOBE_LAYERS,
  type GlobeLayer,
  HEIGHT_FORMATS,
  type HeightFormat,
  LAST_LOD,
  MAX_EQUIRECT_WIDTH,
  MAX_TILES,
  NORMAL_SPACES,
  type NormalSpace,
} from './defaults.js';
import { sizeOption } from './sizes.js';
import { openSource, type Source } from './source.js';

export interface ExportOptions {
  /** A baked world's folder. */
  world: string;
  /** Default `glb`, or the format that another option needs: `patch` for `at`, and `atlas` for `theme`. */
  format?: ExportFormat;
  /** The width of an equirectangular image or an atlas, a cube face's edge, or the samples along a patch's side. */
  size?: number;
  /** A glb's levels of detail, one file each. Default `[0]`, the finest. */
  lod?: readonly number[] | 'all';
  /** Shells to add to a glb. */
  layers?: readonly GlobeLayer[];
  /** An atlas's. Default `robinson` and `natural`. */
  projection?: AtlasProjection;
  theme?: AtlasTheme;
  /** Standard maps, and any named causes of the body. */
  maps?: readonly string[];
  /** Default `planet` for cubes and `opengl` for the rest. */
  normals?: NormalSpace;
  /** Default `['png']`, and all three for a patch. */
  heightFormat?: readonly HeightFormat[];
  /** The centre of a patch or an atlas, in degrees north and east, and a patch's side. */
  at?: readonly [latitudeDeg: number, longitudeDeg: number];
  widthKm?: number;
  /** Writes this many patches along each side of a square about `at`, each of `widthKm` and `size`. */
  tiles?: number;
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
  layers: GlobeLayer[];
  projection: AtlasProjection;
  theme: AtlasTheme;
  at?: LatLon;
  patch?: LatLon & { widthKm: number };
  tiles?: number;
  folder: string;
  threads: number;
}

const unknownChoice = (flag: string, value: unknown, choices: readonly string[]): string =>
  `${flag} cannot be ${quote(value)} here; ${suggest(String(value), choices)}`;

const choiceOption = <Choice extends string>(flag: string, choices: readonly Choice[]) =>
  option(anyCase(choices), (value) => unknownChoice(flag, value, choices));

/** They come back in the order of `choices`, each once. */
const choicesOption = <Choice extends string>(flag: string, choices: readonly Choice[]) =>
  option(
    z
      .array(anyCase(choices))
      .min(1)
      .transform((chosen) => choices.filter((choice) => chosen.includes(choice))),
    (list, { path, input }) =>
      path.length > 1
        ? unknownChoice(flag, input, choices)
        : `${flag} is ${quote(list)}; use a list of one or more of ${choices.join(', ')}`,
  );

/** For an option whose choices depend on the world or the format, and which is checked once they are known. */
const checkedLater = z.unknown().optional();

const exportSchema = z.strictObject({
  world: required(worldOption),
  format: choiceOption('--format', EXPORT_FORMATS),
  size: checkedLater,
  lod: option(
    z.union([z.literal('all'), z.array(z.int().min(0).max(LAST_LOD)).min(1)]),
    advise('--lod', `use all, or levels from 0 to ${LAST_LOD}, such as 0,2`),
  ),
  layers: choicesOption('--layers', GLOBE_LAYERS),
  projection: choiceOption('--projection', ATLAS_PROJECTIONS),
  theme: choiceOption('--theme', ATLAS_THEMES),
  tiles: option(
    z.int().min(1).max(MAX_TILES),
    advise('--tiles', `use a whole number from 1 to ${MAX_TILES}, such as 2 for four tiles`),
  ),
  maps: checkedLater,
  normals: checkedLater,
  heightFormat: choicesOption('--height-format', HEIGHT_FORMATS),
  at: placeOption,
  widthKm: checkedLater,
  out: outOption('--out'),
  ...bakeSchema.pick({ name: true, threads: true, signal: true, onProgress: true, onWarning: true }).shape,
} satisfies Record<keyof ExportOptions, z.ZodType>);

type CheckedOptions = z.output<typeof exportSchema>;

const IMAGES: ExportFormat[] = ['equirect', 'cross', 'strip', 'ktx2', 'patch'];

/** The options that only some formats take. */
const FORMATS_BY_OPTION: [keyof ExportOptions, ExportFormat[]][] = [
  ['lod', ['glb']],
  ['maps', IMAGES],
  ['normals', IMAGES],
  ['heightFormat', IMAGES.filter((format) => format !== 'ktx2')],
  ['at', ['patch', 'atlas']],
  ['tiles', ['patch']],
  ['layers', ['glb']],
  ['projection', ['atlas']],
  ['theme', ['atlas']],
  ['size', EXPORT_FORMATS.filter((format) => format !== 'geojson')],
  ['widthKm', ['patch']],
];

function checkFormat(options: CheckedOptions): ExportFormat {
  const { at, widthKm, tiles, projection, theme } = options;
  const { format = (projection ?? theme) ? 'atlas' : (at ?? widthKm ?? tiles) === undefined ? 'glb' : 'patch' } =
    options;
  for (const [name, formats] of FORMATS_BY_OPTION) {
    if (options[name] === undefined || formats.includes(format)) continue;
    const flag = flagOf(name);
    throw new InputError(`${flag} does nothing for ${format}; leave it out, or use --format ${formats.join(' or ')}`);
  }
  return format;
}

function checkMaps(options: CheckedOptions, format: ExportFormat, source: Source): string[] {
  const suits = (name: string): boolean => format !== 'ktx2' || !needsExactValues(source, name);
  const schema = z.object({ maps: required(choicesOption('--maps', availableMaps(source))) });
  const { maps } = parseOptions(schema, { maps: options.maps ?? usualMaps(source).filter(suits) });
  const unsuited = maps.find((name) => !suits(name));
  if (!unsuited) return maps;
  throw new InputError(`ktx2 is lossy and 8-bit, which would spoil ${unsuited}; export that with --format strip`);
}

/** A patch this wide can be cut from a body of any size, if its field has the precise form. */
const LEAST_PRECISE_KM = 0.01;

function checkPatch(options: CheckedOptions, { hasGround, world }: Source): ExportPlan['patch'] {
  if (!hasGround) throw new InputError(`${world.folder} has no ground to cut a patch from; use another --format`);
  const { radiusKm, field } = world.manifest;
  const limitsKm = [
    Math.min(1e-5 * radiusKm, field?.precise ? LEAST_PRECISE_KM : Infinity),
    (3 * radiusKm) / (options.tiles ?? 1),
  ];
  const [leastKm, mostKm] = limitsKm.map((km) => Number(km.toPrecision(6)));
  const refusal = advise(
    '--width-km',
    `on this world${options.tiles ? ' and with those tiles' : ''} use a number from ${leastKm} to ${mostKm}`,
  );
  const { widthKm } = parseOptions(
    z.object({ widthKm: option(z.number().min(leastKm).max(mostKm), refusal) }),
    options,
  );
  if (options.at && widthKm) return { ...options.at, widthKm };
  throw new InputError('a patch needs both --at and --width-km, such as --at 35,-120 --width-km 40');
}

async function checkFolder(options: CheckedOptions, worldFolder: string, suffix: string): Promise<string> {
  const world = resolve(worldFolder);
  const { out = isAbsolute(worldFolder) ? dirname(world) : relative('.', dirname(world)) || '.', name } = options;
  const folder = join(out, name ?? `${basename(world)}-${suffix}`);
  const [ours, worlds] = [join(await realPlace(folder), sep), join(await realPlace(world), sep)];
  if (!ours.startsWith(worlds) && !worlds.startsWith(ours)) return folder;
  throw new InputError(`${folder} overlaps the world's own folder; choose another --out or --name`);
}

/** Such as `patch-35n-120w-40km`, so that patches of different places do not replace each other. */
const patchName = (
  { latitudeDeg: north, longitudeDeg: east, widthKm }: LatLon & { widthKm: number },
  tiles?: number,
): string =>
  `patch-${Math.abs(north)}${north < 0 ? 's' : 'n'}-${Math.abs(east)}${east < 0 ? 'w' : 'e'}-${widthKm}km${tiles ? `-${tiles}x${tiles}` : ''}`;

/** `atlas`, or such as `atlas-mercator-climate`. */
const atlasName = (projection: AtlasProjection, theme: AtlasTheme): string =>
  ['atlas', projection, theme].filter((word) => word !== ATLAS_PROJECTIONS[0] && word !== ATLAS_THEMES[0]).join('-');

/** Checks every option and loads the world's field. Throws an `InputError` for the first thing that is wrong. */
export async function planExport(given: ExportOptions): Promise<ExportPlan> {
  const options = parseOptions(exportSchema, given ?? {});
  const format = checkFormat(options);
  const source = await openSource(options.world);
  const { folder, manifest } = source.world;
  const patch = format === 'patch' ? checkPatch(options, source) : undefined;

  const maps = checkMaps(options, format, source);
  for (const [value, flag, map] of [
    [options.normals, '--normals', 'normal'],
    [options.heightFormat, '--height-format', 'height'],
  ] as const) {
    if (value === undefined || maps.includes(map)) continue;
    const cause = source.hasGround ? `--maps leaves out ${map}` : 'this world has no ground';
    throw new InputError(`${flag} does nothing, since ${cause}; leave it out`);
  }
  const spaces = NORMAL_SPACES.filter((space) => !patch || space !== 'planet');
  const bakedSize = Math.max(0, ...Object.values(manifest.maps).map(({ size }) => size)) || BAKE_DEFAULTS.size;
  const schema = z.object({ size: sizeOption(format, bakedSize), normals: choiceOption('--normals', spaces) });
  const { size, normals = patch || format === 'equirect' ? 'opengl' : 'planet' } = parseOptions(schema, options);
  const { at, tiles, layers = [], projection = ATLAS_PROJECTIONS[0], theme = ATLAS_THEMES[0] } = options;
  if (tiles && tiles * (size - 1) > MAX_EQUIRECT_WIDTH) {
    throw new InputError(
      `${tiles} tiles of --size ${size} span over ${MAX_EQUIRECT_WIDTH + 1} samples; lower one of the two`,
    );
  }
  const suffix = patch ? patchName(patch, tiles) : format === 'atlas' ? atlasName(projection, theme) : format;
  return {
    source,
    at,
    tiles,
    layers,
    projection,
    theme,
    format,
    size,
    lod: options.lod,
    maps,
    normals,
    heightFormats: maps.includes('height') ? (options.heightFormat ?? (patch ? [...HEIGHT_FORMATS] : ['png'])) : [],
    patch,
    folder: await checkFolder(options, folder, suffix),
    threads: options.threads ?? BAKE_DEFAULTS.threads,
  };
}
