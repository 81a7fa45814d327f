/** From the temperature of a star's gas to light that a screen can show. It rolls off as on film, so hot gas pales. */
import { WHITE_K } from '../../../format/manifest.js';
import { exp, pow } from '../../../graph/functions.js';
import type { Float } from '../../../graph/scalar.js';
import type { Vec3 } from '../../../graph/vector.js';
import { blackBodyColor } from '../../patterns/incandescence.js';
import type { Star } from './keys.js';

/** Brightness goes as this power of the temperature. It is the same for every star, so spots read alike on all. */
const STEEPNESS = 8.5;
/** The quiet surface's exposure. A white star has no change of hue to show its cells by, so it is exposed less. */
const EXPOSURE = { colored: 1.7, white: 0.8 };
/** A vivid star has the colour of one this much cooler, so it is white at `WHITE_K`. */
const COOLING = 0.7;
/** It is nearly white until `WHITE_K` over its own temperature is this far from 1. */
const WHITE_SPAN = 0.6;
/** Its red, green and blue are then raised to these powers. Those of a white one take out a black body's pink. */
const POWERS = { warm: [1, 2.05, 2.9], blue: [2, 1.55, 1], white: [2, 0.8, 2.9] };

const film = (light: Float): Float => exp(light.neg()).oneMinus();

/** In linear light, from 0 to 1. `heat` is the temperature as a share of the quiet surface's. */
export function lightOf(heat: Float, { temperatureK, vividness }: Star): Vec3 {
  const whiteness = Math.max(0, 1 - Math.abs(WHITE_K / temperatureK - 1) / WHITE_SPAN);
  const towardWhite = (own: number, white: number): number => own + (white - own) * whiteness * whiteness;
  const powers = temperatureK < WHITE_K ? POWERS.warm : POWERS.blue;
  const brightness = pow(heat, STEEPNESS);
  const plain = blackBodyColor(heat.mul(temperatureK)).scale(film(brightness.mul(EXPOSURE.white)));
  const exposure = brightness.mul(towardWhite(EXPOSURE.colored, EXPOSURE.white));
  const vivid = blackBodyColor(heat.sqrt().mul(COOLING * temperatureK)).map((part, axis) =>
    film(pow(part, towardWhite(powers[axis], POWERS.white[axis])).mul(exposure)),
  );
  return plain.mix(vivid, vividness);
}
