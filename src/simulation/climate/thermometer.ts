/**
 * The model was fitted to water under Earth's air. Any other world is solved as a stand-in with Earth's contrasts, whose
 * liquid freezes at 0, and its degrees are then turned into the world's own. For water from -60 to 60 °C the two are one.
 */
import { clamp } from './globe.js';

export const ZERO_C_IN_K = 273.15;
/** The means, in K, between which contrasts are Earth's. */
const [COLD_K, HOT_K] = [ZERO_C_IN_K - 60, ZERO_C_IN_K + 60];
/** However even the air, the ground's contrasts fall no faster than this share of its temperature does. */
const LEAST_CONTRAST = 0.2;
/** The stand-in's furthest mean from freezing, and its mean on a world that is merely clear of frost. */
const [FURTHEST, FROSTLESS] = [100, 32];
/** The means, in °C for water, over which rain stops reaching the ground. */
const [BOILING, BOILED] = [100, 130];

export interface Thermometer {
  /** The stand-in's mean. */
  modelMean: number;
  /** The world's °C at sea level are the stand-in's degrees times `contrast`, plus `offsetC`. */
  contrast: number;
  offsetC: number;
  /** Multiplies the cooling with height. */
  lapse: number;
  /** Added to the stand-in's degrees, it gives how far a place is above freezing, in the same degrees. */
  thaw: number;
  /** The share of the rain that the heat spares. */
  rainShare: number;
}

/**
 * Cold air radiates slowly, as the cube of its temperature, so wind evens it out. A hot world owes its heat to thick air,
 * which does the same. From equator to pole that leaves about 4 K at 94 K, and 9 K at 730 K.
 */
function contrastAt(meanK: number): number {
  const [cold, hot] = [Math.min(1, meanK / COLD_K), Math.min(1, HOT_K / meanK)];
  return Math.max(cold * cold, LEAST_CONTRAST) * cold * hot * hot;
}

/** `freezingC` is that of the liquid that falls as rain. */
export function thermometerFor(meanC: number, freezingC: number): Thermometer {
  const meanK = ZERO_C_IN_K + meanC;
  const contrast = contrastAt(meanK);
  const aboveFreezing = (meanC - freezingC) / contrast;
  // Liquids boil at about the same multiple of the temperature at which they freeze.
  const asWater = (meanC - freezingC) * (ZERO_C_IN_K / (ZERO_C_IN_K + freezingC));
  const alike = aboveFreezing > 0 ? Math.max(asWater, Math.min(FROSTLESS, aboveFreezing)) : aboveFreezing;
  const modelMean = clamp(alike, -FURTHEST, FURTHEST);
  return {
    modelMean,
    contrast,
    offsetC: meanC - modelMean * contrast,
    lapse: meanK < COLD_K ? contrast : 1,
    thaw: aboveFreezing - modelMean,
    rainShare: clamp((BOILED - asWater) / (BOILED - BOILING), 0, 1),
  };
}
