/**
 * Forward-mode derivatives, exact for the graph as written: through calls, loops, gates and grid samples.
 * A call or loop that is differentiated still runs once, and yields its value and derivatives together.
 */
import { addState, resultOf } from './control.js';
import { apply, constant, detail, isConstant, type Loop, type Node, type Routine } from './node.js';
import { Float, float, select } from './scalar.js';
import { type Vec3, vec3 } from './vector.js';

/** Whether `node` varies with `variable`, following loop states back through their steps. */
function reaches(node: Node, variable: Node, seen = new Set<Node>()): boolean {
  if (node === variable) return true;
  if (seen.has(node)) return false;
  seen.add(node);
  const loop = node.op === 'state' ? node.loop : node.op === 'result' ? node.args[0].loop : undefined;
  const sources = loop ? [loop.states[node.value].initial, loop.states[node.value].next] : node.args;
  return sources.some((source) => reaches(source, variable, seen));
}

function partialIndex(routine: Routine, result: number, parameter: number): number {
  const key = `${result} ${parameter}`;
  const index =
    routine.partials.get(key) ??
    routine.results.push(
      derivative(new Float(routine.results[result]), new Float(routine.parameters[parameter])).node,
    ) - 1;
  routine.partials.set(key, index);
  return index;
}

/**
 * How `value` changes with `variable`, which may be any expression that it was built from.
 * `known` holds the rates of nodes that are taken as given, and gains those that are worked out.
 */
export function derivative(value: Float, variable: Float, known = new Map<Node, Float>()): Float {
  known.set(variable.node, float(1));

  function of(node: Node): Float {
    const rate = known.get(node) ?? (node.type === 'float' ? rule(node) : float(0));
    known.set(node, rate);
    return rate;
  }

  function ofState(loop: Loop, index: number): Float {
    const { current, initial, next } = loop.states[index];
    if (!reaches(current, variable.node)) return float(0);
    const tangent = addState(loop, of(initial).node);
    known.set(current, new Float(tangent));
    loop.states[tangent.value].next = of(next).node;
    return new Float(tangent);
  }

  function ofResult({ args: [owner], value: index }: Node): Float {
    if (owner.loop) {
      const tangent = of(owner.loop.states[index].current).node;
      return tangent.op === 'state' ? new Float(resultOf(owner, tangent.value, 'float')) : float(0);
    }
    return owner.args.reduce((total, arg, parameter) => {
      if (isConstant(of(arg).node, 0)) return total;
      const partial = resultOf(owner, partialIndex(detail(owner, 'routine'), index, parameter), 'float');
      return total.add(of(arg).mul(new Float(partial)));
    }, float(0));
  }

  function rule(node: Node): Float {
    const [first, second, third] = node.args;
    const [a, b, self] = [new Float(first), new Float(second), new Float(node)];
    switch (node.op) {
      case 'add':
        return of(first).add(of(second));
      case 'sub':
        return of(first).sub(of(second));
      case 'mul':
        return of(first).mul(b).add(of(second).mul(a));
      case 'div':
        return of(first).sub(of(second).mul(self)).div(b);
      case 'neg':
        return of(first).neg();
      case 'abs':
        return select(a.lt(0), of(first).neg(), of(first));
      case 'min':
        return select(b.lt(a), of(second), of(first));
      case 'max':
        return select(a.lt(b), of(second), of(first));
      case 'sqrt':
        return of(first).mul(0.5).div(self.max(1e-15));
      case 'select':
      case 'gate':
        return new Float(apply(node.op, 'float', first, of(second).node, of(third).node));
      case 'state':
        return ofState(detail(node, 'loop'), node.value);
      case 'result':
        return ofResult(node);
      default:
        return new Float(constant('float', 0));
    }
  }

  return of(value.node);
}

export const gradient = (value: Float, point: Vec3): Vec3 => point.map((part) => derivative(value, part));

/** Gradients along the unit sphere, of values that build on one another. No expression is differentiated twice. */
export class Gradients {
  private readonly known = [0, 1, 2].map(() => new Map<Node, Float>());
  private readonly assumed = new Map<Node, Vec3>();

  /** `variables` stand for the direction. If nothing was built from them, only what is assumed counts. */
  constructor(
    private readonly direction: Vec3,
    private readonly variables = direction,
  ) {}

  /** Takes `gradient`, which lies along the sphere, for that of `value`. */
  assume({ node }: Float, gradient: Vec3 = vec3(0, 0, 0)): void {
    if (node.op === 'constant') return;
    for (const [axis, part] of gradient.parts.entries()) this.known[axis].set(node, part);
    this.assumed.set(node, gradient);
  }

  /** How `value` changes with `variable`, leaving out what goes through the values whose gradients are assumed. */
  unassumed(value: Float, variable: Float): Float {
    return derivative(value, variable, new Map([...this.assumed.keys()].map((node) => [node, float(0)])));
  }

  /** What is built on the result takes it for level, since second derivatives would cost several times as much. */
  of(value: Float): Vec3 {
    const rate = (axis: number): Float => derivative(value, this.variables.parts[axis], this.known[axis]);
    const found = this.assumed.get(value.node) ?? vec3(rate(0), rate(1), rate(2)).tangentTo(this.direction);
    for (const part of found.parts) this.assume(part);
    return found;
  }
}
