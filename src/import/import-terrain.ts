/** Checks the options that bring a user's own terrain, and reads the image that they name. */

import type { ImportEntry } from '../format/manifest.js';
import { idleLayerWarnings, idlePluginWarnings } from '../modules/idle-layers.js';
import { hasGround, type Preset } from '../modules/preset.js';
import { flagOf } from '../recipe/check-option.js';
import { InputError } from '../recipe/input-error.js';
import type { Plugin } from '../recipe/plugin.js';
import type { ImportedTerrain } from '../simulation/imported/raster.js';
import { IMAGE_KINDS, type ImportOptions } from './options.js';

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
  const kind = checkCombination(options, preset);
  // Its decoders are slow to load.
  const imported = kind && (await (await import('./read-terrain.js')).readTerrain(kind, options, preset, onWarning));
  const coasts = isGlobalHeightMap(imported) ? 'heightmap' : imported && 'landMask';
  for (const warning of idleLayerWarnings(preset, imported?.region ? 'region' : coasts)) onWarning(warning);
  for (const warning of idlePluginWarnings(preset, plugins, isGlobalHeightMap(imported))) onWarning(warning);
  return imported;
}

export const isGlobalHeightMap = (imported?: ImportedTerrain): boolean =>
  imported?.entry.kind === 'heightmap' && !imported.region;
