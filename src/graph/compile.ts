/** From named outputs to runnable code: schedule, lay out the tables, print, assemble. */
import { assemble } from './assemble.js';
import { FixedInputs } from './fixed-inputs.js';
import { printGlsl } from './glsl.js';
import { type CompiledKernel, sharedMemoryFor } from './kernel.js';
import { DATA_ADDRESS, layOutTables, type TableLayout } from './memory.js';
import type { Node, Table } from './node.js';
import type { Float, Int } from './scalar.js';
import { Program } from './schedule.js';
import { type Formula, formulasOf } from './uniforms.js';
import { moduleText, printWasm, selfContained } from './wasm.js';
import { preciseForm } from './wasm-precise.js';

export type { CompiledKernel } from './kernel.js';
export type Outputs = Record<string, Float | Int>;

const nodesOf = (outputs: Outputs): Node[] => Object.values(outputs).map(({ node }) => node);

/** The most recently used, last. Seeds of one preset differ in their constants and tables, and share their code. */
const modules = new Map<string, WebAssembly.Module>();
const MODULES_KEPT = 16;

function moduleOf(code: string): WebAssembly.Module {
  const module = modules.get(code) ?? new WebAssembly.Module(assemble(code));
  modules.delete(code);
  modules.set(code, module);
  const [oldest] = modules.keys();
  if (modules.size > MODULES_KEPT) modules.delete(oldest);
  return module;
}

/** Tables of this many bytes are not copied for each instance. */
const SHARED_FROM = 1e6;

function compile(
  outputs: Outputs,
  fixed?: Record<string, number>,
  { mayShare = false, isPaired = false } = {},
): [CompiledKernel, TableLayout] {
  const program = new Program(new FixedInputs(fixed));
  const entry = program.schedule('sample', [], nodesOf(outputs));
  const shape = { inputs: [...program.inputs], outputs: Object.keys(outputs) };
  let shared: CompiledKernel['shared'];
  const layout = layOutTables(program.tables, (bytes) => {
    if (!mayShare || bytes < SHARED_FROM) return new Uint8Array(new SharedArrayBuffer(bytes));
    shared = sharedMemoryFor(shape, bytes);
    return new Uint8Array(shared.memory.buffer, DATA_ADDRESS, bytes);
  });
  const { code, constants } = printWasm(program, entry, shape.inputs, layout, undefined, isPaired);
  if (shared) new Uint8Array(shared.memory.buffer).set(constants);
  const module = moduleOf(moduleText(code, Boolean(shared)));
  return [{ module, constants, ...shape, data: layout.data, shared }, layout];
}

/**
 * Compiles what `outputs` need and nothing else. The caller promises to give each of the `fixed` inputs that value.
 * A kernel that `isPaired` runs eight samples at a time. It gives the same bits a tenth sooner, from twice the code.
 */
export const compileKernel = (outputs: Outputs, fixed?: Record<string, number>, isPaired = false): CompiledKernel =>
  compile(outputs, fixed, { mayShare: true, isPaired })[0];

/** Compiles once, and then gives the kernel with any values in one of its tables. */
export function compileRefillable(outputs: Outputs, refilled: Table): (values: Float32Array) => CompiledKernel {
  const [kernel, { offsets }] = compile(outputs);
  return (values) => {
    const [data, offset] = [kernel.data.slice(), offsets.get(refilled)];
    if (offset !== undefined) new Float32Array(data.buffer, offset).set(values);
    return { ...kernel, data };
  };
}

/**
 * As `compileKernel`, with the precise form too, which a `Kernel` runs below `PRECISE_FOOTPRINT`. The `precise` outputs
 * are float64 throughout.
 *
 * @example new Kernel(compilePrecise({ elevation })).samplePrecisely(directions, ['elevation'], 5e-8)
 */
export function compilePrecise(outputs: Outputs, precise = Object.keys(outputs)): CompiledKernel {
  const program = new Program();
  const entry = program.schedule('sample', [], nodesOf(outputs));
  const inputs = [...program.inputs];
  const layout = layOutTables(program.tables);
  const wide = precise.map((name) => outputs[name].node);
  const addition = preciseForm(entry, inputs, layout, wide, program.fixed);
  const { code, constants } = printWasm(program, entry, inputs, layout, addition);
  return {
    module: moduleOf(moduleText(code)),
    constants,
    inputs,
    outputs: Object.keys(outputs),
    precise,
    data: layout.data,
  };
}

/** Code that reads uniforms and textures, which are bound as it starts (bound-kernel.ts). Plain JSON, but for `wasm`. */
export interface UnboundCode {
  wasm: Uint8Array<ArrayBuffer>;
  inputs: string[];
  outputs: string[];
  formulas: Formula[];
}

/** The outputs may read no table of their own. */
export function compileUnbound(outputs: Outputs): UnboundCode {
  const program = new Program();
  const entry = program.schedule('sample', [], nodesOf(outputs));
  const inputs = [...program.inputs];
  const printed = printWasm(program, entry, inputs, layOutTables([]));
  const wasm = assemble(selfContained(printed));
  return { wasm, inputs, outputs: Object.keys(outputs), formulas: formulasOf(printed.uniforms) };
}

/** Both forms of one graph, reading one block of table data. */
export interface PortableCode {
  wasm: Uint8Array<ArrayBuffer>;
  glsl: string;
  data: Uint8Array;
  inputs: string[];
  outputs: string[];
}

/** Asks for the precise form: its float64 outputs, and inputs whose gates it may take as shut at these values. */
export interface PreciseRequest {
  outputs: string[];
  promised: Record<string, number>;
}

/** `glslEntries` names each GLSL function and what it computes, in order: an output, or another form of one. */
export function compileBothForms(
  inputs: string[],
  outputs: Outputs,
  glslEntries: Record<string, (string | Float)[]>,
  precise?: PreciseRequest,
): PortableCode {
  const program = new Program();
  const entry = program.schedule('sample', [], nodesOf(outputs));
  const layout = layOutTables(program.tables);
  const wide = precise?.outputs.map((name) => outputs[name].node);
  const addition = wide && preciseForm(entry, inputs, layout, wide, new FixedInputs(precise?.promised));
  // Printed before the GLSL's entries add their own callees to the program.
  const wasm = assemble(selfContained(printWasm(program, entry, inputs, layout, addition)));
  const entries = Object.entries(glslEntries).map(([name, wanted]) => {
    const results = wanted.map((output) => (typeof output === 'string' ? outputs[output] : output).node);
    // Scheduling is slow, so an entry for every output takes the schedule that is already made.
    return String(wanted) === String(Object.keys(outputs)) ? { ...entry, name } : program.schedule(name, [], results);
  });
  return {
    wasm,
    glsl: printGlsl(program, entries, inputs, layout),
    data: layout.data,
    inputs,
    outputs: Object.keys(outputs),
  };
}
