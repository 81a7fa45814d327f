/** Reads the image of a user's own terrain. */

import type { ImportEntry } from '../format/manifest.js';
import type { Preset } from '../modules/preset.js';
import { flagOf } from '../recipe/check-option.js';
import { InputError } from '../recipe/input-error.js';
import { boundsOf, isGlobe, type Placement } from '../simulation/imported/placement.js';
import type { ImportedTerrain } from '../simulation/imported/raster.js';
import { asGlobe } from '../simulation/imported/sample-raster.js';
import type { Image } from './image.js';
import { type ImportOptions, RANGE_ADVICE } from './options.js';
import { placeImage } from './place-image.js';
import { readHeights } from './read-heights.js';
import { readImage } from './read-image.js';
import { readMask } from './read-mask.js';
import { placeSketch, readSketch } from './sketch/read-sketch.js';

type Warn = (message: string) => void;
/** What an image gives, and where the image itself lies. */
type Reading = Omit<ImportedTerrain, 'entry'> & Pick<ImportEntry, 'colors'> & { placement: Placement };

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

export async function readTerrain(
  kind: ImportEntry['kind'],
  options: ImportOptions & { signal?: AbortSignal },
  preset: Preset,
  onWarning: Warn,
): Promise<ImportedTerrain> {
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
