/** The finished ground, and what covers need to know of it. */

import { asin, smoothMin } from '../../graph/functions.js';
import { type Float, float, select } from '../../graph/scalar.js';
import { type Body, SIGNED, setGround, signal } from '../../recipe/body.js';
import type { GroundStep } from '../../recipe/module.js';
import { RADIANS_PER_DEGREE } from '../../sphere/directions.js';
import { topOfAir } from '../skies/atmosphere.js';
import { WATERS, type Waters } from '../water/rivers.js';
import { changeLandscape, gridOf, hasSea, LANDSCAPE, type Landscape, toShore, WORLD } from './landscape.js';

export interface Terrain extends Landscape {
  elevation: Float;
  /** Height above the sea: 0 at the shore and 1 at the peak. */
  altitude: Float;
  /** Rise over run of the ground, without the small relief of a simulated one. */
  slope: Float;
  /** Degrees from the equator of the planet's own +Y axis, north or south. */
  latitude: Float;
  waters: Waters;
}

/** For the `cover` phase, before which the ground is still changing. */
export const TERRAIN = signal(
  (body): Terrain => ({
    ...body.read(LANDSCAPE),
    elevation: body.elevation,
    altitude: body.elevation.max(0),
    slope: body.slope,
    latitude: latitudeOf(body).abs(),
    waters: body.read(WATERS),
  }),
);

/** How far the sea must rise for its share to hold, once every landform is there. */
export const SEA_RISE = signal(() => 0);

const latitudeOf = ({ at }: Body): Float => asin(at.direction.y).div(RADIANS_PER_DEGREE);

/** Gives the sea its last level, and keeps the summits inside the air, unless they are a height map's. */
export const settleGround: GroundStep = {
  phase: 'cover',
  build(body) {
    const ceiling = Math.min(1, 0.98 * topOfAir(body));
    const raised = body.elevation.sub(body.read(SEA_RISE));
    const elevation = (body.importedPixel ? raised.min(1) : smoothMin(raised, ceiling, 0.2 * ceiling)).max(-1);
    setGround(body, elevation, (gradient) => gradient);
    const { shore, onGrid } = body.read(LANDSCAPE);
    if (!shore || body.read(WORLD).grids.shore)
      changeLandscape(body, { shore: toShore(gridOf(body, 'shore'), onGrid, elevation) });
  },
};

export const terrainCauses: GroundStep = {
  phase: 'cover',
  build(body) {
    const { elevation, altitude, exposure, ruggedness, shore } = body.read(TERRAIN);
    body.cause('latitude', latitudeOf(body), { min: -90, max: 90, unit: 'degrees' });
    body.cause('exposure', exposure, SIGNED);
    body.cause('cavity', exposure.neg().mul(ruggedness.sqrt()).saturate());
    // With no sea, every place is as far from a shore as it can be.
    const distance = shore && hasSea(body) ? shore.mul(select(elevation.gt(0), 1, -1)) : float(Math.PI);
    const reachKm = 0.25 * body.radiusKm;
    body.cause('shoreDistance', distance.mul(body.radiusKm), { min: -reachKm, max: reachKm, unit: 'km' });
    body.cause('altitude', altitude);
  },
};
