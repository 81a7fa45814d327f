/** The options of `bake` and `preview` that bring a user's own terrain. */

import { z } from 'zod';
import { advise, adviseOnNumbers, listenerOption, option, switchOption } from '../recipe/check-option.js';
import type { Bounds } from '../simulation/imported/placement.js';
import type { HeightRange } from './height-advice.js';
import { boundsOption } from './place-image.js';

/** Each with its length in metres, and the names that files give it. */
export const HEIGHT_UNITS = {
  m: { metres: 1, names: /^(m|met(re|er)s?)$/i },
  km: { metres: 1000, names: /^(km|kilomet(re|er)s?)$/i },
  ft: { metres: 0.3048, names: /\b(ft|ftUS|foot|feet)(\b|_)/i },
};
export type HeightUnit = keyof typeof HEIGHT_UNITS;

export const IMAGE_FORMATS = 'PNG, JPEG, WebP or TIFF';
export const RANGE_ADVICE = 'the metres at black and at white, such as --height-range -11000,8850';

export interface ImportOptions {
  /** An equirectangular PNG, JPEG, WebP or TIFF file to use as the terrain. */
  heightmap?: string;
  /** Metres at black and at white. A TIFF without it holds heights itself. */
  heightRange?: HeightRange;
  /** What a TIFF's values count. By default, what the file declares, or else metres. */
  heightUnit?: HeightUnit;
  /** An equirectangular image, white on land and black at sea, to raise terrain in. */
  landMask?: string;
  /** Reads the mask's white as sea. */
  invertMask?: boolean;
  /** A map painted in colour: blue sea, green lowland, brown or grey mountains, yellow desert and white ice. */
  sketch?: string;
  /**
   * The degrees that the image covers. By default, those that a GeoTIFF declares, or else the globe.
   * A sketch that is not 2:1 is placed in the middle of the map.
   */
  bounds?: Bounds;
  /** Takes a line on any input that may not give what was meant. By default, `process.emitWarning` does. */
  onWarning?: (message: string) => void;
}

/** The options that name an image, of which a world takes one. */
export const IMAGE_KINDS = ['heightmap', 'landMask', 'sketch'] as const;

export type ImageOptions = Omit<ImportOptions, 'onWarning'>;

const UNITS = Object.keys(HEIGHT_UNITS) as HeightUnit[];

const imageOption = (flag: string) => option(z.string().min(1), advise(flag, `name a ${IMAGE_FORMATS} file`));

const imageShape = {
  heightmap: imageOption('--heightmap'),
  heightRange: option(
    z.tuple([z.number(), z.number()]).refine(([low, high]) => low < high),
    adviseOnNumbers('--height-range', `give LOW,HIGH with LOW under HIGH: ${RANGE_ADVICE}`),
  ),
  heightUnit: option(
    z
      .string()
      .transform((name) => UNITS.find((unit) => HEIGHT_UNITS[unit].names.test(name)))
      .pipe(z.enum(UNITS)),
    advise('--height-unit', `use ${UNITS.join(', ')}`),
  ),
  landMask: imageOption('--land-mask'),
  invertMask: switchOption('invertMask'),
  sketch: imageOption('--sketch'),
  bounds: boundsOption,
} satisfies Record<keyof ImageOptions, z.ZodType>;

export const importShape = { ...imageShape, onWarning: listenerOption<ImportOptions['onWarning']>('onWarning') };

/** Those of them that are given. A switch that is off is not. */
export const imageOptionsOf = (options: ImageOptions): ImageOptions =>
  Object.fromEntries(
    Object.entries(options).filter(([name, value]) => name in imageShape && value !== undefined && value !== false),
  );
