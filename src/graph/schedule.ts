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

/** Parts ordered nodes into the members that can run together, what those need first, and the rest. */
function part(
  nodes: Node[],
  isMember: (node: Node) => boolean,
  needs: (node: Node) => Node[],
): Record<'before' | 'inside' | 'after', Node[]> {
  const [inside, late] = [new Set<Node>(), new Set<Node>()];
  for (const node of nodes) {
    const member = isMember(node);
    if (needs(node).some((need) => late.has(need) || (!member && inside.has(need)))) late.add(node);
    else if (member) inside.add(node);
  }
  const needed = new Set(inside);
  for (const node of nodes.toReversed()) if (needed.has(node)) for (const need of needs(node)) needed.add(need);
  return {
    before: nodes.filter((node) => needed.has(node) && !inside.has(node)),
    inside: [...inside],
    after: nodes.filter((node) => !needed.has(node)),
  };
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

    const nodes = order.filter(({ op }) => op !== 'result');
    return this.arrange(nodes, (node) => guards.get(node) ?? []);
  }

  /** Gathers all it can under each condition: a value that outlives its block costs a copy at every branch after it. */
  private arrange(nodes: Node[], guardsOf: (node: Node) => Node[]): Step[] {
    const known = new Map<Node, Node[]>();
    const needs = (node: Node): Node[] => {
      if (!known.has(node)) known.set(node, this.operands(node).map(sourceOf).concat(guardsOf(node)));
      return known.get(node) as Node[];
    };
    const steps: Step[] = [];
    for (let rest = nodes; ; ) {
      const first = rest.findIndex((node) => guardsOf(node).length > 0);
      for (const node of first < 0 ? rest : rest.slice(0, first)) steps.push(this.step(node));
      if (first < 0) return steps;
      const [unless] = guardsOf(rest[first]);
      const { before, inside, after } = part(rest.slice(first), (node) => guardsOf(node).includes(unless), needs);
      const gates = after.filter(
        (node) =>
          node.op === 'gate' &&
          node.args[0] === unless &&
          guardsOf(node).length === 0 &&
          !needs(node).some((need) => after.includes(need)),
      );
      steps.push(...this.arrange(before, guardsOf));
      const body = this.arrange(inside, (node) => guardsOf(node).filter((condition) => condition !== unless));
      steps.push({ kind: 'skip', unless, body, gates });
      rest = after.filter((node) => !gates.includes(node));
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
