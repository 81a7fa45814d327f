/** Reads what sharp decodes, at 8 or 16 bits: PNG, JPEG, WebP and the TIFF files that are stored as pictures are. */
import sharp, { type CacheOptions, type Metadata, type Sharp } from 'sharp';
import { blankRow, copyChannel, type Image, type Row } from './image.js';

/** The most that is decoded at once. A larger image is read in several bands. */
const BAND_BYTES = 160e6;

const open = (file: string): Sharp =>
  sharp(file, { limitInputPixels: false, ignoreIcc: true, autoOrient: true, failOn: 'error' });

async function* readRows(file: string, header: Metadata): AsyncIterable<Row> {
  const { width, height } = header.autoOrient;
  const [isDeep, isColour] = [header.depth === 'ushort', header.channels > 2];
  const [array, white] = isDeep ? [Uint16Array, 65535] : [Uint8Array, 255];
  // sharp converts to 8-bit sRGB unless it is asked for the space that the file is in already.
  const space = isDeep ? (isColour ? 'rgb16' : 'grey16') : header.channels > 1 ? 'srgb' : 'b-w';
  const bandRows = Math.floor(BAND_BYTES / (width * header.channels * array.BYTES_PER_ELEMENT));
  const row = blankRow(width, isColour);
  for (let top = 0; top < height; top += bandRows) {
    const { data, info } = await open(file)
      .extract({ left: 0, top, width, height: Math.min(bandRows, height - top) })
      .toColourspace(space)
      .raw({ depth: isDeep ? 'ushort' : 'uchar' })
      .toBuffer({ resolveWithObject: true });
    const samples = new array(data.buffer, data.byteOffset, data.length / array.BYTES_PER_ELEMENT);
    const stride = info.channels;
    for (let start = 0; start < samples.length; start += width * stride) {
      for (const [index, channel] of row.channels.entries()) copyChannel(samples, start + index, stride, channel);
      if (stride % 2 === 0) {
        for (let column = 0; column < width; column++)
          row.opacity[column] = samples[start + (column + 1) * stride - 1] / white;
      }
      yield row;
    }
  }
}

/** sharp's present limits, in the form that sets them again. */
export function cacheLimits(): CacheOptions {
  const { memory, files, items } = sharp.cache();
  return { memory: memory.max, files: files.max, items: items.max };
}

/** sharp remembers some decoded images by their file's name, and would give the old one for a file that has changed. */
function forgetDecodedImages(): void {
  const limits = cacheLimits();
  sharp.cache(false);
  sharp.cache(limits);
}

/** Rejects if the file is in none of those formats. */
export async function openPicture(file: string): Promise<Omit<Image, 'label'>> {
  forgetDecodedImages();
  const header = await open(file).metadata();
  if (!['png', 'jpeg', 'webp', 'tiff'].includes(header.format)) throw new Error(`the file is ${header.format}`);
  const white = header.depth === 'ushort' ? 65535 : 255;
  return { ...header.autoOrient, black: 0, white, rows: () => readRows(file, header) };
}
