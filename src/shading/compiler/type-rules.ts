/** Which types the operators, constructors and built-in functions take, and what they give. */
import { type BinaryOperator, type BuiltIn, shapeOf, type TextureFunction, type Type, vectorOf } from './tree.js';

/** A form is `arguments>result`. `F` is a float or a vector of floats, and `I` and `U` are as many ints and uints. */
const SAME = ['F>F'];
const each = (form: string, letters: string) =>
  [...letters].map((letter) =>
    form.replaceAll('T', letter).replaceAll('S', { F: 'float', I: 'int', U: 'uint' }[letter] as string),
  );
const LEAST_OR_MOST = [...each('T T>T', 'FIU'), ...each('T S>T', 'FIU')];

export const BUILT_IN_FORMS: Record<BuiltIn, string[]> = {
  radians: SAME,
  degrees: SAME,
  sin: SAME,
  cos: SAME,
  tan: SAME,
  asin: SAME,
  acos: SAME,
  atan: ['F>F', 'F F>F'],
  tanh: SAME,
  pow: ['F F>F'],
  exp: SAME,
  log: SAME,
  exp2: SAME,
  log2: SAME,
  sqrt: SAME,
  inversesqrt: SAME,
  abs: each('T>T', 'FI'),
  sign: each('T>T', 'FI'),
  floor: SAME,
  ceil: SAME,
  trunc: SAME,
  round: SAME,
  fract: SAME,
  mod: ['F F>F', 'F float>F'],
  min: LEAST_OR_MOST,
  max: LEAST_OR_MOST,
  clamp: [...each('T T T>T', 'FIU'), ...each('T S S>T', 'FIU')],
  mix: ['F F F>F', 'F F float>F'],
  step: ['F F>F', 'float F>F'],
  smoothstep: ['F F F>F', 'float float F>F'],
  length: ['F>float'],
  distance: ['F F>float'],
  dot: ['V V>float'],
  cross: ['vec3 vec3>vec3'],
  normalize: ['V>V'],
  reflect: ['V V>V'],
  refract: ['V V float>V'],
  transpose: ['mat3>mat3', 'mat4>mat4'],
  floatBitsToInt: ['F>I'],
  floatBitsToUint: ['F>U'],
  intBitsToFloat: ['I>F'],
  uintBitsToFloat: ['U>F'],
  dFdx: SAME,
  dFdy: SAME,
  fwidth: SAME,
};

const lookUp = (more: string) => [
  `sampler2D vec2${more}>vec4`,
  ...['samplerCube', 'sampler3D', 'sampler2DArray'].map((sampler) => `${sampler} vec3${more}>vec4`),
];

export const TEXTURE_FORMS: Record<TextureFunction, string[]> = {
  texture: lookUp(''),
  textureLod: lookUp(' float'),
  textureGrad: [
    'sampler2D vec2 vec2 vec2>vec4',
    'samplerCube vec3 vec3 vec3>vec4',
    'sampler3D vec3 vec3 vec3>vec4',
    'sampler2DArray vec3 vec2 vec2>vec4',
  ],
  texelFetch: ['sampler2D ivec2 int>vec4', 'sampler3D ivec3 int>vec4', 'sampler2DArray ivec3 int>vec4'],
  textureSize: ['sampler2D int>ivec2', 'samplerCube int>ivec2', 'sampler3D int>ivec3', 'sampler2DArray int>ivec3'],
};

/** A form, for values of `size` components. `V` is `F`, but never a scalar. */
function spell(form: string, size: number): { takes: string; gives: Type } {
  const [takes, gives] = form
    .replace(/\bV\b/g, vectorOf('float', Math.max(size, 2)))
    .replace(/\b[FIU]\b/g, (letter) => vectorOf(letter === 'F' ? 'float' : letter === 'I' ? 'int' : 'uint', size))
    .split('>');
  return { takes: takes.replaceAll(' ', ', '), gives };
}

export function resultOfForms(forms: string[], args: Type[]): Type | undefined {
  const spelled = forms.flatMap((form) => [1, 2, 3, 4].map((size) => spell(form, size)));
  return spelled.find(({ takes }) => takes === args.join(', '))?.gives;
}

/** For an error: the forms, at the size of the largest argument. */
export function describeForms(forms: string[], args: Type[]): string {
  const size = Math.min(4, Math.max(1, ...args.map((type) => shapeOf(type)?.size ?? 1)));
  return [...new Set(forms.map((form) => `(${spell(form, size).takes})`))].join(' or ');
}

export function resultOfBinary(operator: BinaryOperator, left: Type, right: Type): Type | undefined {
  const [a, b] = [shapeOf(left), shapeOf(right)];
  if (!a || !b) return undefined;
  const isSame = left === right;
  if (operator === '&&' || operator === '||') return isSame && left === 'bool' ? 'bool' : undefined;
  if (operator === '==' || operator === '!=') return isSame && !a.columns ? 'bool' : undefined;
  if (a.scalar === 'bool' || b.scalar === 'bool') return undefined;
  if (/^[<>]=?$/.test(operator)) return isSame && a.size === 1 ? 'bool' : undefined;
  if (!'+-*/'.includes(operator) && (a.scalar === 'float' || b.scalar === 'float')) return undefined;
  if (operator === '<<' || operator === '>>') return b.size === 1 || a.size === b.size ? left : undefined;
  if (a.scalar !== b.scalar) return undefined;
  if (!a.columns && !b.columns) return isSame || b.size === 1 ? left : a.size === 1 ? right : undefined;
  if (isSame) return operator === '/' ? undefined : left;
  if (operator === '/' && b.size === 1) return left;
  if (operator !== '*') return undefined;
  if (b.size === 1 || a.size === b.columns) return left;
  return a.size === 1 || b.size === a.columns ? right : undefined;
}

/** Whether the arguments can fill a scalar, vector or matrix. */
export function canConstruct(type: Type, args: Type[]): boolean {
  const whole = shapeOf(type);
  const parts = args.flatMap((arg) => shapeOf(arg) ?? []);
  if (!whole || parts.length === 0 || parts.length < args.length) return false;
  if (parts.some((part) => part.columns)) return parts.length === 1 && whole.columns !== undefined;
  const total = parts.reduce((sum, part) => sum + part.size, 0);
  return total === 1 || (total >= whole.size && total - parts[parts.length - 1].size < whole.size);
}
