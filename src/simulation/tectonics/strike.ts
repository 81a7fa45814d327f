/** The grain of the crust. Folds, ridges and beds of rock all run along the contours of one smooth field, the strike. */
import type { Float } from '../../graph/scalar.js';
import { toVec3 } from '../../graph/vector.js';
import { fractal } from '../../noise/fractal.js';
import type { Place } from '../../noise/place.js';
import type { Random } from '../../noise/random.js';

/** Any unit vector would do. */
const ACROSS = [0.48, 0.6, 0.64] as const;

/** Radians to add to the distance from a plate's edge. It bends belts into arcs, and gives old interiors their swirls. */
export const oldFolds = (at: Place, random: Random): Float =>
  fractal(at, random.fork('folds'), { frequency: 3.3, octaves: 2, gain: 0.24, lacunarity: 2.7 }).mul(0.11);

/** A place whose noise is `stretch` times longer along the strike than across it. `strike` is about radians. */
export const alongStrike = (at: Place, strike: Float, stretch: number): Place => ({
  ...at,
  direction: at.direction.scale(1 / stretch).add(toVec3(ACROSS).scale(strike)),
});
