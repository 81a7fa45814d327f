import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import jsonc, { type Node, type ParseError } from 'jsonc-parser';
import { InputError, quote } from '../../recipe/input-error.js';
import { isValues, type KeyPath, MAX_NESTING, nestingError, type PresetSource } from '../../recipe/source.js';
import { systemReason } from '../system-error.js';

/** Room for as many jobs as a run takes, each with a preset of its own. */
const MAX_MEGABYTES = 16;

const ADVICE: Record<string, string> = {
  InvalidSymbol: 'put keys and text in straight double quotes, and write numbers as 0.5 or 12000',
  InvalidNumberFormat: 'write numbers as 0.5 or 12000',
  UnexpectedEndOfNumber: 'write numbers as 0.5 or 12000',
  PropertyNameExpected: 'a key in double quotes belongs here',
  ValueExpected: 'a value belongs here',
  ColonExpected: 'a colon must follow each key',
  CommaExpected: 'a comma is missing before it',
  CloseBraceExpected: 'a closing } is missing',
  CloseBracketExpected: 'a closing ] is missing',
  EndOfFileExpected: 'nothing may follow the last }',
  UnexpectedEndOfComment: 'a closing */ is missing',
  UnexpectedEndOfString: 'a closing " is missing',
  InvalidEscapeCharacter: 'write a backslash as \\\\, or use / in paths',
};

/** Gives the line at an offset. A job file asks for that of each of its options. */
const lineFinder = (text: string): ((offset: number) => number) => {
  const starts = [0, ...Array.from(text.matchAll(/\r\n?|\n/g), (end) => end.index + end[0].length)];
  return (offset) => {
    let [low, high] = [0, starts.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      [low, high] = starts[middle] <= offset ? [middle, high] : [low, middle];
    }
    return high;
  };
};

const explainSyntax = (text: string, { error, offset, length }: ParseError): string => {
  const token = text.slice(offset, offset + length).trim();
  if (token.startsWith('```')) return 'this is a Markdown code fence; remove the lines that start with ```';
  const digitsBefore = /-?\d+,$/.exec(text.slice(Math.max(0, offset - 30), offset));
  if (digitsBefore && /^\d/.test(token)) {
    const written = digitsBefore[0] + /^[\d,.]*\d/.exec(text.slice(offset))?.[0];
    return `${written} has a comma in it; write numbers with a decimal point and no separators, as 0.5 or 12000`;
  }
  const place = token === '' ? 'the end of the file' : quote(token.replace(/^"|"$/g, ''));
  return `broken JSON at ${place}; ${ADVICE[jsonc.printParseErrorCode(error)] ?? 'remove or escape this character'}`;
};

const LENIENT = { allowTrailingComma: true, allowEmptyContent: true };

/** Stops at the first fault, and before the parser, which recurses, can go too deep. */
const checkSyntax = (text: string, at: (offset: number) => string): void => {
  let depth = 0;
  const enter = (offset: number): void => {
    if (++depth > MAX_NESTING) throw nestingError(at(offset));
  };
  const leave = (): void => void depth--;
  const onError = (error: ParseError['error'], offset: number, length: number): never => {
    throw new InputError(`${at(offset)}: ${explainSyntax(text, { error, offset, length })}`);
  };
  jsonc.visit(
    text,
    { onObjectBegin: enter, onArrayBegin: enter, onObjectEnd: leave, onArrayEnd: leave, onError },
    LENIENT,
  );
};

/** The first key that repeats within its object, with its earlier twin. */
const findDuplicate = (node: Node): [Node, Node] | undefined => {
  const keys = new Map<string, Node>();
  for (const child of node.children ?? []) {
    const key = child.type === 'property' ? child.children?.[0] : undefined;
    const twin = keys.get(key?.value);
    if (key && twin) return [twin, key];
    if (key) keys.set(key.value, key);
    const inner = findDuplicate(child);
    if (inner) return inner;
  }
  return undefined;
};

const readText = async (file: string, wanted: string): Promise<string> => {
  const bytes = await buffer(createReadStream(file, { end: MAX_MEGABYTES * 1e6 })).catch((error: unknown) => {
    throw new InputError(`cannot read ${file}: ${systemReason(error)}; give ${wanted}`);
  });
  if (bytes.length > MAX_MEGABYTES * 1e6) {
    throw new InputError(`${file} is over the limit of ${MAX_MEGABYTES} MB; give ${wanted}`);
  }
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new InputError(`${file}: not UTF-8 text; save it as JSON in UTF-8`);
  }
};

export interface JsonFile {
  /** Undefined for an empty file. */
  value: unknown;
  locate: PresetSource['locate'];
}

/**
 * Reads JSON as people save it. Comments and trailing commas are allowed; a repeated key is not, as one would be lost.
 * `wanted` ends the message about a file that cannot be read.
 */
export const readJsonFile = async (file: string, wanted: string): Promise<JsonFile> => {
  const text = await readText(file, wanted);
  const lineAt = lineFinder(text);
  const at = (offset: number): string => `${file}:${lineAt(offset)}`;
  checkSyntax(text, at);
  const tree = jsonc.parseTree(text, [], LENIENT);

  const duplicate = tree && findDuplicate(tree);
  if (duplicate) {
    const [first, second] = duplicate;
    throw new InputError(
      `${at(second.offset)}: ${quote(second.value)} is already set on line ${lineAt(first.offset)}; keep one`,
    );
  }
  const locate = (path: KeyPath): string => {
    const node = tree && jsonc.findNodeAtLocation(tree, [...path]);
    return node ? at(node.offset) : file;
  };
  return { value: tree && jsonc.getNodeValue(tree), locate };
};

export const readPresetFile = async (file: string): Promise<PresetSource> => {
  const { value, locate } = await readJsonFile(file, "a JSON file or a built-in preset's name");
  if (isValues(value)) return { values: value, locate };
  const found = value === undefined ? 'is empty' : `holds ${quote(value)}`;
  throw new InputError(`${file} ${found}; a preset is one JSON object, such as { "extends": "pelagia" }`);
};
