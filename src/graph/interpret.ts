/**
 * A plain float64 reading of the graph, one sample at a time: the reference that the printers are checked against.
 * It shares no scheduling with them. Nothing is computed until something reads it.
 */
import { detail, type Loop, type Node } from './node.js';
import { OPERATIONS, type Operation } from './operations.js';
import type { Float, Int } from './scalar.js';

/** A node as one scope sees it: where frames keep its value, and the cells of its operands. */
interface Cell {
  node: Node;
  slot: number;
  meaning?: (typeof OPERATIONS)[Operation];
  args: Cell[];
}

/** The cells of a graph, a function or a loop. They are found once, so that each sample need only fill an array. */
class Scope {
  readonly cells = new Map<Node, Cell>();

  /** Nodes older than `firstId` belong to the frame around. */
  constructor(readonly firstId: number) {}

  cell(node: Node): Cell {
    let cell = this.cells.get(node);
    if (!cell) {
      // Calls and addresses have no value to ask for, and a new node may read an old one.
      const isOwn = node.id >= this.firstId || node.type === 'none';
      const args = isOwn ? node.args.map((arg) => this.cell(arg)) : [];
      cell = { node, slot: this.cells.size, meaning: isOwn ? OPERATIONS[node.op as Operation] : undefined, args };
      this.cells.set(node, cell);
    }
    return cell;
  }
}

const scopes = new WeakMap<object, Scope>();

function scopeOf(owner: object, firstId = 0): Scope {
  const scope = scopes.get(owner) ?? new Scope(firstId);
  scopes.set(owner, scope);
  return scope;
}

/** The values of one sample, one call or one turn of a loop. */
class Frame {
  private readonly values: (number | undefined)[];
  private readonly inner: Frame[] = [];

  constructor(
    private readonly scope: Scope,
    /** Answers for inputs, parameters, states and whatever lies outside the scope. */
    private readonly bound: (node: Node) => number,
  ) {
    this.values = new Array(scope.cells.size);
  }

  read(node: Node): number {
    return this.value(this.scope.cell(node));
  }

  private value(cell: Cell): number {
    const value = this.values[cell.slot] ?? this.compute(cell);
    this.values[cell.slot] = value;
    return value;
  }

  private compute({ node, meaning, args }: Cell): number {
    if (meaning) {
      if (args.length === 3) return this.value(this.value(args[0]) ? args[1] : args[2]);
      return meaning(this.value(args[0]), args.length > 1 ? this.value(args[1]) : 0, 0);
    }
    if (node.op === 'constant') return node.type === 'float' ? (node.exact ?? node.value) : node.value;
    if (args.length === 0) return this.bound(node);
    const [owner] = args;
    if (node.op === 'fetch') {
      const { values } = detail(owner.node, 'table');
      return values[Math.min(this.value(owner.args[0]) >>> 0, values.length - 1) + node.value] ?? 0;
    }
    const { loop } = owner.node;
    this.inner[owner.slot] ??= loop ? this.lastTurn(loop) : this.callee(owner);
    const result = loop ? loop.states[node.value].current : detail(owner.node, 'routine').results[node.value];
    return this.inner[owner.slot].read(result);
  }

  private callee({ node, args }: Cell): Frame {
    const routine = detail(node, 'routine');
    return new Frame(scopeOf(routine), (parameter) => this.value(args[routine.parameters.indexOf(parameter)]));
  }

  private lastTurn(loop: Loop): Frame {
    // Nothing built before the loop's first state can depend on it.
    const scope = scopeOf(loop, loop.states[0].current.id);
    const turnAfter = (previous?: Frame): Frame =>
      new Frame(scope, (node) => {
        if (node.loop !== loop) return this.read(node);
        const { initial, next } = loop.states[node.value];
        return previous ? previous.read(next) : this.read(initial);
      });
    let frame = turnAfter();
    for (let turn = 0; turn < loop.limit && frame.read(loop.condition); turn++) frame = turnAfter(frame);
    return frame;
  }
}

export function interpret(
  outputs: Record<string, Float | Int>,
  inputs: Record<string, number>,
): Record<string, number> {
  const frame = new Frame(scopeOf(outputs), (node) => inputs[detail(node, 'name')] ?? 0);
  return Object.fromEntries(Object.entries(outputs).map(([name, { node }]) => [name, frame.read(node)]));
}
