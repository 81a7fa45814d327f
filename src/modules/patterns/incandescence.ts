/**
 * The light of a black body, from 500 K to 40,000 K. Its colour follows Krystek's (1985) fit to the Planckian locus, and
 * its brightness Planck's law at the one wavelength that best stands for the eye.
 */
import { exp, log, polynomial } from '../../graph/functions.js';
import { type Float, type FloatLike, float } from '../../graph/scalar.js';
import { type Vec3, vec3 } from '../../graph/vector.js';

export const KELVIN_AT_0_C = 273.15;
const [COOLEST_K, HOTTEST_K] = [500, 40_000];
/** Planck's second constant over that wavelength, 597 nm. */
const VISIBLE_K = 24_100;

/**
 * The colour in linear light, with its largest part 1.
 *
 * @example blackBodyColor(1500); // orange: #ff6a00 in sRGB
 */
export function blackBodyColor(kelvin: FloatLike): Vec3 {
  const t = float(kelvin).clamp(COOLEST_K, HOTTEST_K).div(1000);
  const u = polynomial(t, [0.860117757, 0.154118254, 0.128641212]).div(polynomial(t, [1, 0.842420235, 0.708145163]));
  const v = polynomial(t, [0.317398726, 0.0422806245, 0.0420481691]).div(
    polynomial(t, [1, -0.0289741816, 0.161456053]),
  );
  const xyz = vec3(u.mul(3), v.mul(2), float(4).sub(u).sub(v.mul(10)));
  const [red, green, blue] = [
    xyz.dot([3.2406, -1.5372, -0.4986]),
    xyz.dot([-0.9689, 1.8758, 0.0415]).max(0),
    xyz.dot([0.0557, -0.204, 1.057]).max(0),
  ];
  return vec3(red, green, blue).scale(float(1).div(red.max(blue)));
}

function logBrightness(kelvin: FloatLike): Float {
  const energy = float(VISIBLE_K).div(float(kelvin).max(1));
  return energy.add(log(exp(energy.neg()).oneMinus())).neg();
}

/**
 * Brightness over that at `referenceK`. True ratios, such as 3,000 from red heat to yellow, fit no screen, so they are
 * raised to the power `contrast`: 1 is true, and about 0.4 is how a film of lava looks.
 */
export const blackBodyBrightness = (kelvin: FloatLike, referenceK: FloatLike, contrast = 1): Float =>
  exp(logBrightness(kelvin).sub(logBrightness(referenceK)).mul(contrast));

/**
 * Colour times brightness, in linear light. No part passes 1, which the largest reaches at `hottestK`.
 *
 * @example depositGlow(body, { share: vent, light: incandescence(kelvin, 1600, 0.4), intensity: 4 });
 */
export const incandescence = (kelvin: FloatLike, hottestK: FloatLike, contrast = 1): Vec3 =>
  blackBodyColor(kelvin).scale(blackBodyBrightness(kelvin, hottestK, contrast).min(1));
