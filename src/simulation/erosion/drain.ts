/** The finished terrain's lakes and rivers, in the form that the field reads. */

import type { StoredGrid } from '../../graph/grid.js';
import { resample } from '../../sphere/filters.js';
import type { Lattice } from '../../sphere/lattice.js';
import { describeLakes } from '../relief-grids.js';
import type { RiverSettings } from '../settings.js';
import type { ErodedTerrain } from './erode.js';
import { fillLakes } from './lakes.js';
import { type RiverLines, traceRivers } from './river-lines.js';
import { digBasins } from './subsidence.js';

/** Square radians of temperate land that feed the smallest river drawn. */
const LEAST_DISCHARGE = 0.0006;

/** Changes the terrain's heights to hold the lakes' surfaces. `runoff` is on the `coarse` grid. */
export function drain(
  { grid, heights, basins }: ErodedTerrain,
  coarse: Lattice,
  runoff: Float32Array,
  { lakes, density, width }: RiverSettings,
): { rivers: RiverLines; grids: Record<'lake' | 'lakeLevel', StoredGrid> } {
  digBasins(heights, basins, lakes);
  const waters = fillLakes(grid, heights, resample(coarse, runoff, grid));
  return {
    rivers: traceRivers(grid, heights, waters, LEAST_DISCHARGE / density, width),
    grids: describeLakes(grid, heights, waters.lakeDepths),
  };
}
