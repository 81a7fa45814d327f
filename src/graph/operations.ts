/** What each operation means, in float64. Truth is 1 and falsehood 0; integers wrap at 32 bits. */
const floatView = new Float32Array(1);
const intView = new Int32Array(floatView.buffer);

const MEANINGS = {
  add: (a, b) => a + b,
  sub: (a, b) => a - b,
  mul: (a, b) => a * b,
  div: (a, b) => a / b,
  min: (a, b) => Math.min(a, b),
  max: (a, b) => Math.max(a, b),
  neg: (a) => -a,
  abs: (a) => Math.abs(a),
  floor: (a) => Math.floor(a),
  sqrt: (a) => Math.sqrt(a),
  lt: (a, b) => +(a < b),
  le: (a, b) => +(a <= b),
  both: (a, b) => a & b,
  either: (a, b) => a | b,
  not: (a) => 1 - a,
  iadd: (a, b) => (a + b) | 0,
  isub: (a, b) => (a - b) | 0,
  imul: (a, b) => Math.imul(a, b),
  and: (a, b) => a & b,
  or: (a, b) => a | b,
  xor: (a, b) => a ^ b,
  /** The count of a shift is a constant. */
  shl: (a, b) => a << b,
  shr: (a, b) => (a >>> b) | 0,
  ilt: (a, b) => +(a < b),
  toFloat: (a) => a,
  /** Of a whole number within ±2^22. */
  toInt: (a) => a | 0,
  toBits: (a) => {
    floatView[0] = a;
    return intView[0];
  },
  fromBits: (a) => {
    intView[0] = a;
    return floatView[0];
  },
  select: (a, b, c) => (a ? b : c),
  /** A select whose first arm is skipped when no lane takes it. */
  gate: (a, b, c) => (a ? b : c),
} satisfies Record<string, (a: number, b: number, c: number) => number>;

export type Operation = keyof typeof MEANINGS;
export const OPERATIONS: Record<Operation, (a: number, b: number, c: number) => number> = MEANINGS;
