/** Finds where on the globe an image lies: by `--bounds`, by its own geotransform, or else over all of it. */

import { z } from 'zod';
import { adviseOnNumbers, option } from '../recipe/check-option.js';
import { InputError } from '../recipe/input-error.js';
import {
  type Bounds,
  boundsOf,
  GLOBE,
  isGlobe,
  type Placement,
  rescale,
  SLACK_DEG,
} from '../simulation/imported/placement.js';
import type { Image } from './image.js';

/** Of an image of the globe. One of another shape may have as many pixels, and be as long either way. */
const [MIN_IMAGE_WIDTH, MAX_IMAGE_WIDTH] = [8, 24_000];
/** How far a picture of the globe may be from 2:1, as a share. A crop or a screenshot is seldom exact. */
const SHAPE_SLACK = 0.05;
const BOUNDS_ADVICE = 'WEST,SOUTH,EAST,NORTH in degrees, such as --bounds 5,43,17,49';

const liesOnGlobe = ([west, south, east, north]: Bounds, slack: number): boolean =>
  Math.max(-west, east - 360) <= 360 + slack && east - west <= 360 + 2 * slack && Math.max(-south, north) <= 90 + slack;

/** An east that is under its west lies across the date line, and is counted a turn further on. */
const eastward = ([west, south, east, north]: Bounds): Bounds => [west, south, east < west ? east + 360 : east, north];

export const boundsOption = option(
  z
    .tuple([z.number(), z.number(), z.number(), z.number()])
    .refine(([, south, , north]) => south < north, 'SOUTH must be under NORTH')
    .refine((bounds) => bounds[0] < eastward(bounds)[2], 'WEST and EAST must differ')
    .refine(
      (bounds) => liesOnGlobe(eastward(bounds), SLACK_DEG) && Math.max(bounds[0], bounds[2]) <= 360 + SLACK_DEG,
      'latitudes run from -90 to 90, and longitudes from -360 to 360 and at most once round',
    ),
  adviseOnNumbers('--bounds', (_, { code, message, input, path }) => {
    const isText = path.length === 1 && typeof input === 'string';
    const problem = code === 'custom' ? `${message}: ` : isText ? 'as a list of four numbers, ' : '';
    return `${problem}give ${BOUNDS_ADVICE}`;
  }),
);

function fitInto(placement: Placement, [west, south, east, north]: Bounds): Placement {
  const [left, bottom, right, top] = boundsOf(placement);
  const scale = [(east - west) / (right - left), (north - south) / (top - bottom)] as const;
  return rescale(placement, scale, [west - left * scale[0], south - bottom * scale[1]]);
}

function checkSize({ label, width, height }: Image, least: [long: number, short: number]): void {
  const is = `${label} is ${width} x ${height}`;
  const [long, short] = [Math.max(width, height), Math.min(width, height)];
  if (long > MAX_IMAGE_WIDTH || long * short > MAX_IMAGE_WIDTH * (MAX_IMAGE_WIDTH / 2 + 1)) {
    throw new InputError(`${is}, past the limit of ${MAX_IMAGE_WIDTH} x ${MAX_IMAGE_WIDTH / 2}; scale it down`);
  }
  if (long < least[0] || short < least[1]) {
    throw new InputError(`${is}, too small to hold a map; use at least ${least.join(' x ')}`);
  }
}

type Size = Pick<Image, 'width' | 'height'>;

/** With north at the top. */
export const uprightSize = ({ width, height, frame }: Image): Size =>
  frame?.placement.across[0] === 0 ? { width: height, height: width } : { width, height };

export const isGlobeShaped = ({ width, height }: Size): boolean =>
  Math.abs(width - 2 * height) <= Math.max(1, SHAPE_SLACK * width);

function ownPlacement(image: Image): Placement {
  const { label, width, frame } = image;
  const { placement = GLOBE, units } = frame ?? {};
  if (typeof units === 'object') {
    throw new InputError(
      `${label} is in a projection (${units.projection}), not in degrees; convert it, such as by gdalwarp -t_srs EPSG:4326`,
    );
  }
  if (units) {
    const pixel = Math.max(...placement.across.map((span) => Math.abs(span) / width), SLACK_DEG);
    if (liesOnGlobe(boundsOf(placement), pixel)) return placement;
    throw new InputError(
      `${label} says that it covers ${boundsOf(placement).join(',')}, which is off the globe; give ${BOUNDS_ADVICE}`,
    );
  }
  const size = uprightSize(image);
  if (isGlobeShaped(size)) return placement;
  throw new InputError(
    `${label} is ${size.width} x ${size.height}, not 2:1 as a map of the whole globe is; say what it covers with --bounds ${BOUNDS_ADVICE}`,
  );
}

/** Needs only the header. Throws an `InputError` for an image that is too large, or whose place is not known. */
export function placeImage(image: Image, bounds: Bounds | undefined, warn: (message: string) => void): Placement {
  const { placement: own = GLOBE, units } = image.frame ?? {};
  const placement = bounds ? fitInto(own, eastward(bounds)) : ownPlacement(image);
  checkSize(image, isGlobe(placement) ? [MIN_IMAGE_WIDTH, MIN_IMAGE_WIDTH / 2] : [2, 2]);
  if (typeof units === 'object') {
    warn(`${image.label} is in a projection (${units.projection}), and is only stretched over --bounds, not converted`);
  }
  return placement;
}
