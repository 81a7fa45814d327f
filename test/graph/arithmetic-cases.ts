import * as fn from '../../src/graph/functions.js';
import { type Bool, type Float, float, type Int, select, selectInt } from '../../src/graph/scalar.js';
import { vec3 } from '../../src/graph/vector.js';
import type { Case } from './case.js';

const flag = (condition: Bool): Float => select(condition, 1, 0);
/** Whole numbers small enough to come back through a float32 exactly. */
const whole = (value: Float): Int => value.mul(64).toInt();
const wholeOf = (value: number): number => Math.floor(value * 64);
const clamp = (x: number, low = 0, high = 1): number => Math.min(high, Math.max(low, x));
const PRIME = 0x9e3779b1;

export const OPERATION_CASES: Case[] = [
  ['constant', () => float(-0.375), () => -0.375],
  ['folded constants', (x) => float(9).sqrt().neg().mul(x.mul(1).add(0)), (x) => -3 * x],
  ['tiny and huge constants', (x) => x.mul(1e-22).max(-1e-22).mul(1e22), (x) => Math.max(x, -1)],
  ['add', (x, y) => x.add(y), (x, y) => x + y],
  ['sub', (x, y) => x.sub(y).sub(-2), (x, y) => x - y + 2],
  ['mul', (x, y) => x.mul(y), (x, y) => x * y],
  ['div', (x, y) => x.div(y.abs().add(0.5)).div(3), (x, y) => x / (Math.abs(y) + 0.5) / 3],
  ['neg', (x, y) => x.neg().sub(y.neg()), (x, y) => y - x],
  ['abs', (x) => x.abs(), Math.abs],
  ['min', (x, y) => x.min(y), (x, y) => Math.min(x, y)],
  ['max', (x, y) => x.max(y), (x, y) => Math.max(x, y)],
  ['floor', (x) => x.floor(), Math.floor],
  ['round', (x) => x.round(), Math.round],
  ['fract', (x) => x.fract(), (x) => x - Math.floor(x)],
  ['sqrt', (x) => x.abs().sqrt(), (x) => Math.sqrt(Math.abs(x))],
  ['clamp', (x) => x.clamp(-0.5, 1.25), (x) => clamp(x, -0.5, 1.25)],
  ['lt', (x, y) => flag(x.lt(y)), (x, y) => +(x < y)],
  ['le', (x, y) => flag(x.le(y)), (x, y) => +(x <= y)],
  ['gt', (x, y) => flag(x.gt(y)), (x, y) => +(x > y)],
  ['ge', (x, y) => flag(x.ge(y)), (x, y) => +(x >= y)],
  ['both', (x, y) => flag(x.lt(0).and(y.lt(0))), (x, y) => +(x < 0 && y < 0)],
  ['either', (x, y) => flag(x.lt(0).or(y.lt(0))), (x, y) => +(x < 0 || y < 0)],
  ['not', (x) => flag(x.lt(0).not()), (x) => +(x >= 0)],
  ['constant truth', (x) => flag(x.lt(0).and(float(1).lt(2))), (x) => +(x < 0)],
  ['select', (x, y, z) => select(x.lt(0), y, z), (x, y, z) => (x < 0 ? y : z)],
  ['select hides a NaN', (x) => select(x.gt(0), x.sqrt(), x), (x) => (x > 0 ? Math.sqrt(x) : x)],
  ['selectInt', (x, y) => selectInt(x.lt(0), whole(y), -7).toFloat(), (x, y) => (x < 0 ? wholeOf(y) : -7)],
  ['toInt', (x) => x.mul(2097152).toInt().toFloat(), (x) => Math.floor(x * 2097152)],
  ['int add', (x, y) => whole(x).add(whole(y)).toFloat(), (x, y) => wholeOf(x) + wholeOf(y)],
  ['int sub', (x, y) => whole(x).sub(whole(y)).toFloat(), (x, y) => wholeOf(x) - wholeOf(y)],
  ['int mul wraps', (x) => whole(x).mul(PRIME).and(0xffff).toFloat(), (x) => Math.imul(wholeOf(x), PRIME) & 0xffff],
  ['int lt', (x, y) => flag(whole(x).lt(whole(y))), (x, y) => +(wholeOf(x) < wholeOf(y))],
  ['and', (x, y) => whole(x).and(whole(y)).toFloat(), (x, y) => wholeOf(x) & wholeOf(y)],
  ['or', (x, y) => whole(x).or(whole(y)).toFloat(), (x, y) => wholeOf(x) | wholeOf(y)],
  ['xor', (x, y) => whole(x).xor(whole(y)).toFloat(), (x, y) => wholeOf(x) ^ wholeOf(y)],
  ['shl', (x) => whole(x).shl(5).toFloat(), (x) => wholeOf(x) << 5],
  ['shr fills with zeros', (x) => whole(x).shr(16).toFloat(), (x) => wholeOf(x) >>> 16],
  ['toBits and fromBits', (x) => x.toBits().xor(0x80000000).fromBits(), (x) => -x],
];

export const FUNCTION_CASES: Case[] = [
  ['mix', (x, y, z) => fn.mix(x, y, z), (x, y, z) => x + (y - x) * z],
  ['falling ramp', (x) => fn.ramp(1, -1, x), (x) => clamp((1 - x) / 2)],
  ['smoothstep', (x) => fn.smoothstep(0, 1, x), (x) => 3 * clamp(x) ** 2 - 2 * clamp(x) ** 3],
  ['smoothMin', (x, y) => fn.smoothMin(x, y, 1), (x, y) => Math.min(x, y) - clamp(1 - Math.abs(x - y)) ** 2 / 4],
  ['smoothMax', (x, y) => fn.smoothMax(x, y, 1), (x, y) => Math.max(x, y) + clamp(1 - Math.abs(x - y)) ** 2 / 4],
  ['bell', (x) => fn.bell(x), (x) => clamp(1 - x * x) ** 2],
  ['cosTurns', (x) => fn.cosTurns(x), (x) => Math.cos(2 * Math.PI * x), 1e-6],
  ['sinTurns', (x) => fn.sinTurns(x), (x) => Math.sin(2 * Math.PI * x)],
  ['cos', (x) => fn.cos(x.mul(2)), (x) => Math.cos(2 * x)],
  ['sin', (x) => fn.sin(x.mul(2)), (x) => Math.sin(2 * x)],
  [
    'exp',
    (x) =>
      fn
        .exp(x)
        .mul(fn.exp(x.neg()))
        .add(fn.exp(x.min(0))),
    (x) => 1 + Math.exp(Math.min(x, 0)),
    1e-6,
  ],
  ['log', (x) => fn.log(x.abs().max(0.0625)), (x) => Math.log(Math.max(Math.abs(x), 0.0625)), 1e-6],
  ['log undoes exp', (x) => fn.log(fn.exp(x.mul(32))).div(32), (x) => x, 1e-6],
  ['pow', (x, y) => fn.pow(x.abs().div(2), y.abs().add(1)), (x, y) => Math.abs(x / 2) ** (Math.abs(y) + 1)],
  ['asin', (x) => fn.asin(x), (x) => Math.asin(clamp(x, -1)), 1e-4],
  ['normalize', (x, y, z) => vec3(x, y, z).normalize().y, (x, y, z) => y / (Math.hypot(x, y, z) || 1)],
  ['cross', (x, y, z) => vec3(x, y, z).cross([0, 1, 0.5]).dot([1, 1, 0.25]), (x, y, z) => y / 2 - z - x / 4],
];
