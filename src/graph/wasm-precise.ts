/**
 * Prints a program a second time, as the export `evaluatePrecise`, for samples closer together than float32 directions
 * can be. It still runs four samples at a time: a wide value (widths.ts) is two vectors of two float64 lanes, and all
 * else is printed as in wasm.ts. It too gives the same bits on every machine and in any batch.
 */
import type { FixedInputs } from './fixed-inputs.js';
import { BATCH, DATA_ADDRESS, PRECISE_INPUTS, type TableLayout } from './memory.js';
import { constant, detail, isConstant, type LoopState, type Node } from './node.js';
import type { CallStep, Procedure, Step } from './schedule.js';
import { type Addition, INSTRUCTIONS, Printer, printExport, shuffle } from './wasm.js';
import { Widths } from './widths.js';

const HALVES = [0, 1];
const WIDE_PLANE_BYTES = 8 * BATCH;
/** Adding 1.5 x 2^52 leaves a whole number in the low word. */
const INTEGER_BIAS = 6755399441055744;
/** Joins the low words of four float64 lanes. */
const LOW_WORDS = shuffle(0, 2, 4, 6);

class PrecisePrinter extends Printer {
  /** The float64 constants, which are stored downward from the data. */
  readonly doubles = new Map<number, number>();
  private readonly formNames = new Map<Widths, string>();

  constructor(
    inputs: string[],
    layout: TableLayout,
    constants: Printer['constants'],
    private widths: Widths,
  ) {
    super(inputs, layout, constants);
  }

  /** A loop's state changes under its copy, so only other values are remembered. */
  private remembered(node: Node, local: string, code: () => string): string {
    if (node.op === 'state') return code();
    if (this.loaded.has(local)) return `local.get ${local}`;
    this.loaded.add(local);
    return `${code()} ${this.set(local).replace('set', 'tee')}`;
  }

  /** Four float32 lanes. */
  override get(node: Node): string {
    if (!this.widths.isWide(node)) return super.get(node);
    const halves = this.localsOf(node).map((local) => `local.get ${local} f32x4.demote_f64x2_zero`);
    return this.remembered(node, this.name(node), () => `${halves.join(' ')} ${shuffle(0, 1, 4, 5)}`);
  }

  /** Brings one half of a vector's lanes to its low end. */
  private lowered(node: Node, half: number): string {
    return half ? `${this.get(node)} ${this.get(node)} ${shuffle(2, 3, 2, 3)}` : this.get(node);
  }

  /** Two float64 lanes, or the mask for them. */
  private half(node: Node, half: number): string {
    if (node.op === 'constant' && node.type === 'float') {
      const value = node.exact ?? node.value;
      const slot = this.doubles.get(value) ?? this.doubles.size;
      this.doubles.set(value, slot);
      return this.remembered(node, `$d${slot}`, () => `i32.const ${DATA_ADDRESS - 8 * (slot + 1)} v128.load64_splat`);
    }
    const local = `${this.name(node)}_half${half}`;
    if (this.widths.isWide(node)) return `local.get ${local}`;
    return this.remembered(node, local, () =>
      node.type === 'bool'
        ? spread(`${this.get(node)} ${this.get(node)}`, half)
        : `${this.lowered(node, half)} f64x2.promote_low_f32x4`,
    );
  }

  private halves(node: Node): string[] {
    return HALVES.map((half) => this.half(node, half));
  }

  protected override localsOf(node: Node): string[] {
    return this.widths.isWide(node) ? HALVES.map((half) => `${this.name(node)}_half${half}`) : super.localsOf(node);
  }

  protected override vectors(node: Node, like = node): string[] {
    return this.widths.isWide(like) ? this.halves(node) : [this.get(node)];
  }

  protected override advanceWhere(active: string, state: LoopState): string {
    const { current, next } = state;
    if (!this.widths.isWide(current)) return super.advanceWhere(active, state);
    return bothHalves(
      (half) =>
        `${this.half(next, half)} ${this.half(current, half)} ${spread(`local.get ${active} local.get ${active}`, half)} v128.bitselect`,
    );
  }

  protected override call({ node, callee }: CallStep): string {
    const form = this.widths.callees.get(node) as Widths;
    if (!this.formNames.has(form)) this.formNames.set(form, `${callee.name}_precise${this.formNames.size}`);
    const given = node.args.flatMap((arg, at) =>
      form.isWide(callee.parameters[at]) ? this.halves(arg) : this.get(arg),
    );
    return `${given.join(' ')} call $${this.formNames.get(form)}`;
  }

  protected override expression(node: Node): string {
    const [a, b, c] = node.args;
    const operation = (half: number): string =>
      `${node.args.map((arg) => this.half(arg, half)).join(' ')} ${INSTRUCTIONS[node.op as 'add'].replace('f32x4', 'f64x2')}`;
    if (!this.widths.isWide(node)) {
      if (!node.args.some((arg) => this.widths.isWide(arg))) return super.expression(node);
      if (node.type === 'bool') return `${bothHalves(operation)} ${LOW_WORDS}`;
      if (node.op !== 'toInt') return super.expression(node);
      const bias = constant('float', INTEGER_BIAS);
      return `${bothHalves((half) => `${this.half(a, half)} ${this.half(bias, half)} f64x2.add`)} ${LOW_WORDS}`;
    }
    switch (node.op) {
      case 'input': {
        const offset = WIDE_PLANE_BYTES * PRECISE_INPUTS.indexOf(detail(node, 'name'));
        return bothHalves((half) => `local.get $wide v128.load offset=${offset + 16 * half}`);
      }
      case 'toFloat':
        return bothHalves((half) => `${this.lowered(a, half)} f64x2.convert_low_i32x4_s`);
      case 'select':
      case 'gate':
        if (isConstant(c, 0)) return bothHalves((half) => `${this.half(b, half)} ${this.half(a, half)} v128.and`);
        return bothHalves((half) => `${this.half(b, half)} ${this.half(c, half)} ${this.half(a, half)} v128.bitselect`);
      default:
        return bothHalves(operation);
    }
  }

  printAll(wideResults: Node[]): string {
    const { steps, results } = this.widths.procedure;
    const store = (node: Node, index: number): string =>
      bothHalves((half) => {
        const offset = WIDE_PLANE_BYTES * (PRECISE_INPUTS.length + index) + 16 * half;
        return `local.get $wide ${this.half(node, half)} v128.store offset=${offset}`;
      });
    const functions = [
      printExport('evaluatePrecise', 'precise', { $io: 16, $wide: 32 }),
      this.print('precise', steps, () => [
        '(param $io i32) (param $wide i32)',
        [...this.stores(results), ...wideResults.map(store)],
      ]),
    ];
    // The map grows as callees name theirs.
    for (const [form, name] of this.formNames) {
      this.widths = form;
      functions.push(this.callee({ ...form.procedure, name }));
    }
    return functions.join('\n');
  }
}

const bothHalves = (code: (half: number) => string): string => `${code(0)} ${code(1)}`;

/** The mask of two float64 lanes, from code that gives the mask of four lanes twice. */
const spread = (twice: string, half: number): string =>
  `${twice} ${shuffle(2 * half, 2 * half, 2 * half + 1, 2 * half + 1)}`;

/** The steps without what the caller has promised to skip, whose gates take their second arms. */
function pruned(steps: Step[], promised: FixedInputs): Step[] {
  const shut = (node: Node): Step => ({ kind: 'copy', node, from: node.args[2] });
  return steps.flatMap((step) => {
    if (step.kind === 'value' && promised.isShut(step.node)) return shut(step.node);
    if (step.kind !== 'skip') return step;
    return promised.isFalse(step.unless) ? step.gates.map(shut) : { ...step, body: pruned(step.body, promised) };
  });
}

/** The precise form of an entry. `wideResults` are also stored as float64, and gates that `promised` shuts are left out. */
export const preciseForm =
  (entry: Procedure, inputs: string[], layout: TableLayout, wideResults: Node[], promised: FixedInputs): Addition =>
  (constants) => {
    const widths = new Widths({ ...entry, steps: pruned(entry.steps, promised) }, wideResults);
    const printer = new PrecisePrinter(inputs, layout, constants, widths);
    const code = printer.printAll(wideResults);
    return { code, doubles: Float64Array.from(printer.doubles.keys()).reverse() };
  };
