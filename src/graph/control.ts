/** Called functions, bounded loops and table look-ups. */
import {
  constant,
  type Loop,
  makeNode,
  type Node,
  nextId,
  type Routine,
  type Table,
  type TableValues,
} from './node.js';
import { type Bool, Float, Int, type IntLike, int } from './scalar.js';
import { Vec3 } from './vector.js';

/** Named values that go into a function or round a loop. */
export type Bundle = Record<string, Float | Int | Vec3>;

const flatten = (bundle: Bundle, keys: string[]): Node[] =>
  keys.flatMap((key) => {
    const value = bundle[key];
    return value instanceof Vec3 ? value.parts.map((part) => part.node) : [value.node];
  });

/** A bundle of the same shape as `like`, made of `nodes`. */
function reshape<B extends Bundle>(like: B, nodes: Node[]): B {
  let used = 0;
  const take = (): Float => new Float(nodes[used++]);
  const entries = Object.entries(like).map(([key, value]) => [
    key,
    value instanceof Vec3 ? value.map(take) : value instanceof Int ? new Int(nodes[used++]) : take(),
  ]);
  return Object.fromEntries(entries) as B;
}

export const resultOf = (owner: Node, index: number, type: Node['type']): Node =>
  makeNode('result', type, [owner], { value: index });

/**
 * Makes `body` a function of the compiled code, printed once however often it is called.
 * It may use only its arguments, constants and tables.
 */
export function defineFunction<In extends Bundle, Out extends Bundle>(
  name: string,
  body: (args: In) => Out,
): (args: In) => Out {
  let defined: { routine: Routine; keys: string[]; shape: Out } | undefined;
  const define = (args: In): NonNullable<typeof defined> => {
    const keys = Object.keys(args);
    const parameters = flatten(args, keys).map(({ type }) => makeNode('parameter', type, []));
    const shape = body(reshape(args, parameters));
    const results = flatten(shape, Object.keys(shape));
    return { routine: { id: nextId(), name, parameters, results, partials: new Map() }, keys, shape };
  };
  return (args) => {
    defined ??= define(args);
    const { routine, keys, shape } = defined;
    const call = makeNode('call', 'none', flatten(args, keys), { routine });
    const results = routine.results.map(({ type }, index) => resultOf(call, index, type));
    return reshape(shape, results);
  };
}

export function addState(loop: Loop, initial: Node): Node {
  const current = makeNode('state', initial.type, [], { loop, value: loop.states.length });
  loop.states.push({ current, initial, next: current });
  return current;
}

/** Applies `step` at most `limit` times, stopping for each sample as soon as `keepGoing` fails for it. */
export function repeat<State extends Bundle>(
  limit: number,
  initial: State,
  step: (state: State) => State,
  keepGoing?: (state: State) => Bool,
): State {
  if (limit < 1) return initial;
  const keys = Object.keys(initial);
  const loop: Loop = { limit: Math.floor(limit), states: [], condition: constant('bool', 1) };
  const nodes = flatten(initial, keys).map((node) => addState(loop, node));
  const state = reshape(initial, nodes);
  if (keepGoing) loop.condition = keepGoing(state).node;
  flatten(step(state), keys).forEach((next, index) => {
    loop.states[index].next = next;
  });
  const owner = makeNode('loop', 'none', [], { loop });
  const results = nodes.map(({ type }, index) => resultOf(owner, index, type));
  return reshape(initial, results);
}

export function table(values: TableValues): Table {
  if (values instanceof Float32Array && !values.every(Number.isFinite)) {
    throw new RangeError('every entry of a table must be finite');
  }
  return { id: nextId(), values };
}

/**
 * The entry at `index + offset`. Look-ups that differ only in `offset` share their address arithmetic.
 * An index outside the table gives some number and never traps, because idle lanes load too.
 */
export function lookUp(source: Table, index: IntLike, offset = 0): Float {
  const address = makeNode('address', 'none', [int(index).node], { table: source });
  return new Float(makeNode('fetch', 'float', [address], { value: offset }));
}

/** Reads evenly spaced samples as a piecewise linear curve over 0..1, level beyond its ends. */
export function lookUpCurve(source: Table, position: Float, channels = 1, channel = 0): Float {
  const spans = source.values.length / channels - 1;
  const along = position.saturate().mul(spans);
  const span = along.min(spans - 1).floor();
  const index = span.toInt().mul(channels);
  const from = lookUp(source, index, channel);
  return from.add(
    lookUp(source, index, channel + channels)
      .sub(from)
      .mul(along.sub(span)),
  );
}
