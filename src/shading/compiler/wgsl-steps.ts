/**
 * Rewrites a function into the part of the language that WGSL can say directly. What is left has:
 * - `?:` only with cheap arms, as `select` runs both;
 * - a call with `out` arguments only as a statement or a declaration's value, and only on whole, distinct locals;
 * - no compound assignment, and none to several components at once;
 * - constructors whose arguments need no conversion and fill the value exactly.
 */
import { type Expression, type Statement, shapeOf, type Tree, type Type, vectorOf } from './tree.js';
import { resultOfBinary } from './type-rules.js';
import { holdsAny, operandsOf, rootOf, splitCondition, swizzle } from './walk.js';

const literal = (type: Type, value: number | boolean): Expression => ({ kind: 'literal', type, value });
export const construct = (type: Type, ...args: Expression[]): Expression => ({ kind: 'construct', type, args });
const not = (operand: Expression): Expression => ({ kind: 'unary', type: 'bool', operator: '!', operand });
const upTo = (count: number) => Array.from({ length: count }, (_, index) => index);
const isCostly = (value: Expression) => holdsAny(value, ({ kind }) => kind === 'call' || kind === 'texture');

function withOperands(value: Expression, [a, b, c, ...more]: Expression[]): Expression {
  if ('args' in value) return { ...value, args: [a, b, c, ...more].slice(0, value.args.length) };
  if (value.kind === 'element') return { ...value, index: a };
  if (value.kind === 'index') return { ...value, of: a, index: b };
  if (value.kind === 'unary') return { ...value, operand: a };
  if (value.kind === 'binary') return { ...value, left: a, right: b };
  return 'of' in value ? { ...value, of: a } : value;
}

export function simplifyForWgsl(tree: Tree, body: Statement[]): Statement[] {
  let temporaries = 0;

  /** A new local. No name in the source starts with an underscore. */
  function keep(steps: Statement[], type: Type, value?: Expression): Expression {
    const name = `_${temporaries++}`;
    steps.push({ kind: 'declare', name, type, value });
    return { kind: 'local', type, name };
  }

  /** For a value that is about to be written more than once. */
  const once = (steps: Statement[], value: Expression) =>
    operandsOf(value).length > 0 ? keep(steps, value.type, value) : value;

  function assign(steps: Statement[], target: Expression, value: Expression) {
    if (target.kind !== 'swizzle' || target.components.length === 1) {
      steps.push({ kind: 'assign', target, value });
      return;
    }
    const whole = keep(steps, value.type, value);
    for (const place of upTo(target.components.length))
      assign(steps, swizzle(target, [place]), swizzle(whole, [place]));
  }

  function fill(steps: Statement[], type: Type, args: Expression[]): Expression {
    const [whole, first] = [shapeOf(type), shapeOf(args[0].type)];
    if (!whole || !first) return construct(type, ...args);
    if (args.length === 1 && args[0].type === type) return args[0];
    const { columns } = whole;
    if (columns && args.length === 1) {
      const source = once(steps, first.columns ? args[0] : fill(steps, 'float', args));
      const cell = (column: number, row: number) => {
        if (!first.columns) return column === row ? source : literal('float', 0);
        if (Math.max(column, row) >= first.columns) return literal('float', Number(column === row));
        const index = literal('int', column);
        return swizzle({ kind: 'index', type: vectorOf('float', first.columns), of: source, index }, [row]);
      };
      return construct(type, ...upTo(columns).flatMap((column) => upTo(columns).map((row) => cell(column, row))));
    }
    let room = whole.size;
    const parts = args.map((arg) => {
      const given = shapeOf(arg.type)?.size ?? 1;
      const size = Math.min(given, room);
      const [part, partType] = [size < given ? swizzle(arg, upTo(size)) : arg, vectorOf(whole.scalar, size)];
      room -= size;
      return part.type === partType ? part : construct(partType, part);
    });
    if (parts.length === 1 && parts[0].type === type) return parts[0];
    if (!columns || parts.every((part) => part.type === `vec${columns}`)) return construct(type, ...parts);
    const cells = parts.flatMap((part) => {
      if (part.type === 'float') return part;
      const vector = once(steps, part);
      return upTo(shapeOf(part.type)?.size ?? 0).map((place) => swizzle(vector, [place]));
    });
    return construct(type, ...cells);
  }

  const simplifyEach = (steps: Statement[], values: Expression[]) => values.map((value) => simplify(steps, value));

  function call(steps: Statement[], value: Expression & { kind: 'call' }, isUsed: boolean): Expression {
    const isTarget = tree.functions[value.name].parameters.map(({ direction }) => direction !== 'in');
    const given = simplifyEach(steps, value.args);
    if (isUsed && !isTarget.includes(true)) return { ...value, args: given };
    // WGSL has no pointer to a component, and forbids two pointers into one variable, so those are copied.
    const roots = given.filter((_, place) => isTarget[place]).map((target) => JSON.stringify(rootOf(target)));
    const isAlone = (arg: Expression) => roots.filter((root) => root === JSON.stringify(arg)).length === 1;
    const args = given.map((arg, place) => (isTarget[place] && !isAlone(arg) ? keep(steps, arg.type, arg) : arg));
    let result: Expression = { ...value, args };
    if (isUsed) result = keep(steps, value.type, result);
    else steps.push({ kind: 'run', call: result });
    for (const [place, arg] of args.entries()) if (arg !== given[place]) assign(steps, given[place], arg);
    return result;
  }

  /** Adds to `steps` whatever must run first. */
  function simplify(steps: Statement[], value: Expression): Expression {
    if (value.kind === 'call') return call(steps, value, true);
    if (value.kind === 'choice') {
      const { condition, whenTrue, whenFalse, type } = value;
      if (isCostly(whenTrue) || isCostly(whenFalse) || shapeOf(type)?.columns || splitCondition(tree, condition).cut) {
        const target = keep(steps, type);
        const arm = (result: Expression): Statement[] => [{ kind: 'assign', target, value: result }];
        add(steps, { kind: 'if', condition, whenTrue: arm(whenTrue), whenFalse: arm(whenFalse) });
        return target;
      }
      const [a, b, c] = simplifyEach(steps, operandsOf(value));
      return { ...value, condition: a, whenTrue: b, whenFalse: c };
    }
    if (value.kind === 'binary' && (value.operator === '&&' || value.operator === '||')) {
      const left = simplify(steps, value.left);
      const whenTrue: Statement[] = [];
      const right = simplify(whenTrue, value.right);
      if (whenTrue.length === 0) return { ...value, left, right };
      const target = keep(steps, 'bool', left);
      assign(whenTrue, target, right);
      steps.push({ kind: 'if', condition: value.operator === '&&' ? target : not(target), whenTrue, whenFalse: [] });
      return target;
    }
    const operands = simplifyEach(steps, operandsOf(value));
    if (value.kind === 'construct') return fill(steps, value.type, operands);
    // The layer is an argument of its own.
    if (value.kind === 'texture' && tree.uniforms[value.sampler].type === 'sampler2DArray') {
      operands[0] = once(steps, operands[0]);
    }
    return withOperands(value, operands);
  }

  function add(steps: Statement[], statement: Statement) {
    switch (statement.kind) {
      case 'declare':
      case 'return': {
        const value = statement.value && simplify(steps, statement.value);
        return void steps.push({ ...statement, value });
      }
      case 'assign': {
        const { target: left, operator, value: right } = statement;
        const type = operator && resultOfBinary(operator, left.type, right.type);
        const value = simplify(steps, type ? { kind: 'binary', type, operator, left, right } : right);
        return assign(steps, simplify(steps, left), value);
      }
      case 'run':
        return void call(steps, statement.call as Expression & { kind: 'call' }, false);
      case 'if': {
        const [whenTrue, whenFalse] = [all(statement.whenTrue), all(statement.whenFalse)];
        return void steps.push({
          kind: 'if',
          condition: simplifyCondition(steps, statement.condition),
          whenTrue,
          whenFalse,
        });
      }
      case 'for': {
        steps.push(...all(statement.start));
        const before: Statement[] = [];
        let condition = simplify(before, statement.condition);
        if (before.length > 0) {
          before.push({ kind: 'if', condition: not(condition), whenTrue: [{ kind: 'break' }], whenFalse: [] });
          condition = literal('bool', true);
        }
        const [step, body] = [all(statement.step), [...before, ...all(statement.body)]];
        return void steps.push({ kind: 'for', start: [], condition, step, body });
      }
      default:
        steps.push(statement);
    }
  }

  /** Leaves a condition's switches in it, and under them the steps for the rest, so that linking cuts both. */
  function simplifyCondition(steps: Statement[], condition: Expression): Expression {
    const { switches, rest } = splitCondition(tree, condition);
    if (!switches || !rest) return rest ? simplify(steps, rest) : condition;
    const whenTrue: Statement[] = [];
    let right = simplify(whenTrue, rest);
    if (whenTrue.length > 0) {
      const target = keep(steps, 'bool');
      assign(whenTrue, target, right);
      steps.push({ kind: 'if', condition: switches, whenTrue, whenFalse: [] });
      right = target;
    }
    return { kind: 'binary', type: 'bool', operator: '&&', left: switches, right };
  }

  function all(statements: Statement[]): Statement[] {
    const steps: Statement[] = [];
    for (const statement of statements) add(steps, statement);
    return steps;
  }

  return all(body);
}
