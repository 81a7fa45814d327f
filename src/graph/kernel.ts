/**
 * The one host of compiled WebAssembly: of a kernel just compiled, and of a world's stored field (interface 1 of
 * docs/field.md). It needs neither the compiler nor Node.
 */
import { BATCH, DATA_ADDRESS } from './memory.js';
import { createMemory } from './wasm-memory.js';

export { BATCH } from './memory.js';

/** Can be sent to a worker as it is. */
export interface CompiledKernel {
  module: WebAssembly.Module;
  /** For address 0, unless the module writes its own. */
  constants?: Uint8Array;
  inputs: string[];
  outputs: string[];
  data: Uint8Array;
}

const PLANE_BYTES = 4 * BATCH;

/** The input that leaves causes at 0, to save their cost. */
export const SKIP_CAUSES = 'skipCauses';

/** The least value of that input which skips an output. The slope costs several times what all the rest does. */
export const skippedFrom = (output: string): number =>
  output === 'cause.slope' ? 1 : output.startsWith('cause.') ? 2 : 3;

/** Leaving an import out is not enough to withhold it: a module may ask for what every object inherits. */
export const importProblems = (code: WebAssembly.Module): string[] =>
  WebAssembly.Module.imports(code)
    .filter(({ module, name, kind }) => kind !== 'memory' || module !== 'field' || name !== 'memory')
    .map(({ module, name, kind }) => `imports the ${kind} ${module}.${name}; a field is given only field.memory`);

const planesAddress = (data: Uint8Array): number => DATA_ADDRESS + Math.ceil(data.byteLength / 64) * 64;

/** A memory with the kernel's constants and tables in place. Throws for a module that asks for anything else. */
function memoryFor({ module, constants, inputs, outputs, data }: CompiledKernel): WebAssembly.Memory {
  const [problem] = importProblems(module);
  if (problem) throw new WebAssembly.LinkError(`the module ${problem}`);
  // A look-up's offset can reach one table's length past its end. Pages that nothing touches cost nothing.
  const memory = createMemory(planesAddress(data) + PLANE_BYTES * (inputs.length + outputs.length) + data.byteLength);
  if (constants) new Uint8Array(memory.buffer).set(constants);
  new Uint8Array(memory.buffer).set(data, DATA_ADDRESS);
  return memory;
}

/** One instance with its own memory, for one thread: fill the inputs, `run`, read the outputs. */
export class Kernel {
  readonly outputNames: readonly string[];
  private readonly inputs = new Map<string, Float32Array>();
  private readonly outputs = new Map<string, Float32Array>();
  private readonly unusedInput = new Float32Array(BATCH);
  private readonly address: number;
  private readonly entry: (planes: number, count: number) => void;

  /** Only `create` gives the later arguments. */
  constructor(
    compiled: CompiledKernel,
    readonly memory = memoryFor(compiled),
    instance = new WebAssembly.Instance(compiled.module, { field: { memory } }),
  ) {
    const { inputs, outputs, data } = compiled;
    this.outputNames = outputs;
    this.address = planesAddress(data);
    this.entry = instance.exports.evaluate as Kernel['entry'];
    for (const [index, name] of [...inputs, ...outputs].entries()) {
      const plane = new Float32Array(memory.buffer, this.address + PLANE_BYTES * index, BATCH);
      (index < inputs.length ? this.inputs : this.outputs).set(name, plane);
    }
  }

  /**
   * Starts a stored field without blocking, as a page's main thread must. `data` is the gunzipped block.
   * @example const kernel = await Kernel.create(manifest.field, wasmBytes, data);
   */
  static async create(
    { inputs, outputs }: Pick<CompiledKernel, 'inputs' | 'outputs'>,
    code: WebAssembly.Module | BufferSource,
    data: ArrayBufferLike,
  ): Promise<Kernel> {
    const module = code instanceof WebAssembly.Module ? code : await WebAssembly.compile(code);
    const compiled = { module, inputs, outputs, data: new Uint8Array(data) };
    const memory = memoryFor(compiled);
    return new Kernel(compiled, memory, await WebAssembly.instantiate(module, { field: { memory } }));
  }

  /** Keeps its contents between runs. Writing an input that the kernel does not read is harmless. */
  input(name: string): Float32Array {
    return this.inputs.get(name) ?? this.unusedInput;
  }

  output(name: string): Float32Array {
    const plane = this.outputs.get(name);
    if (!plane) throw new RangeError(`planetgen: the field has no output named ${JSON.stringify(name)}`);
    return plane;
  }

  intOutput(name: string): Int32Array {
    const { buffer, byteOffset } = this.output(name);
    return new Int32Array(buffer, byteOffset, BATCH);
  }

  /** The input of that name, or else the output. */
  plane(name: string): Float32Array {
    return this.inputs.get(name) ?? this.output(name);
  }

  /** Evaluates the first `count` samples of the inputs as they stand. */
  run(count: number): void {
    if (!(count >= 0 && count <= BATCH)) {
      throw new RangeError(`planetgen: a batch holds at most ${BATCH} samples, not ${count}`);
    }
    if (count > 0) this.entry(this.address, count);
  }

  /**
   * Runs the first `count` directions of the inputs `x`, `y` and `z`, at one footprint in radians and one time.
   * With `wanted`, the other outputs may be left at 0.
   */
  evaluate(count: number, footprint: number, time = 0, wanted?: readonly string[]): void {
    this.input(SKIP_CAUSES).fill(wanted ? Math.min(3, ...wanted.map(skippedFrom)) - 1 : 0);
    this.input('footprint').fill(footprint);
    this.input('time').fill(time);
    this.run(count);
  }

  /** The named outputs at any number of directions, given as x, y, z triples. */
  sample(directions: ArrayLike<number>, outputs: readonly string[], footprint: number, time = 0): Float32Array[] {
    const total = Math.floor(directions.length / 3);
    const [x, y, z] = ['x', 'y', 'z'].map((name) => this.input(name));
    const planes = outputs.map((name) => this.output(name));
    const results = outputs.map(() => new Float32Array(total));
    for (let first = 0; first < total; first += BATCH) {
      const count = Math.min(BATCH, total - first);
      splitTriples(directions, first, count, x, y, z);
      this.evaluate(count, footprint, time, outputs);
      for (const [index, plane] of planes.entries()) results[index].set(plane.subarray(0, count), first);
    }
    return results;
  }
}

function splitTriples(
  triples: ArrayLike<number>,
  first: number,
  count: number,
  x: Float32Array,
  y: Float32Array,
  z: Float32Array,
): void {
  for (let i = 0, at = 3 * first; i < count; i++) {
    x[i] = triples[at++];
    y[i] = triples[at++];
    z[i] = triples[at++];
  }
}

/** Every output, by name, at any number of directions. The input `time` keeps its value. */
export function evaluateAt(kernel: Kernel, directions: Float32Array, footprint: number): Record<string, Float32Array> {
  const results = kernel.sample(directions, kernel.outputNames, footprint, kernel.input('time')[0]);
  return Object.fromEntries(kernel.outputNames.map((name, index) => [name, results[index]]));
}
