/** Runs compiled WebAssembly. Nothing here needs the compiler, or Node. */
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

/** One instance with its own memory: fill the inputs, `run`, read the outputs. */
export class Kernel {
  readonly outputNames: readonly string[];
  private readonly inputs = new Map<string, Float32Array>();
  private readonly outputs = new Map<string, Float32Array>();
  private readonly unusedInput = new Float32Array(BATCH);
  private readonly planesAddress: number;
  private readonly evaluate: (planes: number, count: number) => void;

  constructor({ module, constants, inputs, outputs, data }: CompiledKernel) {
    this.outputNames = outputs;
    this.planesAddress = DATA_ADDRESS + Math.ceil(data.byteLength / 64) * 64;
    // A look-up's offset can reach one table's length past its end. Pages that nothing touches cost nothing.
    const bytes = this.planesAddress + 4 * BATCH * (inputs.length + outputs.length) + data.byteLength;
    const memory = createMemory(bytes);
    if (constants) new Uint8Array(memory.buffer).set(constants);
    new Uint8Array(memory.buffer).set(data, DATA_ADDRESS);
    [...inputs, ...outputs].forEach((name, index) => {
      const plane = new Float32Array(memory.buffer, this.planesAddress + 4 * BATCH * index, BATCH);
      (index < inputs.length ? this.inputs : this.outputs).set(name, plane);
    });
    this.evaluate = new WebAssembly.Instance(module, { field: { memory } }).exports.evaluate as Kernel['evaluate'];
  }

  /** Keeps its contents between runs. Writing an input that the kernel does not read is harmless. */
  input(name: string): Float32Array {
    return this.inputs.get(name) ?? this.unusedInput;
  }

  output(name: string): Float32Array {
    const plane = this.outputs.get(name);
    if (!plane) throw new RangeError(`the kernel has no output named ${name}`);
    return plane;
  }

  intOutput(name: string): Int32Array {
    const { buffer, byteOffset } = this.output(name);
    return new Int32Array(buffer, byteOffset, BATCH);
  }

  run(count: number): void {
    if (count > BATCH) throw new RangeError(`a kernel takes at most ${BATCH} samples a run, not ${count}`);
    this.evaluate(this.planesAddress, count);
  }
}

function splitTriples(
  triples: Float32Array,
  start: number,
  count: number,
  x: Float32Array,
  y: Float32Array,
  z: Float32Array,
): void {
  for (let i = 0, at = 3 * start; i < count; i++) {
    x[i] = triples[at++];
    y[i] = triples[at++];
    z[i] = triples[at++];
  }
}

/** Every output at any number of directions, given as x, y, z triples. */
export function evaluateAt(kernel: Kernel, directions: Float32Array, footprint: number): Record<string, Float32Array> {
  const total = directions.length / 3;
  const results = Object.fromEntries(kernel.outputNames.map((name) => [name, new Float32Array(total)]));
  const [x, y, z] = ['x', 'y', 'z'].map((name) => kernel.input(name));
  kernel.input('footprint').fill(footprint);
  for (let start = 0; start < total; start += BATCH) {
    const count = Math.min(BATCH, total - start);
    splitTriples(directions, start, count, x, y, z);
    kernel.run(count);
    for (const name of kernel.outputNames) results[name].set(kernel.output(name).subarray(0, count), start);
  }
  return results;
}
