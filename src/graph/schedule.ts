/**
 * Orders a graph into steps for the printers, keeping only what the outputs need.
 * A node runs under every gate condition that all of its uses lie behind, so one `when` may be written in many places.
 */
import { FixedInputs } from './fixed-inputs.js';
import { detail, isShared, type Loop, type LoopState, type Node, type Routine, type Table } from './node.js';

export type Step =
  | { kind: 'value'; node: Node }
  /** A gate that is known to be shut. */
  | { kind: 'copy'; node: Node; from: Node }
  | { kind: 'call'; node: Node; callee: Procedure; results: Node[] }
  /** `test` computes the loop's condition and `body` the next states. */
  | { kind: 'loop'; loop: Loop; states: LoopState[]; test: Step[]; body: Step[]; results: Node[] }
  /** `gates` follow the body, and take their second arm when it is skipped. */
  | { kind: 'skip'; unless: Node; body: Step[]; gates: Node[] };

export type CallStep = Extract<Step, { kind: 'call' }>;

export interface Procedure {
  name: string;
  parameters: Node[];
  steps: Step[];
  results: Node[];
}

/** Callees come before their callers. */
export class Program {
  readonly callees = new Map<string, Procedure>();
  readonly inputs = new Set<string>();
  readonly tables = new Set<Table>();

  constructor(readonly fixed = new FixedInputs()) {}

  schedule(name: string, parameters: Node[], results: Node[]): Procedure {
    return { name, parameters, steps: new Scheduler(this, results).region(results, () => true), results };
  }

  specialize(routine: Routine, results: number[]): Procedure {
    const key = `${routine.id} ${results}`;
    const known = this.callees.get(key);
    if (known) return known;
    const wanted = results.map((index) => routine.results[index]);
    const callee = this.schedule(routine.name, routine.parameters, wanted);
    callee.name = `${routine.name}_${this.callees.size}`;
    this.callees.set(key, callee);
    return callee;
  }
}

const isLeaf = (node: Node): boolean => isShared(node) || node.op === 'parameter' || node.op === 'state';

const sourceOf = (node: Node): Node => (node.op === 'result' ? node.args[0] : node);

/** A node that is waiting for its step. */
interface Item {
  node: Node;
  /** The conditions that it lies behind, less those of the blocks that it has been put in. */
  guards: Node[];
  /** Its operands and guards, among the items of its region. */
  needs: Item[];
  /** Against the block that was last gathered. What is `free` could go on either side. */
  side: 'before' | 'inside' | 'after' | 'free' | 'placed';
}

/** Parts ordered items into those that can run together under a condition, what those need first, and the rest. */
function part(items: Item[], condition: Node): Record<'before' | 'inside' | 'after', Item[]> {
  for (const item of items) {
    const isMember = item.guards.includes(condition);
    const isLate = item.needs.some(({ side }) => side === 'after' || (!isMember && side === 'inside'));
    item.side = isLate ? 'after' : isMember ? 'inside' : 'free';
  }
  for (const item of items.toReversed()) {
    if (item.side === 'free') item.side = 'after';
    if (item.side !== 'after') for (const need of item.needs) if (need.side === 'free') need.side = 'before';
  }
  const on = (wanted: Item['side']): Item[] => items.filter(({ side }) => side === wanted);
  return { before: on('before'), inside: on('inside'), after: on('after') };
}

class Scheduler {
  private readonly live = new Set<Node>();
  private readonly resultsRead = new Map<Node, Node[]>();
  private readonly loopOperands = new Map<Node, Node[]>();
  private readonly varying = new Map<Loop, Map<Node, boolean>>();

  constructor(
    private readonly program: Program,
    roots: Node[],
  ) {
    for (const root of roots) this.mark(root);
  }

  private args(node: Node): readonly Node[] {
    return this.program.fixed.isShut(node) ? [node.args[2]] : node.args;
  }

  private mark(node: Node): void {
    if (this.live.has(node)) return;
    this.live.add(node);
    for (const arg of this.args(node)) this.mark(arg);
    if (node.op === 'input') this.program.inputs.add(detail(node, 'name'));
    if (node.table) this.program.tables.add(node.table);
    if (node.op === 'loop') this.mark(detail(node, 'loop').condition);
    if (node.op === 'state') {
      const { initial, next } = detail(node, 'loop').states[node.value];
      this.mark(initial);
      this.mark(next);
    }
    if (node.op === 'result') {
      const [owner] = node.args;
      this.resultsRead.set(owner, [...(this.resultsRead.get(owner) ?? []), node]);
      if (owner.loop) this.mark(owner.loop.states[node.value].current);
    }
  }

  private statesOf(loop: Loop): LoopState[] {
    return loop.states.filter(({ current }) => this.live.has(current));
  }

  private variesIn(loop: Loop, node: Node): boolean {
    if (node.op === 'state') return node.loop === loop;
    const known = this.varying.get(loop) ?? new Map<Node, boolean>();
    this.varying.set(loop, known);
    const varies = known.get(node) ?? this.operands(node).some((operand) => this.variesIn(loop, operand));
    known.set(node, varies);
    return varies;
  }

  /** A loop's operands are its initial states and whatever it reads that stays the same on every turn. */
  private operands(node: Node): readonly Node[] {
    if (node.op !== 'loop') return this.args(node);
    const known = this.loopOperands.get(node);
    if (known) return known;
    const loop = detail(node, 'loop');
    const states = this.statesOf(loop);
    const read = new Set([loop.condition, ...states.map(({ next }) => next)]);
    const operands = states.map(({ initial }) => initial);
    for (const candidate of read) {
      if (!this.variesIn(loop, candidate)) operands.push(candidate);
      else for (const operand of this.operands(candidate)) read.add(operand);
    }
    this.loopOperands.set(node, operands);
    return operands;
  }

  private order(roots: Node[], belongs: (node: Node) => boolean): Node[] {
    const placed = new Set<Node>();
    const visit = (node: Node): void => {
      if (placed.has(node) || isLeaf(node) || !belongs(node)) return;
      for (const operand of this.operands(node)) visit(operand);
      placed.add(node);
    };
    for (const root of roots) visit(root);
    return [...placed];
  }

  region(roots: Node[], belongs: (node: Node) => boolean): Step[] {
    const order = this.order(roots, belongs);
    const guards = new Map<Node, Node[]>(roots.map((root) => [root, []]));
    for (const node of order.toReversed()) {
      const own = guards.get(node) ?? [];
      this.operands(node).forEach((operand, position) => {
        const gated = node.op === 'gate' && position === 1 && !own.includes(node.args[0]);
        const here = gated ? [...own, node.args[0]] : own;
        guards.set(operand, guards.get(operand)?.filter((condition) => here.includes(condition)) ?? here);
      });
    }

    const items = new Map<Node, Item>();
    for (const node of order) {
      if (node.op === 'result') continue;
      const item: Item = { node, guards: guards.get(node) ?? [], needs: [], side: 'free' };
      for (const other of [...this.operands(node).map(sourceOf), ...item.guards]) {
        const need = items.get(other);
        if (need) item.needs.push(need);
      }
      items.set(node, item);
    }
    return this.arrange([...items.values()]);
  }

  /** Gathers all it can under each condition: a value that outlives its block costs a copy at every branch after it. */
  private arrange(items: Item[]): Step[] {
    const steps: Step[] = [];
    for (let rest = items; ; ) {
      const first = rest.findIndex(({ guards }) => guards.length > 0);
      for (const item of first < 0 ? rest : rest.slice(0, first)) {
        steps.push(this.step(item.node));
        item.side = 'placed';
      }
      if (first < 0) return steps;
      const [unless] = rest[first].guards;
      const { before, inside, after } = part(rest.slice(first), unless);
      const gates = after.filter(
        ({ node, guards, needs }) =>
          node.op === 'gate' &&
          node.args[0] === unless &&
          guards.length === 0 &&
          !needs.some(({ side }) => side === 'after'),
      );
      steps.push(...this.arrange(before));
      for (const item of inside) item.guards = item.guards.filter((condition) => condition !== unless);
      steps.push({ kind: 'skip', unless, body: this.arrange(inside), gates: gates.map(({ node }) => node) });
      for (const gate of gates) gate.side = 'placed';
      rest = after.filter(({ side }) => side !== 'placed');
    }
  }

  private step(node: Node): Step {
    const results = (this.resultsRead.get(node) ?? []).toSorted((a, b) => a.value - b.value);
    if (node.op === 'call') {
      const indices = results.map(({ value }) => value);
      return { kind: 'call', node, callee: this.program.specialize(detail(node, 'routine'), indices), results };
    }
    if (this.program.fixed.isShut(node)) return { kind: 'copy', node, from: node.args[2] };
    if (node.op !== 'loop') return { kind: 'value', node };
    const loop = detail(node, 'loop');
    const states = this.statesOf(loop);
    const inLoop = (inner: Node): boolean => this.variesIn(loop, inner);
    // The test runs ungated, so the body may rely on all that it computed.
    const tested = new Set(this.order([loop.condition], inLoop));
    const test = this.region([...tested], inLoop);
    const nexts = states.map(({ next }) => next);
    const body = this.region(nexts, (inner) => inLoop(inner) && !tested.has(inner));
    return { kind: 'loop', loop, states, test, body, results };
  }
}
