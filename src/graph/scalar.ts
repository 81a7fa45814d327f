/** Typed handles on graph nodes: the arithmetic that fields are written in. */
import { apply, constant, makeNode, type Node } from './node.js';
import type { Operation } from './operations.js';

export type FloatLike = Float | number;
export type IntLike = Int | number;

/**
 * A number as an expression. An expression is returned as it is.
 *
 * @example float(1).sub(share)
 */
export function float(value: FloatLike): Float {
  if (value instanceof Float) return value;
  if (typeof value === 'number') return new Float(constant('float', value));
  throw new TypeError(
    `a number or an expression is needed here, not ${typeof value === 'object' ? 'that object' : typeof value}`,
  );
}

function testOf(condition: Bool): Node {
  if (condition instanceof Bool) return condition.node;
  throw new TypeError('a test is needed here, such as a.gt(0)');
}

export const int = (value: IntLike): Int => (typeof value === 'number' ? new Int(constant('int', value)) : value);

/** A number that the caller of a kernel supplies for each sample. */
export const input = (name: string): Float => new Float(makeNode('input', 'float', [], { name }));

/** A number that is worked out for each sample. Its methods build larger expressions, as in `a.add(b).mul(2)`. */
export class Float {
  /** @internal */
  readonly node: Node;

  /** @internal */
  constructor(node: Node) {
    this.node = node;
  }

  private op(op: Operation, ...others: FloatLike[]): Float {
    return new Float(apply(op, 'float', this.node, ...others.map((other) => float(other).node)));
  }

  /** @internal JavaScript calls this for an operator, which would otherwise give NaN or false without a word. */
  valueOf(): never {
    throw new TypeError('operators do not work on an expression; use its methods, such as a.mul(2) or a.gt(0)');
  }

  add(other: FloatLike): Float {
    return this.op('add', other);
  }
  sub(other: FloatLike): Float {
    return this.op('sub', other);
  }
  mul(other: FloatLike): Float {
    return this.op('mul', other);
  }
  /** Dividing by a constant multiplies by its reciprocal, which is several times faster. */
  div(other: FloatLike): Float {
    const { node } = float(other);
    return node.op === 'constant' ? this.mul(float(1).op('div', other)) : this.op('div', other);
  }
  min(other: FloatLike): Float {
    return this.op('min', other);
  }
  max(other: FloatLike): Float {
    return this.op('max', other);
  }
  neg(): Float {
    return this.op('neg');
  }
  abs(): Float {
    return this.op('abs');
  }
  floor(): Float {
    return this.op('floor');
  }
  sqrt(): Float {
    return this.op('sqrt');
  }
  round(): Float {
    return this.add(0.5).floor();
  }
  fract(): Float {
    return this.sub(this.floor());
  }
  squared(): Float {
    return this.mul(this);
  }
  oneMinus(): Float {
    return float(1).sub(this);
  }
  clamp(low: FloatLike, high: FloatLike): Float {
    return this.max(low).min(high);
  }
  saturate(): Float {
    return this.clamp(0, 1);
  }
  lt(other: FloatLike): Bool {
    return new Bool(apply('lt', 'bool', this.node, float(other).node));
  }
  le(other: FloatLike): Bool {
    return new Bool(apply('le', 'bool', this.node, float(other).node));
  }
  gt(other: FloatLike): Bool {
    return float(other).lt(this);
  }
  ge(other: FloatLike): Bool {
    return float(other).le(this);
  }
  /** @internal Rounds down. Valid within ±2^22, and within ±2^30 in the precise form. */
  toInt(): Int {
    return new Int(apply('toInt', 'int', (this.node.op === 'floor' ? this : this.floor()).node));
  }
  /** @internal */
  toBits(): Int {
    return new Int(apply('toBits', 'int', this.node));
  }
}

export class Int {
  /** @internal */
  readonly node: Node;

  /** @internal */
  constructor(node: Node) {
    this.node = node;
  }

  private op(op: Operation, other: IntLike): Int {
    return new Int(apply(op, 'int', this.node, int(other).node));
  }

  add(other: IntLike): Int {
    return this.op('iadd', other);
  }
  sub(other: IntLike): Int {
    return this.op('isub', other);
  }
  mul(other: IntLike): Int {
    return this.op('imul', other);
  }
  and(other: IntLike): Int {
    return this.op('and', other);
  }
  or(other: IntLike): Int {
    return this.op('or', other);
  }
  xor(other: IntLike): Int {
    return this.op('xor', other);
  }
  shl(bits: number): Int {
    return this.op('shl', bits);
  }
  /** Fills with zeros. */
  shr(bits: number): Int {
    return this.op('shr', bits);
  }
  lt(other: IntLike): Bool {
    return new Bool(apply('ilt', 'bool', this.node, int(other).node));
  }
  toFloat(): Float {
    return new Float(apply('toFloat', 'float', this.node));
  }
  fromBits(): Float {
    return new Float(apply('fromBits', 'float', this.node));
  }
}

/** A test that is made for each sample, for `select` and `when`. */
export class Bool {
  /** @internal */
  readonly node: Node;

  /** @internal */
  constructor(node: Node) {
    this.node = node;
  }

  and(other: Bool): Bool {
    return new Bool(apply('both', 'bool', this.node, other.node));
  }
  or(other: Bool): Bool {
    return new Bool(apply('either', 'bool', this.node, other.node));
  }
  not(): Bool {
    return new Bool(apply('not', 'bool', this.node));
  }
}

/**
 * `yes` where the condition holds, and `no` elsewhere.
 *
 * @example select(body.elevation.gt(0), 1, 0)
 */
export const select = (condition: Bool, yes: FloatLike, no: FloatLike): Float =>
  new Float(apply('select', 'float', testOf(condition), float(yes).node, float(no).node));

export const selectInt = (condition: Bool, yes: IntLike, no: IntLike): Int =>
  new Int(apply('select', 'int', condition.node, int(yes).node, int(no).node));

/**
 * As `select`, but whatever only `yes` needs is skipped where no neighbouring sample takes it.
 *
 * @example when(share.gt(0), costlyNoise.mul(share))
 */
export const when = (condition: Bool, yes: FloatLike, no: FloatLike = 0): Float =>
  new Float(apply('gate', 'float', testOf(condition), float(yes).node, float(no).node));
