/** The normal map, row by row. An edge texel takes its neighbour from the same plane, so faces agree. */
import { type CompiledKernel, compileKernel } from '../../graph/compile.js';
import { intOutput, type Kernel } from '../../graph/kernel.js';
import { type Float, float, input, select } from '../../graph/scalar.js';
import type { Ground } from '../../recipe/field.js';
import { normalFinder } from '../../sampling/normals.js';
import { FACE_AXES, texelCentre } from '../../sphere/cube.js';
import { packBytes, toByte } from './quantise.js';

/** What normals need of the field: the surface, and 0 where it is water, whose normal is radial even at a cliff. */
export function normalSources({ elevation, surface, biomes }: Ground): { $surface: Float; $dry: Float } {
  const aboveSea = select(elevation.lt(surface), float(0), float(1));
  return { $surface: surface, $dry: biomes.water ? select(biomes.water.ge(0.5), float(0), aboveSea) : aboveSea };
}

const buildNormal = normalFinder<Float>({
  add: (a, b) => a.add(b),
  sub: (a, b) => a.sub(b),
  mul: (a, b) => a.mul(b),
  div: (a, b) => a.div(b),
});

export function compileNormalKernel(amplitude: number, size: number): CompiledKernel {
  const [zero, one] = [float(0), float(1)];
  // Opposite neighbours are 4 / size apart in s or t, so this gives the rise for a step of 1.
  const gain = input('dry')
    .mul((amplitude * size) / 4)
    .div(input('here').mul(amplitude).add(1));
  const rise = (from: string, to: string): Float => input(to).sub(input(from)).mul(gain);
  const normal: [Float, Float, Float] = [zero, zero, zero];
  buildNormal(
    {
      point: [input('s'), input('t'), one],
      across: [one, zero, zero],
      down: [zero, one, zero],
      rise: [rise('before', 'after'), rise('above', 'below')],
    },
    normal,
  );
  const [right, down, centre] = normal;
  const half = float(0.5).div(right.mul(right).add(down.mul(down)).add(centre.mul(centre)).sqrt());
  const bytes = [0, 1, 2].map((axis) => {
    const across = right.mul(input(`right${axis}`)).add(down.mul(input(`down${axis}`)));
    const part = across.add(centre.mul(input(`centre${axis}`)));
    return toByte(part.mul(half).add(0.5));
  });
  return compileKernel({ normal: packBytes(bytes) });
}

/** Takes a tile's rows from the top, aprons included, and gives the normals of the row before the last one taken. */
export class NormalRows {
  readonly words: Int32Array;
  /** The field's own rows, and copies of them: parts of shared memory that start on an odd word are slow to read. */
  private readonly sources: Float32Array[];
  private readonly copies: Float32Array[];
  private readonly inputs: Record<'t' | 'above' | 'here' | 'below' | 'before' | 'after' | 'dry', Float32Array>;

  constructor(
    private readonly kernel: Kernel,
    field: Kernel,
    private readonly tile: { face: number; size: number; left: number; width: number },
  ) {
    const { face, size, left, width } = tile;
    const row = (name: string): Float32Array => kernel.input(name).subarray(0, width);
    for (const [name, vector] of Object.entries(FACE_AXES[face])) {
      for (const axis of [0, 1, 2]) row(`${name}${axis}`).fill(vector[axis]);
    }
    row('s').set(Array.from({ length: width }, (_, column) => texelCentre(left + column, size)));
    this.inputs = {
      t: row('t'),
      above: row('above'),
      here: row('here'),
      below: row('below'),
      before: row('before'),
      after: row('after'),
      dry: row('dry'),
    };
    this.sources = ['$surface', '$dry'].map((name) => field.output(name).subarray(0, width + 2));
    this.copies = this.sources.map(({ length }) => new Float32Array(length));
    this.words = intOutput(kernel, 'normal').subarray(0, width);
  }

  /** Call when the field has just evaluated `row`. From the third call on, `words` then holds row - 1. */
  take(row: number): void {
    const { inputs, copies } = this;
    const [surface, dry] = copies;
    for (const [index, source] of this.sources.entries()) copies[index].set(source);
    const { size, width } = this.tile;
    inputs.below.set(surface.subarray(1, width + 1));
    inputs.t.fill(texelCentre(row - 1, size));
    this.kernel.run(width);
    inputs.above.set(inputs.here);
    inputs.here.set(inputs.below);
    inputs.before.set(surface.subarray(0, width));
    inputs.after.set(surface.subarray(2, width + 2));
    inputs.dry.set(dry.subarray(1, width + 1));
  }
}
