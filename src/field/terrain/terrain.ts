/** The landforms of a solid body in the order they act, and the fields derived from their result. */
import { asin, mix, smoothMin } from '../../graph/functions.js';
import type { Float } from '../../graph/scalar.js';
import { RADIANS_PER_DEGREE } from '../../sphere/directions.js';
import { type Body, SIGNED } from '../body.js';
import { addLandforms } from '../landforms/landforms.js';
import { erodeGullies } from './gullies.js';
import { keptGround } from './kept.js';
import type { Relief } from './relief.js';
import { shapedGround } from './shaped.js';
import { simulatedGround } from './simulated.js';
import { dry, inlandWaters, type Waters } from './waters.js';

export interface Terrain extends Relief {
  /** Height above the sea: 0 at the shore and 1 at the peak. */
  altitude: Float;
  /** Rise over run of the displaced ground, against the radial direction. */
  slope: Float;
  /** Degrees from the equator of the planet's own +Y axis, north or south. */
  latitude: Float;
  waters: Waters;
}

export function shapeTerrain(body: Body): Terrain {
  const { preset } = body;
  const { keptAbove } = body.world;
  const gridded = keptAbove ? keptGround(body, keptAbove) : preset.continents && simulatedGround(body);
  let relief = gridded ?? shapedGround(body);
  const waters = preset.rivers ? inlandWaters(body, relief) : dry();
  if (preset.gullies) relief = erodeGullies(body, relief, preset.gullies);
  relief = {
    ...relief,
    elevation: mix(relief.elevation, waters.level, waters.floor),
    gradient: relief.gradient.scale(waters.floor.oneMinus()),
  };
  return { ...deriveFields(body, gridded ? addLandforms(body, relief) : relief), waters };
}

function deriveFields(body: Body, relief: Relief): Omit<Terrain, 'waters'> {
  const { at, preset } = body;
  const airTop = (preset.atmosphere?.heightKm ?? Infinity) / (preset.terrainAmplitude * preset.radiusKm);
  const ceiling = Math.min(1, 0.98 * airTop);
  const elevation = (
    body.world.keptAbove ? relief.elevation.min(1) : smoothMin(relief.elevation, ceiling, 0.2 * ceiling)
  ).max(-1);
  const latitude = asin(at.direction.y).div(RADIANS_PER_DEGREE);
  body.cause('latitude', latitude, { min: -90, max: 90, unit: 'degrees' });
  body.cause('exposure', relief.exposure, SIGNED);
  body.cause('cavity', relief.exposure.neg().mul(relief.ruggedness.sqrt()).saturate());
  const reachKm = 0.25 * preset.radiusKm;
  body.cause('shoreDistance', relief.inland.mul(preset.radiusKm), { min: -reachKm, max: reachKm, unit: 'km' });
  return {
    ...relief,
    elevation,
    altitude: body.cause('altitude', elevation.max(0)),
    slope: body.cause('slope', relief.gradient.length().mul(preset.terrainAmplitude), { unit: 'rise over run' }),
    latitude: latitude.abs(),
  };
}
