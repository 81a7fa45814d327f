/** What a user's sketch and features ask of the climate at a point. */

import { type StoredGrid, sampleLinear } from '../../../graph/grid.js';
import { type Float, float } from '../../../graph/scalar.js';
import { type Body, signal } from '../../../recipe/body.js';
import { WORLD } from '../../terrain/landscape.js';

const painted = (name: 'paintedRain' | 'paintedIce') =>
  signal((body: Body): Float => {
    const grid: StoredGrid | undefined = body.read(WORLD).grids[name];
    return grid ? sampleLinear(grid, body.at.direction) : float(0);
  });

/** -1 for no rain at all, 0 for what the climate gives, and 1 for enough to green a desert. */
export const WETTER = painted('paintedRain');
/** 1 where there must be ice. */
export const ICY = painted('paintedIce');

/** Each unit over 0 adds this share of the rain, and these metres a year. */
const [MORE, ADDED_M] = [0.4, 1.2];

export const steerRain = (metres: Float, wetter: Float): Float =>
  metres.mul(wetter.clamp(-1, 0).add(wetter.max(0).mul(MORE)).add(1)).add(wetter.max(0).mul(ADDED_M));

/** The same for a humidity from 0 to 1. */
export const steerHumidity = (humidity: Float, wetter: Float): Float =>
  humidity.mul(wetter.clamp(-1, 0).add(1)).add(wetter.max(0).mul(0.4));
