/** GLSL's scalars as nodes of the graph. An `int` and a `uint` are the same node, and differ in their operations. */
import { apply, constant, isConstant, isShared, makeNode, type Node } from '../../graph/node.js';
import { ALL_OPERATIONS, type AnyOperation } from '../../graph/operations.js';
import type { ArithmeticOperator, ScalarType } from '../compiler/tree.js';

type Kind = Exclude<Node['type'], 'none'>;

export const kindOf = (scalar: ScalarType): Kind => (scalar === 'uint' ? 'int' : scalar);
export const literal = (value: number): Node => constant('float', value);
export const whole = (value: number): Node => constant('int', value);
export const [FALSE, TRUE] = [0, 1].map((value) => constant('bool', value));

/** The graph's constants are finite. GLSL may divide by 0 in an arm that it never takes, so that is left to the host. */
export function operate(op: AnyOperation, kind: Kind, ...args: Node[]): Node {
  const [a, b, c] = args.map(({ value }) => value);
  const overflows =
    args.every((arg) => arg.op === 'constant') && !Number.isFinite(Math.fround(ALL_OPERATIONS[op](a, b, c)));
  return overflows ? makeNode(op, kind, args, { isUniform: true }) : apply(op, kind, ...args);
}

const ofFloats =
  (op: AnyOperation, kind: Kind = 'float') =>
  (...args: Node[]): Node =>
    operate(op, kind, ...args);

export const [add, sub, mul, min, max] = (['add', 'sub', 'mul', 'min', 'max'] as const).map((op) => ofFloats(op));
export const [neg, abs, floor, sqrt] = (['neg', 'abs', 'floor', 'sqrt'] as const).map((op) => ofFloats(op));

/** A reciprocal that the host can work out makes it a product, which is several times faster. */
export const div = (a: Node, b: Node): Node =>
  isShared(b) && !isShared(a) ? mul(a, operate('div', 'float', literal(1), b)) : operate('div', 'float', a, b);

export const dot = (a: Node[], b: Node[]): Node =>
  a.map((part, i) => mul(part, b[i])).reduce((sum, term) => add(sum, term));

export const not = (a: Node): Node => (a.op === 'not' ? a.args[0] : apply('not', 'bool', a));

export function both(a: Node, b: Node): Node {
  if (a === b || isConstant(a, 0) || isConstant(b, 1)) return a;
  return isConstant(b, 0) || isConstant(a, 1) ? b : apply('both', 'bool', a, b);
}

export function either(a: Node, b: Node): Node {
  if (a === b || isConstant(a, 1) || isConstant(b, 0)) return a;
  return isConstant(b, 1) || isConstant(a, 0) ? b : apply('either', 'bool', a, b);
}

export function choose(condition: Node, yes: Node, no: Node): Node {
  if (yes.type === 'bool' && yes.op === 'constant') return yes.value ? either(condition, no) : both(not(condition), no);
  if (no.type === 'bool' && no.op === 'constant') return no.value ? either(not(condition), yes) : both(condition, yes);
  return apply('select', yes.type as Kind, condition, yes, no);
}

export function isLess(scalar: ScalarType, a: Node, b: Node): Node {
  if (scalar === 'float') return apply('lt', 'bool', a, b);
  const signed = (node: Node): Node => (scalar === 'uint' ? apply('xor', 'int', node, whole(0x80000000)) : node);
  return apply('ilt', 'bool', signed(a), signed(b));
}

export const isAtMost = (scalar: ScalarType, a: Node, b: Node): Node =>
  scalar === 'float' ? apply('le', 'bool', a, b) : not(isLess(scalar, b, a));

export const isEqual = (a: Node, b: Node): Node => apply(a.type === 'float' ? 'eq' : 'ieq', 'bool', a, b);

/** SIMD shifts all lanes by one count, so a count that varies is taken a bit at a time. */
function shift(op: 'shl' | 'shr' | 'sar', value: Node, count: Node): Node {
  if (count.op === 'constant') return apply(op, 'int', value, count);
  return [1, 2, 4, 8, 16].map(whole).reduce((shifted, bit) => {
    const isClear = isEqual(apply('and', 'int', count, bit), whole(0));
    return choose(isClear, shifted, apply(op, 'int', shifted, bit));
  }, value);
}

const FLOAT_OPERATORS: Partial<Record<ArithmeticOperator, typeof div>> = { '+': add, '-': sub, '*': mul, '/': div };
const INTEGER_OPERATORS = { '+': 'iadd', '-': 'isub', '*': 'imul', '&': 'and', '|': 'or', '^': 'xor' } as const;

export function arithmetic(operator: ArithmeticOperator, scalar: ScalarType, a: Node, b: Node): Node {
  const ofFloat = scalar === 'float' && FLOAT_OPERATORS[operator];
  if (ofFloat) return ofFloat(a, b);
  switch (operator) {
    case '<<':
      return shift('shl', a, b);
    case '>>':
      return shift(scalar === 'uint' ? 'shr' : 'sar', a, b);
    case '/':
      return apply(scalar === 'uint' ? 'udiv' : 'idiv', 'int', a, b);
    case '%':
      return apply('isub', 'int', a, apply('imul', 'int', b, arithmetic('/', scalar, a, b)));
    default:
      return apply(INTEGER_OPERATORS[operator], 'int', a, b);
  }
}

export function convert(value: Node, from: ScalarType, to: ScalarType): Node {
  const kind = kindOf(to);
  if (kindOf(from) === kind) return value;
  if (from === 'bool') return choose(value, constant(kind, 1), constant(kind, 0));
  if (to === 'bool') return not(isEqual(value, constant(kindOf(from), 0)));
  if (to === 'float') return apply(from === 'uint' ? 'unsignedToFloat' : 'toFloat', kind, value);
  return apply(to === 'uint' ? 'truncateUnsigned' : 'truncate', kind, value);
}

/** Which of several values an index picks. */
export const pick = (index: Node, choices: Node[][]): Node[] =>
  choices.reduce((rest, own, i) => own.map((part, at) => choose(isEqual(index, whole(i)), part, rest[at])));
