/** The kernel of a cube map's texels. A large map repays more work on its code, which changes none of its values. */
import { type CompiledKernel, compileKernel, type Outputs } from '../../graph/compile.js';
import { constant, type Loop, type Node } from '../../graph/node.js';
import { rebuild } from '../../graph/rebuild.js';
import { Float } from '../../graph/scalar.js';
import { isNoiseCall } from '../../noise/gradient.js';
import { footprintOf } from '../../sphere/cube.js';

/** The sizes from which it pays to fold the footprint into the field, and to pair the kernel. */
const [LEAST_FOLDED, LEAST_PAIRED] = [1024, 2048];

/** A sum of octaves: it calls noise at a point that it carries from turn to turn. Written out, its fades fold too. */
function isOctaves({ states }: Loop): boolean {
  const seen = new Set<Node>();
  const calls = (node: Node): boolean => {
    if (seen.has(node)) return false;
    seen.add(node);
    return isNoiseCall(node) ? node.args[0] === states[node.args[0].value]?.current : node.args.some(calls);
  };
  return states.some(({ next }) => calls(next));
}

/** It must be run at the footprint of that size, and at time 0. */
export function compileForMap(outputs: Outputs, size: number): CompiledKernel {
  const fixed: Record<string, number> = { footprint: footprintOf(size), time: 0 };
  if (size < LEAST_FOLDED) return compileKernel(outputs, fixed);
  const folded = ({ op, name = '' }: Node): Node | undefined =>
    op === 'input' && name in fixed ? constant('float', fixed[name]) : undefined;
  const given = Object.values(outputs).map(({ node }) => node);
  const roots = rebuild(given, folded, isOctaves);
  const rebuilt = Object.keys(outputs).map((name, index) => [name, new Float(roots[index])]);
  return compileKernel(Object.fromEntries(rebuilt), {}, size >= LEAST_PAIRED);
}
