/** The lie of the ground at a sample, in terms whose means are the same at every footprint, so that no cover pops. */

import { mix, narrow, ramp } from '../../../graph/functions.js';
import { type Float, float } from '../../../graph/scalar.js';
import { type Body, signal } from '../../../recipe/body.js';
import { metreOf } from '../../patterns/close.js';
import { RUGGED } from '../../terrain/landscape.js';
import { TERRAIN, type Terrain } from '../../terrain/terrain.js';
import { TEXTURE, type Texture } from '../texture.js';
import { CLIMATE } from './models.js';
import type { Climate } from './simulated-climate.js';
import { isLocked } from './zones.js';

export interface Site {
  /** From -1 in the great valleys to 1 on the ranges between them. It has no steps. */
  crest: Float;
  /** About -1 in a gully and 1 on a spur, with a mean of 0. */
  spur: Float;
  /** Its two parts: what shows from afar, and the rest. */
  farSpur: Float;
  closeSpur: Float;
  /** 1 where glaciers have widened the valleys. */
  glacial: Float;
  /** Rise over run: the usual slope of a hillside hereabouts, and that of gullies too small for the sample. */
  usualSlope: Float;
  hiddenSlope: Float;
  /** The slope with those gullies counted. */
  fullSlope: Float;
  /** About ±0.5: how much steeper than usual it is, and how far it faces away from the sun. */
  steep: Float;
  shaded: Float;
}

/** Over all land and all footprints. */
const MEAN_SPUR = 0.13;
/** Hillsides are this many times the square root of the slope of the world's grid, until they fail. */
const [HILLSIDE, STEEPEST] = [1.7, 0.9];
/** The last gullies that add to the slope: this many to a cell of the world's grid, or of this many metres. */
const [GULLIES_IN_CELL, GULLY_M] = [400, 60];

function siteOf(body: Body, terrain: Terrain): Site {
  const { ruggedness, dissection, cell } = terrain;
  const slope = narrow(terrain.slope);
  const { footprint, direction } = body.at;
  const zero = float(0);
  const awayFromSun = isLocked(body)
    ? narrow(body.gradient.z).neg()
    : narrow(body.gradient.y).mul(narrow(direction.y).mul(3).clamp(-1, 1));
  const sunward = awayFromSun.mul(body.terrainAmplitude);
  const shaded = sunward.neg().div(slope.add(0.15));
  if (!dissection) {
    const steep = slope.sub(ruggedness.sqrt().mul(0.5)).min(0.5);
    return {
      crest: terrain.exposure,
      spur: zero,
      farSpur: zero,
      closeSpur: zero,
      glacial: zero,
      usualSlope: slope,
      hiddenSlope: zero,
      fullSlope: slope,
      steep,
      shaded,
    };
  }
  const usualSlope = ruggedness
    .mul(RUGGED * body.terrainAmplitude)
    .sqrt()
    .mul(HILLSIDE)
    .min(STEEPEST);
  const gully = Math.min(cell / GULLIES_IN_CELL, GULLY_M * metreOf(body));
  const hiddenSlope = usualSlope.mul(
    ramp(0.3 * gully, 2 * gully, footprint).mul(mix(0.42, 0.92, ramp(0, cell / 10, footprint))),
  );
  const fullSlope = slope.squared().add(hiddenSlope.squared()).sqrt();
  const [spur, farSpur] = [dissection.spur, dissection.farSpur].map((value) => narrow(value).sub(MEAN_SPUR));
  return {
    crest: dissection.crest,
    spur,
    farSpur,
    closeSpur: spur.sub(farSpur),
    glacial: dissection.glacial,
    usualSlope,
    hiddenSlope,
    fullSlope,
    steep: fullSlope.sub(usualSlope.mul(0.95)).div(usualSlope.add(0.1)).min(1),
    shaded,
  };
}

/** All that decides what covers a sample. */
export interface Surroundings {
  terrain: Terrain;
  climate: Climate;
  texture: Texture;
  site: Site;
}

export const SURROUNDINGS = signal((body): Surroundings => {
  const terrain = body.read(TERRAIN);
  return { terrain, climate: body.read(CLIMATE), texture: body.read(TEXTURE), site: siteOf(body, terrain) };
});
