/** The WebAssembly form of a world's field: interface 1 of docs/field.md. It needs neither three nor a page. */

import type { FieldEntry } from '../format/manifest.js';
import { createMemory } from '../graph/wasm-memory.js';

/** The most samples that one call evaluates. */
export const FIELD_BATCH = 1040;

const DATA_ADDRESS = 65536;
const PLANE_BYTES = 4 * FIELD_BATCH;

/** Leaving an import out is not enough to withhold it: a module may ask for what every object inherits. */
export const importProblems = (code: WebAssembly.Module): string[] =>
  WebAssembly.Module.imports(code)
    .filter(({ module, name, kind }) => kind !== 'memory' || module !== 'field' || name !== 'memory')
    .map(({ module, name, kind }) => `imports the ${kind} ${module}.${name}; a field is given only field.memory`);

/** One instance with its own memory, for one thread. */
export class WasmField {
  private constructor(
    private readonly planes: Map<string, Float32Array>,
    private readonly run: (count: number) => void,
  ) {}

  /** `data` is the gunzipped block. A compiled module can be posted to a worker, and so compiled only once. */
  static async create(
    { inputs, outputs }: Pick<FieldEntry, 'inputs' | 'outputs'>,
    code: WebAssembly.Module | BufferSource,
    data: ArrayBufferLike,
  ): Promise<WasmField> {
    const names = [...inputs, ...outputs];
    const address = DATA_ADDRESS + Math.ceil(data.byteLength / 16) * 16;
    const bytes = address + PLANE_BYTES * names.length + data.byteLength;
    const memory = createMemory(bytes);
    new Uint8Array(memory.buffer).set(new Uint8Array(data), DATA_ADDRESS);
    const module = code instanceof WebAssembly.Module ? code : await WebAssembly.compile(code);
    const [problem] = importProblems(module);
    if (problem) throw new WebAssembly.LinkError(`the module ${problem}`);
    const { exports } = await WebAssembly.instantiate(module, { field: { memory } });
    const evaluate = exports.evaluate as (planes: number, count: number) => void;
    const planes = new Map(
      names.map((name, index) => [name, new Float32Array(memory.buffer, address + PLANE_BYTES * index, FIELD_BATCH)]),
    );
    return new WasmField(planes, (count) => evaluate(address, count));
  }

  /** The live values of an input or an output, one for each sample of a batch. */
  plane(name: string): Float32Array {
    const plane = this.planes.get(name);
    if (!plane) throw new RangeError(`planetgen: this world's field has no ${JSON.stringify(name)}`);
    return plane;
  }

  /** Evaluates the first `count` directions of the planes `x`, `y` and `z`. The footprint is in radians. */
  evaluate(count: number, footprint: number, time = 0): void {
    if (!(count >= 0 && count <= FIELD_BATCH)) {
      throw new RangeError(`planetgen: a batch holds at most ${FIELD_BATCH} samples, not ${count}`);
    }
    this.plane('footprint').fill(footprint);
    this.plane('time').fill(time);
    if (count > 0) this.run(count);
  }

  /** The named outputs at any number of directions, given as x, y, z, x, y, z and so on. */
  sample(directions: ArrayLike<number>, outputs: readonly string[], footprint: number, time = 0): Float32Array[] {
    const total = Math.floor(directions.length / 3);
    const axes = ['x', 'y', 'z'].map((name) => this.plane(name));
    const planes = outputs.map((name) => this.plane(name));
    const results = outputs.map(() => new Float32Array(total));
    for (let first = 0; first < total; first += FIELD_BATCH) {
      const count = Math.min(FIELD_BATCH, total - first);
      for (const [axis, plane] of axes.entries()) {
        for (let sample = 0; sample < count; sample++) plane[sample] = directions[3 * (first + sample) + axis];
      }
      this.evaluate(count, footprint, time);
      for (const [index, plane] of planes.entries()) results[index].set(plane.subarray(0, count), first);
    }
    return results;
  }
}
