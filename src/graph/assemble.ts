/**
 * Assembles the WebAssembly text that this folder prints: one imported memory, functions of unfolded instructions, and
 * data. A bake prints half a million words of it, over which a general assembler takes many times as long.
 * It checks nothing but names, since the engine validates the result.
 */
import { type Mention, shareLocals } from './share-locals.js';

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
const TYPES = new Map(Object.entries({ i32: 0x7f, v128: 0x7b }));
const [VECTOR_PREFIX, NO_RESULT, FUNCTION_TYPE, MEMORY_KIND, FUNCTION_KIND] = [0xfd, 0x40, 0x60, 2, 0];
const [I32_CONST, CALL, END, SHARED] = [0x41, 0x10, 0x0b, 3];
const MAGIC_AND_VERSION = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];

/** Numbers are written seven bits to a byte (LEB128). */
function unsigned(value: number): number[] {
  return value > 0x7f ? [(value & 0x7f) | 0x80, ...unsigned(value >>> 7)] : [value];
}

function signed(value: number): number[] {
  return value > 63 || value < -64 ? [(value & 0x7f) | 0x80, ...signed(value >> 7)] : [value & 0x7f];
}

/** Bytes, in pieces that are joined only once. */
type Pieces = ArrayLike<number>[];

const lengthOf = (pieces: Pieces): number => pieces.reduce((total, { length }) => total + length, 0);
const sized = (pieces: Pieces): Pieces => [unsigned(lengthOf(pieces)), ...pieces];
const listOf = (items: Pieces[]): Pieces => [unsigned(items.length), ...items.flat()];
const nameOf = (text: string): Pieces => sized([new TextEncoder().encode(text)]);
const section = (id: number, items: Pieces[]): Pieces => (items.length ? [[id], ...sized(listOf(items))] : []);

const OPCODES = new Map<string, number[]>();
for (const table of [SCALAR_OPCODES, VECTOR_OPCODES]) {
  for (const [first, names] of Object.entries(table)) {
    for (const [index, name] of names.split(' ').entries()) {
      const [prefix, suffix] = [table === VECTOR_OPCODES ? [VECTOR_PREFIX] : [], /^(block|loop|if)$/.test(name)];
      OPCODES.set(name, [...prefix, ...unsigned(Number(first) + index), ...(suffix ? [NO_RESULT] : [])]);
    }
  }
}

/** One for all the places where a text has the same word. */
interface Word extends Mention {
  /** What it is written as. A name has none until it is declared, and a parenthesis has none at all. */
  bytes?: number[];
  /** Of a load or store, as a power of two. Otherwise -1. */
  alignment: number;
  /** The next word with the same hash. */
  other?: Word;
}

function wordOf(text: string, other?: Word): Word {
  const word: Word = { text, bytes: undefined, alignment: -1, other, type: 0, first: -1, last: 0, slot: 0 };
  if (text[0] === '$') return word;
  const number = text.startsWith('align=') ? Math.log2(Number(text.slice(6))) : Number(text.replace('offset=', ''));
  word.bytes = Number.isNaN(number) ? OPCODES.get(text) : unsigned(number);
  if (/load|store/.test(text)) word.alignment = Math.log2(Number(text.match(/\d+/g)?.at(-1)) / 8);
  return word;
}

const [SPACE, OPEN, CLOSE] = [...' ()'].map((letter) => letter.charCodeAt(0));
const HASHES = 1 << 15;

/** Reads words without making a string of each, which would take most of the time. */
class Words {
  private readonly letters: Uint8Array;
  private readonly byHash = new Array<Word | undefined>(HASHES).fill(undefined);
  private at = 0;

  constructor(private readonly text: string) {
    this.letters = new TextEncoder().encode(`${text} `);
  }

  /** From the start of the text's next `field`, if it has one. */
  skipTo(field: string): boolean {
    const start = this.text.indexOf(field, this.at);
    this.at = start + field.length;
    return start >= 0;
  }

  next(): Word {
    const { letters } = this;
    let start = this.at;
    while (letters[start] <= SPACE) start++;
    let hash = letters[start];
    let end = start + 1;
    if (hash > CLOSE || hash < OPEN) {
      for (; letters[end] > SPACE && letters[end] !== CLOSE; end++) hash = (Math.imul(hash, 31) + letters[end]) | 0;
    }
    this.at = end;
    hash &= HASHES - 1;
    for (let word = this.byHash[hash]; word; word = word.other) {
      const { text } = word;
      let same = text.length === end - start ? 0 : -1;
      while (same >= 0 && same < text.length && text.charCodeAt(same) === letters[start + same]) same++;
      if (same === text.length) return word;
    }
    const word = wordOf(this.text.slice(start, end), this.byHash[hash]);
    this.byHash[hash] = word;
    return word;
  }
}

function refuse(text: string): never {
  if (text[0] === '$') throw new SyntaxError(`the printed WebAssembly names ${text}, which it does not declare`);
  throw new SyntaxError(`assemble.ts has no opcode for ${text}`);
}

/** Returns how many bytes the instructions take. */
function encodeBody(body: Word[], functions: Map<string, number>, code: Uint8Array): number {
  let length = 0;
  const write = (bytes: number[] = [0]): void => {
    for (let at = 0; at < bytes.length; at++) code[length++] = bytes[at];
  };
  for (let at = 0; at < body.length; at++) {
    const { text, bytes = refuse(text), alignment } = body[at];
    write(bytes);
    if (alignment >= 0) {
      // The text gives an offset before an alignment, and the bytes after it.
      const offset = body[at + 1]?.text.startsWith('offset=') ? body[++at].bytes : undefined;
      write(body[at + 1]?.text.startsWith('align=') ? body[++at].bytes : [alignment]);
      write(offset);
    } else if (bytes[0] === I32_CONST && text === 'i32.const') write(signed(Number(body[++at].text)));
    else if (bytes[0] === CALL && text === 'call')
      write(unsigned(functions.get(body[++at].text) ?? refuse(body[at].text)));
  }
  code[length] = END;
  return length + 1;
}

/** Numbers the locals after so many parameters, and gives their declaration. */
function declare(locals: Word[], body: Word[], parameters: number, isShared: boolean): Pieces {
  const types = isShared ? shareLocals(body, locals) : locals.map(({ type }) => type);
  const indices = types.map((_, slot) => unsigned(parameters + slot));
  for (const [index, local] of locals.entries()) local.bytes = indices[isShared ? local.slot : index];
  const runs: [count: number, type: number][] = [];
  for (const type of types) {
    if (runs.at(-1)?.[1] !== type) runs.push([0, type]);
    runs[runs.length - 1][0]++;
  }
  return listOf(runs.map(([count, type]) => [unsigned(count), [type]]));
}

/** Reads a function from after its `func`. `room` is for its code. */
function encodeFunction(words: Words, functions: Map<string, number>, room: Uint8Array, isShared: boolean) {
  const [parameters, locals, body]: Word[][] = [[], [], []];
  const types: Record<string, number[]> = { param: [], result: [] };
  let exported: string | undefined;
  let word = words.next();
  if (word.text !== '(') word = words.next();
  for (; word.text === '('; word = words.next()) {
    const kind = words.next().text;
    for (let item = words.next(); item.text !== ')'; item = words.next()) {
      const type = item.text[0] === '$' ? undefined : TYPES.get(item.text);
      if (kind === 'export') exported = JSON.parse(item.text);
      else if (kind === 'local' && type) locals[locals.length - 1].type = type;
      else if (type) types[kind].push(type);
      else if (kind === 'local') locals.push(item);
      else item.bytes = unsigned(parameters.push(item) - 1);
    }
  }
  for (; word.text !== ')'; word = words.next()) body.push(word);
  const code = sized([
    ...declare(locals, body, parameters.length, isShared),
    room.slice(0, encodeBody(body, functions, room)),
  ]);
  for (const name of parameters.concat(locals)) {
    name.bytes = undefined;
    name.type = 0;
    name.first = -1;
  }
  return {
    exported,
    code,
    type: [FUNCTION_TYPE, ...[types.param, types.result].flatMap((list) => [...unsigned(list.length), ...list])],
  };
}

/** Without `sharesLocals`, the bytes are those that any assembler gives. */
export function assemble(text: string, sharesLocals = true): Uint8Array<ArrayBuffer> {
  const functions = new Map(Array.from(text.matchAll(/\(func (\S+)/g), ([, name], index) => [name, index]));
  const [words, room] = [new Words(text), new Uint8Array(text.length)];
  const types = new Map<string, Pieces>();
  const [typeIndices, exports, codes]: Pieces[][] = [[], [], []];
  while (words.skipTo('(func ')) {
    const { exported, type, code } = encodeFunction(words, functions, room, sharesLocals);
    types.set(String(type), [type]);
    typeIndices.push([unsigned([...types.keys()].indexOf(String(type)))]);
    if (exported) exports.push([...nameOf(exported), [FUNCTION_KIND], unsigned(codes.length)]);
    codes.push(code);
  }
  const memories = text.matchAll(/\(import "(\w+)" "(\w+)" \(memory (\d+)(?: (\d+) shared)?\)/g);
  const imports = Array.from(memories, ([, from, name, least, most]) => {
    const limits = most
      ? [SHARED, ...unsigned(Number(least)), ...unsigned(Number(most))]
      : [0, ...unsigned(Number(least))];
    return [...nameOf(from), ...nameOf(name), [MEMORY_KIND], limits];
  });
  const data = Array.from(text.matchAll(/\(data \(i32.const (\d+)\) "([^"]*)"/g), ([, address, escaped]) => {
    const bytes = (escaped.match(/\w\w/g) ?? []).map((digits) => Number.parseInt(digits, 16));
    return [[0, I32_CONST], signed(Number(address)), [END], ...sized([bytes])];
  });
  const sections = { 1: [...types.values()], 2: imports, 3: typeIndices, 7: exports, 10: codes, 11: data };
  const pieces = [MAGIC_AND_VERSION, ...Object.entries(sections).flatMap(([id, items]) => section(Number(id), items))];
  const module = new Uint8Array(lengthOf(pieces));
  let at = 0;
  for (const piece of pieces) {
    module.set(piece, at);
    at += piece.length;
  }
  return module;
}
