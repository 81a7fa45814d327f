/** Checks the options that bring a user's own terrain, and reads the image that they name. */

import type { ImportEntry } from '../format/manifest.js';
import { idleLayerWarnings, idlePluginWarnings } from '../modules/idle-layers.js';
import { hasGround, type Preset } from '../modules/preset.js';
import { InputError } from '../recipe/input-error.js';
import type { Plugin } from '../recipe/plugin.js';
import { boundsOf, isGlobe, type Placement } from '../simulation/imported/placement.js';
import type { ImportedTerrain } from '../simulation/imported/raster.js';
import { asGlobe } from '../simulation/imported/sample-raster.js';
import type { Image } from './image.js';
import { type ImportOptions, RANGE_ADVICE } from './options.js';
import { placeImage } from './place-image.js';
import { readHeights } from './read-heights.js';
import { readImage } from './read-image.js';
import { readMask } from './read-mask.js';

/** Refuses options that do not go together, or with the preset. */
function checkCombination(options: ImportOptions, preset: Preset): void {
  const [hasHeights, hasMask, hasRange, hasUnit, hasBounds] = (
    ['heightmap', 'landMask', 'heightRange', 'heightUnit', 'bounds'] as const
  ).map((name) => options[name] !== undefined);
  const flag = hasHeights ? '--heightmap' : '--land-mask';
  const problems: [isFound: unknown, message: string][] = [
    [
      !hasGround(preset) && (hasHeights || hasMask),
      `${flag} shapes ground, and ${preset.name} has none; use a preset such as pelagia`,
    ],
    [hasHeights && hasMask, '--heightmap and --land-mask both set the coasts; keep one'],
    [hasRange && !hasHeights, '--height-range needs --heightmap; add that or drop the range'],
    [hasUnit && !hasHeights, '--height-unit needs --heightmap; add that or drop the unit'],
    [
      hasUnit && hasRange,
      '--height-unit and --height-range both scale the heights; keep the unit, or a range in metres',
    ],
    [options.invertMask && !hasMask, '--invert-mask needs --land-mask; add that or drop it'],
    [hasBounds && !hasHeights && !hasMask, '--bounds needs --heightmap or --land-mask; add one or drop the bounds'],
    [
      hasMask && !preset.continents,
      `--land-mask raises continents, which ${preset.name} lacks; add --set 'continents={}'`,
    ],
  ];
  const [, message] = problems.find(([isFound]) => isFound) ?? [];
  if (message) throw new InputError(message);
}

async function readTerrain(
  options: ImportOptions & { signal?: AbortSignal },
  preset: Preset,
  onWarning: (message: string) => void,
): Promise<ImportedTerrain | undefined> {
  checkCombination(options, preset);
  const { heightmap, heightRange: range, heightUnit: unit, landMask, invertMask = false, bounds, signal } = options;
  if (heightmap === undefined && landMask === undefined) return undefined;
  const isMask = heightmap === undefined;

  // Held back until the end, since a file that changes while it is being read is read again.
  let warnings: string[] = [];
  const warn = (message: string): void => void warnings.push(message);
  const check = (image: Image): Placement => {
    warnings = [];
    const placement = placeImage(image, bounds, warn);
    // GDAL marks colour of more than 8 bits as grey bands, so they may be red, green and blue.
    if (Number(image.bands) > 1) {
      warn(
        `${image.label} has ${image.bands} bands, and only the first is read, which is wrong if they are colours; save one grey band`,
      );
    }
    if (isMask || range || image.measure) return placement;
    const instead = unit ? ' in place of --height-unit, which is for a TIFF' : '';
    throw new InputError(`${image.label} needs --height-range LOW,HIGH${instead}: ${RANGE_ADVICE}`);
  };
  const read = async (image: Image, placement: Placement) => ({
    image,
    placement,
    raster: await (isMask
      ? readMask(image, { isInverted: invertMask, placement, warn })
      : readHeights(image, { range, unit, placement, preset, warn })),
  });
  const file = (isMask ? landMask : heightmap) as string;
  const { result, sha256 } = await readImage(isMask ? '--land-mask' : '--heightmap', file, { check, read, signal });
  for (const warning of warnings) onWarning(warning);

  const { image, placement, raster } = result;
  const region = isGlobe(placement) ? undefined : placement;
  const entry: ImportEntry = {
    kind: isMask ? 'landMask' : 'heightmap',
    sha256,
    width: image.width,
    height: image.height,
    ...(range && { heightRangeM: [range[0], range[1]] }),
    ...(unit && { heightUnit: unit }),
    ...(invertMask && { invertMask }),
    ...((bounds || region) && { boundsDeg: [...boundsOf(placement)] }),
  };
  return { entry, region, raster: region ? raster : asGlobe(raster, placement) };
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
  for (const warning of idleLayerWarnings(preset, imported?.region ? 'region' : imported?.entry.kind))
    onWarning(warning);
  for (const warning of idlePluginWarnings(preset, plugins, isGlobalHeightMap(imported))) onWarning(warning);
  return imported;
}

export const isGlobalHeightMap = (imported?: ImportedTerrain): boolean =>
  imported?.entry.kind === 'heightmap' && !imported.region;
