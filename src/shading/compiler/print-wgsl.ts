/**
 * Prints a tree as WGSL that computes what the GLSL does.
 *
 * WGSL works out constant expressions when it compiles, and fails on an overflow or a division by zero even in a branch
 * that never runs. So no arithmetic is left constant: one operand goes through a function that returns it unchanged.
 */
import {
  type BuiltIn,
  type Expression,
  type Parameter,
  type ShadingFunction,
  type Statement,
  shapeOf,
  type Tree,
  type Type,
  vectorOf,
} from './tree.js';
import { alwaysLeaves, choiceText, holdsAny, nestAfterCuts, operandsOf, rootOf, splitCondition } from './walk.js';
import { construct, simplifyForWgsl } from './wgsl-steps.js';

const RENAMED: Partial<Record<BuiltIn, string>> = {
  inversesqrt: 'inverseSqrt',
  dFdx: 'dpdx',
  dFdy: 'dpdy',
};
const SAMPLING = { texture: 'textureSample', textureLod: 'textureSampleLevel', textureGrad: 'textureSampleGrad' };
/** WGSL wants all their arguments of one type. */
const SPLATTED = /^(mod|min|max|clamp|mix|step|smoothstep)$/;

function typeText(type: Type): string {
  const shape = shapeOf(type);
  if (!shape) return `${type}_`;
  if (shape.columns) return `mat${shape.columns}x${shape.columns}f`;
  return type === 'bool' ? type : shape.size === 1 ? `${type[0]}32` : `vec${shape.size}${shape.scalar[0]}`;
}

const splat = (value: Expression, type: Type) => (value.type === type ? value : construct(type, value));

function holdsJump(statements: Statement[]): boolean {
  return statements.some((one) =>
    one.kind === 'if' ? holdsJump([...one.whenTrue, ...one.whenFalse]) : alwaysLeaves([one]),
  );
}

/** The declarations of a `Library`. */
export function printWgsl(tree: Tree): Record<string, string> {
  const declarations: Record<string, string> = {};
  let pointers = new Set<string>();
  /** The locals that the function being printed writes to. */
  let written = new Set<string>();

  /** A constant that is more than literals becomes a function. */
  const isPlain = (value: Expression): boolean =>
    !holdsAny(value, (part) => {
      if (part.kind === 'constant') return !isPlain(tree.constants[part.name]);
      if (part.kind === 'unary') return !part.type.match(/^(float|int|vec.)$/);
      return part.kind === 'construct' ? part.type.startsWith('mat') : part.kind !== 'literal';
    });

  /** Whether WGSL would see a constant expression in what is printed for it. */
  function isConstant(value: Expression): boolean {
    if (value.kind === 'constant') return isPlain(value);
    return (
      !/^(local|uniform|element|texture|call|builtIn|binary)$/.test(value.kind) && operandsOf(value).every(isConstant)
    );
  }

  function helper(name: string, type: Type, parameters: string[], result: string): string {
    const [text, key] = [typeText(type), `${name}_${typeText(type)}(`];
    declarations[key] = `fn ${key}${parameters.map((one) => `${one}:${text}`)})->${text}{return ${result};}`;
    return key.slice(0, -1);
  }

  const atRunTime = (value: Expression) =>
    isConstant(value) ? `${helper('same', value.type, ['x'], 'x')}(${print(value)})` : operand(value);
  /** WGSL ranks few operators against each other, so every operation inside another is bracketed. */
  const operand = (value: Expression) => (/^(binary|unary)$/.test(value.kind) ? `(${print(value)})` : print(value));
  const index = (value: Expression) => `[${value.kind === 'literal' ? print(value) : atRunTime(value)}]`;

  function printBinary({ operator, left, right, type }: Expression & { kind: 'binary' }): string {
    const size = shapeOf(left.type)?.size ?? 1;
    const isShift = operator === '<<' || operator === '>>';
    const number = right.kind === 'literal' ? Number(right.value) : Number.NaN;
    if (isShift) {
      const counts = splat(right, vectorOf('uint', shapeOf(right.type)?.size ?? 1));
      right = splat(counts, vectorOf('uint', size));
    } else if (/^[&|^]$/.test(operator)) [left, right] = [splat(left, type), splat(right, type)];
    const isRisky = isShift ? !(number >= 0 && number < 32) : /[/%]/.test(operator) && !(number > 0);
    const [a, b] = [isConstant(right) ? atRunTime(left) : operand(left), isRisky ? atRunTime(right) : operand(right)];
    if (operator === '/' && shapeOf(type)?.columns) return `${a}*(1f/${b})`;
    if (size > 1 && type === 'bool') return `${operator === '==' ? 'all' : 'any'}(${a}${operator}${b})`;
    // `a<b` before a later `>` would be read as a template.
    return operator[0] === '<' ? `(${a}${operator}${b})` : `${a}${operator}${b}`;
  }

  function printBuiltIn({ name, args, type }: Expression & { kind: 'builtIn' }): string {
    // These refuse constant edges that are out of order, whatever the other argument is.
    const [low, high] = name === 'clamp' ? args.slice(1) : name === 'smoothstep' ? args : [];
    const isOrdered = low?.kind === 'literal' && high.kind === 'literal' && low.value < high.value;
    const texts = args.map((arg, place) => {
      const value = SPLATTED.test(name) ? splat(arg, type) : arg;
      return (arg === low && !isOrdered) || (place === 0 && args.every(isConstant)) ? atRunTime(value) : print(value);
    });
    if (name === 'mod') return `${helper('mod', type, ['x', 'y'], 'x-y*floor(x/y)')}(${texts})`;
    if (name.includes('BitsTo')) return `bitcast<${typeText(type)}>(${texts})`;
    const call = `${name === 'atan' && args.length > 1 ? 'atan2' : (RENAMED[name] ?? name)}(${texts})`;
    // WebGPU's rows run down the picture.
    return name === 'dFdy' ? `(-${call})` : call;
  }

  function printTexture({ name, sampler, args: [first, ...more], type }: Expression & { kind: 'texture' }): string {
    const isLayered = tree.uniforms[sampler].type === 'sampler2DArray';
    const [at, rest] = [operand(first), more.map(print)];
    if (name === 'textureSize') {
      const size = `textureDimensions(${sampler},${at})`;
      return `${typeText(type)}(${isLayered ? `vec3u(${size},textureNumLayers(${sampler}))` : size})`;
    }
    if (name === 'texelFetch') return `textureLoad(${sampler},${isLayered ? `${at}.xy,${at}.z` : at},${rest})`;
    const place = isLayered ? `${at}.xy,i32(floor(${at}.z+.5f))` : at;
    return `${SAMPLING[name]}(${[sampler, `${sampler}_sampler`, place, ...rest]})`;
  }

  function printArgument(arg: Expression, { direction }: Parameter): string {
    if (direction === 'in' || arg.kind !== 'local') return print(arg);
    written.add(arg.name);
    return `${pointers.has(arg.name) ? '' : '&'}${arg.name}_`;
  }

  function print(value: Expression): string {
    switch (value.kind) {
      case 'literal':
        if (value.type === 'bool') return `${value.value}`;
        return Number(value.value) < 0 ? `i32(${value.value})` : `${value.value}${value.type[0]}`;
      case 'uniform':
        return value.name;
      case 'local':
        return pointers.has(value.name) ? `(*${value.name}_)` : `${value.name}_`;
      case 'switch':
        return `${value.name}_`;
      case 'constant':
        return `${value.name}_${isPlain(value) ? '' : '()'}`;
      case 'element':
        return value.uniform + index(value.index);
      case 'member':
        return `${operand(value.of)}.${value.name}_`;
      case 'swizzle':
        return `${operand(value.of)}.${value.components.map((component) => 'xyzw'[component]).join('')}`;
      case 'index':
        return operand(value.of) + index(value.index);
      case 'unary': {
        const shape = shapeOf(value.type);
        if (value.operator === '-' && shape?.columns) return `${operand(value.operand)}*-1f`;
        if (value.operator === '-' && shape?.scalar === 'uint') return `0u-${atRunTime(value.operand)}`;
        return value.operator + operand(value.operand);
      }
      case 'binary':
        return printBinary(value);
      case 'choice':
        return `select(${[value.whenFalse, value.whenTrue, value.condition].map(print)})`;
      case 'construct':
        return `${typeText(value.type)}(${value.args.map(print)})`;
      case 'builtIn':
        return printBuiltIn(value);
      case 'texture':
        return printTexture(value);
      case 'call': {
        const { parameters } = tree.functions[value.name];
        return `${value.name}_(${value.args.map((arg, place) => printArgument(arg, parameters[place]))})`;
      }
    }
  }

  const sequence = (statements: Statement[]) => nestAfterCuts(tree, statements).map(printStatement).join('');

  function printIf(statement: Statement & { kind: 'if' }): string {
    const { whenTrue, whenFalse } = statement;
    const { cut, rest } = splitCondition(tree, statement.condition);
    // Compilers complain of code after a jump, so a jump that the cut lays bare stays under an `if`.
    const bare = (arm: Statement[]) =>
      holdsJump(arm) && !alwaysLeaves([statement]) ? `if(true){${sequence(arm)}}` : sequence(arm);
    if (!rest) return choiceText(cut as string, bare(whenTrue), bare(whenFalse));
    const whole = `if(${print(rest)}){${sequence(whenTrue)}}${whenFalse.length > 0 ? `else{${sequence(whenFalse)}}` : ''}`;
    return cut ? choiceText(cut, whole, bare(whenFalse)) : whole;
  }

  function printStatement(statement: Statement): string {
    switch (statement.kind) {
      case 'declare':
        return `var ${statement.name}_${statement.value ? `=${print(statement.value)}` : `:${typeText(statement.type)}`};`;
      case 'assign': {
        const root = rootOf(statement.target);
        if (root.kind === 'local') written.add(root.name);
        return `${print(statement.target)}=${print(statement.value)};`;
      }
      case 'run':
        return `${print(statement.call)};`;
      case 'if':
        return printIf(statement);
      case 'for': {
        const [condition, step, body] = [
          print(statement.condition),
          sequence(statement.step),
          sequence(statement.body),
        ];
        if (statement.step.length <= 1) return `for(;${condition};${step.slice(0, -1)}){${body}}`;
        return `loop{if(!(${condition})){break;}${body}continuing{${step}}}`;
      }
      case 'return':
        return statement.value ? `return ${print(statement.value)};` : 'return;';
      default:
        return `${statement.kind};`;
    }
  }

  function printFunction(name: string, { parameters, result, body }: ShadingFunction): string {
    pointers = new Set(parameters.flatMap(({ name, direction }) => (direction === 'in' ? [] : name)));
    written = new Set();
    const text = body && sequence(simplifyForWgsl(tree, body));
    // Parameters cannot be assigned, so those that are get a copy.
    const copied = parameters.filter(({ name }) => written.has(name) && !pointers.has(name));
    const takes = parameters.map((one) => {
      const type = pointers.has(one.name) ? `ptr<function,${typeText(one.type)}>` : typeText(one.type);
      return `${one.name}_${copied.includes(one) ? '_given' : ''}:${type}`;
    });
    const head = `fn ${name}_(${takes})${result === 'void' ? '' : `->${typeText(result)}`}`;
    if (text === undefined) return `// The host supplies ${head}`;
    // GLSL leaves it to the author to take derivatives only where neighbouring pixels agree.
    const allowance = /\b(textureSample|dpd[xy]|fwidth)\(/.test(text) ? '@diagnostic(off,derivative_uniformity) ' : '';
    return `${allowance}${head}{${copied.map(({ name }) => `var ${name}_=${name}__given;`).join('')}${text}}`;
  }

  for (const [name, members] of Object.entries(tree.structs)) {
    declarations[`${name}_`] = `struct ${name}_{${members.map(([one, type]) => `${one}_:${typeText(type)}`)}}`;
  }
  for (const name of tree.switches) declarations[`${name}_`] = `const ${name}_=${choiceText(name, 'true', 'false')};`;
  for (const [name, value] of Object.entries(tree.constants)) {
    const body: Statement[] = [{ kind: 'return', value }];
    if (isPlain(value)) {
      const [{ value: simple }] = simplifyForWgsl(tree, body) as { value: Expression }[];
      declarations[`${name}_`] = `const ${name}_=${print(simple)};`;
    } else declarations[`${name}_(`] = printFunction(name, { parameters: [], result: value.type, body });
  }
  for (const [name, one] of Object.entries(tree.functions)) declarations[`${name}_(`] = printFunction(name, one);
  return declarations;
}
