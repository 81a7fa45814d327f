/** A plain float64 reading of the graph, one sample at a time: the reference that the printers are checked against. */
import { detail, type Loop, type Node } from './node.js';
import { OPERATIONS, type Operation } from './operations.js';
import type { Float, Int } from './scalar.js';

/** The values of one call or one turn of a loop. States are stepped only when something reads them. */
class Frame {
  private readonly values = new Map<Node, number>();
  private readonly inner = new Map<Node, Frame>();

  constructor(
    private readonly bound: (node: Node) => number,
    /** A frame around this one, and which nodes it can answer for. */
    private readonly outer?: { frame: Frame; owns: (node: Node) => boolean },
  ) {}

  read(node: Node): number {
    if (node.op === 'constant') return node.value;
    if (this.outer?.owns(node)) return this.outer.frame.read(node);
    let value = this.values.get(node);
    if (value === undefined) {
      value = this.compute(node);
      this.values.set(node, value);
    }
    return value;
  }

  private compute(node: Node): number {
    const [a, b, c] = node.args;
    switch (node.op) {
      case 'input':
      case 'parameter':
      case 'state':
        return this.bound(node);
      case 'select':
      case 'gate':
        return this.read(this.read(a) ? b : c);
      case 'fetch': {
        const { values } = detail(a, 'table');
        return values[Math.min(this.read(a.args[0]) >>> 0, values.length - 1) + node.value] ?? 0;
      }
      case 'result': {
        const frame = this.inner.get(a) ?? (a.loop ? this.lastTurn(a.loop) : this.callee(a));
        this.inner.set(a, frame);
        return frame.read(a.loop ? a.loop.states[node.value].current : detail(a, 'routine').results[node.value]);
      }
      default:
        return OPERATIONS[node.op as Operation](this.read(a), b ? this.read(b) : 0, 0);
    }
  }

  private callee(call: Node): Frame {
    const { parameters } = detail(call, 'routine');
    return new Frame((parameter) => this.read(call.args[parameters.indexOf(parameter)]));
  }

  private lastTurn(loop: Loop): Frame {
    // Nothing built before the loop's first state can depend on it.
    const outer = { frame: this, owns: (node: Node): boolean => node.id < loop.states[0].current.id };
    const turnAfter = (previous?: Frame): Frame =>
      new Frame((node) => {
        if (node.loop !== loop) return this.read(node);
        const { initial, next } = loop.states[node.value];
        return previous ? previous.read(next) : this.read(initial);
      }, outer);
    let frame = turnAfter();
    for (let turn = 0; turn < loop.limit && frame.read(loop.condition); turn++) frame = turnAfter(frame);
    return frame;
  }
}

export function interpret(
  outputs: Record<string, Float | Int>,
  inputs: Record<string, number>,
): Record<string, number> {
  const frame = new Frame((node) => inputs[detail(node, 'name')] ?? 0);
  return Object.fromEntries(Object.entries(outputs).map(([name, { node }]) => [name, frame.read(node)]));
}
