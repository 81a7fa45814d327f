/** What each operation means, in float64. Truth is 1 and falsehood 0; integers wrap at 32 bits. */
const floatView = new Float32Array(1);
const intView = new Int32Array(floatView.buffer);

type Meaning = (a: number, b: number, c: number) => number;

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
  /** Of a whole number within ±2^22, or ±2^30 in float64. */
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
} satisfies Record<string, Meaning>;

const clampWhole = (value: number, least: number, most: number): number => Math.min(most, Math.max(least, value)) | 0;

/** What shading needs besides. No field has these, so only WebAssembly prints them. */
const SHADING_MEANINGS = {
  eq: (a, b) => +(a === b),
  ieq: (a, b) => +(a === b),
  /** Shifts by a constant, and keeps the sign. */
  sar: (a, b) => a >> b,
  idiv: (a, b) => clampWhole(a / b, -0x80000000, 0x7fffffff),
  udiv: (a, b) => clampWhole((a >>> 0) / (b >>> 0), 0, 0xffffffff),
  /** Any float, rounded toward 0. */
  truncate: (a) => clampWhole(a, -0x80000000, 0x7fffffff),
  truncateUnsigned: (a) => clampWhole(a, 0, 0xffffffff),
  unsignedToFloat: (a) => a >>> 0,
} satisfies Record<string, Meaning>;

export type Operation = keyof typeof MEANINGS;
export const OPERATIONS: Record<Operation, Meaning> = MEANINGS;

export type AnyOperation = Operation | keyof typeof SHADING_MEANINGS;
export const ALL_OPERATIONS: Record<AnyOperation, Meaning> = { ...MEANINGS, ...SHADING_MEANINGS };
