/**
 * Builds a graph again with some of its nodes replaced. Where those are constants, such as a map's footprint, all that
 * follows from them folds away: fades, gates, look-ups, and the number of turns that a loop takes.
 */
import { addState, resultOf } from './control.js';
import { apply, constant, detail, isConstant, type Loop, makeNode, type Node } from './node.js';
import { ALL_OPERATIONS, type AnyOperation } from './operations.js';

/** What a node's value is made from, through loops too. */
function sourcesOf(node: Node): readonly Node[] {
  if (node.op === 'loop') return [detail(node, 'loop').condition];
  if (node.op === 'result' && node.args[0].loop) return [node.args[0], node.args[0].loop.states[node.value].current];
  if (node.op !== 'state') return node.args;
  const { initial, next } = detail(node, 'loop').states[node.value];
  return [initial, next];
}

/** Every node that the roots are made from, each after its sources unless they meet in a loop. */
function nodesUnder(roots: readonly Node[], seen = new Set<Node>(), order: Node[] = []): Node[] {
  for (const node of roots) {
    if (node.op === 'constant' || seen.has(node)) continue;
    seen.add(node);
    nodesUnder(sourcesOf(node), seen, order);
    order.push(node);
  }
  return order;
}

/** One turn of a loop, or any turn of it, or else all that lies outside loops. */
interface Scope {
  built: Map<Node, Node>;
  /** For each loop that starts here, the final value of a state by its index. */
  finished: Map<Loop, (index: number) => Node>;
  loop?: Loop;
  outer?: Scope;
  state?(index: number): Node;
}

const scopeOf = (loop?: Loop, outer?: Scope, state?: Scope['state']): Scope => ({
  built: new Map(),
  finished: new Map(),
  loop,
  outer,
  state,
});

const NO_LOOPS: Loop[] = [];

function folded({ op, type }: Node, args: Node[]): Node {
  const [a, b, c] = args;
  if (op === 'both' || op === 'either') {
    const [known, other] = a.op === 'constant' ? [a, b] : [b, a];
    if (known.op === 'constant') return isConstant(known, +(op === 'both')) ? other : known;
  }
  // Behind a gate a graph may divide by zero, which no constant can hold.
  const isLost =
    args.every((arg) => arg.op === 'constant') &&
    !Number.isFinite(Math.fround(ALL_OPERATIONS[op as AnyOperation](a.value, b?.value, c?.value)));
  return isLost || type === 'none' ? makeNode(op, type, args) : apply(op as AnyOperation, type, ...args);
}

class Rebuilder {
  private readonly loopsByNode = new Map<Node, Loop[]>();

  constructor(
    private readonly replacement: (node: Node) => Node | undefined,
    private readonly unrolls: (loop: Loop) => boolean,
  ) {}

  /** The loops from one of whose turns to the next a node can change. */
  loopsOf(node: Node): Loop[] {
    if (node.op === 'constant') return NO_LOOPS;
    if (node.op === 'state') return [detail(node, 'loop')];
    let loops = this.loopsByNode.get(node);
    if (loops) return loops;
    loops = NO_LOOPS;
    const own = node.loop;
    const sources = own ? [own.condition, ...own.states.flatMap(({ initial, next }) => [initial, next])] : node.args;
    for (const source of sources) {
      for (const loop of this.loopsOf(source)) if (loop !== own && !loops.includes(loop)) loops = [...loops, loop];
    }
    this.loopsByNode.set(node, loops);
    return loops;
  }

  /** What does not change in a loop belongs outside it, where it is built once. */
  private home(node: Node, scope: Scope): Scope {
    let home = scope;
    while (home.loop && home.outer && !this.loopsOf(node).includes(home.loop)) home = home.outer;
    return home;
  }

  build(node: Node, within: Scope): Node {
    if (node.op === 'constant') return node;
    const scope = this.home(node, within);
    let built = scope.built.get(node);
    if (!built) {
      built = this.replacement(node) ?? this.copy(node, scope);
      scope.built.set(node, built);
    }
    return built;
  }

  private copy(node: Node, scope: Scope): Node {
    const { op, type, value, table, routine } = node;
    if (op === 'input') return node;
    if (op === 'state' && scope.state) return scope.state(value);
    const loop = op === 'result' && node.args[0].loop;
    if (loop) {
      const final = scope.finished.get(loop) ?? this.finish(loop, scope);
      scope.finished.set(loop, final);
      return final(value);
    }
    const args = node.args.map((arg) => this.build(arg, scope));
    if (op === 'fetch' && args[0].args[0].op === 'constant') {
      const entry = detail(args[0], 'table').values[args[0].args[0].value + value];
      if (entry !== undefined) return constant('float', entry);
    }
    if (op in ALL_OPERATIONS) return folded(node, args);
    return makeNode(op, type, args, { value, table, routine });
  }

  /** The scope at the start of each turn and after the last, if their number is the same for every sample. */
  private turnsOf(loop: Loop, outer: Scope): Scope[] | undefined {
    const turns = [scopeOf(loop, outer, (index) => this.build(loop.states[index].initial, outer))];
    while (turns.length <= loop.limit) {
      const last = turns[turns.length - 1];
      const goesOn = this.build(loop.condition, last);
      if (goesOn.op !== 'constant') return undefined;
      if (!goesOn.value) break;
      turns.push(scopeOf(loop, outer, (index) => this.build(loop.states[index].next, last)));
    }
    return turns;
  }

  private finish(loop: Loop, outer: Scope): (index: number) => Node {
    const turns = this.turnsOf(loop, outer);
    if (turns && (turns.length <= 2 || this.unrolls(loop))) {
      return (index) => this.build(loop.states[index].current, turns[turns.length - 1]);
    }
    const copy: Loop = { limit: turns ? turns.length - 1 : loop.limit, states: [], condition: constant('bool', 1) };
    const waiting: (() => void)[] = [];
    const inside: Scope = scopeOf(loop, outer, (index) => {
      const current = addState(copy, this.build(loop.states[index].initial, outer));
      // Later, since a state's next value is made from the state itself.
      waiting.push(() => {
        copy.states[current.value].next = this.build(loop.states[index].next, inside);
      });
      return current;
    });
    if (!turns) copy.condition = this.build(loop.condition, inside);
    const owner = makeNode('loop', 'none', [], { loop: copy });
    return (index) => {
      const { value, type } = this.build(loop.states[index].current, inside);
      while (waiting.length > 0) waiting.pop()?.();
      return resultOf(owner, value, type);
    };
  }
}

/** `unrolls` chooses, among loops whose turns can be counted, those to write out turn by turn. */
export function rebuild(
  roots: Node[],
  replacement: (node: Node) => Node | undefined,
  unrolls: (loop: Loop) => boolean = () => false,
): Node[] {
  const [rebuilder, scope] = [new Rebuilder(replacement, unrolls), scopeOf()];
  // In order, since a long chain built from its end would overflow the stack.
  for (const node of nodesUnder(roots)) {
    if (node.op !== 'loop' && rebuilder.loopsOf(node).length === 0) rebuilder.build(node, scope);
  }
  return roots.map((root) => rebuilder.build(root, scope));
}
