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

/** Plain JSON, without the spaces and columns that the parser keeps. */
export function parse(file: string, source: string): ParsedFile {
  const code = source.replace(COMMENTS, (comment) => comment.replace(/.+/g, ' '));
  const lines = code.split('\n');
  const directive = lines.findIndex((line) => line.includes('#'));
  if (directive >= 0) {
    throw new ShadingError(`${file}:${directive + 1}: there is no preprocessor; use a const, or a switch in an if`);
  }
  if (!code.trim()) return { file, nodes: [] };
  try {
    const { program } = parser.parse(code.replace(FREE_KEYWORDS, `$1${DISGUISE}`), {
      quiet: true,
      includeLocation: true,
    });
    const json = JSON.stringify(program, (key, value) => {
      if (key === 'location') return value && { start: { line: value.start.line } };
      if (typeof value === 'string') return value.replace(DISGUISE, '');
      return /^(whitespace|[lr][pb]|semi|commas)$/.test(key) ? undefined : value;
    });
    return { file, nodes: JSON.parse(json) };
  } catch (error) {
    const { location, message } = error as Error & { location?: LocationObject };
    if (!location) throw error;
    const { line } = location.start;
    throw new ShadingError(`${file}:${line}: cannot read "${lines[line - 1].trim()}". ${message}`);
  }
}
