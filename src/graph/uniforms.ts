/**
 * Uniforms are numbers that all samples share, and that change between runs with no new code. Whatever is made only of
 * them and of constants is left out of the code too: the host works it out from a list of formulas, rounding each step
 * to float32 as the code would.
 */
import { makeNode, type Node, type ScalarType } from './node.js';
import { ALL_OPERATIONS, type AnyOperation } from './operations.js';

/** One of the numbers that the host gives under a name. Make each once, since two nodes are never taken as equal. */
export const uniform = (type: ScalarType, name: string, index = 0): Node =>
  makeNode('uniform', type, [], { name, value: index, isUniform: true });

export interface Formula {
  op: AnyOperation | 'constant' | 'uniform';
  type: ScalarType;
  /** Earlier formulas, by their place in the list. */
  args: number[];
  /** As a node's. */
  value: number;
  name?: string;
  /** Where the code reads it, if it does, in steps of 16 bytes. */
  slot?: number;
}

export function formulasOf(slots: ReadonlyMap<Node, number>): Formula[] {
  const formulas: Formula[] = [];
  const places = new Map<Node, number>();
  const placeOf = (node: Node): number => {
    const { op, type, value, name } = node;
    const place =
      places.get(node) ??
      formulas.push({ op, type, args: node.args.map(placeOf), value, name, slot: slots.get(node) } as Formula) - 1;
    places.set(node, place);
    return place;
  };
  for (const node of slots.keys()) placeOf(node);
  return formulas;
}

/** Fills the slots at the start of a kernel's memory. */
export function writeUniforms(
  formulas: readonly Formula[],
  read: (name: string, index: number) => number,
  memory: ArrayBufferLike,
): void {
  const [floats, words] = [new Float32Array(memory), new Int32Array(memory)];
  const values: number[] = [];
  for (const { op, type, args, value, name = '', slot } of formulas) {
    const [a, b, c] = args.map((place) => values[place]);
    const exact = op === 'constant' ? value : op === 'uniform' ? read(name, value) : ALL_OPERATIONS[op](a, b, c);
    const result = type === 'float' ? Math.fround(exact) : exact | 0;
    values.push(result);
    if (slot === undefined) continue;
    (type === 'float' ? floats : words).fill(type === 'bool' ? -result : result, 4 * slot, 4 * slot + 4);
  }
}
