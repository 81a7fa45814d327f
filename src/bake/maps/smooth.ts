/**
 * In a large map, most octaves of noise are hundreds of texels wide. This finds such smooth parts of the field, so that
 * they are evaluated at every fourth row and column alone and interpolated between. What is smooth is measured, not
 * declared, so it holds for any module.
 */
import { compileKernel } from '../../graph/compile.js';
import { sum } from '../../graph/functions.js';
import { BATCH, type CompiledKernel, Kernel } from '../../graph/kernel.js';
import { constant, type Loop, type Node } from '../../graph/node.js';
import { nodesUnder, rebuild, sourcesOf } from '../../graph/rebuild.js';
import { Float, input } from '../../graph/scalar.js';
import { isNoiseCall } from '../../noise/gradient.js';
import { FACE_AXES, footprintOf } from '../../sphere/cube.js';

/** Texels from one coarse sample to the next. */
const STEP = 4;
/** The coarse samples that a texel is interpolated from along each axis, counted from the last one not past it. */
const TAPS = [-2, -1, 0, 1, 2, 3];
/** Lagrange's weights on them, for each texel from one coarse sample to the next. */
const WEIGHTS = Array.from({ length: STEP }, (_, texel) =>
  TAPS.map((tap) =>
    TAPS.reduce((weight, other) => (other === tap ? weight : (weight * (texel / STEP - other)) / (tap - other)), 1),
  ),
);
/** The largest error of a smooth value, as a share of its range. */
const TOLERANCE = 4e-4;
/** In smaller maps, finding the smooth parts costs more than it saves. */
const LEAST_SIZE = 1024;
/** The same, for compiling a paired kernel. */
const LEAST_PAIRED = 2048;

/** A sum of octaves: it calls noise at a point that it carries from turn to turn. */
function isOctaves({ states }: Loop): boolean {
  const seen = new Set<Node>();
  const calls = (node: Node): boolean => {
    if (seen.has(node)) return false;
    seen.add(node);
    return isNoiseCall(node) ? node.args[0] === states[node.args[0].value]?.current : node.args.some(calls);
  };
  return states.some(({ next }) => calls(next));
}

const ARITHMETIC = new Set(['input', 'add', 'sub', 'mul', 'div', 'neg', 'sqrt', 'result']);

/** It has no step or crease of its own, which a few trials might miss. A guard against dividing by 0 is none. */
const isUnbroken = (node: Node): boolean =>
  ARITHMETIC.has(node.op) || isNoiseCall(node) || (node.op === 'max' && node.args[1].value === Math.fround(1e-30));

/** Those of the nodes that are made of arithmetic and noise alone, and that pass `test`, as all their sources do. */
function unbroken(nodes: Node[], test: (node: Node) => boolean = () => true): Set<Node> {
  const found = new Set<Node>();
  for (const node of nodes) {
    const isSound = isUnbroken(node) && node.args.every((arg) => arg.op === 'constant' || found.has(arg));
    if (isSound && test(node)) found.add(node);
  }
  return found;
}

const outputsOf = (nodes: Node[]): Record<string, Float> =>
  Object.fromEntries(nodes.map((node, index) => [`smooth${index}`, new Float(node)]));

/** Tries the values along short lines all over the cube. Each line is its taps, and then the place midway. */
function trialsOf(values: Node[], size: number): Map<Node, Float32Array> {
  const kernel = new Kernel(compileKernel(outputsOf(values)));
  const offsets = [...TAPS, 0.5].map((tap) => (2 * STEP * tap) / size);
  const lines = Math.floor(BATCH / offsets.length);
  for (let line = 0; line < lines; line++) {
    const { centre, right, down } = FACE_AXES[line % 6];
    const [along, across] = line % 12 < 6 ? [right, down] : [down, right];
    const [s, t] = [0.754877, 0.56984].map((step) => 2 * ((line * step) % 1) - 1);
    for (const [axis, name] of ['x', 'y', 'z'].entries()) {
      const parts = offsets.map((offset) => centre[axis] + (s + offset) * along[axis] + t * across[axis]);
      kernel.input(name).set(parts, line * offsets.length);
    }
  }
  kernel.run(lines * offsets.length);
  return new Map(
    values.map((node, index) => [node, kernel.output(`smooth${index}`).subarray(0, lines * offsets.length)]),
  );
}

function interpolates(trials: Float32Array): boolean {
  const weights = WEIGHTS[STEP / 2];
  let worst = 0;
  for (let at = 0; at < trials.length; at++) {
    let guess = 0;
    for (let tap = 0; tap < weights.length; tap++) guess += weights[tap] * trials[at++];
    worst = Math.max(worst, Math.abs(guess - trials[at]));
  }
  return worst <= TOLERANCE * (Math.max(...trials) - Math.min(...trials));
}

/** What a quotient is divided by, or a root is taken of. Where that nears 0 they have a spike, which trials might miss. */
const pivotOf = ({ op, args }: Node): Node | undefined =>
  op === 'div' ? args[1] : op === 'sqrt' ? args[0] : undefined;
const isFarFromZero = (trials: Float32Array): boolean => Math.min(...trials) > 0.25 * Math.max(...trials);

/** The smooth values that hold noise, each as large as it can be while only one other value is made from it. */
function chooseSmooth(roots: Node[], size: number): Node[] {
  const nodes = nodesUnder(roots);
  const users = new Map<Node, Node[]>(nodes.map((node) => [node, []]));
  for (const node of nodes) for (const source of new Set(sourcesOf(node))) users.get(source)?.push(node);
  const withNoise = (among: Set<Node>): Set<Node> => {
    const found = new Set<Node>();
    for (const node of among) {
      const holds = node.op === 'result' || node.args.some((arg) => found.has(arg) && users.get(arg)?.length === 1);
      if (holds) found.add(node);
    }
    return found;
  };
  const candidates = unbroken(nodes);
  const noisy = withNoise(candidates);
  if (noisy.size === 0) return [];
  const trials = trialsOf([...noisy, ...[...candidates].flatMap((node) => pivotOf(node) ?? [])], size);
  const passes = (node: Node | undefined, test: (values: Float32Array) => boolean): boolean =>
    !node || test(trials.get(node) as Float32Array);
  const smooth = withNoise(
    unbroken(nodes, (node) => passes(pivotOf(node), isFarFromZero) && (!noisy.has(node) || passes(node, interpolates))),
  );
  return [...smooth].filter((node) => {
    const [user, another] = users.get(node) ?? [];
    return another || !smooth.has(user);
  });
}

const tapName = (output: string, slot: number): string => `${output}.${slot}`;

export interface MapKernels {
  /** Gives the outputs. With `smooth`, it must be fed by `SmoothRows`. */
  field: CompiledKernel;
  smooth?: CompiledKernel;
}

/** Kernels for the texels of a cube map, at time 0. */
export function compileForMap(outputs: Record<string, { node: Node }>, size: number): MapKernels {
  const fixed: Record<string, number> = { footprint: footprintOf(size), time: 0 };
  const compile = (roots: Node[]): CompiledKernel =>
    compileKernel(
      Object.fromEntries(Object.keys(outputs).map((name, at) => [name, new Float(roots[at])])),
      fixed,
      size >= LEAST_PAIRED,
    );
  const given = Object.values(outputs).map(({ node }) => node);
  if (size < LEAST_SIZE) return { field: compile(given) };

  const folded = ({ op, name = '' }: Node): Node | undefined =>
    op === 'input' && name in fixed ? constant('float', fixed[name]) : undefined;
  const roots = rebuild(given, folded, isOctaves);
  const chosen = new Set(chooseSmooth(roots, size));
  const weights = TAPS.map((_, slot) => input(tapName('weight', slot)));
  const used: Node[] = [];
  const interpolated = (node: Node): Node | undefined => {
    if (!chosen.has(node)) return undefined;
    const name = `smooth${used.push(node) - 1}`;
    return sum(weights.map((weight, slot) => input(tapName(name, slot)).mul(weight))).node;
  };
  const field = compile(rebuild(roots, interpolated));
  return { field, smooth: used.length > 0 ? compileKernel(outputsOf(used)) : undefined };
}

/** Fills a row from its coarse samples, the first of which lies `TAPS[0]` steps before it. */
function stretch(coarse: Float32Array, row: Float32Array): void {
  const [, [a, b, c, d, e, f], [outer, middle, inner]] = WEIGHTS;
  for (let from = 0, to = 0; to < row.length; from++, to += STEP) {
    const first = coarse[from];
    const second = coarse[from + 1];
    const third = coarse[from + 2];
    const fourth = coarse[from + 3];
    const fifth = coarse[from + 4];
    const sixth = coarse[from + 5];
    row[to] = third;
    row[to + 1] = a * first + b * second + c * third + d * fourth + e * fifth + f * sixth;
    row[to + 2] = outer * (first + sixth) + middle * (second + fifth) + inner * (third + fourth);
    row[to + 3] = f * first + e * second + d * third + c * fourth + b * fifth + a * sixth;
  }
}

/** Feeds a tile's rows their smooth values. Coarse rows are stretched here, and the field's kernel blends them. */
export class SmoothRows {
  private readonly samples: number;
  private readonly moveTo: (row: number) => void;
  /** By slot and output. A coarse row takes the slot of the one that is no longer needed. */
  private readonly taps: Float32Array[][];
  /** The first coarse row that has not been evaluated. */
  private next = -Infinity;

  /** `aim` points a kernel's lanes at a row of texels, `step` apart from the tile's lane `first` on. */
  constructor(
    private readonly smooth: Kernel,
    private readonly field: Kernel,
    private readonly lanes: number,
    aim: (kernel: Kernel, first: number, step: number, count: number) => (row: number) => void,
  ) {
    this.samples = STEP * Math.ceil((lanes / STEP + TAPS.length - 1) / STEP);
    this.taps = TAPS.map((_, slot) =>
      smooth.outputNames.map((name) => field.input(tapName(name, slot)).subarray(0, lanes)),
    );
    this.moveTo = aim(smooth, STEP * TAPS[0], STEP, this.samples);
  }

  /** Call before the field evaluates each row, from the top down. */
  prepare(row: number): void {
    const above = Math.floor(row / STEP);
    for (const [index, tap] of TAPS.entries()) {
      const coarse = above + tap;
      const slot = (coarse + TAPS.length) % TAPS.length;
      this.field.input(tapName('weight', slot)).fill(WEIGHTS[row - STEP * above][index], 0, this.lanes);
      if (coarse < this.next) continue;
      this.moveTo(STEP * coarse);
      this.smooth.run(this.samples);
      for (const [at, name] of this.smooth.outputNames.entries())
        stretch(this.smooth.output(name), this.taps[slot][at]);
      this.next = coarse + 1;
    }
  }
}
