/** Questions about a tree that the checks and the printers share. */
import { type Expression, type Statement, shapeOf, type Tree, vectorOf } from './tree.js';

/** The expressions directly inside one, in the order that they run. */
export function operandsOf(expression: Expression): Expression[] {
  if ('args' in expression) return expression.args;
  switch (expression.kind) {
    case 'element':
      return [expression.index];
    case 'member':
    case 'swizzle':
      return [expression.of];
    case 'index':
      return [expression.of, expression.index];
    case 'unary':
      return [expression.operand];
    case 'binary':
      return [expression.left, expression.right];
    case 'choice':
      return [expression.condition, expression.whenTrue, expression.whenFalse];
    default:
      return [];
  }
}

/** Whether the expression, or any inside it, passes the test. */
export function holdsAny(expression: Expression, test: (part: Expression) => boolean): boolean {
  return test(expression) || operandsOf(expression).some((operand) => holdsAny(operand, test));
}

/** What a target is a part of. */
export function rootOf(target: Expression): Expression {
  return 'of' in target ? rootOf(target.of) : target;
}

/** Never a swizzle of a swizzle. */
export function swizzle(of: Expression, components: number[]): Expression {
  if (of.kind === 'swizzle')
    return swizzle(
      of.of,
      components.map((component) => of.components[component]),
    );
  return { kind: 'swizzle', type: vectorOf(shapeOf(of.type)?.scalar ?? 'float', components.length), of, components };
}

/** Whether it compares neighbouring pixels, as `texture` does to choose a level. */
export function takesDerivative(expression: Expression): boolean {
  return (
    (expression.kind === 'texture' || expression.kind === 'builtIn') && /^(texture|dFd.|fwidth)$/.test(expression.name)
  );
}

/** Whether every path through the statements ends in `return`, `break` or `continue`. */
export function alwaysLeaves(statements: Statement[]): boolean {
  const last = statements.at(-1);
  if (last?.kind === 'if') return alwaysLeaves(last.whenTrue) && alwaysLeaves(last.whenFalse);
  return last?.kind === 'return' || last?.kind === 'break' || last?.kind === 'continue';
}

/** A condition made only of switches, as alternatives that each list the terms that must hold. */
function alternativesOf(tree: Tree, condition: Expression, isNegated = false): string[][] | undefined {
  if (condition.kind === 'switch') return [[`${isNegated ? '!' : ''}${condition.name}`]];
  if (condition.kind === 'constant') return alternativesOf(tree, tree.constants[condition.name], isNegated);
  if (condition.kind === 'unary') return alternativesOf(tree, condition.operand, !isNegated);
  if (condition.kind !== 'binary' || (condition.operator !== '&&' && condition.operator !== '||')) return undefined;
  const [left, right] = operandsOf(condition).map((side) => alternativesOf(tree, side, isNegated));
  if (!left || !right) return undefined;
  const needsBoth = (condition.operator === '&&') !== isNegated;
  return needsBoth ? left.flatMap((a) => right.map((b) => [...a, ...b])) : [...left, ...right];
}

const both = (left: Expression, right: Expression): Expression => ({
  kind: 'binary',
  type: 'bool',
  operator: '&&',
  left,
  right,
});

/** Splits `A && !B && anything` into `switches`, which linking decides by the text `cut`, and the `rest`. */
export function splitCondition(
  tree: Tree,
  condition: Expression,
): { switches?: Expression; cut?: string; rest?: Expression } {
  const termsOf = (part: Expression): Expression[] =>
    part.kind === 'binary' && part.operator === '&&' ? operandsOf(part).flatMap(termsOf) : [part];
  const terms = termsOf(condition);
  // A switch after a call that writes to its arguments cannot cut that call.
  const firstWrite = terms.findIndex((term) => writes(tree, term));
  const known = terms.slice(0, firstWrite < 0 ? undefined : firstWrite).filter((term) => alternativesOf(tree, term));
  if (known.length === 0) return { rest: condition };
  const others = terms.filter((term) => !known.includes(term));
  const switches = known.reduce(both);
  return {
    switches,
    cut: alternativesOf(tree, switches)
      ?.map((all) => all.join('&'))
      .join('|'),
    rest: others.length > 0 ? others.reduce(both) : undefined,
  };
}

/** Whether it holds a call with an `out` or `inout` argument. */
export function writes(tree: Tree, expression: Expression): boolean {
  return holdsAny(
    expression,
    (part) => part.kind === 'call' && tree.functions[part.name].parameters.some(({ direction }) => direction !== 'in'),
  );
}

/** Moves what follows `if (SWITCH) return;` into its other arm, so that the switch cuts that too. */
export function nestAfterCuts(tree: Tree, statements: Statement[]): Statement[] {
  for (const [place, statement] of statements.entries()) {
    if (statement.kind !== 'if' || splitCondition(tree, statement.condition).rest) continue;
    const open = alwaysLeaves(statement.whenTrue) ? 'whenFalse' : alwaysLeaves(statement.whenFalse) && 'whenTrue';
    if (!open) continue;
    const arm = [...statement[open], ...statements.slice(place + 1)];
    return [...statements.slice(0, place), { ...statement, [open]: arm }];
  }
  return statements;
}

/** Text that `link` replaces with one of two others. */
export function choiceText(cut: string, whenTrue: string, whenFalse = ''): string {
  return `#${cut}$${whenTrue}$${whenFalse}'`;
}
