/**
 * What the sea does to a sinking volcano. It drowns the valleys' mouths; waves then straighten the shore, which cuts
 * headlands into cliffs and fills bays with sand; and coral keeps growing where the shore once was, which leaves a
 * barrier reef with a lagoon behind it (Darwin 1842).
 */

import { levelOf } from '../../../simulation/sea-level.js';
import { ease } from '../../../sphere/easing.js';
import { blurWidely, coastDistance, offset } from '../../../sphere/filters.js';
import type { Lattice } from '../../../sphere/lattice.js';
import type { Edifice } from './edifice.js';
import type { IslandSettings } from './keys.js';

/** Elevations: the top of a beach, the floor of a lagoon, and a reef's crest. */
export const BERM = 0.006;
const LAGOON = -0.03;
const CREST = -0.0004;
/** In island radii: the width of a beach, the reach of the waves that straighten a shore, and the most they cut back. */
const BEACH_WIDTH = 0.011;
const WAVE_REACH = 0.016;
const RETREAT = 1.15;
/** Island radii from a shore at which distance stops counting: the foot of the slope. */
const FURTHEST = 1.5;
/** Peak heights per island radius. */
const CLIFF_SLOPE = 10;
/** Elevation per island radius of the silt behind a beach. */
const PLAIN_SLOPE = 0.1;

export interface CoastPlan {
  grid: Lattice;
  edifice: Edifice;
  /** Steradians of the planet, by node. */
  areas: Float32Array;
  /** A typical island's radius, in radians of the planet and in cells. */
  size: number;
  cellsInSize: number;
  oceanShare: number;
  settings: IslandSettings;
}

export interface Coast {
  elevation: Float32Array;
  /** How much of the sea's floor is living reef. */
  coral: Float32Array;
}

/** How often to blur, to spread a value over `reach` island radii. */
function passesFor({ cellsInSize }: CoastPlan, reach: number): number {
  const spread = (reach * cellsInSize) / 0.6;
  return Math.ceil(Math.min(40, 2 + spread * spread));
}

/** In island radii, positive on land, with every bend tighter than the waves' reach smoothed away. */
function shoreDistance(setting: CoastPlan, heights: Float32Array, reach: number): Float32Array {
  const { grid, edifice, size } = setting;
  const distances = coastDistance(grid, heights);
  for (let node = 0; node < distances.length; node++) {
    distances[node] = Math.max(-FURTHEST, Math.min(FURTHEST, (distances[node] * edifice.scale[node]) / size));
  }
  return blurWidely(grid, distances, passesFor(setting, reach));
}

/** `out` is the distance from the shore and `beyond` from the old shore, both seaward and in island radii. */
function seaFloor(out: number, beyond: number, reef: number, growth: number, floorDepth: number): number {
  const shelf = -(0.14 * out + 1.1 * out * out);
  const open = (floorDepth * shelf) / (floorDepth - shelf);
  if (reef === 0) return open;
  const lagoon = Math.max(open, LAGOON * (1 + 0.9 * growth));
  const passage = ease(-0.42, -0.24, growth);
  // Storms throw sand in behind the crest, and heap it into cays.
  const apron = ease(-0.17, -0.015, beyond + 0.07 * growth) * passage;
  const cay = ease(0.26, 0.5, growth) * ease(-0.085, -0.05, beyond) * ease(-0.005, -0.04, beyond);
  const top = CREST * (1 + 7 * ease(-0.012, -0.045, beyond)) + 2.2 * BERM * cay;
  const inside = lagoon + (Math.max(top, open) - lagoon) * apron * (2 - apron);
  const face = Math.max(0, beyond) * (0.25 + 3 * beyond);
  const built = Math.max(open, inside - face);
  return open + (built - open) * reef * ease(0, 0.04, out);
}

/** `heights` has the old shore at 0. */
export function shapeCoast(setting: CoastPlan, heights: Float32Array): Coast {
  const { edifice, areas, oceanShare, settings } = setting;
  const { swell, growth } = edifice;
  const { height, cliffs, reefs, floorDepth } = settings;
  const oldShore = shoreDistance(setting, edifice.uplift, WAVE_REACH);
  const standing = heights.slice();
  for (let node = 0; node < heights.length; node++) {
    const retreat = RETREAT * cliffs * ease(0.5, 0.95, swell[node]) * (1 + 0.5 * growth[node]);
    if (oldShore[node] < retreat - 0.05) standing[node] = -1;
  }
  const sinking = Math.max(0, levelOf({ areas }, standing, oceanShare));
  const peak = standing.reduce((most, value) => Math.max(most, value - sinking), 1e-3);
  const shore = shoreDistance(setting, offset(standing, -sinking), WAVE_REACH);
  const bays = blurWidely(setting.grid, shore, passesFor(setting, 2 * WAVE_REACH));
  // Where little or no land still stands, the shore moves far out to make up its share. The open sea must stay deep.
  const waterline = Math.max(-0.97 * FURTHEST, levelOf({ areas }, shore, oceanShare));
  const stretch = FURTHEST / (FURTHEST + Math.min(0, waterline));

  const [elevation, coral] = [new Float32Array(shore.length), new Float32Array(shore.length)];
  for (let node = 0; node < shore.length; node++) {
    const inland = shore[node] - waterline;
    const exposed = ease(0.5, 0.8, swell[node]);
    const ground = ((heights[node] - sinking) * height) / peak;
    const headland = ease(0.012, -0.012, bays[node] - shore[node] + 0.03 * growth[node] + 0.004);
    const rocky = Math.max(exposed * ease(0, 0.04, ground), headland * ease(-0.015, 0.008, ground));
    if (inland > 0) {
      const beach = (1.5 * BERM * inland) / (inland + 1.5 * BEACH_WIDTH) + PLAIN_SLOPE * Math.min(inland, 0.08);
      const slope = height * (1.5 + CLIFF_SLOPE * Math.max(exposed, 0.4 * rocky));
      const face = Math.max(0, inland - BEACH_WIDTH * (1 - rocky)) * (slope + 40 * inland);
      elevation[node] = beach + Math.min(Math.max(0, ground - beach) + BERM * rocky, face);
      continue;
    }
    const reef = ease(0.12, -0.12, swell[node] + 0.12 - 1.24 * reefs);
    elevation[node] = seaFloor(
      -inland * stretch + 1.5 * rocky * Math.min(-inland, 0.02),
      -oldShore[node],
      reef,
      growth[node],
      floorDepth,
    );
    const crest = ease(0.09, 0.01, oldShore[node]) * ease(-0.2, -0.04, oldShore[node]);
    const fringe = 0.42 * ease(0.015, 0.06, -inland) * ease(-0.45, 0, inland);
    coral[node] = Math.max(
      0.8 * reef * crest,
      fringe,
      0.8 * Math.max(exposed * ease(-0.2, 0, inland), headland * ease(-0.06, 0, inland) * ease(-0.04, 0, ground)),
    );
  }
  return { elevation, coral };
}
