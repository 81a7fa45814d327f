/** The only importer of the parser, which is a devDependency: nothing that runs after the build may import this. */

import type { AstNode, LocationObject } from '@shaderfrog/glsl-parser/ast/ast-types.js';
import * as parser from '@shaderfrog/glsl-parser/parser/parser.js';

export type { AstNode };

export interface ParsedFile {
  file: string;
  nodes: AstNode[];
}

/** Source that the language does not allow. The message has a line for each fault: file, line, cause and fix. */
export class ShadingError extends Error {}

/** A fault whose file is not yet known. */
export class Refusal extends Error {
  readonly line?: number;

  constructor(node: AstNode, message: string) {
    super(message);
    let first = node;
    while (first.type === 'binary') first = first.left;
    this.line = first.location?.start.line;
  }
}

/** The parser's keywords that mean nothing here, and so may be names. They are disguised while it runs. */
const FREE_KEYWORDS =
  /\b(patch|sample|buffer|shared|coherent|volatile|restrict|flat|smooth|centroid|invariant|precise|double)\b/g;
const DISGUISE = '__name';
const COMMENTS = /\/\/.*|\/\*[\s\S]*?\*\//g;

/** Cuts after each global declaration. The parser is twice as fast on those as on a whole file. */
function splitDeclarations(code: string): string[] {
  const ends: number[] = [];
  let depth = 0;
  for (const { 0: mark, index } of code.matchAll(/\{|\}(?:\s*\w*;)?|;/g)) {
    depth += mark[0] === '{' ? 1 : mark[0] === '}' ? -1 : 0;
    if (depth === 0) ends.push(index + mark.length);
  }
  return [0, ...ends].map((start, place) => code.slice(start, ends[place]));
}

/** Plain JSON, without the spaces and columns that the parser keeps. */
export function parse(file: string, source: string): ParsedFile {
  const code = source.replace(COMMENTS, (comment) => comment.replace(/.+/g, ' '));
  const lines = code.split('\n');
  const directive = lines.findIndex((line) => line.includes('#'));
  if (directive >= 0) {
    throw new ShadingError(`${file}:${directive + 1}: there is no preprocessor; use a const, or a switch in an if`);
  }
  const nodes: AstNode[] = [];
  let linesBefore = 0;
  const slim = (key: string, value: unknown) => {
    if (key === 'location') return value && { start: { line: linesBefore + (value as LocationObject).start.line } };
    if (typeof value === 'string') return value.replace(DISGUISE, '');
    return /^(whitespace|[lr][pb]|semi|commas)$/.test(key) ? undefined : value;
  };
  try {
    for (const piece of splitDeclarations(code.replace(FREE_KEYWORDS, `$1${DISGUISE}`))) {
      const program = piece.trim() ? parser.parse(piece, { quiet: true, includeLocation: true }).program : [];
      nodes.push(...JSON.parse(JSON.stringify(program, slim)));
      linesBefore += piece.split('\n').length - 1;
    }
  } catch (error) {
    const { location, message } = error as Error & { location?: LocationObject };
    if (!location) throw error;
    const line = linesBefore + location.start.line;
    throw new ShadingError(`${file}:${line}: cannot read "${lines[line - 1].trim()}". ${message}`);
  }
  return { file, nodes };
}
