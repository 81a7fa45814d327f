/** Finds where on the globe an image lies: by `--bounds`, by its own geotransform, or else over all of it. */

import { InputError } from '../recipe/input-error.js';
import { quote } from '../recipe/quote.js';
import type { Bounds, Placement } from '../simulation/imported/placement.js';
import { boundsOf, GLOBE, isGlobe, rescale, SLACK_DEG } from '../simulation/imported/placement.js';
import type { Image } from './image.js';

/** Of an image of the globe. One of another shape may have as many pixels, and be as long either way. */
const [MIN_IMAGE_WIDTH, MAX_IMAGE_WIDTH] = [8, 24_000];
/** How far a picture of the globe may be from 2:1, as a share. A crop or a screenshot is seldom exact. */
const SHAPE_SLACK = 0.05;
const BOUNDS_ADVICE = 'WEST,SOUTH,EAST,NORTH in degrees, such as --bounds 5,43,17,49';

const liesOnGlobe = ([west, south, east, north]: Bounds, slack: number): boolean =>
  Math.max(-west, east - 360) <= 360 + slack && east - west <= 360 + 2 * slack && Math.max(-south, north) <= 90 + slack;

/** An east under its west crosses the date line, and comes back a turn greater. */
export function checkBounds(bounds: Bounds): Bounds {
  const refuse = (problem: string): never => {
    throw new InputError(`--bounds is ${quote(String(bounds))}; ${problem}give ${BOUNDS_ADVICE}`);
  };
  if (!(Array.isArray(bounds) && bounds.length === 4 && bounds.every(Number.isFinite)))
    return refuse(typeof bounds === 'string' ? 'as a list of four numbers, ' : '');
  const [west, south, east, north] = bounds;
  const ordered = [west, south, east < west ? east + 360 : east, north] as const;
  if (south >= north) return refuse('SOUTH must be under NORTH: ');
  if (ordered[0] >= ordered[2]) return refuse('WEST and EAST must differ: ');
  if (liesOnGlobe(ordered, SLACK_DEG) && Math.max(west, east) <= 360 + SLACK_DEG) return ordered;
  return refuse('latitudes run from -90 to 90, and longitudes from -360 to 360 and at most once round: ');
}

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

function ownPlacement({ label, width, height, frame }: Image): Placement {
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
  const [wide, tall] = placement.across[0] === 0 ? [height, width] : [width, height];
  if (Math.abs(wide - 2 * tall) <= Math.max(1, SHAPE_SLACK * wide)) return placement;
  throw new InputError(
    `${label} is ${wide} x ${tall}, not 2:1 as a map of the whole globe is; say what it covers with --bounds ${BOUNDS_ADVICE}`,
  );
}

/** Needs only the header. Throws an `InputError` for an image that is too large, or whose place is not known. */
export function placeImage(image: Image, bounds: Bounds | undefined, warn: (message: string) => void): Placement {
  const { placement: own = GLOBE, units } = image.frame ?? {};
  const placement = bounds ? fitInto(own, bounds) : ownPlacement(image);
  checkSize(image, isGlobe(placement) ? [MIN_IMAGE_WIDTH, MIN_IMAGE_WIDTH / 2] : [2, 2]);
  if (typeof units === 'object') {
    warn(`${image.label} is in a projection (${units.projection}), and is only stretched over --bounds, not converted`);
  }
  return placement;
}
