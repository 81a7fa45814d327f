/**
 * The one host of compiled WebAssembly: of a kernel just compiled, and of a world's stored field (interface 1 of
 * docs/field.md). It needs neither the compiler nor Node.
 */
import { BATCH, DATA_ADDRESS, PRECISE_INPUTS } from './memory.js';
import { createMemory } from './wasm-memory.js';

export { BATCH } from './memory.js';

/** Can be sent to a worker as it is. */
export interface CompiledKernel {
  module: WebAssembly.Module;
  /** For address 0, unless the module writes its own. */
  constants?: Uint8Array;
  inputs: string[];
  outputs: string[];
  /** The outputs that its precise form also gives as float64. Absent if it has no such form. */
  precise?: string[];
  data: Uint8Array;
  /** Given if `data` and the constants lie in a memory that instances share, on any thread. */
  shared?: SharedMemory;
}

/** After its tables come the planes of `SEATS` instances. Any further one gets a copy of the memory. */
interface SharedMemory {
  memory: WebAssembly.Memory;
  /** Counts the instances. */
  seated: Int32Array;
}

const SEATS = 32;

const PLANE_BYTES = 4 * BATCH;

/** Below this footprint, in radians, a float32 direction is off by more than a few hundredths of a sample. */
export const PRECISE_FOOTPRINT = 2.5e-6;

/** The input that leaves causes at 0, or all but the heights, to save their cost. */
export const SKIP_CAUSES = 'skipCauses';

/** The least value of that input which skips an output. The slope costs several times what all the rest does. */
export function skippedFrom(output: string): number {
  if (output === 'elevation' || output === 'surface') return 4;
  return output === 'cause.slope' ? 1 : output.startsWith('cause.') ? 2 : 3;
}

/** The value of that input which skips the most and still gives the `wanted` outputs. */
export const skipAllBut = (wanted: readonly string[]): number => Math.min(4, ...wanted.map(skippedFrom)) - 1;

/** Leaving an import out is not enough to withhold it: a module may ask for what every object inherits. */
export const importProblems = (code: WebAssembly.Module): string[] =>
  WebAssembly.Module.imports(code)
    .filter(({ module, name, kind }) => kind !== 'memory' || module !== 'field' || name !== 'memory')
    .map(({ module, name, kind }) => `imports the ${kind} ${module}.${name}; a field is given only field.memory`);

type Shape = Pick<CompiledKernel, 'inputs' | 'outputs' | 'precise'>;

const planesAddress = (dataBytes: number): number => DATA_ADDRESS + Math.ceil(dataBytes / 64) * 64;
const planesBytes = ({ inputs, outputs, precise = [] }: Shape): number =>
  PLANE_BYTES * (inputs.length + outputs.length + 2 * (PRECISE_INPUTS.length + precise.length));

/** A look-up's offset can reach one table's length past its end. Pages that nothing touches cost nothing. */
const roomFor = (shape: Shape, dataBytes: number, seats: number, isShared: boolean): WebAssembly.Memory =>
  createMemory(planesAddress(dataBytes) + seats * planesBytes(shape) + dataBytes, isShared);

/** Empty, for the compiler to fill. */
export const sharedMemoryFor = (shape: Shape, dataBytes: number): SharedMemory => ({
  memory: roomFor(shape, dataBytes, SEATS, true),
  seated: new Int32Array(new SharedArrayBuffer(4)),
});

/**
 * A memory with the kernel's constants and tables in place, and the address of an instance's planes there. Throws for a
 * module that asks for anything else.
 */
function seatFor(compiled: CompiledKernel): { memory: WebAssembly.Memory; address: number } {
  const { module, constants, data, shared } = compiled;
  const [problem] = importProblems(module);
  if (problem) throw new WebAssembly.LinkError(`the module ${problem}`);
  const address = planesAddress(data.byteLength);
  const seat = shared ? Atomics.add(shared.seated, 0, 1) : SEATS;
  if (shared && seat < SEATS) return { memory: shared.memory, address: address + seat * planesBytes(compiled) };
  const memory = roomFor(compiled, data.byteLength, 1, Boolean(shared));
  if (constants) new Uint8Array(memory.buffer).set(constants);
  new Uint8Array(memory.buffer).set(data, DATA_ADDRESS);
  return { memory, address };
}

/** One instance, for one thread: fill the inputs, `run`, read the outputs. */
export class Kernel {
  readonly memory: WebAssembly.Memory;
  readonly outputNames: readonly string[];
  /** The x, y and z of the directions that `evaluatePlaces` runs. */
  readonly places: Float64Array[];
  /** Called after each `evaluatePlaces`, to change its outputs. */
  declare amend?: (count: number, footprint: number) => void;
  private readonly inputs = new Map<string, Float32Array>();
  private readonly outputs = new Map<string, Float32Array>();
  private readonly unusedInput = new Float32Array(BATCH);
  private readonly address: number;
  private readonly entry: (planes: number, count: number) => void;
  private readonly preciseEntry?: (planes: number, wide: number, count: number) => void;
  private readonly preciseOutputs: Map<string, Float64Array>;
  private ranPrecisely = false;

  /** Only `create` gives the later arguments. */
  constructor(
    compiled: CompiledKernel,
    { memory, address } = seatFor(compiled),
    instance = new WebAssembly.Instance(compiled.module, { field: { memory } }),
  ) {
    const { inputs, outputs, precise = [] } = compiled;
    this.memory = memory;
    this.outputNames = outputs;
    this.address = address;
    this.entry = instance.exports.evaluate as Kernel['entry'];
    for (const [index, name] of [...inputs, ...outputs].entries()) {
      const plane = new Float32Array(memory.buffer, this.address + PLANE_BYTES * index, BATCH);
      (index < inputs.length ? this.inputs : this.outputs).set(name, plane);
    }
    const wideAddress = this.address + PLANE_BYTES * (inputs.length + outputs.length);
    const widePlane = (index: number) => new Float64Array(memory.buffer, wideAddress + 2 * PLANE_BYTES * index, BATCH);
    this.places = PRECISE_INPUTS.map((_, axis) => widePlane(axis));
    this.preciseOutputs = new Map(precise.map((name, index) => [name, widePlane(PRECISE_INPUTS.length + index)]));
    if (!compiled.precise) return;
    this.preciseEntry = instance.exports.evaluatePrecise as Kernel['preciseEntry'];
    if (!this.preciseEntry) throw new WebAssembly.LinkError('the module exports no function "evaluatePrecise"');
  }

  /**
   * Starts a stored field without blocking, as a page's main thread must. `data` is the gunzipped block.
   * @example const kernel = await Kernel.create(manifest.field, wasmBytes, data);
   */
  static async create(
    { inputs, outputs, precise }: Shape,
    code: WebAssembly.Module | BufferSource,
    data: ArrayBufferLike,
  ): Promise<Kernel> {
    const module = code instanceof WebAssembly.Module ? code : await WebAssembly.compile(code);
    const compiled = { module, inputs, outputs, precise, data: new Uint8Array(data) };
    const seat = seatFor(compiled);
    return new Kernel(compiled, seat, await WebAssembly.instantiate(module, { field: { memory: seat.memory } }));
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

  /** The input of that name, or else the output. */
  plane(name: string): Float32Array {
    return this.inputs.get(name) ?? this.output(name);
  }

  /** An output of the last run, as float64 if that run gave it so. */
  preciseOutput(name: string): Float32Array | Float64Array {
    return (this.ranPrecisely && this.preciseOutputs.get(name)) || this.output(name);
  }

  /** Evaluates the first `count` samples of the inputs as they stand. `precisely` reads `places` for the directions. */
  run(count: number, precisely = false): void {
    if (!(count >= 0 && count <= BATCH)) {
      throw new RangeError(`planetgen: a batch holds at most ${BATCH} samples, not ${count}`);
    }
    this.ranPrecisely = precisely;
    if (precisely) this.preciseEntry?.(this.address, this.places[0].byteOffset, count);
    else if (count > 0) this.entry(this.address, count);
  }

  /**
   * Runs the first `count` directions of the inputs `x`, `y` and `z`, at one footprint in radians and one time.
   * With `wanted`, the other outputs may be left at 0.
   */
  evaluate(count: number, footprint: number, time = 0, wanted?: readonly string[]): void {
    this.fill(BATCH, footprint, time, wanted);
    this.run(count);
  }

  /**
   * As `evaluate`, for the directions in `places`. Below `preciseBelow` it runs the precise form, if there is one,
   * which leaves `cause.slope` at 0.
   */
  evaluatePlaces(
    count: number,
    footprint: number,
    time = 0,
    wanted?: readonly string[],
    preciseBelow = PRECISE_FOOTPRINT,
  ): void {
    const precisely = footprint < preciseBelow && this.preciseEntry !== undefined;
    // Samples run in fours. Idle ones repeat the last, so that they open no branch of their own.
    const lanes = Math.ceil(count / 4) * 4;
    for (let axis = 0; axis < 3; axis++) {
      const [exact, rounded] = [this.places[axis], this.input(PRECISE_INPUTS[axis])];
      for (let i = count; i < lanes; i++) exact[i] = exact[count - 1];
      if (!precisely) for (let i = 0; i < lanes; i++) rounded[i] = exact[i];
    }
    this.fill(lanes, footprint, time, wanted);
    this.run(count, precisely);
    this.amend?.(count, footprint);
  }

  private fill(count: number, footprint: number, time: number, wanted?: readonly string[]): void {
    this.input(SKIP_CAUSES).fill(wanted ? skipAllBut(wanted) : 0, 0, count);
    this.input('footprint').fill(footprint, 0, count);
    this.input('time').fill(time, 0, count);
  }

  /** The named outputs at any number of directions, given as x, y, z triples, which close up must be float64. */
  sample(directions: ArrayLike<number>, outputs: readonly string[], footprint: number, time = 0): Float32Array[] {
    return this.sampleInto(Float32Array, directions, outputs, footprint, time);
  }

  /** As `sample`, without rounding the precise outputs. */
  samplePrecisely(directions: ArrayLike<number>, outputs: readonly string[], footprint: number): Float64Array[] {
    return this.sampleInto(Float64Array, directions, outputs, footprint, 0);
  }

  private sampleInto<Values extends Float32Array | Float64Array>(
    Values: new (length: number) => Values,
    directions: ArrayLike<number>,
    outputs: readonly string[],
    footprint: number,
    time: number,
  ): Values[] {
    const total = Math.floor(directions.length / 3);
    const results = outputs.map(() => new Values(total));
    for (let first = 0; first < total; first += BATCH) {
      const count = Math.min(BATCH, total - first);
      splitTriples(directions, first, count, this.places);
      this.evaluatePlaces(count, footprint, time, outputs);
      for (const [at, name] of outputs.entries()) results[at].set(this.preciseOutput(name).subarray(0, count), first);
    }
    return results;
  }
}

export function splitTriples(
  triples: ArrayLike<number>,
  first: number,
  count: number,
  [x, y, z]: Float64Array[],
): void {
  for (let i = 0, at = 3 * first; i < count; i++) {
    x[i] = triples[at++];
    y[i] = triples[at++];
    z[i] = triples[at++];
  }
}

/** Every output, by name, at any number of directions. The input `time` keeps its value. */
export function evaluateAt(
  kernel: Kernel,
  directions: ArrayLike<number>,
  footprint: number,
): Record<string, Float32Array> {
  const results = kernel.sample(directions, kernel.outputNames, footprint, kernel.input('time')[0]);
  return Object.fromEntries(kernel.outputNames.map((name, index) => [name, results[index]]));
}

/** An output that was compiled from an `Int`. */
export function intOutput(kernel: Kernel, name: string): Int32Array {
  const { buffer, byteOffset } = kernel.output(name);
  return new Int32Array(buffer, byteOffset, BATCH);
}
