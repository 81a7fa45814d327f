/** Checks the options that bring a user's own terrain, and reads the image that they name. */
import type { ImportEntry } from '../../manifest/manifest.js';
import { InputError } from '../../preset/input-error.js';
import { quote } from '../../preset/quote.js';
import type { Preset } from '../../preset/schema.js';
import { hashFile, openImage } from './image.js';
import type { Raster } from './raster.js';
import { type HeightRange, readHeights } from './read-heights.js';

export interface ImportOptions {
  /** An equirectangular PNG, JPEG or TIFF file to use as the terrain. */
  heightmap?: string;
  /** Metres at black and at white. A TIFF without it holds metres itself. */
  heightRange?: HeightRange;
  /** An equirectangular image, white on land and black at sea, to raise terrain in. */
  landMask?: string;
  /** Takes a line on anything in the image that could not be kept. By default, `process.emitWarning` does. */
  onWarning?: (message: string) => void;
}

export interface ImportedTerrain {
  /** What the manifest says of it. */
  entry: ImportEntry;
  /** Elevations, or for a mask 1 on land and -1 at sea. */
  raster: Raster;
}

const RANGE_ADVICE = 'the metres at black and at white, such as --height-range -11000,8850';

function checkRange(range: HeightRange): HeightRange {
  if (Array.isArray(range) && range.length === 2 && range.every(Number.isFinite) && range[0] < range[1]) return range;
  throw new InputError(`--height-range is ${quote(String(range))}; give LOW,HIGH with LOW under HIGH: ${RANGE_ADVICE}`);
}

/** Throws an `InputError` for an option or an image that will not do. */
export async function importTerrain(
  {
    heightmap,
    heightRange,
    landMask,
    signal,
    onWarning = process.emitWarning,
  }: ImportOptions & { signal?: AbortSignal },
  preset: Preset,
): Promise<ImportedTerrain | undefined> {
  if (heightmap !== undefined && landMask !== undefined) {
    throw new InputError('--heightmap and --land-mask both set the coasts; keep one');
  }
  if (heightmap === undefined) {
    if (heightRange !== undefined) throw new InputError('--height-range needs --heightmap; add that or drop the range');
    return undefined;
  }
  const range = heightRange === undefined ? undefined : checkRange(heightRange);
  const image = await openImage('--heightmap', heightmap);
  const { width, height, header } = image;
  if (!range && (header.format !== 'tiff' || header.depth === 'uchar')) {
    throw new InputError(`${image.label} needs --height-range LOW,HIGH: ${RANGE_ADVICE}`);
  }
  const { raster, warnings } = await readHeights(image, range, preset, signal);
  for (const warning of warnings) onWarning(warning);
  const sha256 = await hashFile(heightmap);
  return {
    raster,
    entry: { kind: 'heightmap', sha256, width, height, ...(range && { heightRangeM: [range[0], range[1]] }) },
  };
}
