/** Prints a program as GLSL ES 3.00. It agrees with the WebAssembly form to the GPU's rounding, not to the bit. */
import { DATA_TEXTURE_WIDTH, type TableLayout } from './memory.js';
import { detail, type Node } from './node.js';
import type { Operation } from './operations.js';
import type { Procedure, Program, Step } from './schedule.js';

const infix = (sign: string) => (a: string, b: string) => `(${a} ${sign} ${b})`;
const builtIn =
  (name: string) =>
  (...args: string[]) =>
    `${name}(${args.join(', ')})`;
const choice = (a: string, b: string, c: string): string => `(${a} ? ${b} : ${c})`;

const FORMS: Record<Operation, (...args: string[]) => string> = {
  add: infix('+'),
  sub: infix('-'),
  mul: infix('*'),
  div: infix('/'),
  min: builtIn('min'),
  max: builtIn('max'),
  neg: builtIn('-'),
  abs: builtIn('abs'),
  floor: builtIn('floor'),
  // A GPU may round to just under 0 what the WebAssembly holds at 0.
  sqrt: (a) => `sqrt(max(${a}, 0.0))`,
  lt: infix('<'),
  le: infix('<='),
  both: infix('&&'),
  either: infix('||'),
  not: builtIn('!'),
  iadd: infix('+'),
  isub: infix('-'),
  imul: infix('*'),
  and: infix('&'),
  or: infix('|'),
  xor: infix('^'),
  shl: infix('<<'),
  shr: (a, b) => `int(uint(${a}) >> ${b})`,
  ilt: infix('<'),
  toFloat: builtIn('float'),
  toInt: builtIn('int'),
  toBits: builtIn('floatBitsToInt'),
  fromBits: builtIn('intBitsToFloat'),
  select: choice,
  gate: choice,
};

const DATA_READERS = `uniform highp usampler2D fieldData;
uint fieldWord(int at) {
  return texelFetch(fieldData, ivec2((at >> 2) & ${DATA_TEXTURE_WIDTH - 1}, (at >> 2) / ${DATA_TEXTURE_WIDTH}), 0).r >> ((at & 3) * 8);
}
float fieldFloat32Array(int at) { return uintBitsToFloat(fieldWord(at)); }
float fieldUint16Array(int at) { return float(fieldWord(at) & 65535u); }
float fieldInt16Array(int at) { return float(int(fieldWord(at) << 16) >> 16); }
float fieldUint8Array(int at) { return float(fieldWord(at) & 255u); }`;

function literal({ type, value }: Node): string {
  if (type === 'bool') return String(value !== 0);
  if (type === 'int') return value < 0 ? `int(${value >>> 0}u)` : String(value);
  // Nine digits name a float32 exactly.
  const digits = String(Number(value.toPrecision(9)));
  const text = /[.e]/.test(digits) ? digits : `${digits}.0`;
  return value < 0 ? `(${text})` : text;
}

class Printer {
  private readonly names = new Map<Node, string>();
  private readonly locals = new Map<string, string[]>();

  constructor(
    private readonly inputs: string[],
    private readonly layout: TableLayout,
  ) {}

  /** Locals are declared at the top, because one gate's block may set what a later one reads. */
  private get(node: Node): string {
    if (node.op === 'constant') return literal(node);
    const known = this.names.get(node);
    if (known) return known;
    const name = `v${this.names.size}`;
    this.names.set(node, name);
    const type = node.type === 'none' ? 'int' : node.type;
    if (node.op !== 'parameter' && !this.locals.get(type)?.push(name)) this.locals.set(type, [name]);
    return name;
  }

  private expression(node: Node): string {
    const args = node.args.map((arg) => this.get(arg));
    if (node.op === 'input') return `inputs[${this.inputs.indexOf(detail(node, 'name'))}]`;
    if (node.op === 'address') {
      const source = detail(node, 'table');
      const index = `int(min(uint(${args[0]}), ${source.values.length - 1}u))`;
      return `${index} * ${source.values.BYTES_PER_ELEMENT} + ${this.layout.offsets.get(source)}`;
    }
    if (node.op === 'fetch') {
      const { values } = detail(node.args[0], 'table');
      return `field${values[Symbol.toStringTag]}(${args[0]} + ${node.value * values.BYTES_PER_ELEMENT})`;
    }
    return FORMS[node.op as Operation](...args);
  }

  private loop({ loop, states, test, body, results }: Extract<Step, { kind: 'loop' }>): string {
    return [
      ...states.map(({ current, initial }) => `${this.get(current)} = ${this.get(initial)};`),
      `for (int turn = 0; turn < ${loop.limit}; turn++) {`,
      this.steps(test),
      `if (!${this.get(loop.condition)}) break;`,
      this.steps(body),
      ...states.map(({ next }, index) => `${next.type} next${index} = ${this.get(next)};`),
      ...states.map(({ current }, index) => `${this.get(current)} = next${index};`),
      '}',
      ...results.map((result) => `${this.get(result)} = ${this.get(loop.states[result.value].current)};`),
    ].join('\n');
  }

  private step(step: Step): string {
    switch (step.kind) {
      case 'value':
        return `${this.get(step.node)} = ${this.expression(step.node)};`;
      case 'copy':
        return `${this.get(step.node)} = ${this.get(step.from)};`;
      case 'call':
        return `field_${step.callee.name}(${[...step.node.args, ...step.results].map((node) => this.get(node)).join(', ')});`;
      case 'loop':
        return this.loop(step);
      case 'skip':
        return `if (${this.get(step.unless)}) {\n${this.steps(step.body)}\n}\n${this.steps(step.gates.map((node) => ({ kind: 'value', node })))}`;
    }
  }

  private steps(steps: Step[]): string {
    return steps.map((step) => this.step(step)).join('\n');
  }

  private wrap(signature: string, steps: Step[], ending: string[]): string {
    const code = this.steps(steps);
    const declarations = [...this.locals].map(([type, names]) => `${type} ${names.join(', ')};`);
    return [`void ${signature} {`, ...declarations, code, ...ending, '}'].join('\n');
  }

  callee({ name, parameters, steps, results }: Procedure): string {
    const signature = [
      ...parameters.map((node) => `${node.type} ${this.get(node)}`),
      ...results.map((node, index) => `out ${node.type} result${index}`),
    ];
    const ending = results.map((node, index) => `result${index} = ${this.get(node)};`);
    return this.wrap(`field_${name}(${signature.join(', ')})`, steps, ending);
  }

  entry({ name, steps, results }: Procedure): string {
    const ending = results.map((node, index) => `outputs[${index}] = float(${this.get(node)});`);
    const inputs = `float inputs[${Math.max(1, this.inputs.length)}]`;
    return this.wrap(`${name}(${inputs}, out float outputs[${results.length}])`, steps, ending);
  }
}

/** Each entry becomes `void NAME(float inputs[N], out float outputs[M])`. The host sets high precision. */
export function printGlsl(program: Program, entries: Procedure[], inputs: string[], layout: TableLayout): string {
  return [
    ...(program.tables.size > 0 ? [DATA_READERS] : []),
    ...[...program.callees.values()].map((callee) => new Printer(inputs, layout).callee(callee)),
    ...entries.map((entry) => new Printer(inputs, layout).entry(entry)),
    '',
  ].join('\n');
}
