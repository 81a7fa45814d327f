/**
 * Prints a program as WebAssembly SIMD text, four samples at a time. It uses only operations that IEEE 754 defines
 * exactly, so a sample's bits are the same on every machine. Lanes affect each other only through screen derivatives,
 * which no field has, so a field's bits are also the same in any batch.
 */

import { BATCH, DATA_ADDRESS, type TableLayout } from './memory.js';
import { constant, detail, isShared, type LoopState, type Node } from './node.js';
import type { AnyOperation } from './operations.js';
import type { CallStep, Procedure, Program, Step } from './schedule.js';

export const INSTRUCTIONS: Record<Exclude<AnyOperation, 'toInt' | 'select' | 'gate' | 'idiv' | 'udiv'>, string> = {
  add: 'f32x4.add',
  sub: 'f32x4.sub',
  mul: 'f32x4.mul',
  div: 'f32x4.div',
  min: 'f32x4.pmin',
  max: 'f32x4.pmax',
  neg: 'f32x4.neg',
  abs: 'f32x4.abs',
  floor: 'f32x4.floor',
  sqrt: 'f32x4.sqrt',
  lt: 'f32x4.lt',
  le: 'f32x4.le',
  both: 'v128.and',
  either: 'v128.or',
  not: 'v128.not',
  iadd: 'i32x4.add',
  isub: 'i32x4.sub',
  imul: 'i32x4.mul',
  and: 'v128.and',
  or: 'v128.or',
  xor: 'v128.xor',
  shl: 'i32x4.shl',
  shr: 'i32x4.shr_u',
  ilt: 'i32x4.lt_s',
  toFloat: 'f32x4.convert_i32x4_s',
  toBits: '',
  fromBits: '',
  eq: 'f32x4.eq',
  ieq: 'i32x4.eq',
  sar: 'i32x4.shr_s',
  truncate: 'i32x4.trunc_sat_f32x4_s',
  truncateUnsigned: 'i32x4.trunc_sat_f32x4_u',
  unsignedToFloat: 'f32x4.convert_i32x4_u',
};

const LANES = [0, 1, 2, 3];
const PLANE_BYTES = 4 * BATCH;
/** Adding 1.5 x 2^23 leaves a whole number in the low bits of the mantissa, far sooner than `trunc_sat` does. */
const INTEGER_BIAS = 12582912;

/** How many operations lie between fences, and how few before a call, loop or gate need none. */
const LONGEST_STRETCH = 32;
const SHORTEST_STRETCH = 5;

/** Picks four lanes from two vectors, whose lanes count from 0 to 7. */
export const shuffle = (...lanes: number[]): string =>
  `i8x16.shuffle ${lanes.flatMap((lane) => LANES.map((byte) => 4 * lane + byte)).join(' ')}`;

const WORD = new DataView(new ArrayBuffer(4));
function bitsOf(value: number): number {
  WORD.setFloat32(0, value);
  return WORD.getInt32(0);
}

export class Printer {
  /** Locals that already hold a constant, or four bytes of a table for each lane. */
  protected readonly loaded = new Set<string>();
  private readonly gathered = new Set<string>();
  /** Loop states that are the same in every lane, so that one load serves a look-up. */
  private readonly counters = new Set<Node>();
  private fences = 0;
  /** The group of four samples that code is being printed for. */
  private group = 0;
  private locals = new Map<string, string>();
  private names = new Map<Node, string>();

  constructor(
    protected readonly inputs: string[],
    protected readonly layout: TableLayout,
    /** Constants are loaded from memory: V8 builds a `v128.const` in general registers at every use. */
    readonly constants = new Map<number | Node, number>([[0, 0]]),
    /** Two groups in step hide each other's waits, and share their constants. */
    private readonly groups: readonly number[] = [0],
  ) {}

  private each(code: () => string, groups = this.groups): string {
    if (groups.length === 1) return code();
    const codes = groups.map((group) => {
      this.group = group;
      return code();
    });
    this.group = 0;
    return codes.join(' ');
  }

  /** Leaves 0 on the stack unless the mask is set in a lane of some group. */
  private anyTrue(mask: () => string): string {
    return `${this.each(mask)}${' v128.or'.repeat(this.groups.length - 1)} v128.any_true`;
  }

  private plane(index: number): string {
    return `offset=${PLANE_BYTES * index + 16 * this.group}`;
  }

  protected name(node: Node): string {
    const name = this.names.get(node) ?? `$v${this.names.size}`;
    this.names.set(node, name);
    return this.group ? `${name}b` : name;
  }

  protected set(name: string, type = 'v128'): string {
    this.locals.set(name, type);
    return `local.set ${name}`;
  }

  get(node: Node): string {
    if (!isShared(node)) return `local.get ${this.name(node)}`;
    const bits = node.type === 'float' ? bitsOf(node.value) : node.value;
    // A uniform has a slot among the constants, which the host fills.
    const word = node.isUniform ? node : node.type === 'bool' ? -bits : bits;
    const slot = this.constants.get(word) ?? this.constants.size;
    this.constants.set(word, slot);
    const local = `$c${slot}`;
    if (this.loaded.has(local)) return `local.get ${local}`;
    this.loaded.add(local);
    return `i32.const 0 v128.load offset=${16 * slot} ${this.set(local)} local.get ${local}`;
  }

  /** The locals that hold a node's four values. */
  protected localsOf(node: Node): string[] {
    return [this.name(node)];
  }

  /** Code for each vector of a node's values, in the form that `like` is held in. */
  protected vectors(node: Node, _like = node): string[] {
    return [this.get(node)];
  }

  /** Code that moves a node's vectors from the stack to its locals. */
  protected keep(node: Node): string {
    return this.localsOf(node)
      .map((local) => this.set(local))
      .reverse()
      .join(' ');
  }

  private copy(from: Node, to: Node): string {
    return `${this.vectors(from, to).join(' ')} ${this.keep(to)}`;
  }

  /** A loop's state takes its next value in the lanes of the local `active`. */
  protected advanceWhere(active: string, { current, next }: LoopState): string {
    return `${this.get(next)} ${this.get(current)} local.get ${active} v128.bitselect`;
  }

  protected call({ node, callee }: CallStep): string {
    return `${this.each(() => node.args.map((arg) => this.get(arg)).join(' '))} call $${callee.name}`;
  }

  private address(node: Node): string {
    const { values } = detail(node, 'table');
    const last = this.get(node.args[1] ?? constant('int', values.length - 1));
    const bytes = `${this.get(node.args[0])} ${last} i32x4.min_u i32.const ${Math.log2(values.BYTES_PER_ELEMENT)} i32x4.shl`;
    const name = this.name(node);
    const lanes = (this.counters.has(node.args[0]) ? [0] : LANES).map(
      (lane) => `local.get ${name} i32x4.extract_lane ${lane} ${this.set(`${name}_${lane}`, 'i32')}`,
    );
    return `${bytes} ${this.set(name)} ${lanes.join(' ')}`;
  }

  /** Loads four bytes a lane, so that the next entries of a narrow table come for free. */
  private fetch({ args: [address], value: offset }: Node): string {
    const source = detail(address, 'table');
    const width = source.values.BYTES_PER_ELEMENT;
    const byte = DATA_ADDRESS + (this.layout.offsets.get(source) ?? 0) + offset * width;
    const pointer = this.name(address);
    const wordAt = (start: number): string => `${pointer}_at${start}`;
    const before = [0, 1, 2, 3].find((bytes) => this.gathered.has(wordAt(byte - bytes)));
    const word = wordAt(byte - (before ?? 0));
    const code = [`local.get ${word}`];
    if (before === undefined) {
      const pointers = LANES.toReversed().map((lane) => `local.get ${pointer}_${lane}`);
      const loads = LANES.slice(1).map((lane) => `v128.load32_lane offset=${byte} align=1 ${lane}`);
      const gather = this.counters.has(address.args[0])
        ? [`local.get ${pointer}_0 v128.load32_splat offset=${byte} align=1`]
        : [...pointers, `v128.load32_zero offset=${byte} align=1`, ...loads];
      code.unshift(...gather, this.set(word));
      this.gathered.add(word);
    }
    if (width === 4) return code.join(' ');
    const above = 8 * (4 - width - (before ?? 0));
    if (above > 0) code.push(`i32.const ${above} i32x4.shl`);
    code.push(`i32.const ${32 - 8 * width} i32x4.shr_${source.values instanceof Int16Array ? 's' : 'u'}`);
    return `${code.join(' ')} f32x4.convert_i32x4_s`;
  }

  private picked(node: Node, ...lanes: number[]): string {
    return `${this.get(node)} ${this.get(node)} ${shuffle(...lanes)}`;
  }

  /** SIMD has no division of integers, but float64 holds their quotient exactly enough. */
  private quotient({ op, args }: Node): string {
    const sign = op === 'idiv' ? 's' : 'u';
    const halves = [0, 2].map((lane) => {
      const wide = args.map((arg) => `${this.picked(arg, lane, lane + 1, 0, 0)} f64x2.convert_low_i32x4_${sign}`);
      return `${wide.join(' ')} f64x2.div i32x4.trunc_sat_f64x2_${sign}_zero`;
    });
    return `${halves.join(' ')} ${shuffle(0, 1, 4, 5)}`;
  }

  protected expression(node: Node): string {
    const [a, b, c] = node.args;
    switch (node.op) {
      case 'input':
        return `local.get $io v128.load ${this.plane(this.inputs.indexOf(detail(node, 'name')))}`;
      case 'fetch':
        return this.fetch(node);
      case 'toInt': {
        const bias = this.get(constant('float', INTEGER_BIAS));
        return `${this.get(a)} ${bias} f32x4.add ${bias} i32x4.sub`;
      }
      case 'select':
      case 'gate':
        if (c.op === 'constant' && Object.is(c.value, 0)) return `${this.get(b)} ${this.get(a)} v128.and`;
        return `${this.get(b)} ${this.get(c)} ${this.get(a)} v128.bitselect`;
      case 'idiv':
      case 'udiv':
        return this.quotient(node);
      case 'changeRight':
        return `${this.picked(a, 1, 1, 3, 3)} ${this.picked(a, 0, 0, 2, 2)} f32x4.sub`;
      case 'changeUp':
        return `${this.picked(a, 0, 1, 0, 1)} ${this.picked(a, 2, 3, 2, 3)} f32x4.sub`;
      case 'shl':
      case 'sar':
      case 'shr':
        return `${this.get(a)} i32.const ${b.value} ${INSTRUCTIONS[node.op]}`;
      default:
        return `${node.args.map((arg) => this.get(arg)).join(' ')} ${INSTRUCTIONS[node.op as keyof typeof INSTRUCTIONS]}`;
    }
  }

  /** Lanes that have stopped run on with the rest, but their results no longer change. */
  private loop({ loop, states, test, body, results }: Extract<Step, { kind: 'loop' }>): string {
    const turns = `${this.name(results[0])}_turns`;
    const active = (): string => `${this.name(results[0])}_active`;
    const stopsEarly = loop.condition.op !== 'constant' || !loop.condition.value;
    const isHeld = (current: Node): boolean => stopsEarly && results.some(({ value }) => value === current.value);
    for (const { current, initial, next } of states) {
      const counts = next.op === 'iadd' && next.args[0] === current && next.args[1].op === 'constant';
      if (counts && initial.op === 'constant' && !isHeld(current)) this.counters.add(current);
      else this.counters.delete(current);
    }
    const advance = (state: LoopState): string =>
      isHeld(state.current) ? this.advanceWhere(active(), state) : this.vectors(state.next, state.current).join(' ');
    const narrowed = (): string => `local.get ${active()} ${this.get(loop.condition)} v128.and local.tee ${active()}`;
    return [
      ...states.map(({ current, initial }) => this.each(() => this.copy(initial, current))),
      `i32.const ${loop.limit} ${this.set(turns, 'i32')}`,
      this.each(() => `${this.get(constant('bool', 1))} ${this.set(active())}`),
      'block loop',
      this.steps(test),
      stopsEarly ? `${this.anyTrue(narrowed)} i32.eqz br_if 1` : '',
      this.steps(body),
      this.each(() =>
        [...states.map(advance), ...states.toReversed().map(({ current }) => this.keep(current))].join(' '),
      ),
      `local.get ${turns} i32.const 1 i32.sub local.tee ${turns} br_if 0 end end`,
      ...results.map((result) => this.each(() => this.copy(loop.states[result.value].current, result))),
    ].join('\n');
  }

  private skip({ unless, body, gates }: Extract<Step, { kind: 'skip' }>): string {
    const test = this.anyTrue(() => this.get(unless));
    const open = (node: Node): Step =>
      unless.isUniform ? { kind: 'copy', node, from: node.args[1] } : { kind: 'value', node };
    const taken = this.steps([...body, ...gates.map(open)]);
    this.forget();
    const skipped = gates.map((gate) => this.each(() => this.copy(gate.args[2], gate)));
    return `${test} if\n${taken}\nelse ${skipped.join(' ')} end`;
  }

  private step(step: Step): string {
    switch (step.kind) {
      case 'value':
        if (step.node.op === 'address') return this.each(() => this.address(step.node));
        return this.each(() => `${this.expression(step.node)} ${this.keep(step.node)}`);
      case 'copy':
        return this.each(() => this.copy(step.from, step.node));
      case 'call': {
        const keepAll = (): string =>
          step.results
            .toReversed()
            .map((result) => this.keep(result))
            .join(' ');
        const stores = this.each(keepAll, this.groups.toReversed());
        return `${this.call(step)} ${stores}`;
      }
      case 'loop':
        return this.loop(step);
      case 'skip':
        return this.skip(step);
    }
  }

  private steps(steps: Step[]): string {
    const lines: string[] = [];
    let stretch: Node[] = [];
    this.forget();
    for (const step of steps) {
      if (stretch.length >= (step.kind === 'value' ? LONGEST_STRETCH / this.groups.length : SHORTEST_STRETCH)) {
        lines.push(this.fence(stretch));
        stretch = [];
      }
      lines.push(this.step(step));
      if (step.kind === 'value') stretch.push(step.node);
      else this.forget();
    }
    return lines.join('\n');
  }

  /** What was loaded on one side of a branch may not have been on the other. */
  private forget(): void {
    this.loaded.clear();
    this.gathered.clear();
  }

  /**
   * V8 does a block's loads first and its arithmetic last, breadth first, which spills nearly every value.
   * A branch that is never taken, but would store a stretch's results, keeps each stretch where it was written.
   */
  private fence(stretch: Node[]): string {
    const read = new Set(stretch.flatMap(({ args }) => args));
    const stores = this.each(() =>
      stretch
        .flatMap((node) => (read.has(node) ? [] : this.vectors(node)))
        .map((code) => `i32.const 0 ${code} v128.store`)
        .join(' '),
    );
    this.loaded.clear();
    return `local.get $zero i32.const ${++this.fences} i32.eq if ${stores} end`;
  }

  /** `ends` gives the function's signature and its last code, once its steps have been printed. */
  protected print(name: string, steps: Step[], ends: () => [signature: string, ending: string[]]): string {
    this.locals = new Map();
    this.names = new Map();
    const code = `i32.const 0 i32.load ${this.set('$zero', 'i32')}\n${this.steps(steps)}`;
    const [signature, ending] = ends();
    const locals = [...this.locals].map(([local, type]) => `(local ${local} ${type})`);
    return `(func $${name} ${signature} ${locals.join(' ')}\n${code}\n${ending.join('\n')})`;
  }

  /** A function that returns its results. */
  callee({ name, parameters, steps, results }: Procedure): string {
    return this.print(name, steps, () => {
      const given = this.each(() =>
        parameters.flatMap((node) => this.localsOf(node).map((local) => `(param ${local} v128)`)).join(' '),
      );
      const count = this.groups.length * results.flatMap((node) => this.localsOf(node)).length;
      const returned = this.each(() => results.flatMap((node) => this.vectors(node)).join(' '));
      return [`${given} (result${' v128'.repeat(count)})`, [returned]];
    });
  }

  /** Code that stores each result in its plane, after the inputs. */
  protected stores(results: Node[]): string[] {
    return results.map((node, index) =>
      this.each(() => `local.get $io ${this.get(node)} v128.store ${this.plane(this.inputs.length + index)}`),
    );
  }

  entry({ name, steps, results }: Procedure): string {
    return this.print(name, steps, () => ['(param $io i32)', this.stores(results)]);
  }
}

/** An export that calls `callee` for every so many `samples`. Each of its `pointers` moves on by that many bytes. */
export function printExport(name: string, callee: string, pointers: Record<string, number>, samples = 4): string {
  const each = (code: (pointer: string) => string): string => Object.keys(pointers).map(code).join(' ');
  return `(func (export "${name}") ${each((pointer) => `(param ${pointer} i32)`)} (param $count i32)
  block loop
    local.get $count i32.const 0 i32.le_s br_if 1
    ${each((pointer) => `local.get ${pointer}`)} call $${callee}
    ${each((pointer) => `local.get ${pointer} i32.const ${pointers[pointer]} i32.add local.set ${pointer}`)}
    local.get $count i32.const ${samples} i32.sub local.set $count
    br 0
  end end)`;
}

export interface PrintedWasm {
  /** A module's functions, which export `evaluate(planes, count)`; see docs/field.md. */
  code: string;
  /** What the code expects at address 0. */
  constants: Uint8Array;
  /** The uniforms among those, each with its slot of 16 bytes. */
  uniforms: Map<Node, number>;
}

/** Prints further functions, which may add to the `constants`. Its own `doubles` are put at the end of their room. */
export type Addition = (constants: Printer['constants']) => { code: string; doubles: Float64Array };

export function printWasm(
  program: Program,
  entry: Procedure,
  inputs: string[],
  layout: TableLayout,
  addition?: Addition,
  isPaired = false,
): PrintedWasm {
  const groups = isPaired ? [0, 1] : [0];
  const printer = new Printer(inputs, layout, undefined, groups);
  const functions = [...program.callees.values()].map((callee) => printer.callee(callee));
  functions.push(
    printer.entry(entry),
    printExport('evaluate', entry.name, { $io: 16 * groups.length }, 4 * groups.length),
  );
  const added = addition?.(printer.constants);
  if (added) functions.push(added.code, printData(DATA_ADDRESS - added.doubles.byteLength, added.doubles));
  const words = new Int32Array(4 * printer.constants.size);
  const uniforms = new Map<Node, number>();
  for (const [word, slot] of printer.constants) {
    if (typeof word === 'number') words.fill(word, 4 * slot, 4 * slot + 4);
    else uniforms.set(word, slot);
  }
  if (words.byteLength + (added?.doubles.byteLength ?? 0) > DATA_ADDRESS) {
    throw new RangeError('the field has more constants than its memory can hold');
  }
  return { code: functions.join('\n'), constants: new Uint8Array(words.buffer), uniforms };
}

function printData(address: number, { buffer }: ArrayBufferView): string {
  const bytes = Array.from(new Uint8Array(buffer), (byte) => `\\${byte.toString(16).padStart(2, '0')}`);
  return `(data (i32.const ${address}) "${bytes.join('')}")`;
}

/** A module of that code, whose memory is of one thread or of all. */
export const moduleText = (code: string, isShared = false): string =>
  `(module (import "field" "memory" (memory 1${isShared ? ' 65536 shared' : ''}))\n${code})`;

/** A module that writes its own constants when it is instantiated. */
export const selfContained = ({ code, constants }: PrintedWasm): string =>
  moduleText(`${code}\n${printData(0, constants)}`);
