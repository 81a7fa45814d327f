/** Opens an equirectangular image and reads its samples exactly as they are stored. */
import { access, constants, stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import sharp, { type Metadata, type Sharp } from 'sharp';
import { InputError } from '../../preset/input-error.js';
import { quote } from '../../preset/quote.js';
import { systemReason } from '../../preset/system-error.js';

export const [MIN_IMAGE_WIDTH, MAX_IMAGE_WIDTH] = [8, 24_000];
/** The most that is decoded at once. A larger image is read in several bands. */
const BAND_BYTES = 160e6;

export interface Image {
  /** The flag and the file, to begin a message with. */
  label: string;
  file: string;
  width: number;
  height: number;
  header: Metadata;
  /** The samples that stand for them. */
  black: number;
  white: number;
}

const SHADES: Partial<Record<Metadata['depth'], [black: number, white: number]>> = {
  uchar: [0, 255],
  char: [-128, 127],
  ushort: [0, 65535],
  short: [-32768, 32767],
  uint: [0, 4294967295],
  int: [-2147483648, 2147483647],
};

const open = (file: string): Sharp =>
  sharp(resolve(file), { limitInputPixels: false, ignoreIcc: true, autoOrient: true, failOn: 'error' });

/** Reads only the header. */
export async function openImage(flag: string, file: string): Promise<Image> {
  if (typeof file !== 'string' || file === '') {
    throw new InputError(`${flag} is ${quote(file)}; name a PNG, JPEG or TIFF file`);
  }
  const label = `${flag} ${JSON.stringify(file)}`;
  const [stats] = await Promise.all([stat(file), access(file, constants.R_OK)]).catch((error) => {
    throw new InputError(`cannot read ${label}: ${systemReason(error)}; name a PNG, JPEG or TIFF file`);
  });
  const header =
    stats.isFile() &&
    (await open(file)
      .metadata()
      .catch(() => undefined));
  if (!header || !['png', 'jpeg', 'tiff'].includes(header.format)) {
    throw new InputError(
      `${label} is not a readable PNG, JPEG or TIFF image; save it as one of those, with at most 32 bits a sample`,
    );
  }
  const { width, height } = header.autoOrient;
  const is = `${label} is ${width} x ${height}`;
  // Grids that hold both poles and the date line twice, such as 21601 x 10801, are a pixel off.
  if (Math.abs(width - 2 * height) > 1) {
    throw new InputError(`${is}, not 2:1; use an equirectangular image twice as wide as it is tall`);
  }
  if (width > MAX_IMAGE_WIDTH) {
    throw new InputError(`${is}, past the limit of ${MAX_IMAGE_WIDTH} x ${MAX_IMAGE_WIDTH / 2}; scale it down`);
  }
  if (width < MIN_IMAGE_WIDTH) {
    throw new InputError(`${is}, too small to hold a map; use at least ${MIN_IMAGE_WIDTH} x ${MIN_IMAGE_WIDTH / 2}`);
  }
  const [black, white] = SHADES[header.depth] ?? [0, 1];
  return { label, file, width, height, header, black, white };
}

type Samples = Uint8Array | Uint16Array | Float32Array;

interface Decoding {
  /** sharp converts to 8-bit sRGB unless it is asked for the space that the file is in already. */
  prepare(image: Sharp): Sharp;
  array: { new (buffer: ArrayBufferLike, offset: number, length: number): Samples; BYTES_PER_ELEMENT: number };
  /** Was added to every sample, since sharp clamps signed 16 bits at 0. */
  offset: number;
}

function decodingOf({ depth, channels, hasAlpha }: Metadata): Decoding {
  const isGrey = channels < 3;
  if (depth === 'ushort' || depth === 'short') {
    const offset = depth === 'short' ? 32768 : 0;
    const prepare = (image: Sharp): Sharp =>
      (offset ? image.linear(1, offset) : image).toColourspace(isGrey ? 'grey16' : 'rgb16').raw({ depth: 'ushort' });
    return { prepare, array: Uint16Array, offset };
  }
  const space = isGrey && !hasAlpha ? 'b-w' : 'srgb';
  if (depth === 'uchar') return { prepare: (image) => image.toColourspace(space).raw(), array: Uint8Array, offset: 0 };
  return { prepare: (image) => image.toColourspace(space).raw({ depth: 'float' }), array: Float32Array, offset: 0 };
}

/** Hands over each row from the north, as its brightness in the file's own units and its opacity from 0 to 1. */
export async function readRows(
  { label, file, width, height, header, white }: Image,
  take: (brightness: Float32Array, opacity: Float32Array) => void,
  signal?: AbortSignal,
): Promise<void> {
  const { prepare, array, offset } = decodingOf(header);
  const bandRows = Math.floor(BAND_BYTES / (width * header.channels * array.BYTES_PER_ELEMENT));
  const [brightness, opacity] = [new Float32Array(width), new Float32Array(width).fill(1)];
  for (let top = 0; top < height; top += bandRows) {
    signal?.throwIfAborted();
    const band = { left: 0, top, width, height: Math.min(bandRows, height - top) };
    const { data, info } = await prepare(open(file).extract(band))
      .toBuffer({ resolveWithObject: true })
      .catch(() => {
        throw new InputError(`${label} is damaged or cut short; save or download it again`);
      });
    const samples = new array(data.buffer, data.byteOffset, data.length / array.BYTES_PER_ELEMENT);
    const { channels } = info;
    for (let at = 0; at < samples.length; ) {
      for (let column = 0; column < width; column++, at += channels) {
        const red = samples[at];
        // Rec. 709 weights, in a form that leaves grey exactly as it is.
        const tint = channels < 3 ? 0 : 0.7152 * (samples[at + 1] - red) + 0.0722 * (samples[at + 2] - red);
        brightness[column] = red + tint - offset;
        if (channels % 2 === 0) opacity[column] = samples[at + channels - 1] / white;
      }
      take(brightness, opacity);
    }
  }
}
