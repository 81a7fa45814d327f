/** Checks the statements of one function, and gives each of its locals a name of its own. */
import type { DeclaratorListNode, TypeSpecifierNode } from '@shaderfrog/glsl-parser/ast/ast-types.js';
import { checkBinary, checkExpression, checkTarget, describeNode, expectType, type Scope } from './check-expression.js';
import { checkOrder, writtenBy } from './check-order.js';
import { type AstNode, Refusal } from './parse.js';
import {
  type ArithmeticOperator,
  type Expression,
  type ShadingFunction,
  type Statement,
  shapeOf,
  type Type,
} from './tree.js';
import { alwaysLeaves } from './walk.js';

export interface GlobalScope extends Scope {
  has(name: string): boolean;
  /** Refuses any type that a value cannot have. */
  type(node: TypeSpecifierNode): Type;
  /** Runs a check. If that refuses, the fault is recorded and there is no result. */
  attempt<Result>(check: () => Result): Result | undefined;
}

const INSTEAD: Partial<Record<AstNode['type'], string>> = {
  while_statement: 'use for, with a count',
  do_statement: 'use for, with a count',
  switch_statement: 'use if and else',
  discard_statement: 'return a value that tells the host to discard',
};

export function checkName(node: AstNode, name: string): string {
  if (!/^_|__|_$|^gl_/.test(name)) return name;
  throw new Refusal(node, `${name} cannot be a name; do not start it with gl_ or _, end it with _ or put __ in it`);
}

/** The qualifiers that are there, if all are among `allowed`. */
export function checkQualifiers(node: AstNode, qualifiers: AstNode[] | null | undefined, allowed: string[]): string[] {
  const words = (qualifiers ?? []).map((word) => (word.type === 'keyword' ? word.token : describeNode(word)));
  const other = words.find((word) => !allowed.includes(word));
  if (other) throw new Refusal(node, `${other} is not allowed here; use ${[...allowed, 'nothing'].join(' or ')}`);
  return words;
}

/** Fills in the function's body, and renames parameters that share a global's name. */
export function checkBody(globals: GlobalScope, checked: ShadingFunction, node: AstNode, constParameters: string[]) {
  const blocks = [new Map<string, Expression>()];
  const taken = new Set<string>();
  const fixed = new Set<string>();
  const findLocal = (name: string) => blocks.findLast((block) => block.has(name))?.get(name);
  const scope: Scope = {
    ...globals,
    value: (at, name) => findLocal(name) ?? globals.value(at, name),
    uniform: (name) => (findLocal(name) ? undefined : globals.uniform(name)),
    isWritable: (name) => !fixed.has(name),
  };
  const typed = (at: AstNode, type: Type, what: string) => expectType(at, checkExpression(scope, at), type, what);
  let loops = 0;
  let isWhole = true;
  const attempt = <Result>(check: () => Result) => {
    const result = globals.attempt(check);
    isWhole &&= result !== undefined;
    return result;
  };

  function declare(at: AstNode, written: string, type: Type, isConst: boolean): string {
    const block = blocks[blocks.length - 1];
    if (block.has(checkName(at, written))) throw new Refusal(at, `${written} is declared twice; rename one`);
    let name = written;
    for (let count = 2; taken.has(name) || globals.has(name); count++) name = `${written}${count}`;
    taken.add(name);
    if (isConst) fixed.add(name);
    block.set(written, { kind: 'local', type, name });
    return name;
  }

  function checkLocals(list: DeclaratorListNode): Statement[] {
    const isConst = checkQualifiers(list, list.specified_type.qualifiers, ['const']).length > 0;
    const type = globals.type(list.specified_type.specifier);
    return list.declarations.map((at) => {
      const { identifier, initializer, quantifier } = at;
      if (quantifier) throw new Refusal(at, 'there are no local arrays; use a vector, a matrix or a struct');
      const value = initializer && attempt(() => typed(initializer, type, identifier.identifier));
      return { kind: 'declare', name: declare(at, identifier.identifier, type, isConst), type, value };
    });
  }

  function checkEffect(at: AstNode): Statement {
    if (at.type === 'assignment') {
      const target = checkTarget(scope, at.left);
      const operator = at.operator.literal.slice(0, -1) as ArithmeticOperator | '';
      if (!operator) return { kind: 'assign', target, value: typed(at.right, target.type, 'the value') };
      const value = checkExpression(scope, at.right);
      checkOrder(scope.function, at, [target, value]);
      expectType(at, checkBinary(at, operator, target, value), target.type, 'the result');
      return { kind: 'assign', target, operator, value };
    }
    const count = countingOf(at);
    if (count) {
      const target = checkTarget(scope, count.target);
      const value: Expression = { kind: 'literal', type: shapeOf(target.type)?.scalar ?? 'int', value: 1 };
      checkBinary(at, count.operator, target, value);
      return { kind: 'assign', target, operator: count.operator, value };
    }
    const call = checkExpression(scope, at);
    if (call.kind !== 'call') throw new Refusal(at, 'this value is not used; assign it or delete it');
    return { kind: 'run', call };
  }

  function inBlock<Result>(check: () => Result): Result {
    blocks.push(new Map());
    try {
      return check();
    } finally {
      blocks.pop();
    }
  }

  function checkList(at: AstNode): Statement[] {
    const statements: Statement[] = [];
    for (const part of at.type === 'compound_statement' ? at.statements : [at]) {
      const more = attempt(() => checkStatement(part)) ?? [];
      if (more.length > 0 && isWhole && alwaysLeaves(statements)) throw new Refusal(part, 'this never runs; delete it');
      statements.push(...more);
    }
    return statements;
  }

  function checkStatement(at: AstNode): Statement[] {
    switch (at.type) {
      case 'compound_statement':
        return inBlock(() => checkList(at));
      case 'declaration_statement':
        return checkStatement(at.declaration);
      case 'declarator_list':
        return checkLocals(at);
      case 'expression_statement':
        return at.expression ? [checkEffect(at.expression)] : [];
      case 'if_statement': {
        const condition = attempt(() => typed(at.condition, 'bool', 'a condition'));
        const [whenTrue, whenFalse] = [at.body, at.else?.[1]].map((arm) => (arm ? inBlock(() => checkList(arm)) : []));
        return condition ? [{ kind: 'if', condition, whenTrue, whenFalse }] : [];
      }
      case 'for_statement':
        return inBlock(() => {
          const start = !at.init
            ? []
            : at.init.type === 'declarator_list'
              ? checkLocals(at.init)
              : [checkEffect(at.init)];
          if (!at.condition) throw new Refusal(at, 'this loop has no condition; give it a count');
          const condition = typed(at.condition, 'bool', 'a condition');
          if (writtenBy(scope.function, at, condition).length > 0) {
            throw new Refusal(at, "a loop's condition cannot write to a variable; test it in the loop, and break");
          }
          const step = at.operation ? [checkEffect(at.operation)] : [];
          loops++;
          const body = attempt(() => checkList(at.body)) ?? [];
          loops--;
          return [...start.slice(0, -1), { kind: 'for', start: start.slice(-1), condition, step, body }];
        });
      case 'return_statement':
        if (!at.expression !== (checked.result === 'void')) {
          throw new Refusal(at, `this function returns ${checked.result}; make the two agree`);
        }
        return [
          { kind: 'return', value: at.expression ? typed(at.expression, checked.result, 'the result') : undefined },
        ];
      case 'break_statement':
      case 'continue_statement':
        if (loops === 0) throw new Refusal(at, `this ${describeNode(at)} is in no loop; use return`);
        return [{ kind: at.type === 'break_statement' ? 'break' : 'continue' }];
      default:
        throw new Refusal(at, `the language has no ${describeNode(at)} here; ${INSTEAD[at.type] ?? 'delete it'}`);
    }
  }

  for (const parameter of checked.parameters) {
    parameter.name = declare(node, parameter.name, parameter.type, constParameters.includes(parameter.name));
  }
  checked.body = checkList(node);
  if (isWhole && checked.result !== 'void' && !alwaysLeaves(checked.body)) {
    throw new Refusal(node, `this function can end without a result; end it by returning a ${checked.result}`);
  }
}

/** Takes apart `++a` and `a.b--`. */
function countingOf(node: AstNode): { target: AstNode; operator: '+' | '-' } | undefined {
  const signOf = (part: AstNode) =>
    part.type === 'literal' && /^(\+\+|--)$/.test(part.literal) ? part.literal[0] : '';
  if (node.type === 'unary' && signOf(node.operator)) {
    return { target: node.expression, operator: signOf(node.operator) as '+' };
  }
  if (node.type !== 'postfix') return undefined;
  if (signOf(node.postfix)) return { target: node.expression, operator: signOf(node.postfix) as '+' };
  const inner = countingOf(node.postfix);
  return inner && { ...inner, target: { ...node, postfix: inner.target } };
}
