/** Checks the options that bring a user's own terrain, and reads the image that they name. */
import type { ImportEntry } from '../../manifest/manifest.js';
import { InputError } from '../../preset/input-error.js';
import { quote } from '../../preset/quote.js';
import type { Preset } from '../../preset/schema.js';
import { hashFile } from './hash-file.js';
import { type Image, openImage } from './image.js';
import type { Raster } from './raster.js';
import { type HeightRange, readHeights } from './read-heights.js';
import { readMask } from './read-mask.js';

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

const describe = async (kind: ImportEntry['kind'], { file, width, height }: Image): Promise<ImportEntry> => ({
  kind,
  sha256: await hashFile(file),
  width,
  height,
});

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
  if (preset.giant && (heightmap ?? landMask) !== undefined) {
    const flag = heightmap === undefined ? '--land-mask' : '--heightmap';
    throw new InputError(
      `${flag} shapes ground, and ${preset.name} is a giant with none; use a preset such as pelagia`,
    );
  }
  if (heightmap !== undefined && landMask !== undefined) {
    throw new InputError('--heightmap and --land-mask both set the coasts; keep one');
  }
  if (heightmap === undefined && heightRange !== undefined) {
    throw new InputError('--height-range needs --heightmap; add that or drop the range');
  }
  if (landMask !== undefined) {
    if (!preset.continents) {
      throw new InputError(`--land-mask raises continents, which ${preset.name} lacks; add --set 'continents={}'`);
    }
    const image = await openImage('--land-mask', landMask);
    return { raster: await readMask(image, signal), entry: await describe('landMask', image) };
  }
  if (heightmap === undefined) return undefined;

  const range = heightRange === undefined ? undefined : checkRange(heightRange);
  const image = await openImage('--heightmap', heightmap);
  if (!range && image.header.format !== 'tiff') {
    throw new InputError(`${image.label} needs --height-range LOW,HIGH: ${RANGE_ADVICE}`);
  }
  return {
    raster: await readHeights(image, { range, preset, warn: onWarning, signal }),
    entry: { ...(await describe('heightmap', image)), ...(range && { heightRangeM: [range[0], range[1]] }) },
  };
}
