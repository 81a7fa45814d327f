/** Whether an image is whole, and has the size and form that the manifest promises. Each check returns its problems. */
import { extname } from 'node:path';
import { KHR_DF_TRANSFER_SRGB, read } from 'ktx-parse';
import sharp from 'sharp';
import { decodeKtx2 } from '../bake/maps/ktx2-decode.js';

export interface ImageForm {
  /** Absent where any size will do. */
  size?: [width: number, height: number];
  bits?: 8 | 16;
}

const sizeProblems = (width: number, height: number, size?: ImageForm['size']): string[] =>
  !size || (width === size[0] && height === size[1]) ? [] : [`is ${width} x ${height}, not ${size.join(' x ')}`];

export async function checkImage(path: string, bytes: Uint8Array, { size, bits }: ImageForm): Promise<string[]> {
  const image = sharp(bytes);
  const { format, width, height, depth, hasAlpha } = await image.metadata();
  if (`.${format}` !== extname(path)) return [`holds ${format} data, which its name does not say`];
  // Streams every row through the decoder.
  await image.resize(1, 1, { fit: 'fill' }).raw().toBuffer();
  const problems = sizeProblems(width, height, size);
  const storedBits = depth === 'ushort' ? 16 : 8;
  if (bits && storedBits !== bits) problems.push(`has ${storedBits} bits a channel, not ${bits}`);
  if (bits && hasAlpha) problems.push('has an alpha channel');
  return problems;
}

export async function checkKtx2(bytes: Uint8Array, size: number, isSrgb: boolean): Promise<string[]> {
  const { pixelWidth, pixelHeight, faceCount, levels, dataFormatDescriptor } = read(bytes);
  const problems = sizeProblems(pixelWidth, pixelHeight, [size, size]);
  if (problems.length > 0) return problems;
  const levelCount = Math.floor(Math.log2(size)) + 1;
  if (faceCount !== 1) problems.push(`holds ${faceCount} faces, not 1`);
  if (levels.length !== levelCount) problems.push(`has ${levels.length} mip levels, not ${levelCount}`);
  if ((dataFormatDescriptor[0].transferFunction === KHR_DF_TRANSFER_SRGB) !== isSrgb) {
    problems.push(isSrgb ? 'is tagged linear, not sRGB' : 'is tagged sRGB, not linear');
  }
  for (const level of levels.keys()) await decodeKtx2(bytes, size >> level);
  return problems;
}
