/**
 * Prints one function, with all that it reaches, as a JavaScript module. It is for the few values that a page needs on
 * the CPU, since it is small and runs under any Content Security Policy. Numbers are float64, vectors are arrays and
 * structs are objects, and none is changed in place.
 *
 * It has only the arithmetic of scalars and vectors. Anything else is refused, unless a switch that is off rules it out.
 */
import { ShadingError } from './parse.js';
import { type Expression, type Statement, shapeOf, type Tree, type Type } from './tree.js';
import { nestAfterCuts, splitCondition } from './walk.js';

const MATH = /^(a?(sin|cos)|tanh?|pow|exp|log2?|sqrt|abs|sign|floor|ceil|trunc|min|max)$/;

/** Built-ins of scalars, which `each` applies to vectors. */
const OF_SCALARS: Record<string, string> = {
  exp2: '(x) => 2 ** x',
  inversesqrt: '(x) => 1 / Math.sqrt(x)',
  fract: '(x) => x - Math.floor(x)',
  mod: '(x, y) => x - y * Math.floor(x / y)',
  clamp: '(x, low, high) => Math.min(Math.max(x, low), high)',
  mix: '(a, b, t) => a + (b - a) * t',
  step: '(edge, x) => +(x >= edge)',
  smoothstep: '(a, b, x) => (x = clamp((x - a) / (b - a), 0, 1)) * x * (3 - 2 * x)',
};
const OF_VECTORS: Record<string, string> = {
  each: '(f, ...args) => args.find((arg) => arg.map).map((_, i) => f(...args.map((arg) => arg[i] ?? arg)))',
  dot: '(a, b) => a.reduce((sum, x, i) => sum + x * b[i], 0)',
  length: '(a) => Math.hypot(...[a].flat())',
  distance: '(a, b) => length(each((x, y) => x - y, [a].flat(), b))',
  normalize: '(a) => a.map((x) => x / length(a))',
  cross: '(a, b) => [1, 2, 0].map((i) => a[i] * b[(i + 1) % 3] - a[(i + 1) % 3] * b[i])',
};
const BUILT_INS = { ...OF_SCALARS, ...OF_VECTORS };

/**
 * The module exports `entry(uniform, ...arguments)`, where `uniform(name)` gives the value of a uniform, or of one of
 * the switches in `free`. An array is a flat list. All other switches are off.
 */
export function printJs(tree: Tree, entry: string, free: string[] = []): string {
  const declarations = new Map<string, string>();
  let within = entry;

  const refuse = (what: string): never => {
    throw new ShadingError(`${within} has ${what}, which JavaScript lacks; ${entry} may reach it only under a switch`);
  };

  /** Each comes after all that it uses. */
  function declared(name: string, define: () => string): string {
    if (!declarations.has(name)) declarations.set(name, `const ${name} = ${define()};`);
    return name;
  }

  const builtIn = (name: string): string =>
    declared(name, () => {
      const source = BUILT_INS[name] ?? refuse(`${name}()`);
      for (const [, used] of source.matchAll(/(?<!\.)\b(\w+)\(/g)) if (used in BUILT_INS) builtIn(used);
      return source;
    });

  const sizeOf = (type: Type): number => (shapeOf(type)?.columns ? refuse('a matrix') : (shapeOf(type)?.size ?? 1));
  const applied = (apply: string, args: string[], type: Type): string =>
    sizeOf(type) > 1 ? `${builtIn('each')}(${apply}, ${args})` : `(${apply})(${args})`;

  function zero(type: Type): string {
    const members = tree.structs[type]?.map(([name, own]) => `${name}: ${zero(own)}`);
    return members ? `{${members}}` : sizeOf(type) > 1 ? `[${Array(sizeOf(type)).fill(0)}]` : '0';
  }

  /** Whether the switches rule a condition out, or leave it certain. */
  function settled(condition: Expression): boolean | undefined {
    const { cut, rest } = splitCondition(tree, condition);
    const alternatives = cut?.split('|').map((all) => all.split('&'));
    if (alternatives?.every((terms) => terms.some((term) => term[0] !== '!' && !free.includes(term)))) return false;
    const isOff = (term: string): boolean => term[0] === '!' && !free.includes(term.slice(1));
    return !rest && alternatives?.some((terms) => terms.every(isOff)) ? true : undefined;
  }

  function arithmetic(operator: string, left: Expression, right: Expression, type: Type): string {
    if (!/^[-+*/]$/.test(operator) || (operator === '/' && shapeOf(type)?.scalar !== 'float')) {
      refuse(`${operator} of integers`);
    }
    const [a, b] = [left, right].map(print);
    return sizeOf(type) > 1 ? applied(`(a, b) => a ${operator} b`, [a, b], type) : `(${a} ${operator} ${b})`;
  }

  function construct(type: Type, args: Expression[]): string {
    const [members, size] = [tree.structs[type], sizeOf(type)];
    if (members) return `({${members.map(([name], index) => `${name}: ${print(args[index])}`)}})`;
    if (args.every(({ type }) => sizeOf(type) === 1) && args.length === 1 && size > 1) {
      return `Array(${size}).fill(${construct(shapeOf(type)?.scalar ?? 'float', args)})`;
    }
    const isFloat = [type, ...args.map((arg) => arg.type)].every((one) => shapeOf(one)?.scalar === 'float');
    const convert = { float: 'Number', int: 'Math.trunc', uint: 'Math.trunc', bool: 'Boolean' };
    const parts = `[${args.map(print)}].flat()${isFloat ? '' : `.map(${convert[shapeOf(type)?.scalar ?? 'float']})`}`;
    return size > 1 ? `${parts}.slice(0, ${size})` : `${parts}[0]`;
  }

  function print(value: Expression): string {
    const size = sizeOf(value.type);
    switch (value.kind) {
      case 'literal':
        return `(${value.value})`;
      case 'local':
        return `${value.name}_`;
      case 'constant':
        return declared(`${value.name}_`, () => print(tree.constants[value.name]));
      case 'switch':
        return free.includes(value.name) ? `uniform('${value.name}')` : 'false';
      case 'uniform':
        return `(uniform('${value.name}') ?? ${zero(value.type)})`;
      case 'element':
        return `uniform('${value.uniform}').slice(4 * ${print(value.index)}).slice(0, 4)`;
      case 'member':
        return `${print(value.of)}.${value.name}`;
      case 'swizzle':
        if (size === 1) return `${print(value.of)}[${value.components}]`;
        return `((v) => [${value.components.map((component) => `v[${component}]`)}])(${print(value.of)})`;
      case 'index':
        return `${print(value.of)}[${print(value.index)}]`;
      case 'unary':
        if (size > 1) return `${print(value.operand)}.map((a) => ${value.operator}a)`;
        return `(${value.operator}${print(value.operand)})`;
      case 'binary': {
        const { operator, left, right, type } = value;
        if (type !== 'bool') return arithmetic(operator, left, right, type);
        if (settled(value) !== undefined) return `${settled(value)}`;
        // Arrays are equal where their texts are.
        const text = sizeOf(left.type) > 1 ? " + ''" : '';
        return `(${print(left)}${text} ${operator} ${print(right)})`;
      }
      case 'choice': {
        const { condition, whenTrue, whenFalse } = value;
        if (settled(condition) !== undefined) return print(settled(condition) ? whenTrue : whenFalse);
        return `(${print(condition)} ? ${print(whenTrue)} : ${print(whenFalse)})`;
      }
      case 'construct':
        return construct(value.type, value.args);
      case 'builtIn': {
        const { name, args } = value;
        if (name in OF_VECTORS) return `${builtIn(name)}(${args.map(print)})`;
        const ofMath = name === 'atan' ? `atan${args.length > 1 ? 2 : ''}` : MATH.test(name) && name;
        return applied(ofMath ? `Math.${ofMath}` : builtIn(name), args.map(print), value.type);
      }
      case 'texture':
        return refuse('a texture');
      case 'call':
        return `${functionNamed(value.name)}(${value.args.map(print)})`;
    }
  }

  /** A part is assigned by making its whole anew. */
  function assign(target: Expression, value: string): string {
    if (target.kind === 'member') return assign(target.of, `({ ...${print(target.of)}, ${target.name}: ${value} })`);
    if (target.kind === 'index') return assign(target.of, `${print(target.of)}.with(${print(target.index)}, ${value})`);
    if (target.kind !== 'swizzle') return `${print(target)} = ${value}`;
    const changes = target.components.map((component, from) => `.with(${component}, v[${from}] ?? v)`);
    return assign(target.of, `((v) => ${print(target.of)}${changes.join('')})(${value})`);
  }

  const sequence = (statements: Statement[]): string => nestAfterCuts(tree, statements).map(printStatement).join('\n');

  function printStatement(statement: Statement): string {
    switch (statement.kind) {
      case 'declare':
        return `let ${statement.name}_ = ${statement.value ? print(statement.value) : zero(statement.type)};`;
      case 'assign': {
        const { target, operator, value } = statement;
        return `${assign(target, operator ? arithmetic(operator, target, value, target.type) : print(value))};`;
      }
      case 'run':
        return `${print(statement.call)};`;
      case 'if': {
        const { condition, whenTrue, whenFalse } = statement;
        if (settled(condition) !== undefined) return sequence(settled(condition) ? whenTrue : whenFalse);
        return `if (${print(condition)}) {\n${sequence(whenTrue)}\n} else {\n${sequence(whenFalse)}\n}`;
      }
      case 'for': {
        const { start, condition, step, body } = statement;
        return `for (${sequence(start) || ';'} ${print(condition)}; ${sequence(step).slice(0, -1)}) {\n${sequence(body)}\n}`;
      }
      case 'return':
        return `return ${statement.value ? print(statement.value) : ''};`;
      default:
        return `${statement.kind};`;
    }
  }

  const functionNamed = (name: string): string =>
    declared(`${name}_`, () => {
      const [{ parameters, body }, caller] = [tree.functions[name], within];
      within = name;
      if (parameters.some(({ direction }) => direction !== 'in')) refuse('an out parameter');
      const text = `(${parameters.map((one) => `${one.name}_`)}) => {\n${sequence(body ?? refuse('no body'))}\n}`;
      within = caller;
      return text;
    });

  functionNamed(entry);
  const head = `export function ${entry}(uniform, ...args) {`;
  return [head, ...declarations.values(), `return ${entry}_(...args);`, '}', ''].join('\n');
}
