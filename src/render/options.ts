import { basename, join, resolve } from 'node:path';
import { z } from 'zod';
import { presetListOption } from '../bake/batch/options.js';
import { BAKE_DEFAULTS } from '../bake/defaults.js';
import { type BakeOptions, bakeSchema } from '../bake/options.js';
import { findPlugins, loadPlugins, type PluginFile } from '../files/plugins.js';
import { openPreset } from '../files/presets/load.js';
import { checkFile } from '../files/replace-file.js';
import { importTerrain } from '../import/import-terrain.js';
import { type ImportOptions, imageOptionsOf, importShape } from '../import/options.js';
import type { Preset } from '../modules/preset.js';
import {
  advise,
  flagOf,
  option,
  parsedOption,
  parseOptions,
  placeOption,
  worldOption,
} from '../recipe/check-option.js';
import { InputError } from '../recipe/input-error.js';
import { parseSeedList, type Seed } from '../recipe/seed.js';
import { boundsOf, type Placement } from '../simulation/imported/placement.js';
import type { ImportedTerrain } from '../simulation/imported/raster.js';
import { RADIANS_PER_DEGREE } from '../sphere/directions.js';
import { openWorld } from './baked-world.js';
import type { Framing, Subject } from './contact-sheet.js';
import { MAX_PANEL_SIZE, MAX_SEEDS, MIN_PANEL_SIZE, PREVIEW_DEFAULTS } from './defaults.js';

export interface PreviewOptions extends ImportOptions, Pick<BakeOptions, 'set' | 'plugins' | 'threads' | 'onProgress'> {
  /** A preset as `bake` takes it. Several, as an array or as text such as `moon,astra`, are set side by side. */
  preset?: string | object | readonly (string | object)[];
  /** The folder of a baked world. Without it, the planet is drawn from `preset` and `seed` with no bake. */
  world?: string;
  /** One seed for a contact sheet. Several, as an array or as text such as `1..12,moss`, are set side by side. */
  seed?: Seed | readonly Seed[];
  /** Where to look, in degrees north and east. By default, wherever there is most to see. */
  at?: readonly [latitudeDeg: number, longitudeDeg: number];
  /** The width of the close crop. */
  widthKm?: number;
  /** Pixels along a panel's edge. */
  panelSize?: number;
  /** The PNG to write. By default it lands beside the world, or in `out`. */
  out?: string;
  /** Aborting rejects the preview and writes nothing. */
  signal?: AbortSignal;
}

/** One planet to draw from its field. */
export interface PlannedPlanet {
  preset: Preset;
  seed: Seed;
  imported?: ImportedTerrain;
}

/** Options that have been checked and filled in. */
export type PreviewPlan = { file: string; framing: Framing } & (
  | { baked: Subject }
  // Each preset with each of `seedCount` seeds in turn.
  | { planets: PlannedPlanet[]; seedCount: number; plugins: PluginFile[]; threads: number }
);

const previewSchema = z.strictObject({
  world: worldOption,
  seed: parsedOption((seeds: Seed | readonly Seed[]) => parseSeedList(seeds, MAX_SEEDS, 'a sheet')),
  preset: presetListOption,
  at: placeOption,
  // Its range depends on the radius, so `checkFraming` checks it.
  widthKm: z.unknown().optional(),
  panelSize: option(
    z.int().min(MIN_PANEL_SIZE).max(MAX_PANEL_SIZE),
    advise(
      '--panel-size',
      `use a whole number from ${MIN_PANEL_SIZE} to ${MAX_PANEL_SIZE}, such as ${PREVIEW_DEFAULTS.panelSize}`,
    ),
  ),
  out: option(z.string().regex(/\.png$/i), advise('--out', 'name a PNG file, such as sheet.png')),
  ...importShape,
  ...bakeSchema.pick({ set: true, plugins: true, threads: true, signal: true, onProgress: true }).shape,
} satisfies Record<keyof PreviewOptions, z.ZodType>);

type CheckedOptions = z.output<typeof previewSchema>;

/** In radii. Narrower crops would show the steps of 32-bit directions, and wider ones more than a hemisphere. */
const CROP_SPANS = { min: 0.004, max: Math.PI };
/** The width of a region's crop, in widths of the region. */
const REGION_SURROUND = 1.3;

function checkFraming(options: CheckedOptions, radiusKm: number, defaultSize: number): Framing {
  const [min, max] = [CROP_SPANS.min, CROP_SPANS.max].map((span) => Number((span * radiusKm).toPrecision(3)));
  const widthKm = option(
    z.number().min(min).max(max),
    advise('--width-km', `use ${min} to ${max} on a radius of ${radiusKm} km`),
  );
  return {
    panelSize: options.panelSize ?? defaultSize,
    at: options.at,
    ...parseOptions(z.object({ widthKm }), options),
  };
}

/** A region may be a speck on the globe, so that is where to look, unless the user says. */
function frameRegion(framing: Framing, region: Placement, radiusKm: number): void {
  if (framing.at) return;
  const [west, south, east, north] = boundsOf(region);
  const span = REGION_SURROUND * Math.max(east - west, north - south) * RADIANS_PER_DEGREE;
  framing.at = { latitudeDeg: (south + north) / 2, longitudeDeg: (((west + east) / 2 + 540) % 360) - 180 };
  framing.widthKm ??= radiusKm * Math.max(CROP_SPANS.min, Math.min(1, span));
}

async function planBaked(world: string, options: CheckedOptions): Promise<PreviewPlan> {
  const clash =
    (['preset', 'seed', 'set'] as const).find((name) => options[name] !== undefined) ??
    Object.keys(imageOptionsOf(options))[0];
  if (clash)
    throw new InputError(
      `${flagOf(clash)} cannot change the baked world ${world}; give the folder or ${flagOf(clash)}`,
    );
  const baked = await openWorld(world);
  const framing = checkFraming(options, baked.radiusKm, PREVIEW_DEFAULTS.panelSize);
  const name = basename(resolve(world));
  return { baked, framing, file: await checkFile(options.out ?? join(world, '..', `${name}-sheet.png`), world) };
}

/** Checks every option, and reads any image that one names. Throws an `InputError` for the first that is wrong. */
export async function planPreview(given: PreviewOptions): Promise<PreviewPlan> {
  const options = parseOptions(previewSchema, given);
  if (options.world !== undefined) return planBaked(options.world, options);

  const { preset: sources = [BAKE_DEFAULTS.preset], seed: seeds = [BAKE_DEFAULTS.seed] } = options;
  const count = sources.length * seeds.length;
  if (count > MAX_SEEDS) {
    throw new InputError(
      `--preset and --seed make ${count} planets, and a sheet holds at most ${MAX_SEEDS}; give fewer`,
    );
  }
  if (count > 1 && options.widthKm !== undefined) {
    const what = sources.length > 1 ? 'preset' : 'seed';
    throw new InputError(`--width-km sets the crop, which a sheet of several ${what}s lacks; give one ${what}`);
  }
  const plugins = await findPlugins(options.plugins);
  const loaded = await loadPlugins(plugins);
  const planets: PlannedPlanet[] = [];
  for (const source of sources) {
    const presetOf = await openPreset(source, options.set, loaded);
    planets.push(...seeds.map((seed) => ({ preset: presetOf(seed), seed })));
  }
  const [first] = planets;
  const { radiusKm } = first.preset;
  const framing = checkFraming(options, radiusKm, PREVIEW_DEFAULTS[count > 1 ? 'seedPanelSize' : 'panelSize']);
  const name = sources.length > 1 ? 'presets' : `${first.preset.name}-${count > 1 ? 'seeds' : `${seeds[0]}-sheet`}`;
  const file = await checkFile(options.out ?? join(BAKE_DEFAULTS.out, `${name}.png`));
  for (const [index, planet] of planets.entries()) {
    // An image is read to suit the preset, which seeds share unless it has draws.
    const last = planets[index - 1];
    planet.imported =
      last?.preset === planet.preset ? last.imported : await importTerrain(options, planet.preset, loaded);
  }
  if (first.imported?.region) frameRegion(framing, first.imported.region, radiusKm);
  const threads = Math.min(options.threads ?? BAKE_DEFAULTS.threads, count);
  return { planets, seedCount: seeds.length, plugins, threads, framing, file };
}
