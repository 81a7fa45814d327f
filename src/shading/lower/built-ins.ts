/** GLSL's built-in functions, from operations that IEEE 754 defines exactly. They are about as precise as a GPU's. */
import { asin, cos, log, polynomial, sin } from '../../graph/functions.js';
import { isShared, makeNode, type Node } from '../../graph/node.js';
import { Float, select } from '../../graph/scalar.js';
import type { BuiltIn, ScalarType } from '../compiler/tree.js';
import {
  abs,
  add,
  arithmetic,
  choose,
  div,
  dot,
  floor,
  isLess,
  literal,
  max,
  min,
  mul,
  neg,
  operate,
  sqrt,
  sub,
  whole,
} from './numbers.js';

const [ZERO, ONE] = [0, 1].map(literal);

const lift =
  (of: (x: Float) => Float) =>
  (x: Node): Node =>
    of(new Float(x)).node;

/** Adding it rounds to a whole number, which is left in the low bits. */
const ROUNDER = 12582912;

/** Within 3e-6 of the value. It stops at 2^-80, since the denormal numbers below are very slow. */
const exp2 = lift((x) => {
  const octaves = x.clamp(-80, 126);
  const rounded = octaves.add(ROUNDER);
  const rest = polynomial(octaves.sub(rounded.sub(ROUNDER)), [1, 0.69312419, 0.24024099, 0.055906425, 0.009582853]);
  return rest.toBits().add(rounded.toBits().shl(23)).fromBits();
});
const exp = (x: Node): Node => exp2(mul(x, literal(Math.LOG2E)));
const log2 = (x: Node): Node => mul(lift(log)(x), literal(Math.LOG2E));

function pow(base: Node, exponent: Node): Node {
  const { op, value } = exponent;
  if (op !== 'constant' || ![1, 2, 3, 4, 5].includes(value)) return exp2(mul(log2(base), exponent));
  return Array<Node>(value)
    .fill(base)
    .reduce((product, factor) => mul(product, factor));
}

/** Within 2e-6 radians. */
function atan(rise: Node, run = ONE): Node {
  const [y, x] = [new Float(rise), new Float(run)];
  const slope = new Float(div(min(abs(rise), abs(run)), max(max(abs(rise), abs(run)), literal(1e-30))));
  const terms = [0.99997722, -0.33262283, 0.19354038, -0.11642648, 0.052647349, -0.011719135];
  const low = slope.mul(polynomial(slope.squared(), terms));
  const acute = select(y.abs().gt(x.abs()), low.neg().add(Math.PI / 2), low);
  const angle = select(x.lt(0), acute.neg().add(Math.PI), acute);
  return select(y.lt(0), angle.neg(), angle).node;
}

const change =
  (op: 'changeRight' | 'changeUp') =>
  (x: Node): Node =>
    isShared(x) ? ZERO : makeNode(op, 'float', [x]);
export const [dFdx, dFdy] = [change('changeRight'), change('changeUp')];

const isNegative = (x: Node): Node => isLess('float', x, ZERO);
const ceil = (x: Node): Node => neg(floor(neg(x)));
const clamp = (x: Node, low: Node, high: Node): Node => min(max(x, low), high);
const length = (vector: Node[]): Node => (vector.length > 1 ? sqrt(dot(vector, vector)) : abs(vector[0]));
const scale = (vector: Node[], factor: Node): Node[] => vector.map((part) => mul(part, factor));
const minus = (a: Node[], b: Node[]): Node[] => a.map((part, i) => sub(part, b[i]));

const OF_VECTORS = {
  length: (a) => [length(a)],
  distance: (a, b) => [length(minus(a, b))],
  dot: (a, b) => [dot(a, b)],
  cross: (a, b) => [1, 2, 0].map((i) => sub(mul(a[i], b[(i + 1) % 3]), mul(a[(i + 1) % 3], b[i]))),
  normalize: (a) => scale(a, div(ONE, length(a))),
  reflect: (ray, normal) => minus(ray, scale(normal, mul(literal(2), dot(ray, normal)))),
  refract(ray, normal, [ratio]) {
    const along = dot(ray, normal);
    const left = sub(ONE, mul(mul(ratio, ratio), sub(ONE, mul(along, along))));
    const bent = minus(scale(ray, ratio), scale(normal, add(mul(ratio, along), sqrt(left))));
    return bent.map((part) => choose(isNegative(left), ZERO, part));
  },
  transpose(matrix) {
    const side = Math.sqrt(matrix.length);
    return matrix.map((_, i) => matrix[(i % side) * side + Math.floor(i / side)]);
  },
} satisfies Partial<Record<BuiltIn, (...args: Node[][]) => Node[]>>;

type OfScalars = (...args: Node[]) => Node;

const OF_FLOATS: Record<Exclude<BuiltIn, keyof typeof OF_VECTORS>, OfScalars> = {
  radians: (x) => mul(x, literal(Math.PI / 180)),
  degrees: (x) => mul(x, literal(180 / Math.PI)),
  sin: lift(sin),
  cos: lift(cos),
  tan: (x) => div(lift(sin)(x), lift(cos)(x)),
  asin: lift(asin),
  acos: (x) => sub(literal(Math.PI / 2), lift(asin)(x)),
  atan,
  tanh: (x) => sub(ONE, div(literal(2), add(exp(add(x, x)), ONE))),
  pow,
  exp,
  log: lift(log),
  exp2,
  log2,
  sqrt,
  inversesqrt: (x) => div(ONE, sqrt(x)),
  abs,
  sign: (x) => choose(isNegative(x), literal(-1), choose(isLess('float', ZERO, x), ONE, ZERO)),
  floor,
  ceil,
  trunc: (x) => choose(isNegative(x), ceil(x), floor(x)),
  round: (x) => floor(add(x, literal(0.5))),
  fract: (x) => sub(x, floor(x)),
  mod: (x, period) => sub(x, mul(period, floor(operate('div', 'float', x, period)))),
  min,
  max,
  clamp,
  mix: (from, to, share) => (share.type === 'bool' ? choose(share, to, from) : add(from, mul(sub(to, from), share))),
  step: (edge, x) => choose(isLess('float', x, edge), ZERO, ONE),
  smoothstep(from, to, x) {
    const share = clamp(div(sub(x, from), sub(to, from)), ZERO, ONE);
    return mul(mul(share, share), sub(literal(3), add(share, share)));
  },
  floatBitsToInt: (x) => operate('toBits', 'int', x),
  floatBitsToUint: (x) => operate('toBits', 'int', x),
  intBitsToFloat: (x) => operate('fromBits', 'float', x),
  uintBitsToFloat: (x) => operate('fromBits', 'float', x),
  dFdx,
  dFdy,
  fwidth: (x) => add(abs(dFdx(x)), abs(dFdy(x))),
};

function ofIntegers(scalar: ScalarType): Partial<Record<BuiltIn, OfScalars>> {
  const least = (a: Node, b: Node): Node => choose(isLess(scalar, b, a), b, a);
  const most = (a: Node, b: Node): Node => choose(isLess(scalar, a, b), b, a);
  return {
    min: least,
    max: most,
    clamp: (x, low, high) => least(most(x, low), high),
    abs: (x) => most(x, arithmetic('-', scalar, whole(0), x)),
    sign: (x) => least(most(x, whole(-1)), whole(1)),
  };
}

/** Applies a function to each component. A scalar among vectors stands for all of its components. */
export function eachComponent(args: Node[][], of: OfScalars): Node[] {
  const size = Math.max(...args.map((arg) => arg.length));
  return Array.from({ length: size }, (_, i) => of(...args.map((arg) => arg[i] ?? arg[0])));
}

/** `scalar` is that of the result. */
export function builtIn(name: BuiltIn, scalar: ScalarType, args: Node[][]): Node[] {
  if (name in OF_VECTORS) return OF_VECTORS[name as keyof typeof OF_VECTORS](args[0], args[1], args[2]);
  const ofFloats = OF_FLOATS[name as keyof typeof OF_FLOATS];
  return eachComponent(args, scalar === 'float' ? ofFloats : (ofIntegers(scalar)[name] ?? ofFloats));
}
