import { cosTurns, narrow } from '../../graph/functions.js';
import { type Float, float, when } from '../../graph/scalar.js';
import { vec3 } from '../../graph/vector.js';
import { broadNoise, fractal } from '../../noise/fractal.js';
import { signal } from '../../recipe/body.js';
import { grainOf, mottlingOf } from '../patterns/mottling.js';
import { type Patchwork, patchwork } from '../patterns/patchwork.js';
import { hasSea } from '../terrain/landscape.js';
import { TERRAIN } from '../terrain/terrain.js';
import { CLIMATE } from './climate/models.js';

/** Noise that every cover shares, so that soil, plants and snow break up along the same lines. Each is about ±0.5. */
export interface Texture extends Patchwork {
  /** Regions of different bedrock. */
  province: Float;
  /** Patches at every scale from that down to the patchwork's. */
  mottle: Float;
  /** The finer part alone. */
  grain: Float;
  /** Pale and dark beds of gently folded rock, which crop out along the contours. */
  strata: Float;
  /** Regions of pale and dark rock, unrelated to `province`. */
  bedrock: Float;
  /** Drawn out from east to west, as the wind leaves sand. */
  streaks: Float;
}

/** The sea has no texture where it is deeper than this, in elevation, and its `seaFrost` is less than that. */
export const [PLAIN_DEPTH, PLAIN_FROST] = [0.08, -0.5];
/** The patchwork takes over from there. */
const GRAIN_OCTAVES = 3;

export const TEXTURE = signal((body): Texture => {
  const { elevation, altitude, ruggedness } = body.read(TERRAIN);
  const { at, random } = body;
  // Land, shallows and ice share this one test, or else the noise that they share would run on the open sea too.
  const isTextured = elevation.gt(-PLAIN_DEPTH).or(body.read(CLIMATE).seaFrost.gt(PLAIN_FROST));
  const shown = (value: Float): Float => (hasSea(body) ? when(isTextured, value) : value);
  const mottling = mottlingOf(body);
  const [province, patches, grain] = [mottling.province, mottling.patches, grainOf(body, GRAIN_OCTAVES)].map(shown);
  const { broad, fine } = patchwork(body, elevation);
  const direction = at.direction.map(narrow);
  const bed = province.mul(3.2).add(patches.mul(0.45)).add(altitude.sqrt().mul(11)).add(grain.mul(0.1));
  const { x, y, z } = direction;
  const drawnOut = vec3(x.mul(0.22), y.add(province.mul(0.16)).add(patches.mul(0.012)), z.mul(0.22));
  return {
    province,
    mottle: patches.mul(0.66).add(grain.mul(0.45)),
    grain,
    broad: shown(broad),
    fine: shown(fine),
    bedrock: broadNoise(direction, random.fork('bedrock'), 8).sub(patches.mul(0.4)).add(grain.mul(0.14)),
    strata: cosTurns(bed).mul(float(0.5).sub(ruggedness.mul(1.8)).max(0)),
    streaks: fractal({ ...at, direction: drawnOut }, random.fork('streaks'), {
      frequency: 70,
      octaves: 2,
      gain: 0.7,
      lacunarity: 3.6,
    }),
  };
});
