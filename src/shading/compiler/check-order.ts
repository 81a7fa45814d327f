import { type AstNode, Refusal } from './parse.js';
import type { Expression, ShadingFunction } from './tree.js';
import { operandsOf } from './walk.js';

type FindFunction = (node: AstNode, name: string) => ShadingFunction;

/** Compilers differ on whether an operand is read before or after another operand's call writes to it. */
export function checkOrder(find: FindFunction, node: AstNode, operands: Expression[]) {
  const overlap = (a: string, b: string) => a.startsWith(b) || b.startsWith(a);
  for (const [place, operand] of operands.entries()) {
    for (const path of writtenBy(find, node, operand)) {
      const others = operands.filter((_, other) => other !== place);
      if (others.flatMap(readBy).some((read) => overlap(read, path))) {
        const name = path.slice(0, -1);
        throw new Refusal(
          node,
          `${name} is written by a call and used beside it; give the call a statement of its own`,
        );
      }
    }
  }
}

/** `a.b.` for a local or one of its members. */
function pathOf(value: Expression): string | undefined {
  if (value.kind === 'local') return `${value.name}.`;
  const whole = value.kind === 'member' ? pathOf(value.of) : undefined;
  return whole && value.kind === 'member' ? `${whole}${value.name}.` : undefined;
}

function readBy(value: Expression): string[] {
  const path = pathOf(value);
  return path ? [path] : operandsOf(value).flatMap(readBy);
}

/** What the calls in it write to. */
export function writtenBy(find: FindFunction, node: AstNode, value: Expression): string[] {
  const parameters = value.kind === 'call' ? find(node, value.name).parameters : [];
  return operandsOf(value).flatMap((operand, place) =>
    /out/.test(parameters[place]?.direction) ? readBy(operand).slice(0, 1) : writtenBy(find, node, operand),
  );
}
