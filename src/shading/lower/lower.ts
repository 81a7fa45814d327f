/** Lowers a function of the shading to the graph, which prints it as WebAssembly for four pixels at a time. */
import { compileUnbound, type UnboundCode } from '../../graph/compile.js';
import { resultOf } from '../../graph/control.js';
import { isShared, makeNode, type Node, nextId } from '../../graph/node.js';
import { Float, input } from '../../graph/scalar.js';
import type { TextureKind } from '../../graph/texture-block.js';
import type { Tree } from '../compiler/tree.js';
import { Body, RESULT } from './body.js';
import { neededBy } from './flow.js';
import { Globals } from './globals.js';
import { convert, TRUE } from './numbers.js';

/** A function of more operations than this, besides the values that it takes and gives, is called and not copied. */
const MOST_INLINED = 50;

class Lowering {
  private readonly callers = new Map<string, (args: Node[], active: Node) => Node[]>();

  constructor(private readonly globals: Globals) {}

  inline(name: string, args: Node[], active: Node): Node[] {
    const { globals } = this;
    const { parameters, result, body: statements } = globals.tree.functions[name];
    if (!statements)
      throw new ReferenceError(`the CPU cannot supply ${name}; call it only under a switch that is fixed off`);
    const body = new Body(globals, this.call, active);
    const rest = [...args];
    body.values.set(RESULT, globals.zero(result));
    for (const parameter of parameters) {
      const zero = globals.zero(parameter.type);
      body.values.set(parameter.name, parameter.direction === 'out' ? zero : rest.splice(0, zero.length));
    }
    body.run(statements);
    const written = parameters.filter(({ direction }) => direction !== 'in');
    return [RESULT, ...written.map((parameter) => parameter.name)].flatMap((own) => body.read(own));
  }

  private readonly call = (name: string, args: Node[], active: Node): Node[] => {
    const caller = this.callers.get(name) ?? this.define(name, args);
    this.callers.set(name, caller);
    return caller(args, active);
  };

  /** A called function takes only what it reads, and gives only what it works out. */
  private define(name: string, like: Node[]): (args: Node[], active: Node) => Node[] {
    const all = [TRUE, ...like].map(({ type }) => makeNode('parameter', type, []));
    const returned = this.inline(name, all.slice(1), all[0]);
    const results = [...new Set(returned)].filter((node) => !isShared(node) && node.op !== 'parameter');
    const needed = neededBy(results);
    const parameters = all.filter((node) => needed.has(node));
    if (needed.size <= MOST_INLINED + 2 * (parameters.length + results.length)) {
      return (args, active) => this.inline(name, args, active);
    }
    const routine = { id: nextId(), name, parameters, results, partials: new Map() };
    return (args, active) => {
      const argumentFor = (node: Node): Node => [active, ...args][all.indexOf(node)] ?? node;
      const call = makeNode('call', 'none', parameters.map(argumentFor), { routine });
      return returned.map((node) =>
        results.includes(node) ? resultOf(call, results.indexOf(node), node.type) : argumentFor(node),
      );
    };
  }
}

export interface LoweredShader extends UnboundCode {
  /** The textures that it reads. */
  samplers: Record<string, TextureKind>;
  /** The uniform arrays that it reads, and how many numbers each holds. */
  arrayLengths: Record<string, number>;
}

/**
 * Compiles the function `entry`. Each scalar of its parameters is an input, named as in `ground.albedo.x`, and each of
 * its result is an output, named by what follows the first dot. All are floats.
 *
 * Switches that are not `fixed` become uniforms. A branch on one costs next to nothing, and saves compiling again.
 */
export function lower(tree: Tree, entry: string, fixed: Record<string, boolean> = {}): LoweredShader {
  const globals = new Globals(tree, fixed);
  const { parameters, result } = tree.functions[entry];
  const args = parameters.flatMap(({ name, type }) =>
    globals.partsOf(type).map(({ path, scalar }) => convert(input(name + path).node, 'float', scalar)),
  );
  const returned = new Lowering(globals).inline(entry, args, TRUE);
  const outputs = globals
    .partsOf(result)
    .map(({ path, scalar }, index) => [path.slice(1), new Float(convert(returned[index], scalar, 'float'))]);
  const code = compileUnbound(Object.fromEntries(outputs));

  const lowered: LoweredShader = { ...code, samplers: {}, arrayLengths: {} };
  for (const [name, { type, length }] of Object.entries(tree.uniforms)) {
    if (!code.formulas.some((formula) => formula.name === name)) continue;
    if (type.startsWith('sampler')) lowered.samplers[name] = type.replace('sampler', '') as TextureKind;
    if (length) lowered.arrayLengths[name] = length * globals.partsOf(type).length;
  }
  return lowered;
}
