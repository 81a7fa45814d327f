/**
 * Assembles the WebAssembly text that this folder prints: one imported memory, functions of unfolded instructions, and
 * data. A bake prints half a million words of it, over which a general assembler takes five times as long.
 * It checks nothing but names, since the engine validates the result.
 */

/** Each list holds instructions with consecutive opcodes, from its key on. */
const SCALAR_OPCODES = {
  2: 'block loop if else',
  11: 'end br br_if',
  16: 'call',
  32: 'local.get local.set local.tee',
  40: 'i32.load',
  65: 'i32.const',
  69: 'i32.eqz i32.eq',
  76: 'i32.le_s',
  106: 'i32.add i32.sub',
};
const VECTOR_OPCODES = {
  0: 'v128.load',
  9: 'v128.load32_splat v128.load64_splat v128.store',
  13: 'i8x16.shuffle',
  27: 'i32x4.extract_lane',
  55: 'i32x4.eq i32x4.ne i32x4.lt_s',
  65: 'f32x4.eq f32x4.ne f32x4.lt f32x4.gt f32x4.le f32x4.ge f64x2.eq f64x2.ne f64x2.lt f64x2.gt f64x2.le f64x2.ge',
  77: 'v128.not v128.and v128.andnot v128.or v128.xor v128.bitselect v128.any_true',
  86: 'v128.load32_lane',
  92: 'v128.load32_zero v128.load64_zero f32x4.demote_f64x2_zero f64x2.promote_low_f32x4',
  104: 'f32x4.floor',
  117: 'f64x2.floor',
  171: 'i32x4.shl i32x4.shr_s i32x4.shr_u i32x4.add',
  177: 'i32x4.sub',
  181: 'i32x4.mul i32x4.min_s i32x4.min_u',
  224: 'f32x4.abs f32x4.neg',
  227: 'f32x4.sqrt f32x4.add f32x4.sub f32x4.mul f32x4.div f32x4.min f32x4.max f32x4.pmin f32x4.pmax f64x2.abs f64x2.neg',
  239: 'f64x2.sqrt f64x2.add f64x2.sub f64x2.mul f64x2.div f64x2.min f64x2.max f64x2.pmin f64x2.pmax',
  248: 'i32x4.trunc_sat_f32x4_s i32x4.trunc_sat_f32x4_u f32x4.convert_i32x4_s f32x4.convert_i32x4_u',
  252: 'i32x4.trunc_sat_f64x2_s_zero i32x4.trunc_sat_f64x2_u_zero f64x2.convert_low_i32x4_s f64x2.convert_low_i32x4_u',
};
const TYPES: Record<string, number> = { i32: 0x7f, v128: 0x7b };
const [VECTOR_PREFIX, NO_RESULT, FUNCTION_TYPE, MEMORY_KIND, FUNCTION_KIND] = [0xfd, 0x40, 0x60, 2, 0];
const [I32_CONST, END] = [0x41, 0x0b];
const MAGIC_AND_VERSION = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];

/** Numbers are written seven bits to a byte (LEB128). */
function unsigned(value: number, bytes: number[] = []): number[] {
  for (; value > 0x7f; value >>>= 7) bytes.push((value & 0x7f) | 0x80);
  bytes.push(value);
  return bytes;
}

function signed(value: number, bytes: number[] = []): number[] {
  for (; value > 63 || value < -64; value >>= 7) bytes.push((value & 0x7f) | 0x80);
  bytes.push(value & 0x7f);
  return bytes;
}

const sized = (bytes: number[]): number[] => unsigned(bytes.length).concat(bytes);
const listOf = (items: number[][]): number[] => unsigned(items.length).concat(...items);
const nameOf = (text: string): number[] => sized(Array.from(text, (letter) => letter.charCodeAt(0)));
const section = (id: number, items: number[][]): number[] => (items.length ? [id].concat(sized(listOf(items))) : []);

interface Instruction {
  opcode: number[];
  /** Of a load or store, as a power of two. */
  alignment?: number;
}

const INSTRUCTIONS = new Map<string, Instruction>();
for (const table of [SCALAR_OPCODES, VECTOR_OPCODES]) {
  for (const [first, names] of Object.entries(table)) {
    for (const [index, name] of names.split(' ').entries()) {
      const opcode = unsigned(Number(first) + index, table === VECTOR_OPCODES ? [VECTOR_PREFIX] : []);
      if (/^(block|loop|if)$/.test(name)) opcode.push(NO_RESULT);
      const bits = /load|store/.test(name) ? Number(name.match(/\d+/g)?.at(-1)) : undefined;
      INSTRUCTIONS.set(name, { opcode, alignment: bits && Math.log2(bits / 8) });
    }
  }
}

function indexOf(indices: Map<string, number>, name: string): number {
  const index = indices.get(name);
  if (index === undefined) throw new SyntaxError(`the printed WebAssembly names ${name}, which it does not declare`);
  return index;
}

/** Every word is an instruction, a name or a number, and only loads and stores take their operands out of order. */
function encodeBody(words: string[], locals: Map<string, number>, functions: Map<string, number>): number[] {
  const bytes: number[] = [];
  for (let at = 0; at < words.length; at++) {
    const word = words[at];
    if (word === '') continue;
    const instruction = word[0] === '$' ? undefined : INSTRUCTIONS.get(word);
    if (instruction) {
      const { opcode, alignment } = instruction;
      for (let i = 0; i < opcode.length; i++) bytes.push(opcode[i]);
      if (alignment !== undefined) {
        const offset = words[at + 1]?.startsWith('offset=') ? Number(words[++at].slice('offset='.length)) : 0;
        bytes.push(
          words[at + 1]?.startsWith('align=') ? Math.log2(Number(words[++at].slice('align='.length))) : alignment,
        );
        unsigned(offset, bytes);
      }
    } else if (word[0] === '$') unsigned(indexOf(words[at - 1] === 'call' ? functions : locals, word), bytes);
    else if (Number.isNaN(Number(word))) throw new SyntaxError(`assemble.ts has no opcode for ${word}`);
    else (words[at - 1] === 'i32.const' ? signed : unsigned)(Number(word), bytes);
  }
  bytes.push(END);
  return bytes;
}

function encodeFunction(declarations: string, body: string, functions: Map<string, number>) {
  const locals = new Map<string, number>();
  const [parameters, results, runs]: number[][][] = [[], [], []];
  for (const [, kind, first, rest] of declarations.matchAll(/\((param|result|local) ?(\S*?)((?: \w+)*)\)/g)) {
    const type = TYPES[rest.trim()];
    if (kind === 'result') results.push(...(`${first}${rest}`.match(/\w+/g) ?? []).map((name) => [TYPES[name]]));
    else locals.set(first, locals.size);
    if (kind === 'param') parameters.push([type]);
    if (kind !== 'local') continue;
    const run = runs.at(-1);
    if (run?.[1] === type) run[0]++;
    else runs.push([1, type]);
  }
  const code = encodeBody(body.replaceAll('\n', ' ').split(' '), locals, functions);
  return {
    type: [FUNCTION_TYPE].concat(listOf(parameters), listOf(results)),
    code: sized(listOf(runs.map(([count, type]) => [...unsigned(count), type])).concat(code)),
  };
}

export function assemble(text: string): Uint8Array<ArrayBuffer> {
  const [header, ...fields] = text.split(/\((?=func |data )/);
  const texts = fields.filter((field) => field.startsWith('func '));
  const functions = new Map(texts.map((field, index) => [field.split(' ', 2)[1], index]));
  const types = new Map<string, number[]>();
  const [typeIndices, exports, codes]: number[][][] = [[], [], []];
  for (const [index, field] of texts.entries()) {
    const bodyStart = field.indexOf(')', field.lastIndexOf('(')) + 1;
    const declarations = field.slice(0, bodyStart);
    const { type, code } = encodeFunction(
      declarations,
      field.slice(bodyStart, field.indexOf(')', bodyStart)),
      functions,
    );
    types.set(String(type), type);
    typeIndices.push(unsigned([...types.keys()].indexOf(String(type))));
    codes.push(code);
    const exported = /^func \(export "(\w+)"\)/.exec(declarations);
    if (exported) exports.push([...nameOf(exported[1]), FUNCTION_KIND, ...unsigned(index)]);
  }
  const imports = Array.from(header.matchAll(/\(import "(\w+)" "(\w+)" \(memory (\d+)\)/g), ([, from, name, pages]) =>
    nameOf(from).concat(nameOf(name), MEMORY_KIND, 0, unsigned(Number(pages))),
  );
  const data = fields.flatMap((field) => {
    const [, address, escaped] = /^data \(i32.const (\d+)\) "([^"]*)"/.exec(field) ?? [];
    const bytes = escaped
      ?.split('\\')
      .slice(1)
      .map((digits) => Number.parseInt(digits, 16));
    return bytes ? [[0, I32_CONST].concat(signed(Number(address)), END, sized(bytes))] : [];
  });
  const sections = { 1: [...types.values()], 2: imports, 3: typeIndices, 7: exports, 10: codes, 11: data };
  return new Uint8Array(
    MAGIC_AND_VERSION.concat(...Object.entries(sections).map(([id, items]) => section(Number(id), items))),
  );
}
