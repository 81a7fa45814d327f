/** Inputs that are the same for every sample, such as a map's footprint, can shut a gate before the code is printed. */
import { detail, type Node } from './node.js';
import { OPERATIONS, type Operation } from './operations.js';

export class FixedInputs {
  private readonly known = new Map<Node, number | undefined>();

  constructor(private readonly values: Record<string, number> = {}) {}

  isShut(node: Node): boolean {
    return node.op === 'gate' && this.isFalse(node.args[0]);
  }

  isFalse(condition: Node): boolean {
    return this.valueAt(condition) === 0;
  }

  private valueAt(node: Node): number | undefined {
    if (!this.known.has(node)) {
      const value = this.compute(node) ?? Number.NaN;
      const rounded = node.type === 'float' ? Math.fround(value) : value;
      this.known.set(node, Number.isFinite(rounded) ? rounded : undefined);
    }
    return this.known.get(node);
  }

  private compute(node: Node): number | undefined {
    if (node.op === 'constant') return node.value;
    if (node.op === 'input') return this.values[detail(node, 'name')];
    if (!(node.op in OPERATIONS)) return undefined;
    const args = node.args.map((arg) => this.valueAt(arg));
    if (node.op === 'both' && args.includes(0)) return 0;
    if (!args.every((arg) => arg !== undefined)) return undefined;
    return OPERATIONS[node.op as Operation](args[0], args[1], args[2]);
  }
}
