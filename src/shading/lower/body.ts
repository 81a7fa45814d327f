/** The statements and expressions of one function. Every value is the flat list of its scalars. */
import { constant, type Node } from '../../graph/node.js';
import {
  type BinaryOperator,
  type Expression,
  type ScalarType,
  type Statement,
  shapeOf,
  type Type,
} from '../compiler/tree.js';
import { builtIn, eachComponent } from './built-ins.js';
import { Flow, JUMPS } from './flow.js';
import type { Globals } from './globals.js';
import {
  arithmetic,
  both,
  choose,
  convert,
  dot,
  FALSE,
  isAtMost,
  isEqual,
  isLess,
  kindOf,
  literal,
  neg,
  not,
  pick,
  TRUE,
  whole,
} from './numbers.js';

/** The variable that `return` sets. */
export const RESULT = 'the result';

/** Given the values of the `in` and `inout` arguments, returns the result and then those of `out` and `inout`. */
export type Caller = (name: string, args: Node[], active: Node) => Node[];

type Of<Kind> = Extract<Expression, { kind: Kind }>;

const scalarOf = (type: Type): ScalarType => shapeOf(type)?.scalar ?? 'float';
const chunksOf = (parts: Node[], size: number): Node[][] =>
  Array.from({ length: parts.length / size }, (_, i) => parts.slice(i * size, (i + 1) * size));

function binary(operator: Exclude<BinaryOperator, '&&' | '||'>, types: Type[], a: Node[], b: Node[]): Node[] {
  const scalar = scalarOf(types[0]);
  const side = shapeOf(types[0])?.columns ?? shapeOf(types[1])?.columns;
  if (operator === '*' && side && a.length > 1 && b.length > 1) {
    const rows = a.length > side ? chunksOf(builtIn('transpose', scalar, [a]), side) : [a];
    return chunksOf(b, side).flatMap((column) => rows.map((row) => dot(row, column)));
  }
  switch (operator) {
    case '<':
      return [isLess(scalar, a[0], b[0])];
    case '>':
      return [isLess(scalar, b[0], a[0])];
    case '<=':
      return [isAtMost(scalar, a[0], b[0])];
    case '>=':
      return [isAtMost(scalar, b[0], a[0])];
    case '==':
      return [eachComponent([a, b], isEqual).reduce(both)];
    case '!=':
      return [not(eachComponent([a, b], isEqual).reduce(both))];
    default:
      return eachComponent([a, b], (left, right) => arithmetic(operator, scalar, left, right));
  }
}

export class Body extends Flow {
  constructor(
    private readonly globals: Globals,
    private readonly caller: Caller,
    active: Node,
  ) {
    super(active);
  }

  run(statements: Statement[]): Node[] {
    for (const [index, statement] of statements.entries()) {
      this.statement(statement);
      if (!this.mayHaveJumped) continue;
      if (index + 1 < statements.length) this.unlessJumped(() => this.run(statements.slice(index + 1)));
      break;
    }
    return [];
  }

  private statement(statement: Statement): unknown {
    switch (statement.kind) {
      case 'declare': {
        const { name, type, value } = statement;
        return this.values.set(name, value ? this.value(value) : this.globals.zero(type));
      }
      case 'assign': {
        const { target, operator, value } = statement;
        const given = this.value(value);
        return this.assign(
          target,
          operator ? binary(operator, [target.type, value.type], this.value(target), given) : given,
        );
      }
      case 'run':
        return this.value(statement.call);
      case 'if': {
        const { condition, whenTrue, whenFalse } = statement;
        return this.branch(
          this.value(condition)[0],
          () => this.run(whenTrue),
          () => this.run(whenFalse),
        );
      }
      case 'for': {
        const { start, condition, step, body } = statement;
        this.run(start);
        const counter = start[0]?.kind === 'declare' && start[0].name;
        const ownsCounter = step.every(
          (own) => own.kind === 'assign' && own.target.kind === 'local' && own.target.name === counter,
        );
        const parts = { test: () => this.value(condition)[0], body: () => this.run(body), step: () => this.run(step) };
        return this.loop(parts, ownsCounter);
      }
      default: {
        if (statement.kind === 'return' && statement.value) this.values.set(RESULT, this.value(statement.value));
        const reach = ['continue', 'break', 'return'].indexOf(statement.kind);
        for (const flag of JUMPS.slice(0, reach + 1)) this.values.set(flag, [TRUE]);
      }
    }
  }

  /** Where a member's or a swizzle's scalars lie among those of the whole. */
  private placesOf(part: Of<'member' | 'swizzle'>): number[] {
    if (part.kind === 'swizzle') return part.components;
    const parts = this.globals.partsOf(part.of.type);
    return [...parts.keys()].filter((place) => parts[place].path.split('.')[1] === part.name);
  }

  private assign(target: Expression, value: Node[]): unknown {
    if (target.kind === 'local') return this.values.set(target.name, value);
    if (!('of' in target)) throw new SyntaxError(`a ${target.kind} cannot be assigned`);
    const before = this.value(target.of);
    if (target.kind === 'index') {
      const [index] = this.value(target.index);
      const isSet = (place: number): Node => isEqual(index, whole(Math.floor(place / value.length)));
      return this.assign(
        target.of,
        before.map((old, place) => choose(isSet(place), value[place % value.length], old)),
      );
    }
    const places = this.placesOf(target);
    return this.assign(
      target.of,
      before.map((old, place) => value[places.indexOf(place)] ?? old),
    );
  }

  private value(expression: Expression): Node[] {
    const { globals } = this;
    const scalar = scalarOf(expression.type);
    const all = (args: Expression[]): Node[][] => args.map((arg) => this.value(arg));
    switch (expression.kind) {
      case 'literal':
        return [constant(kindOf(scalar), +expression.value)];
      case 'local':
        return this.read(expression.name);
      case 'constant':
        return this.value(globals.tree.constants[expression.name]);
      case 'switch':
        return globals.switch(expression.name);
      case 'uniform':
        return globals.uniform(expression.name, expression.type);
      case 'element':
        return globals.element(expression.uniform, this.value(expression.index)[0]);
      case 'member':
      case 'swizzle': {
        const parts = this.value(expression.of);
        return this.placesOf(expression).map((place) => parts[place]);
      }
      case 'index': {
        const choices = chunksOf(this.value(expression.of), globals.partsOf(expression.type).length);
        return pick(this.value(expression.index)[0], choices);
      }
      case 'unary':
        return this.value(expression.operand).map((part) => {
          if (expression.operator === '!') return not(part);
          if (scalar === 'float') return neg(part);
          return arithmetic('-', scalar, whole(expression.operator === '~' ? -1 : 0), part);
        });
      case 'binary': {
        const { operator, left, right } = expression;
        const first = this.value(left);
        if (operator === '&&')
          return this.branch(
            first[0],
            () => this.value(right),
            () => [FALSE],
          );
        if (operator === '||')
          return this.branch(
            first[0],
            () => [TRUE],
            () => this.value(right),
          );
        return binary(operator, [left.type, right.type], first, this.value(right));
      }
      case 'choice': {
        const { condition, whenTrue, whenFalse } = expression;
        return this.branch(
          this.value(condition)[0],
          () => this.value(whenTrue),
          () => this.value(whenFalse),
        );
      }
      case 'construct':
        return this.construct(expression);
      case 'builtIn':
        return builtIn(expression.name, scalar, all(expression.args));
      case 'texture':
        return globals.texture(
          expression.name,
          expression.sampler,
          all(expression.args),
          globals.partsOf(expression.type).length,
        );
      case 'call':
        return this.call(expression);
    }
  }

  private construct({ type, args }: Of<'construct'>): Node[] {
    const shape = shapeOf(type);
    if (!shape) return args.flatMap((arg) => this.value(arg));
    const { scalar, size, columns } = shape;
    const parts = args.flatMap((arg) => this.value(arg).map((part) => convert(part, scalarOf(arg.type), scalar)));
    const given = shapeOf(args[0].type)?.columns;
    if (!columns || (!given && parts.length > 1)) return Array.from({ length: size }, (_, i) => parts[i] ?? parts[0]);
    return Array.from({ length: size }, (_, i) => {
      const [column, row] = [Math.floor(i / columns), i % columns];
      if (given && column < given && row < given) return parts[column * given + row];
      return column !== row ? literal(0) : given ? literal(1) : parts[0];
    });
  }

  private call({ name, args, type }: Of<'call'>): Node[] {
    const { parameters } = this.globals.tree.functions[name];
    const given = args.flatMap((arg, index) => (parameters[index].direction === 'out' ? [] : this.value(arg)));
    const returned = this.caller(name, given, this.active);
    const take = (own: Type): Node[] => returned.splice(0, this.globals.partsOf(own).length);
    const result = take(type);
    for (const [index, arg] of args.entries())
      if (parameters[index].direction !== 'in') this.assign(arg, take(arg.type));
    return result;
  }
}
