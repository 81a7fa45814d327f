/** Where a render's frames lie in its file, and what each format can hold. */
import { extname } from 'node:path';
import { InputError } from '../../recipe/input-error.js';
import { MAX_ANIMATION_PIXELS, MAX_PICTURE_SIDE } from '../defaults.js';

export type PictureFormat = 'png' | 'jpeg' | 'webp' | 'gif';

export const FORMAT_BY_EXTENSION = new Map<string, PictureFormat>([
  ['.png', 'png'],
  ['.jpg', 'jpeg'],
  ['.jpeg', 'jpeg'],
  ['.webp', 'webp'],
  ['.gif', 'gif'],
]);

/** The format's own limits. A lossy WebP has 512 kB for the modes of all its blocks, which a larger picture can overflow. */
const [MAX_WEBP_SIDE, MAX_WEBP_PIXELS] = [16_383, 100e6];

/** Frames fill a grid row by row. A still is one frame, and an animation is one column. */
export interface Layout {
  format: PictureFormat;
  isAnimated: boolean;
  hasAlpha: boolean;
  /** Of one frame. */
  width: number;
  height: number;
  frames: number;
  columns: number;
  rows: number;
}

/** As near to a square of frames as fits, and by preference with no empty cell. */
function columnsFor(frames: number, [width, height]: readonly number[], mostSide: number): number | undefined {
  const fitting = Array.from({ length: frames }, (_, index) => index + 1).filter(
    (columns) => columns * width <= mostSide && Math.ceil(frames / columns) * height <= mostSide,
  );
  const wide = fitting.filter((columns) => columns * columns >= frames);
  return wide.find((columns) => frames % columns === 0 && columns * columns <= 3 * frames) ?? wide[0] ?? fitting.at(-1);
}

/** Throws an `InputError` if the file's format cannot hold them. */
export function layOutFrames(
  file: string,
  size: readonly number[],
  wishes: { frames?: number; sheet?: boolean; transparent?: boolean },
): Layout {
  const format = FORMAT_BY_EXTENSION.get(extname(file).toLowerCase()) ?? 'png';
  const [width, height] = size;
  const { frames = 1, sheet, transparent: hasAlpha = false } = wishes;
  const isAnimated = wishes.frames !== undefined && !sheet;
  const refuse = (message: string): never => {
    throw new InputError(message);
  };
  if (hasAlpha && format === 'jpeg') refuse(`${file} cannot be transparent; name a .png or .webp file`);
  if (isAnimated && format !== 'webp' && format !== 'gif') {
    refuse(`${file} cannot hold an animation; name a .webp or .gif file, or add --sheet`);
  }
  if (!isAnimated && format === 'gif') {
    refuse(`${file} is for an animation; name a .png, .jpg or .webp file, or give --frames without --sheet`);
  }
  const mostSide = format === 'webp' ? MAX_WEBP_SIDE : MAX_PICTURE_SIDE;
  if (Math.max(width, height) > mostSide) {
    refuse(`--size is ${width}x${height}, and a WebP holds at most ${mostSide} a side; name a .png or .jpg file`);
  }
  const asked = `${frames} frames of ${width}x${height}`;
  if (isAnimated && frames * width * height > MAX_ANIMATION_PIXELS) {
    const most = `an animation holds at most ${MAX_ANIMATION_PIXELS / 1e6} million pixels`;
    refuse(`${asked} are too many: ${most}; use fewer --frames or a smaller --size`);
  }
  const columns =
    (isAnimated ? 1 : columnsFor(frames, size, mostSide)) ??
    refuse(`${asked} do not fit in a sheet of ${mostSide} pixels a side; use fewer --frames or a smaller --size`);
  const rows = Math.ceil(frames / columns);
  if (format === 'webp' && width * height * (isAnimated ? 1 : columns * rows) > MAX_WEBP_PIXELS) {
    refuse(
      `${file} is too large: a WebP holds at most ${MAX_WEBP_PIXELS / 1e6} million pixels; name a .png or .jpg file, or use a smaller --size`,
    );
  }
  return { format, isAnimated, hasAlpha, width, height, frames, columns, rows };
}
