/** Prints a tree as GLSL ES 3.00. Browsers download this, so it has short locals and no needless space or bracket. */
import { type Expression, type Statement, shapeOf, type Tree, type Type } from './tree.js';
import { choiceText, nestAfterCuts, splitCondition } from './walk.js';

/** From the loosest to the tightest. */
const LEVELS = ['?', '||', '&&', '|', '^', '&', '== !=', '< > <= >=', '<< >>', '+ -', '* / %', 'unary', 'postfix'];
const levelOf = (operator: string) => LEVELS.findIndex((level) => level.split(' ').includes(operator));

const typeText = (type: Type) => (type === 'void' || shapeOf(type) ? type : `${type}_`);

function literalText(type: Type, value: number | boolean): string {
  if (type === 'uint') return `${value}u`;
  if (type !== 'float') return Number(value) < 0 ? `0x${(Number(value) >>> 0).toString(16)}` : `${value}`;
  const plain = `${value}`.replace(/^0\./, '.').replace(/^\d+$/, '$&.');
  const scientific = Number(value).toExponential().replace('+', '');
  return scientific.length < plain.length ? scientific : plain;
}

/** The declarations of a `Library`. */
export function printGlsl(tree: Tree): Record<string, string> {
  // Every function names its locals a, b and so on, which compresses well. No macro or reserved word is one letter.
  const printed = [tree.structs, tree.constants, tree.functions].flatMap(Object.keys).concat(tree.switches);
  const globals = new Set([...printed.map((name) => `${name}_`), ...Object.keys(tree.uniforms)]);
  const shortNames = Array.from({ length: 1000 }, (_, index) => (index + 10).toString(36))
    .map((name) => (name.length > 1 ? `l${name}_` : name))
    .filter((name) => !globals.has(name));
  const locals: string[] = [];
  const local = (name: string): string =>
    shortNames[locals.includes(name) ? locals.indexOf(name) : locals.push(name) - 1];
  // A number is shorter than its name.
  const isInlined = (constant: string): boolean => tree.constants[constant].kind === 'literal';
  const list = (args: Expression[]) => args.map((arg) => print(arg)).join(',');

  /** In brackets, if it binds more loosely than `least`. */
  function print(value: Expression, least = 0): string {
    const wrap = (level: number, text: string) => (level < least ? `(${text})` : text);
    const whole = (of: Expression) => print(of, levelOf('postfix'));
    switch (value.kind) {
      case 'literal':
        return literalText(value.type, value.value);
      case 'uniform':
        return value.name;
      case 'local':
        return local(value.name);
      case 'constant':
        return isInlined(value.name) ? print(tree.constants[value.name]) : `${value.name}_`;
      case 'switch':
        return `${value.name}_`;
      case 'element':
        return `${value.uniform}[${print(value.index)}]`;
      case 'member':
        return `${whole(value.of)}.${value.name}_`;
      case 'swizzle':
        return `${whole(value.of)}.${value.components.map((component) => 'xyzw'[component]).join('')}`;
      case 'index':
        return `${whole(value.of)}[${print(value.index)}]`;
      case 'unary':
        return wrap(levelOf('unary'), value.operator + whole(value.operand));
      case 'binary': {
        const level = levelOf(value.operator);
        const right = print(value.right, level + 1);
        const gap = value.operator === '-' && right[0] === '-' ? ' ' : '';
        return wrap(level, print(value.left, level) + value.operator + gap + right);
      }
      case 'choice': {
        const { cut, rest } = splitCondition(tree, value.condition);
        const [whenTrue, whenFalse] = [print(value.whenTrue), print(value.whenFalse)];
        if (!rest) return wrap(0, choiceText(cut as string, whenTrue, whenFalse));
        const head = `${print(rest, 1)}?${whenTrue}:`;
        return wrap(0, (cut ? choiceText(cut, head) : head) + whenFalse);
      }
      case 'construct':
        return `${typeText(value.type)}(${list(value.args)})`;
      case 'builtIn':
        return `${value.name}(${list(value.args)})`;
      case 'texture':
        return `${value.name}(${value.sampler},${list(value.args)})`;
      case 'call':
        return `${value.name}_(${list(value.args)})`;
    }
  }

  const sequence = (statements: Statement[]) => nestAfterCuts(tree, statements).map(printStatement).join('');

  function block(statements: Statement[]): string {
    const isBare = statements.length === 1 && !/^(if|for|declare)$/.test(statements[0].kind);
    return isBare ? sequence(statements) : `{${sequence(statements)}}`;
  }

  function printStatement(statement: Statement): string {
    switch (statement.kind) {
      case 'declare':
        return `${typeText(statement.type)} ${local(statement.name)}${statement.value ? `=${print(statement.value)}` : ''};`;
      case 'assign': {
        const { target, operator = '', value } = statement;
        const isCount = /^[+-]$/.test(operator) && value.kind === 'literal' && value.value === 1;
        return `${print(target)}${operator}${isCount ? operator : `=${print(value)}`};`;
      }
      case 'run':
        return `${print(statement.call)};`;
      case 'if': {
        const { whenTrue, whenFalse } = statement;
        const { cut, rest } = splitCondition(tree, statement.condition);
        // No two locals share a name, so an arm that stays needs no block of its own.
        if (!rest) return choiceText(cut as string, sequence(whenTrue), sequence(whenFalse));
        const head = `if(${print(rest)})${block(whenTrue)}${whenFalse.length > 0 ? 'else ' : ''}`;
        return (cut ? choiceText(cut, head) : head) + (whenFalse.length > 0 ? block(whenFalse) : '');
      }
      case 'for': {
        const { start, condition, step, body } = statement;
        return `for(${sequence(start) || ';'}${print(condition)};${sequence(step).slice(0, -1)})${block(body)}`;
      }
      case 'return':
        return statement.value ? `return ${print(statement.value)};` : 'return;';
      default:
        return `${statement.kind};`;
    }
  }

  const declarations: Record<string, string> = {};
  for (const [name, members] of Object.entries(tree.structs)) {
    declarations[`${name}_`] =
      `struct ${name}_{${members.map(([one, type]) => `${typeText(type)} ${one}_;`).join('')}};`;
  }
  for (const name of tree.switches) {
    declarations[`${name}_`] = `const bool ${name}_=${choiceText(name, 'true', 'false')};`;
  }
  for (const [name, value] of Object.entries(tree.constants)) {
    if (!isInlined(name)) declarations[`${name}_`] = `const ${typeText(value.type)} ${name}_=${print(value)};`;
  }
  for (const [name, { parameters, result, body }] of Object.entries(tree.functions)) {
    locals.length = 0;
    const takes = parameters.map(
      ({ name, type, direction }) => `${direction === 'in' ? '' : `${direction} `}${typeText(type)} ${local(name)}`,
    );
    declarations[`${name}_(`] = `${typeText(result)} @(${takes.join(',')})${body ? `{${sequence(body)}}` : ';'}`;
  }
  return declarations;
}
