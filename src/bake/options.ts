import { join } from 'node:path';
import { z } from 'zod';
import { sha256Of } from '../files/hash.js';
import { findPlugins, loadPlugins } from '../files/plugins.js';
import { openPreset } from '../files/presets/load.js';
import { type ImportOptions, imageOptionsOf, importShape } from '../import/options.js';
import type { Preset } from '../modules/preset.js';
import {
  advise,
  anyCase,
  listenerOption,
  meantSize,
  nameOption,
  option,
  outOption,
  parsedOption,
  parseOptions,
  signalOption,
  stringsOption,
  switchOption,
} from '../recipe/check-option.js';
import { parseSeed, type Seed } from '../recipe/seed.js';
import type { ImportedTerrain } from '../simulation/imported/raster.js';
import {
  BAKE_DEFAULTS,
  MAX_SIZE,
  MAX_THREADS,
  MIN_SIZE,
  STANDARD_MAPS,
  TEXTURE_FORMATS,
  type TextureFormat,
} from './defaults.js';
import { type BakeRequest, bakeKey } from './request.js';

export interface StageProgress {
  stage: string;
  /** Of the whole bake, from 0 to 1. */
  share: number;
  remainingSeconds?: number;
}

export interface BakeOptions extends ImportOptions {
  /** A built-in name, a JSON file, or an object with the keys of such a file. */
  preset?: string | object;
  /** A whole number, or a word of letters, digits, `-` and `_`. */
  seed?: number | string;
  /** Texels along a face's edge: a power of two from 16 to 8192. */
  size?: number;
  /** The world lands in `<out>/<preset>-<seed>`. */
  out?: string;
  /** Another name for that folder. */
  name?: string;
  /** Overrides of preset values, each `path=value`. */
  set?: readonly string[];
  /** Plug-ins that add landforms, each a JavaScript file or an installed package. Their code is run. */
  plugins?: readonly string[];
  /** Further maps: any named cause of the body. */
  with?: readonly string[];
  /** What to leave out: a map's name, `maps`, `meshes`, `field` or `rings`. */
  without?: readonly string[];
  /** How the maps drawn from orbit are stored. `webp` is smallest to download, and `ktx2` on the GPU. */
  textures?: TextureFormat;
  /** Compresses the meshes with `EXT_meshopt_compression`. */
  meshopt?: boolean;
  threads?: number;
  /** Bakes even if the folder holds this very world, intact. */
  force?: boolean;
  /** Aborting rejects the bake and leaves any world already at its destination as it was. */
  signal?: AbortSignal;
  onProgress?: (progress: StageProgress) => void;
}

export type Observers = Pick<BakeOptions, 'signal' | 'onProgress'>;

/** A request, and the files that it names. */
export interface BakePlan extends Omit<BakeRequest, 'named'> {
  key: string;
  causes: string[];
  imported?: ImportedTerrain;
  /** The user's own glb files, by kind of plant. */
  plantModels: Record<string, Uint8Array>;
}

function nearestSize(value: unknown): number {
  const meant = Math.min(Math.max(meantSize(value), MIN_SIZE), MAX_SIZE);
  return Number.isNaN(meant) ? BAKE_DEFAULTS.size : 1 << Math.round(Math.log2(meant));
}

export const bakeSchema = z.strictObject({
  // `openPreset` checks it.
  preset: z.custom<string | object>().optional(),
  seed: parsedOption(parseSeed),
  size: option(
    z.coerce.number().refine((size) => size === nearestSize(size)),
    advise('size', (value) => `use a power of two from ${MIN_SIZE} to ${MAX_SIZE}, such as ${nearestSize(value)}`),
  ),
  out: outOption('out'),
  name: nameOption,
  set: stringsOption('set'),
  plugins: stringsOption('plugins'),
  with: stringsOption('with'),
  without: stringsOption('without'),
  textures: option(anyCase(TEXTURE_FORMATS), advise('textures', `use ${TEXTURE_FORMATS.join(' or ')}`)),
  meshopt: switchOption('meshopt'),
  ...importShape,
  threads: option(
    z.coerce.number().int().min(1).max(MAX_THREADS),
    advise('threads', `use a whole number from 1 to ${MAX_THREADS}, such as ${BAKE_DEFAULTS.threads}`),
  ),
  force: switchOption('force'),
  signal: signalOption,
  onProgress: listenerOption<BakeOptions['onProgress']>('onProgress'),
} satisfies Record<keyof BakeOptions, z.ZodType>);

export const worldFolder = (
  { out = BAKE_DEFAULTS.out, name }: Pick<BakeOptions, 'out' | 'name'>,
  preset: Preset,
  seed: number | string,
): string => join(out, name ?? `${preset.name}-${seed}`);

/** As `checkBake`, for any number of seeds. */
export const checkBakes = async (given: BakeOptions): Promise<(seed?: Seed) => BakeRequest> => {
  const options = parseOptions(bakeSchema, given);
  const plugins = await findPlugins(options.plugins);
  const presetOf = await openPreset(options.preset ?? BAKE_DEFAULTS.preset, options.set, await loadPlugins(plugins));
  const named = { with: options.with ?? [], without: options.without ?? [] };
  const without = new Set(named.without.map((name) => name.toLowerCase()));
  if (without.delete('maps')) for (const name of STANDARD_MAPS) without.add(name);
  return (seed = options.seed ?? BAKE_DEFAULTS.seed) => {
    const preset = presetOf(seed);
    return {
      preset,
      plugins,
      seed,
      size: options.size ?? BAKE_DEFAULTS.size,
      textures: options.textures ?? BAKE_DEFAULTS.textures,
      meshopt: options.meshopt ?? false,
      folder: worldFolder(options, preset, seed),
      threads: options.threads ?? BAKE_DEFAULTS.threads,
      named,
      without,
      terrain: imageOptionsOf(options),
    };
  };
};

/**
 * Checks the options without opening an image or a model, or building the field. Throws an `InputError` for the first
 * that is wrong.
 */
export const checkBake = async (given: BakeOptions): Promise<BakeRequest> => (await checkBakes(given))();

/** Reads the image and the models that a request names. Throws an `InputError` for one that will not do. */
export const readInputs = async (
  request: BakeRequest,
  { signal, onWarning }: Pick<BakeOptions, 'signal' | 'onWarning'>,
): Promise<BakePlan> => {
  // Loaded here, because a bake that is skipped should not wait for the field, nor for any decoder.
  const { checkCausesOnHeightMap, chooseCauses } = await import('./choose-causes.js');
  const { readOwnModels } = await import('./foliage/own-models.js');
  const { importTerrain, isGlobalHeightMap } = await import('../import/import-terrain.js');
  const { named: _named, ...checked } = request;
  const causes = await chooseCauses(request);
  const plantModels = await readOwnModels(request.preset);
  const imported = await importTerrain(
    { ...request.terrain, signal, onWarning },
    request.preset,
    await loadPlugins(request.plugins),
  );
  if (causes.length > 0 && isGlobalHeightMap(imported)) await checkCausesOnHeightMap(request, causes);
  // The files may have been replaced since, so the key is of the bytes that were read.
  const key = await bakeKey(request, async (_file, plant) =>
    plant ? sha256Of(plantModels[plant]) : (imported as ImportedTerrain).entry.sha256,
  );
  return { ...checked, causes, plantModels, imported, key };
};

export const planBake = async (options: BakeOptions = {}): Promise<BakePlan> =>
  readInputs(await checkBake(options), options);
