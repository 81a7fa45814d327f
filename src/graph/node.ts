/**
 * The expression graph. Building the same expression twice gives the same node, and constants fold as they meet.
 * Constants are rounded to float32, so every float32 back end starts from the same numbers.
 */
import { ALL_OPERATIONS, type AnyOperation } from './operations.js';

export type ScalarType = 'float' | 'int' | 'bool';
export type TableValues = Float32Array | Uint16Array | Int16Array | Uint8Array;

export interface Table {
  readonly id: number;
  readonly values: TableValues;
}

/** A called function. Derivatives add results to it; each caller gets a copy with only the results it reads. */
export interface Routine {
  readonly id: number;
  readonly name: string;
  readonly parameters: Node[];
  readonly results: Node[];
  /** Where in `results` the derivative of one result by one parameter is, once it has been asked for. */
  readonly partials: Map<string, number>;
}

export interface LoopState {
  readonly current: Node;
  readonly initial: Node;
  next: Node;
}

/** Steps its states while `condition` holds, at most `limit` times. Derivatives add states to it. */
export interface Loop {
  readonly limit: number;
  readonly states: LoopState[];
  condition: Node;
}

export type Op =
  | AnyOperation
  | ('constant' | 'input' | 'uniform' | 'parameter' | 'state' | 'call' | 'loop' | 'result' | 'address' | 'fetch')
  /** The change across a square of four pixels, to the right and upward. */
  | ('changeRight' | 'changeUp');

export interface Node {
  readonly id: number;
  readonly op: Op;
  /** Calls, loops and addresses hold no single value; `result` and `fetch` nodes read from them. */
  readonly type: ScalarType | 'none';
  readonly args: readonly Node[];
  /** A constant's value, a result's, state's or uniform's index, or a fetch's offset. */
  readonly value: number;
  /** A constant before it was rounded, for float64 arithmetic, where rounded ones would part the faces of a grid. */
  readonly exact?: number;
  readonly name?: string;
  readonly table?: Table;
  readonly routine?: Routine;
  readonly loop?: Loop;
  /** It is a uniform, or is made only of uniforms and constants, so the host works it out before a run. */
  readonly isUniform?: boolean;
  /** Nodes whose newest operand is this one. Kept here, not in a global map, so that a graph can be collected. */
  users?: Map<string, Node>;
}

type Details = Partial<Pick<Node, 'value' | 'exact' | 'name' | 'table' | 'routine' | 'loop' | 'isUniform'>>;

let lastId = 0;
export const nextId = (): number => ++lastId;

export function makeNode(op: Op, type: Node['type'], args: readonly Node[], details: Details = {}): Node {
  // Every node has every property, so that the engine sees one shape wherever a graph is walked.
  const create = (): Node => {
    const { value = 0, exact, name, table, routine, loop, isUniform } = details;
    return { id: nextId(), op, type, args, value, exact, name, table, routine, loop, isUniform, users: undefined };
  };
  let newest: Node | undefined;
  for (const arg of args) if (arg.op !== 'constant' && arg.id > (newest?.id ?? 0)) newest = arg;
  if (!newest) return create();
  const operands = args.map((arg) => (arg.op === 'constant' ? `=${arg.value}` : arg.id));
  const key = `${op} ${type} ${operands} ${details.value} ${(details.table ?? details.routine)?.id}`;
  newest.users ??= new Map();
  const node = newest.users.get(key) ?? create();
  newest.users.set(key, node);
  return node;
}

export function constant(type: ScalarType, value: number, exact = value): Node {
  const stored = type === 'float' ? Math.fround(value) : value | 0;
  if (!Number.isFinite(stored)) throw new RangeError(`a field constant must be finite, not ${value}`);
  return makeNode('constant', type, [], { value: stored, exact: Number.isFinite(exact) ? exact : stored });
}

export const isConstant = (node: Node, value: number): boolean => node.op === 'constant' && node.value === value;

function identity(op: AnyOperation, [a, b, c]: Node[]): Node | undefined {
  switch (op) {
    case 'add':
    case 'iadd':
      return isConstant(a, 0) ? b : isConstant(b, 0) ? a : undefined;
    case 'sub':
      return isConstant(b, 0) ? a : undefined;
    case 'mul':
    case 'imul':
      return isConstant(a, 0) || isConstant(b, 1) ? a : isConstant(b, 0) || isConstant(a, 1) ? b : undefined;
    case 'div':
      return isConstant(a, 0) || isConstant(b, 1) ? a : undefined;
    case 'select':
    case 'gate':
      if (a.op === 'constant') return a.value ? b : c;
      return b === c || (b.op === 'constant' && isConstant(c, b.value)) ? b : undefined;
    default:
      return undefined;
  }
}

/** Whether all samples share its value. */
export const isShared = (node: Node): boolean => node.op === 'constant' || node.isUniform === true;

export function apply(op: AnyOperation, type: ScalarType, ...args: Node[]): Node {
  const same = identity(op, args);
  if (same) return same;
  if (!args.every(isShared)) return makeNode(op, type, args);
  if (args.some((arg) => arg.isUniform)) return makeNode(op, type, args, { isUniform: true });
  const [a, b, c] = args.map((arg) => arg.value);
  const [exactA, exactB, exactC] = args.map((arg) => (arg.type === 'float' ? (arg.exact ?? arg.value) : arg.value));
  const value = ALL_OPERATIONS[op](a, b, c);
  return constant(type, value, op === 'floor' ? value : ALL_OPERATIONS[op](exactA, exactB, exactC));
}

/** A property that nodes of this op always carry. */
export function detail<K extends 'name' | 'table' | 'routine' | 'loop'>(node: Node, key: K): NonNullable<Node[K]> {
  const found = node[key];
  if (found === undefined) throw new TypeError(`a ${node.op} node has no ${key}`);
  return found;
}
