/**
 * Branches and loops as a graph. Four pixels run together, so both arms of a branch are worked out and each pixel picks
 * its own. A costly arm stands behind a gate, which skips it when no pixel takes it.
 *
 * `return`, `break` and `continue` set flags, and what follows them becomes an arm that those pixels do not take.
 */
import { addState, resultOf } from '../../graph/control.js';
import { apply, constant, isConstant, isShared, type Loop, makeNode, type Node, nextId } from '../../graph/node.js';
import { both, choose, either, FALSE, not, TRUE } from './numbers.js';

/** Set by all three jumps, by `break` and `return`, and by `return` alone. No GLSL name holds a space. */
export const JUMPS = ['has jumped', 'has left the loop', 'has returned'] as const;
const [JUMPED, LEFT, RETURNED] = JUMPS;

/** Fewer operations than this cost less than the branch that would skip them. */
const LEAST_GATED = 16;
/** A loop whose count is known is written out, if it is no larger than this or has only one turn. */
const MOST_UNROLLED = { turns: 8, size: 160 };
/** A loop that has not ended by then is cut short, as a GPU's driver would. */
const MOST_TURNS = 65536;

/** Every node that some values need, but for those made before `since` and those that the host works out. */
export function neededBy(values: Node[], since = 0): Set<Node> {
  const needed = new Set<Node>();
  const include = (node: Node): unknown => node.id > since && !isShared(node) && needed.add(node);
  values.forEach(include);
  for (const { op, args, loop } of needed) {
    args.forEach(include);
    if (op === 'loop' && loop)
      [loop.condition, ...loop.states.flatMap(({ initial, next }) => [initial, next])].forEach(include);
  }
  return needed;
}

function isCostly(values: Node[], since: number): boolean {
  const needed = neededBy(values, since);
  return needed.size >= LEAST_GATED || [...needed].some(({ op }) => op === 'call' || op === 'loop');
}

const gate = (condition: Node, yes: Node, no: Node): Node => apply('gate', yes.type as 'float', condition, yes, no);

export interface LoopParts {
  test(): Node;
  body(): void;
  step(): void;
}

/** The variables of one run of a function, each as the list of its scalars. */
export class Flow {
  values = new Map<string, Node[]>(JUMPS.map((flag) => [flag, [FALSE]]));

  /** `active` is true for the pixels that come this way. The rest compute nonsense, which must not prolong a loop. */
  constructor(public active: Node) {}

  read(name: string): Node[] {
    const value = this.values.get(name);
    if (!value) throw new ReferenceError(`${name} is not declared`);
    return value;
  }

  private flag(name: string): Node {
    return this.read(name)[0];
  }

  private clearFlags(): void {
    for (const flag of JUMPS) this.values.set(flag, [FALSE]);
  }

  /** The variables that exist now, as `run` would leave them, followed by its result. */
  private attempt(condition: Node, run: () => Node[]): Node[] {
    const { values, active } = this;
    [this.values, this.active] = [new Map(values), both(active, condition)];
    const result = run();
    const outcome = [...values.keys()].flatMap((name) => this.read(name)).concat(result);
    [this.values, this.active] = [values, active];
    return outcome;
  }

  /** Gives each variable its part of a list, and returns what is left. */
  private assignAll(scalars: Node[]): Node[] {
    const rest = [...scalars];
    for (const [name, { length }] of this.values) this.values.set(name, rest.splice(0, length));
    return rest;
  }

  branch(condition: Node, whenTrue: () => Node[], whenFalse: () => Node[]): Node[] {
    if (condition.op === 'constant') return condition.value ? whenTrue() : whenFalse();
    const [first, second] = [whenTrue, whenFalse].map((run, index) => {
      const own = index === 0 ? condition : not(condition);
      const taken = isShared(own) ? own : both(this.active, own);
      const since = nextId();
      const outcome = this.attempt(own, run);
      const isGated = isCostly(outcome, since);
      return { outcome, taken, gates: (node: Node) => isGated && node.id > since && !isShared(node) };
    });
    const merge = (yes: Node, no: Node): Node => {
      if (!first.gates(yes)) return second.gates(no) ? gate(second.taken, no, yes) : choose(condition, yes, no);
      return gate(first.taken, yes, second.gates(no) ? gate(second.taken, no, constant(no.type as 'float', 0)) : no);
    };
    return this.assignAll(
      first.outcome.map((yes, i) => (yes === second.outcome[i] ? yes : merge(yes, second.outcome[i]))),
    );
  }

  /** Runs more statements for the pixels that have not jumped past them. */
  unlessJumped(run: () => void): void {
    const proceed = (): Node[] => {
      this.clearFlags();
      run();
      return [];
    };
    this.branch(not(this.flag(JUMPED)), proceed, () => []);
  }

  get mayHaveJumped(): boolean {
    return !isConstant(this.flag(JUMPED), 0);
  }

  /** `ownsCounter` says that the step changes nothing which outlives the loop, so it may run even after a `break`. */
  loop(parts: LoopParts, ownsCounter: boolean): void {
    const turn = (): Node[] => {
      this.clearFlags();
      parts.body();
      this.values.set(JUMPED, this.read(LEFT));
      if (ownsCounter) parts.step();
      else this.unlessJumped(parts.step);
      return [];
    };
    if (!this.unroll(parts.test, turn)) this.repeat(parts.test, turn);
    for (const flag of [JUMPED, LEFT]) this.values.set(flag, this.read(RETURNED));
  }

  private unroll(test: () => Node, turn: () => void): boolean {
    const [before, since] = [new Map(this.values), nextId()];
    for (let turns = 0; turns <= MOST_UNROLLED.turns; turns++) {
      const goesOn = both(not(this.flag(LEFT)), test());
      if (goesOn.op !== 'constant') break;
      if (turns > 1 && neededBy([...this.values.values()].flat(), since).size > MOST_UNROLLED.size) break;
      if (!goesOn.value) return true;
      turn();
    }
    this.values = before;
    return false;
  }

  private repeat(test: () => Node, turn: () => Node[]): void {
    const initial = [...this.values.values()].flat();
    const left = JUMPS.indexOf(LEFT);
    const build = (changes: (index: number) => boolean) => {
      const loop: Loop = { limit: MOST_TURNS, states: [], condition: TRUE };
      const current = initial.map((node, index) => (changes(index) ? addState(loop, node) : node));
      this.assignAll(current);
      const goesOn = both(not(current[left]), test());
      if ([...this.values.values()].flat().some((node, index) => node !== current[index])) {
        throw new SyntaxError("a loop's condition may not change a variable");
      }
      loop.condition = both(this.active, goesOn);
      const next = this.attempt(goesOn, turn);
      for (const [index] of JUMPS.entries()) next[index] = either(current[index], next[index]);
      return { loop, current, next };
    };
    // A trial finds what a turn changes. The rest then stays out of the loop, with all that is made of it.
    const trial = build(() => true);
    const changes = (index: number): boolean => trial.next[index] !== trial.current[index];
    const { loop, current, next } = build(changes);
    const owner = makeNode('loop', 'none', [], { loop });
    const results = current.map((node, index) => {
      if (!changes(index)) return node;
      loop.states[node.value].next = next[index];
      return resultOf(owner, node.value, node.type);
    });
    this.assignAll(results);
  }
}
