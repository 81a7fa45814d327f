/**
 * Decides which values of a program the precise form holds in float64, where they are called wide. The rest stay in
 * float32, at half the cost. A value is wide for either of two reasons:
 *
 * - It is **placed**: it still carries the sample's direction, whose last digits tell neighbouring samples apart.
 *   That ends where a lattice's cell is subtracted, or where a value is clamped to a share from 0 to 1.
 * - It is **needed**: a precise output or a placed value's `floor` depends on it, as noise does on what warps it.
 *
 * So heights are float64 throughout, while the noise of a colour is float64 only until it has found its cell.
 */
import { PRECISE_INPUTS } from './memory.js';
import { isConstant, type Node } from './node.js';
import type { CallStep, Procedure, Step } from './schedule.js';

/** A value and what it is made from, or a call. */
type Link = { node: Node; from: readonly Node[] } | CallStep;

function linksOf(step: Step): Link[] {
  switch (step.kind) {
    case 'value':
      return [{ node: step.node, from: step.node.args }];
    case 'copy':
      return [{ node: step.node, from: [step.from] }];
    case 'call':
      return [step];
    case 'skip':
      return [...step.body.flatMap(linksOf), ...step.gates.map((node) => ({ node, from: node.args }))];
    case 'loop':
      return [
        ...step.states.map(({ current, initial, next }) => ({ node: current, from: [initial, next] })),
        ...[...step.test, ...step.body].flatMap(linksOf),
        ...step.results.map((node) => ({ node, from: [step.loop.states[node.value].current, step.loop.condition] })),
      ];
  }
}

const isFraction = ({ op, args }: Node): boolean => op === 'sub' && args[1].op === 'floor';
const isShare = ({ op, args: [a, b] }: Node): boolean =>
  op === 'min' && isConstant(b, 1) && a.op === 'max' && isConstant(a.args[1], 0);

/** Visits the links until `found` stops growing, since a loop's states feed each other. */
function settle(found: Set<Node>, links: Link[], visit: (link: Link) => void): void {
  for (let size = -1; size < found.size; ) {
    size = found.size;
    for (const link of links) visit(link);
  }
}

/** One procedure, as it is printed for callers that place the same parameters and need the same results. */
export class Widths {
  /** The form of its callee that each call node uses. */
  readonly callees = new Map<Node, Widths>();
  /** The values that hand their place on. */
  private readonly placed: Set<Node>;
  private readonly needed: Set<Node>;
  private readonly wide: Set<Node>;
  /** A call's result is as wide as the value that its callee returns. */
  private readonly returned = new Map<Node, { widths: Widths; node: Node }>();

  /** Callees add themselves to `forms`, to be shared. */
  constructor(
    readonly procedure: Procedure,
    neededResults: Node[],
    placedParameters: Node[] = [],
    private readonly forms = new Map<string, Widths>(),
  ) {
    this.placed = new Set(placedParameters);
    this.wide = new Set(placedParameters);
    this.needed = new Set(neededResults);
    const links = procedure.steps.flatMap(linksOf);
    settle(this.placed, links, (link) => this.place(link));
    settle(this.needed, links.reverse(), (link) => this.need(link));
  }

  /** A look-up is exact in float32, as are the other inputs. */
  isWide(node: Node): boolean {
    const returned = node.op === 'result' && this.returned.get(node);
    if (returned) return returned.widths.isWide(returned.node);
    if (node.type !== 'float' || node.op === 'constant' || node.op === 'fetch' || node.op === 'fromBits') return false;
    return this.wide.has(node) || (node.op !== 'input' && this.needed.has(node));
  }

  private formOf({ node, callee, results }: CallStep): Widths {
    const [placed, needed] = [
      node.args.map((arg) => this.placed.has(arg)),
      results.map((result) => this.needed.has(result)),
    ];
    const key = `${callee.name} ${placed} ${needed}`;
    const form =
      this.forms.get(key) ??
      new Widths(
        callee,
        callee.results.filter((_, index) => needed[index]),
        callee.parameters.filter((_, index) => placed[index]),
        this.forms,
      );
    this.forms.set(key, form);
    return form;
  }

  private place(link: Link): void {
    if ('callee' in link) {
      const { placed } = this.formOf(link);
      for (const [index, result] of link.results.entries()) {
        if (placed.has(link.callee.results[index])) this.placed.add(result);
      }
      return;
    }
    const { node, from } = link;
    const isDirection = node.op === 'input' && PRECISE_INPUTS.includes(node.name ?? '');
    if (node.type !== 'float' || !(isDirection || from.some((source) => this.placed.has(source)))) return;
    this.wide.add(node);
    if (!isFraction(node) && !isShare(node)) this.placed.add(node);
  }

  private need(link: Link): void {
    if ('callee' in link) {
      const form = this.formOf(link);
      this.callees.set(link.node, form);
      for (const [index, result] of link.results.entries()) {
        this.returned.set(result, { widths: form, node: link.callee.results[index] });
      }
      for (const [index, arg] of link.node.args.entries()) {
        if (form.needed.has(link.callee.parameters[index])) this.needed.add(arg);
      }
    } else if (link.node.op === 'toBits') {
      // Bits are those of a float32, however exact their source.
    } else if (this.needed.has(link.node) || (link.node.op === 'floor' && this.placed.has(link.node))) {
      for (const source of link.from) this.needed.add(source);
    }
  }
}
