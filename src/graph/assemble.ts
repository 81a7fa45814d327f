/**
 * Assembles the WebAssembly text that this folder prints: one imported memory, functions of unfolded instructions, and
 * data. A bake prints half a million words of it, over which a general assembler takes ten times as long.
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
interface Word {
  text: string;
  /** What it is written as. A name has none until it is declared, and a parenthesis has none at all. */
  bytes?: number[];
  /** Of a load or store, as a power of two. Otherwise -1. */
  alignment: number;
  /** The next word with the same hash. */
  other?: Word;
}

function wordOf(text: string, other?: Word): Word {
  if (text[0] === '$') return { text, bytes: undefined, alignment: -1, other };
  const number = text.startsWith('align=') ? Math.log2(Number(text.slice(6))) : Number(text.replace('offset=', ''));
  const bits = /load|store/.test(text) ? Number(text.match(/\d+/g)?.at(-1)) : 4;
  const bytes = Number.isNaN(number) ? OPCODES.get(text) : unsigned(number);
  return { text, bytes, alignment: Math.log2(bits / 8), other };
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
    const word = wordOf(String.fromCharCode(...letters.subarray(start, end)), this.byHash[hash]);
    this.byHash[hash] = word;
    return word;
  }
}

function refuse(text: string): never {
  if (text[0] === '$') throw new SyntaxError(`the printed WebAssembly names ${text}, which it does not declare`);
  throw new SyntaxError(`assemble.ts has no opcode for ${text}`);
}

/** Writes the instructions from `first` to the function's end. Returns how many bytes they take. */
function encodeBody(words: Words, first: Word, functions: Map<string, number>, code: Uint8Array): number {
  let length = 0;
  const write = (bytes: number[]): void => {
    for (let at = 0; at < bytes.length; at++) code[length++] = bytes[at];
  };
  for (let word = first; word.text !== ')'; ) {
    const { text, bytes = refuse(text), alignment } = word;
    write(bytes);
    word = words.next();
    if (alignment >= 0) {
      // The text gives an offset before an alignment, and the bytes after it.
      let [offset, aligned] = [[0], [alignment]];
      if (word.text.startsWith('offset=')) [offset, word] = [word.bytes ?? offset, words.next()];
      if (word.text.startsWith('align=')) [aligned, word] = [word.bytes ?? aligned, words.next()];
      write(aligned);
      write(offset);
    } else if (bytes[0] === I32_CONST && text === 'i32.const') {
      write(signed(Number(word.text)));
      word = words.next();
    } else if (bytes[0] === CALL && text === 'call') {
      write(unsigned(functions.get(word.text) ?? refuse(word.text)));
      word = words.next();
    }
  }
  code[length] = END;
  return length + 1;
}

/** Reads a function from after its `func`. `room` is for its code. */
function encodeFunction(words: Words, functions: Map<string, number>, room: Uint8Array) {
  const [parameters, results, runs]: number[][][] = [[], [], []];
  const locals: Word[] = [];
  let exported: string | undefined;
  let word = words.next();
  if (word.text !== '(') word = words.next();
  for (; word.text === '('; word = words.next()) {
    const kind = words.next().text;
    for (let item = words.next(); item.text !== ')'; item = words.next()) {
      const type = TYPES.get(item.text);
      const run = runs[runs.length - 1];
      if (kind === 'export') exported = JSON.parse(item.text);
      else if (!type) item.bytes = unsigned(locals.push(item) - 1);
      else if (kind !== 'local') (kind === 'param' ? parameters : results).push([type]);
      else if (run?.[1] === type) run[0]++;
      else runs.push([1, type]);
    }
  }
  const body = room.slice(0, encodeBody(words, word, functions, room));
  for (const local of locals) local.bytes = undefined;
  return {
    exported,
    type: [FUNCTION_TYPE, ...[parameters, results].flatMap((list) => [...unsigned(list.length), ...list.flat()])],
    code: sized([unsigned(runs.length), runs.flatMap(([count, type]) => [...unsigned(count), type]), body]),
  };
}

export function assemble(text: string): Uint8Array<ArrayBuffer> {
  const functions = new Map(Array.from(text.matchAll(/\(func (\S+)/g), ([, name], index) => [name, index]));
  const [words, room] = [new Words(text), new Uint8Array(text.length)];
  const types = new Map<string, Pieces>();
  const [typeIndices, exports, codes]: Pieces[][] = [[], [], []];
  while (words.skipTo('(func ')) {
    const { exported, type, code } = encodeFunction(words, functions, room);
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
