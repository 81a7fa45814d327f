/** Turns the field's values into the whole numbers that maps store, inside the graph, four texels at a time. */
import { pow } from '../../graph/functions.js';
import { type Float, float, type Int, select, when } from '../../graph/scalar.js';

/** The stored height that means 0 km. */
export const HEIGHT_ZERO = 32768;
/** Steps from 0 km up to elevation 1. */
export const HEIGHT_STEPS = 32767;

/** 0 to 1 as 0 to 255. */
export const toByte = (share: Float): Int => share.saturate().mul(255).add(0.5).toInt();

/** The sRGB transfer curve. Its costly part is skipped in the dark, which is most of an emission map. */
export const toSrgb = (linear: Float): Float =>
  when(
    linear.gt(0.0031308),
    pow(linear, 1 / 2.4)
      .mul(1.055)
      .sub(0.055),
    linear.mul(12.92),
  );

export const packBytes = ([red, ...others]: Int[]): Int =>
  others.reduce((word, byte, index) => word.or(byte.shl(8 * (index + 1))), red);

/** Ground within half a step of sea level moves a whole step away from it, so that a texel keeps its sign. */
export function toHeight(elevation: Float): Int {
  const steps = elevation.clamp(-1, 1).mul(HEIGHT_STEPS).round();
  const signed = select(elevation.lt(0), steps.min(-1), select(elevation.gt(0), steps.max(1), float(0)));
  return signed.add(HEIGHT_ZERO).toInt();
}

/**
 * Bytes that sum to exactly 255: the running total is rounded, not each weight.
 * Each is within one step of its weight, and a weight of 0 stays 0.
 */
export function toWeightBytes(weights: Float[]): Int[] {
  const totals: Float[] = [];
  for (const weight of weights) totals.push(weight.max(0).add(totals.at(-1) ?? 0));
  const scale = float(255).div(totals[totals.length - 1]);
  const rounded = totals.map((total) => total.mul(scale).add(0.5).toInt());
  return rounded.map((total, index) => (index === 0 ? total : total.sub(rounded[index - 1])));
}
