/** Checks the options that bring a user's own terrain, and reads the image that they name. */

import type { ImportEntry } from '../format/manifest.js';
import { idleLayerWarnings, idlePluginWarnings } from '../modules/idle-layers.js';
import { hasGround, type Preset } from '../modules/preset.js';
import { flagOf } from '../recipe/check-option.js';
import { InputError } from '../recipe/input-error.js';
import type { Plugin } from '../recipe/plugin.js';
import { boundsOf, isGlobe, type Placement } from '../simulation/imported/placement.js';
import type { ImportedTerrain } from '../simulation/imported/raster.js';
import { asGlobe } from '../simulation/imported/sample-raster.js';
import type { Image } from './image.js';
import { IMAGE_KINDS, type ImportOptions, RANGE_ADVICE } from './options.js';
import { placeImage } from './place-image.js';
import { readHeights } from './read-heights.js';
import { readImage } from './read-image.js';
import { readMask } from './read-mask.js';
import { placeSketch, readSketch } from './sketch/read-sketch.js';

type Warn = (message: string) => void;
/** What an image gives, and where the image itself lies. */
type Reading = Omit<ImportedTerrain, 'entry'> & Pick<ImportEntry, 'colors'> & { placement: Placement };

/** Refuses options that do not go together, or with the preset. Gives the one that names an image, if any does. */
function checkCombination(options: ImportOptions, preset: Preset): ImportEntry['kind'] | undefined {
  const [hasRange, hasUnit, hasBounds] = (['heightRange', 'heightUnit', 'bounds'] as const).map(
    (name) => options[name] !== undefined,
  );
  const kinds = IMAGE_KINDS.filter((name) => options[name] !== undefined);
  const [flag, otherFlag] = kinds.map(flagOf);
  const hasHeights = kinds.includes('heightmap');
  const problems: [isFound: unknown, message: string][] = [
    [flag && !hasGround(preset), `${flag} shapes ground, and ${preset.name} has none; use a preset such as pelagia`],
    [otherFlag, `${flag} and ${otherFlag} both set the coasts; keep one`],
    [hasRange && !hasHeights, '--height-range needs --heightmap; add that or drop the range'],
    [hasUnit && !hasHeights, '--height-unit needs --heightmap; add that or drop the unit'],
    [
      hasUnit && hasRange,
      '--height-unit and --height-range both scale the heights; keep the unit, or a range in metres',
    ],
    [options.invertMask && !kinds.includes('landMask'), '--invert-mask needs --land-mask; add that or drop it'],
    [hasBounds && !flag, '--bounds needs --heightmap or --land-mask or --sketch; add one or drop the bounds'],
    [
      flag && !hasHeights && !preset.continents,
      `${flag} raises continents, which ${preset.name} lacks; add --set 'continents={}'`,
    ],
  ];
  const [, message] = problems.find(([isFound]) => isFound) ?? [];
  if (message) throw new InputError(message);
  return kinds[0];
}

/** Checks the header, and gives the function that reads the rest. */
function planReading(image: Image, options: ImportOptions, preset: Preset, warn: Warn): () => Promise<Reading> {
  const { heightmap, heightRange: range, heightUnit: unit, sketch, invertMask = false, bounds } = options;
  const place = sketch === undefined ? undefined : placeSketch(image, bounds, warn);
  const placement = place?.placement ?? placeImage(image, bounds, warn);
  // GDAL marks colour of more than 8 bits as grey bands, so they may be red, green and blue.
  if (Number(image.bands) > 1) {
    warn(
      `${image.label} has ${image.bands} bands, and only the first is read, which is wrong if they are colours; save one grey band`,
    );
  }
  if (place) return () => readSketch(image, place);
  if (heightmap !== undefined && !range && !image.measure) {
    const instead = unit ? ' in place of --height-unit, which is for a TIFF' : '';
    throw new InputError(`${image.label} needs --height-range LOW,HIGH${instead}: ${RANGE_ADVICE}`);
  }
  return async () => {
    const raster = await (heightmap === undefined
      ? readMask(image, { isInverted: invertMask, placement, warn })
      : readHeights(image, { range, unit, placement, preset, warn }));
    return isGlobe(placement)
      ? { placement, raster: asGlobe(raster, placement) }
      : { placement, raster, region: placement };
  };
}

async function readTerrain(
  options: ImportOptions & { signal?: AbortSignal },
  preset: Preset,
  onWarning: Warn,
): Promise<ImportedTerrain | undefined> {
  const kind = checkCombination(options, preset);
  if (!kind) return undefined;
  const { heightRange: range, heightUnit: unit, invertMask, bounds, signal } = options;

  // Held back until the end, since a file that changes while it is being read is read again.
  let warnings: string[] = [];
  const { result, sha256 } = await readImage(flagOf(kind), options[kind] as string, {
    check(image) {
      warnings = [];
      return planReading(image, options, preset, (message) => warnings.push(message));
    },
    read: async ({ width, height }, read) => ({ width, height, ...(await read()) }),
    signal,
  });
  for (const warning of warnings) onWarning(warning);

  const { width, height, placement, colors, ...terrain } = result;
  const entry: ImportEntry = {
    kind,
    sha256,
    width,
    height,
    ...(range && { heightRangeM: [range[0], range[1]] }),
    ...(unit && { heightUnit: unit }),
    ...(invertMask && { invertMask }),
    ...((bounds || !isGlobe(placement)) && { boundsDeg: [...boundsOf(placement)] }),
    ...(colors && { colors }),
  };
  return { entry, ...terrain };
}

/**
 * Throws an `InputError` for an option or an image that will not do. It also warns of the preset's layers that will
 * do nothing, since that depends on what the image replaces.
 */
export async function importTerrain(
  options: ImportOptions & { signal?: AbortSignal },
  preset: Preset,
  plugins: readonly Plugin[] = [],
): Promise<ImportedTerrain | undefined> {
  const onWarning = options.onWarning ?? process.emitWarning;
  const imported = await readTerrain(options, preset, onWarning);
  const coasts = isGlobalHeightMap(imported) ? 'heightmap' : imported && 'landMask';
  for (const warning of idleLayerWarnings(preset, imported?.region ? 'region' : coasts)) onWarning(warning);
  for (const warning of idlePluginWarnings(preset, plugins, isGlobalHeightMap(imported))) onWarning(warning);
  return imported;
}

export const isGlobalHeightMap = (imported?: ImportedTerrain): boolean =>
  imported?.entry.kind === 'heightmap' && !imported.region;
