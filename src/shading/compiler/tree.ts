/**
 * The checked form of the shading language, which every back end reads. It is plain JSON.
 *
 * Guaranteed:
 * - Every expression carries its type, and nothing is converted except by `construct`.
 * - A local or parameter's name is used by no other in its function, and by no global, so one flat table holds them.
 * - Assignments are statements. An expression has an effect only through a call's `out` and `inout` arguments.
 * - No operand reads what another writes, so their order matters only in `&&`, `||` and `?:`.
 * - Structs, constants and functions each come after all that they use.
 */

export type ScalarType = 'float' | 'int' | 'uint' | 'bool';
export type VectorType = `${'' | 'i' | 'u'}vec${2 | 3 | 4}`;
/** Stored by columns, as in GLSL. */
export type MatrixType = 'mat3' | 'mat4';
export type SamplerType = 'sampler2D' | 'samplerCube' | 'sampler3D' | 'sampler2DArray';
/** A scalar, vector or matrix, the name of a struct, or `void` for the result of a function. */
export type Type = ScalarType | VectorType | MatrixType | 'void' | (string & {});

export type ArithmeticOperator = '+' | '-' | '*' | '/' | '%' | '&' | '|' | '^' | '<<' | '>>';
export type BinaryOperator = ArithmeticOperator | '<' | '>' | '<=' | '>=' | '==' | '!=' | '&&' | '||';

/** GLSL's own, with its meanings. `atan` takes one argument or two. */
export type BuiltIn =
  | ('radians' | 'degrees' | 'sin' | 'cos' | 'tan' | 'asin' | 'acos' | 'atan' | 'tanh')
  | ('pow' | 'exp' | 'log' | 'exp2' | 'log2' | 'sqrt' | 'inversesqrt')
  | ('abs' | 'sign' | 'floor' | 'ceil' | 'trunc' | 'round' | 'fract' | 'mod')
  | ('min' | 'max' | 'clamp' | 'mix' | 'step' | 'smoothstep')
  | ('length' | 'distance' | 'dot' | 'cross' | 'normalize' | 'reflect' | 'refract' | 'transpose')
  | ('floatBitsToInt' | 'floatBitsToUint' | 'intBitsToFloat' | 'uintBitsToFloat')
  | ('dFdx' | 'dFdy' | 'fwidth');

export type TextureFunction = 'texture' | 'textureLod' | 'textureGrad' | 'texelFetch' | 'textureSize';

export type Expression = { type: Type } & (
  | { kind: 'literal'; value: number | boolean }
  /** `local` includes parameters. */
  | { kind: 'local' | 'constant' | 'switch' | 'uniform'; name: string }
  /** An item of a uniform array. */
  | { kind: 'element'; uniform: string; index: Expression }
  | { kind: 'member'; of: Expression; name: string }
  /** Components from 0 to 3. One alone gives a scalar. */
  | { kind: 'swizzle'; of: Expression; components: number[] }
  /** A vector's component or a matrix's column. A literal index of a vector has become a swizzle. */
  | { kind: 'index'; of: Expression; index: Expression }
  | { kind: 'unary'; operator: '-' | '!' | '~'; operand: Expression }
  /**
   * A scalar beside a vector or matrix applies to each component. `*` of a matrix with a vector or matrix, in either
   * order, is the algebraic product. `==` and `!=` compare whole vectors. A shift may mix int and uint. Integers wrap.
   * `&&` and `||` skip their right side when the left decides.
   */
  | { kind: 'binary'; operator: BinaryOperator; left: Expression; right: Expression }
  /** Only the chosen arm is run. */
  | { kind: 'choice'; condition: Expression; whenTrue: Expression; whenFalse: Expression }
  /**
   * A struct takes its members in order. Otherwise the arguments' components, each converted, fill the value in order,
   * and any left over in the last are dropped. But one scalar fills a whole vector or a matrix's diagonal, and one
   * matrix fills the upper left of an identity matrix, cut to fit.
   */
  | { kind: 'construct'; args: Expression[] }
  /** A scalar among vectors applies to each component, where GLSL allows one. */
  | { kind: 'builtIn'; name: BuiltIn; args: Expression[] }
  /** `sampler` names a uniform, and `args` are GLSL's arguments after it. */
  | { kind: 'texture'; name: TextureFunction; sampler: string; args: Expression[] }
  /** Arguments of `out` and `inout` parameters are targets, as in `assign`. */
  | { kind: 'call'; name: string; args: Expression[] }
);

export type Statement =
  /** Without a value it starts as zero, though GLSL does not promise that. */
  | { kind: 'declare'; name: string; type: Type; value?: Expression }
  /** The target is a `local` under any `member`, `swizzle` and `index`. `i++` has become `i += 1`. */
  | { kind: 'assign'; target: Expression; operator?: ArithmeticOperator; value: Expression }
  /** A call whose result is unused. */
  | { kind: 'run'; call: Expression }
  | { kind: 'if'; condition: Expression; whenTrue: Statement[]; whenFalse: Statement[] }
  /** `start` and `step` hold at most one statement each. `continue` runs `step`. The condition writes nothing. */
  | { kind: 'for'; start: Statement[]; condition: Expression; step: Statement[]; body: Statement[] }
  | { kind: 'return'; value?: Expression }
  | { kind: 'break' | 'continue' };

export interface Parameter {
  name: string;
  type: Type;
  /** An `in` parameter is the function's own copy, and may be assigned. */
  direction: 'in' | 'out' | 'inout';
}

export interface ShadingFunction {
  parameters: Parameter[];
  result: Type;
  /** Absent if the host supplies it. */
  body?: Statement[];
}

export interface Uniform {
  type: ScalarType | VectorType | MatrixType | SamplerType;
  /** Of an array. */
  length?: number;
}

export interface Tree {
  structs: Record<string, [name: string, type: Type][]>;
  /** Their values hold no uniform, texture or call, but may hold switches. */
  constants: Record<string, Expression>;
  /** Each is true where the host lists it, and false otherwise. */
  switches: string[];
  uniforms: Record<string, Uniform>;
  functions: Record<string, ShadingFunction>;
}

/** How many numbers a value holds, and of what kind. Nothing, for a struct. */
export function shapeOf(type: Type): { scalar: ScalarType; size: number; columns?: number } | undefined {
  if (type === 'float' || type === 'int' || type === 'uint' || type === 'bool') {
    return { scalar: type as ScalarType, size: 1 };
  }
  if (type === 'mat3' || type === 'mat4') {
    const columns = Number(type[3]);
    return { scalar: 'float', size: columns * columns, columns };
  }
  const [, prefix, size] = /^([iu]?)vec([234])$/.exec(type) ?? [];
  if (size) return { scalar: prefix === 'i' ? 'int' : prefix === 'u' ? 'uint' : 'float', size: Number(size) };
}

/** The scalar or vector that holds `size` numbers. */
export function vectorOf(scalar: ScalarType, size: number): Type {
  return size === 1 ? scalar : `${scalar === 'float' ? '' : scalar[0]}vec${size}`;
}
