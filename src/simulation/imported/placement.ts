/** Where on the globe an image lies, and the way between its pixels and directions. */

import type { Triple } from '../../sphere/cube.js';
import { directionAt, RADIANS_PER_DEGREE } from '../../sphere/directions.js';

/** The outer edges of an image, in degrees. */
export type Bounds = readonly [westDeg: number, southDeg: number, eastDeg: number, northDeg: number];

type LonLat = readonly [longitudeDeg: number, latitudeDeg: number];

/** The outer corner of an image's first pixel, and the way from there to the end of its first row and first column. */
export type Placement = Record<'corner' | 'across' | 'down', LonLat>;

export const GLOBE: Placement = { corner: [-180, 90], across: [360, 0], down: [0, -180] };

/** A grid whose nodes lie on the poles and the date line overhangs the globe by half a pixel, or stops short of it. */
export const SLACK_DEG = 1.5;

export const rescale = ({ corner, across, down }: Placement, scale: LonLat, shift: LonLat): Placement => ({
  corner: [corner[0] * scale[0] + shift[0], corner[1] * scale[1] + shift[1]],
  across: [across[0] * scale[0], across[1] * scale[1]],
  down: [down[0] * scale[0], down[1] * scale[1]],
});

export function boundsOf({ corner, across, down }: Placement): Bounds {
  const edge = (axis: number, pick: typeof Math.min): number =>
    corner[axis] + pick(0, across[axis]) + pick(0, down[axis]);
  return [edge(0, Math.min), edge(1, Math.min), edge(0, Math.max), edge(1, Math.max)];
}

/** Whether its rows go round the globe. */
export const isBand = ({ across }: Placement): boolean => across[1] === 0 && Math.abs(across[0]) > 360 - SLACK_DEG;

export function isGlobe(placement: Placement): boolean {
  const { across, down } = placement;
  const [, south, , north] = boundsOf(placement);
  const area = Math.abs(across[0] * down[1] - across[1] * down[0]);
  return Math.min(-south, north) > 90 - SLACK_DEG && area / (north - south) > 360 - SLACK_DEG;
}

/** `s` runs from 0 to 1 along the rows, and `t` down the columns. */
export const directionIn = ({ corner, across, down }: Placement, s: number, t: number): Triple =>
  directionAt(
    (corner[1] + s * across[1] + t * down[1]) * RADIANS_PER_DEGREE,
    (corner[0] + s * across[0] + t * down[0]) * RADIANS_PER_DEGREE,
  );

/** The inverse of `directionIn`, by the shorter way round from the image's middle. Writes `s` and `t` to `point`. */
export function pointIn(
  { corner, across, down }: Placement,
  longitude: number,
  latitude: number,
  point: number[],
): void {
  const east = longitude - corner[0] - (across[0] + down[0]) / 2;
  const x = east - 360 * Math.round(east / 360);
  const y = latitude - corner[1] - (across[1] + down[1]) / 2;
  const area = across[0] * down[1] - across[1] * down[0];
  point[0] = 0.5 + (x * down[1] - y * down[0]) / area;
  point[1] = 0.5 + (y * across[0] - x * across[1]) / area;
}
