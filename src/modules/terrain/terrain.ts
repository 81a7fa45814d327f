/** The landforms of a solid body in the order they act, and the fields derived from their result. */
import { asin, mix, smoothMin } from '../../graph/functions.js';
import { type Float, float, select } from '../../graph/scalar.js';
import { type Body, SIGNED } from '../../recipe/body.js';
import { RADIANS_PER_DEGREE } from '../../sphere/directions.js';
import { addLandforms } from '../landforms/landforms.js';
import { simulatedGround } from '../shapes/continents.js';
import { keptGround } from '../shapes/imported-heights.js';
import { erodeGullies } from '../water/gullies.js';
import { dry, inlandWaters, type WateredRelief } from '../water/rivers.js';
import { shapedGround } from '../water/sea-level.js';
import { insetBody, setInset } from './inset.js';
import type { Relief } from './landscape.js';
import { toShore } from './shore.js';

export interface Terrain extends WateredRelief {
  /** Height above the sea: 0 at the shore and 1 at the peak. */
  altitude: Float;
  /** Rise over run of the displaced ground, against the radial direction. */
  slope: Float;
  /** Degrees from the equator of the planet's own +Y axis, north or south. */
  latitude: Float;
}

const griddedGround = (body: Body): Relief | null =>
  body.world.keptAbove ? keptGround(body, body.world.keptAbove) : body.preset.continents && simulatedGround(body);

function runWater(body: Body, ground: Relief): WateredRelief {
  const { rivers, gullies } = body.preset;
  const waters = rivers ? inlandWaters(body, ground) : dry();
  const relief = gullies ? erodeGullies(body, ground, gullies) : ground;
  return {
    ...relief,
    elevation: mix(relief.elevation, waters.level, waters.floor),
    gradient: relief.gradient.scale(waters.floor.oneMinus()),
    waters,
  };
}

/** Keeps the summits inside the air, unless they are a height map's. */
function underCeiling({ preset, world }: Body, elevation: Float): Float {
  const airTop = (preset.atmosphere?.heightKm ?? Infinity) / (preset.terrainAmplitude * preset.radiusKm);
  const ceiling = Math.min(1, 0.98 * airTop);
  return (world.keptAbove ? elevation.min(1) : smoothMin(elevation, ceiling, 0.2 * ceiling)).max(-1);
}

export function shapeTerrain(body: Body): Terrain {
  const gridded = griddedGround(body);
  const watered = runWater(body, gridded ?? shapedGround(body));
  const formed = gridded ? { ...watered, ...addLandforms(body, watered) } : watered;
  const elevation = underCeiling(body, formed.elevation);
  const own = { ...formed, elevation, shore: formed.shore ?? toShore(body.grid('shore'), formed.onGrid, elevation) };
  const { inset } = body.world;
  if (!inset) return deriveFields(body, own);
  const inner = insetBody(body, inset);
  const innerRelief = runWater(inner, griddedGround(inner) as Relief);
  const kept = { ...innerRelief, elevation: underCeiling(inner, innerRelief.elevation) };
  return deriveFields(body, setInset(body, inset, own, inner, kept));
}

function deriveFields(body: Body, relief: WateredRelief & { shore: Float }): Terrain {
  const { at, preset } = body;
  const latitude = asin(at.direction.y).div(RADIANS_PER_DEGREE);
  body.cause('latitude', latitude, { min: -90, max: 90, unit: 'degrees' });
  body.cause('exposure', relief.exposure, SIGNED);
  body.cause('cavity', relief.exposure.neg().mul(relief.ruggedness.sqrt()).saturate());
  const reachKm = 0.25 * preset.radiusKm;
  // With no sea, every place is as far from a shore as it can be.
  const shore = preset.ocean ? relief.shore.mul(select(relief.elevation.gt(0), 1, -1)) : float(Math.PI);
  const shoreKm = shore.mul(preset.radiusKm);
  body.cause('shoreDistance', shoreKm, { min: -reachKm, max: reachKm, unit: 'km' });
  return {
    ...relief,
    altitude: body.cause('altitude', relief.elevation.max(0)),
    slope: body.cause('slope', relief.gradient.length().mul(preset.terrainAmplitude), { unit: 'rise over run' }),
    latitude: latitude.abs(),
  };
}
