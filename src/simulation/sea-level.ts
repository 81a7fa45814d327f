import { shareUnder } from '../sphere/filters.js';
import type { Lattice } from '../sphere/lattice.js';
import type { WorldSettings } from './settings.js';

/** Levels are found to one part in this many of the range from -2 to 2. */
const BINS = 16384;
const MAGNIFICATION = BINS / 4;

function areaByBin(areas: Float32Array, valueByNode: Float32Array): Float64Array {
  const bins = new Float64Array(BINS);
  for (let node = 0; node < areas.length; node++) {
    bins[Math.max(0, Math.min(BINS - 1, ((valueByNode[node] + 2) * (BINS / 4)) | 0))] += areas[node];
  }
  return bins;
}

/** The level that `share` of the sphere lies under. */
export function levelOf({ areas }: { areas: Float32Array }, valueByNode: Float32Array, share: number): number {
  if (share <= 0 || share >= 1) return share <= 0 ? -0.9 : 0.9;
  const bins = areaByBin(areas, valueByNode);
  let [bin, left] = [0, share * 4 * Math.PI];
  while (bin < BINS - 1 && left > bins[bin]) left -= bins[bin++];
  return (4 * (bin + Math.min(1, left / bins[bin]))) / BINS - 2;
}

/** Radians. Craters smaller than a coarse cell still hold water, so the sea's level is solved with them in view. */
export const SURVEY_FOOTPRINT = 0.002;
/** Elevation by which finer relief than a survey's may pass its lowest and highest nodes. */
const OVERSHOOT = 0.08;

/** For no sea or no land, the level only just clears the ground, which would otherwise be pressed flat at its limits. */
export function seaLevelFor(grid: Lattice, elevation: Float32Array, share: number): number {
  if (share === 0) return elevation.reduce((least, height) => Math.min(least, height)) - OVERSHOOT;
  if (share === 1) return elevation.reduce((most, height) => Math.max(most, height)) + OVERSHOOT;
  // Lava can leave most of a body within one bin, so the level is found again among those heights, magnified.
  const rough = levelOf(grid, elevation, share);
  const magnified = elevation.map((height) => Math.max(-2, Math.min(2, (height - rough) * MAGNIFICATION)));
  return rough + levelOf(grid, magnified, share) / MAGNIFICATION;
}

/** The sea is left where it is if its share is this near, in parts of the lesser of sea and land. */
const SHARE_SLACK = 0.005;

/** How far a sea that stands at 0 must rise to cover `share`. */
export function seaRiseFor(grid: Lattice, elevation: Float32Array, share: number): number {
  const isNear = Math.abs(shareUnder(grid, elevation, 0) - share) <= SHARE_SLACK * Math.min(share, 1 - share) + 1e-6;
  return isNear ? 0 : seaLevelFor(grid, elevation, share);
}

/** The sea that the valleys were cut to. It rises to its full share on the finished ground, and so drowns them. */
export const earlySeaShare = ({ ocean, continents }: WorldSettings): number =>
  (ocean?.share ?? 0) * (1 - (continents?.drowning ?? 0));
