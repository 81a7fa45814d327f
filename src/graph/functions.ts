/** Everyday functions, built from the graph's few operations so that every back end computes them alike. */
import { type Float, type FloatLike, float, int, select } from './scalar.js';

export const mix = (from: FloatLike, to: FloatLike, share: FloatLike): Float =>
  float(from).add(float(to).sub(from).mul(share));

export const sum = (terms: readonly FloatLike[]): Float =>
  terms.reduce<Float>((total, term) => total.add(term), float(0));

/** 0 at `from` and 1 at `to`, which may be the smaller, and level beyond them. */
export const ramp = (from: FloatLike, to: FloatLike, x: Float): Float =>
  x.sub(from).div(float(to).sub(from)).saturate();

/** `ramp` with eased ends. */
export function smoothstep(from: FloatLike, to: FloatLike, x: Float): Float {
  const t = ramp(from, to, x);
  return t.squared().mul(t.mul(-2).add(3));
}

/** The smaller of two values, with the crease rounded where they are within `width` of each other. */
export function smoothMin(a: Float, b: FloatLike, width: FloatLike): Float {
  const overlap = float(width).sub(a.sub(b).abs()).max(0);
  return a.min(b).sub(overlap.squared().div(float(width).mul(4)));
}

export const smoothMax = (a: Float, b: FloatLike, width: FloatLike): Float =>
  smoothMin(a.neg(), float(b).neg(), width).neg();

/** A smooth hump: 1 at 0, and 0 from ±1 outward. */
export const bell = (x: Float): Float => x.squared().oneMinus().max(0).squared();

/** Coefficients run from the constant term up. */
export const polynomial = (x: Float, coefficients: readonly number[]): Float =>
  coefficients.reduceRight<Float>((higher, coefficient) => higher.mul(x).add(coefficient), float(0));

/** The cosine of an angle in turns, within 1e-6. */
export function cosTurns(turns: Float): Float {
  const x = turns.fract().sub(0.5).abs().sub(0.25);
  return x.mul(polynomial(x.squared(), [6.28318516, -41.34165492, 81.60099762, -76.54964291, 39.5357024]));
}

export const sinTurns = (turns: Float): Float => cosTurns(turns.sub(0.25));
export const cos = (radians: Float): Float => cosTurns(radians.div(2 * Math.PI));
export const sin = (radians: Float): Float => sinTurns(radians.div(2 * Math.PI));

/** Within 1e-6 of the value; arguments are clamped to ±80. */
export function exp(x: Float): Float {
  const octaves = x.clamp(-80, 80).mul(Math.LOG2E);
  const whole = octaves.round();
  const rest = polynomial(octaves.sub(whole).mul(Math.LN2), [1, 1, 1 / 2, 1 / 6, 1 / 24, 1 / 120, 1 / 720]);
  return rest.mul(whole.toInt().add(127).shl(23).fromBits());
}

/** Within 1e-6; arguments under 1e-30 count as that. */
export function log(x: Float): Float {
  const positive = x.max(1e-30);
  const exponent = positive.mul(Math.SQRT2).toBits().shr(23).sub(127);
  const mantissa = positive.mul(int(127).sub(exponent).shl(23).fromBits());
  const z = mantissa.sub(1).div(mantissa.add(1));
  return z.mul(polynomial(z.squared(), [2, 2 / 3, 2 / 5, 2 / 7])).add(exponent.toFloat().mul(Math.LN2));
}

/** The base must be positive, unless the exponent is a plain whole number from 1 to 16. */
export function pow(base: Float, exponent: FloatLike): Float {
  const isWhole = typeof exponent === 'number' && Number.isInteger(exponent) && exponent >= 1 && exponent <= 16;
  return isWhole
    ? Array<Float>(exponent)
        .fill(base)
        .reduce((product, factor) => product.mul(factor))
    : exp(log(base).mul(exponent));
}

/** Within 1e-4 radians. */
export function asin(x: Float): Float {
  const size = x.abs().min(1);
  const fromPole = size
    .oneMinus()
    .sqrt()
    .mul(polynomial(size, [Math.PI / 2, -0.2143238, 0.08579178, -0.03787475, 0.00988862]));
  const angle = float(Math.PI / 2).sub(fromPole);
  return select(x.lt(0), angle.neg(), angle);
}

/** The value, rounded to float32 in the precise form too. What it is made from, and what is made of it, then cost less. */
export const narrow = (x: Float): Float => x.toBits().fromBits();
