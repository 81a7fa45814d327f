/** A TIFF's header: what its samples are, what they measure and where they lie. */
import { stat } from 'node:fs/promises';
import { fromFile, type GeoTIFFImage } from 'geotiff';
import { InputError } from '../../recipe/input-error.js';
import { DAMAGED, type Image, type SampleScale } from '../image.js';
import { openPicture } from '../picture.js';
import { frameOf } from './georeference.js';
import { type BlockLayout, noDataOf, tiffRows } from './tiff-rows.js';

const RESAVE = 'save it with Deflate or LZW, such as by gdal_translate -co COMPRESS=DEFLATE';
/** None, LZW, Deflate under two codes, PackBits, LERC and Zstandard. */
const DATA_COMPRESSIONS = [1, 5, 8, 32946, 32773, 34887, 50000];
/** The fax codes, JPEG and WebP. They hold only pictures, and geotiff decodes most of them in a browser or not at all. */
const PICTURE_COMPRESSIONS = [2, 3, 4, 7, 50001];
const OTHER_COMPRESSIONS: Record<number, string> = {
  6: 'old-style JPEG',
  32909: 'PixarLog',
  34661: 'JBIG',
  34676: 'LogLuv',
  34712: 'JPEG 2000',
  34925: 'LZMA',
  50002: 'JPEG XL',
  52546: 'JPEG XL',
};
const [UNSIGNED, SIGNED, FLOAT] = [1, 2, 3];
/** The values of PhotometricInterpretation. Those past the last, such as CMYK, are a picture's. */
const [WHITE_IS_ZERO, RGB, PALETTE] = [0, 2, 3];
/** The values of ExtraSamples that mean alpha. */
const ALPHAS = [1, 2];
const VERTICAL_UNITS: Record<number, string> = { 9001: 'm', 9002: 'ft', 9003: 'ft', 9036: 'km' };

async function measureOf(image: GeoTIFFImage): Promise<SampleScale> {
  const items: Record<string, unknown> = (await image.getGDALMetadata(0)) ?? {};
  const keys = image.getGeoKeys() ?? {};
  const { fileDirectory: tags } = image;
  // With a vertical datum, the scale and offset are the third axis of the geotransform.
  const hasThirdAxis = (keys.VerticalCSTypeGeoKey ?? keys.VerticalUnitsGeoKey) !== undefined;
  const scale = (hasThirdAxis && tags.getValue('ModelPixelScale')?.[2]) || 0;
  const [, , sample = 0, , , height = 0] = scale ? (tags.getValue('ModelTiepoint') ?? []) : [];
  return {
    scale: Number(items.SCALE) || scale || 1,
    offset: Number(items.OFFSET) || height - scale * sample,
    unit: items.UNITTYPE === undefined ? VERTICAL_UNITS[keys.VerticalUnitsGeoKey] : String(items.UNITTYPE),
  };
}

function shadesOf(label: string, image: GeoTIFFImage): Pick<Image, 'black' | 'white'> {
  const [format, bits] = [image.getSampleFormat(), image.getBitsPerSample()];
  const levels = bits === 32 ? 4294967296 : 1 << bits;
  if (format === FLOAT && [16, 32, 64].includes(bits)) return { black: 0, white: 1 };
  if (format === SIGNED && [8, 16, 32].includes(bits)) return { black: -levels / 2, white: levels / 2 - 1 };
  if (format === UNSIGNED && (bits <= 16 || bits === 32)) return { black: 0, white: levels - 1 };
  const kind = ['unsigned', 'signed', 'floating-point'][format - 1] ?? 'complex';
  throw new InputError(
    `${label} has ${bits}-bit ${kind} samples, which cannot be read; convert them, such as by gdal_translate -ot Float32`,
  );
}

async function describe(label: string, file: string, image: GeoTIFFImage): Promise<Omit<Image, 'label'>> {
  const { fileDirectory: tags } = image;
  // Past the end of a file geotiff reads zeros, which make a header with no tags.
  if (!image.getWidth() || !image.getHeight()) throw new Error('the header gives no size');
  const compression = tags.getValue('Compression') ?? 1;
  const photometric = tags.getValue('PhotometricInterpretation') ?? 1;
  const meaning = { measure: await measureOf(image), frame: await frameOf(image) };
  if (
    PICTURE_COMPRESSIONS.includes(compression) ||
    (photometric > PALETTE && DATA_COMPRESSIONS.includes(compression))
  ) {
    // sharp turns the picture upright by itself.
    return { ...(await openPicture(file)), ...meaning, ...(!meaning.frame?.units && { frame: undefined }) };
  }
  if (!DATA_COMPRESSIONS.includes(compression)) {
    const name = OTHER_COMPRESSIONS[compression] ?? `the method numbered ${compression}`;
    throw new InputError(`${label} is compressed with ${name}, which cannot be read; ${RESAVE}`);
  }
  const shades = shadesOf(label, image);
  const colours = photometric === RGB ? 3 : 1;
  const extra = Array.from<number>(tags.getValue('ExtraSamples') ?? []).findIndex((kind) => ALPHAS.includes(kind));
  const layout: BlockLayout = {
    colours,
    alpha: extra < 0 ? undefined : colours + extra,
    white: shades.white,
    isNegative: photometric === WHITE_IS_ZERO && image.getSampleFormat() === UNSIGNED,
    palette: photometric === PALETTE ? await tags.loadValue('ColorMap') : undefined,
    noData: noDataOf(image),
    fileBytes: (await stat(file)).size,
  };
  return {
    width: image.getWidth(),
    height: image.getHeight(),
    ...(layout.palette ? { black: 0, white: 65535 } : shades),
    ...meaning,
    bands: colours === 1 ? image.getSamplesPerPixel() - Number(extra >= 0) : undefined,
    rows: () => tiffRows(image, layout),
  };
}

/** Of several images in one file, the first is read. The file stays open until `close`. */
export async function openTiff(
  label: string,
  file: string,
): Promise<Omit<Image, 'label'> & { close(): Promise<void> }> {
  const tiff = await fromFile(file);
  const close = async (): Promise<void> => void (await tiff.close());
  try {
    // The tags that geotiff loads on demand come out garbled from a big-endian file.
    tiff.parser.eager = true;
    return { ...(await describe(label, file, await tiff.getImage())), close };
  } catch (cause) {
    await close();
    if (cause instanceof InputError) throw cause;
    throw new InputError(`${label} ${DAMAGED}`, { cause });
  }
}
