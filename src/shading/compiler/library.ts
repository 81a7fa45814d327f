import type { Library, LibraryPart } from '../link.js';
import { printGlsl } from './print-glsl.js';
import { printWgsl } from './print-wgsl.js';
import type { Tree, Type } from './tree.js';

/**
 * Prints a tree, along with what hosts need to know to call it.
 *
 * @example
 * const { text } = link(printLibrary(tree, 'wgsl'), ['halve'], new Set());
 */
export function printLibrary(tree: Tree, language: 'glsl' | 'wgsl'): Library {
  const functions = Object.entries(tree.functions);
  const library: Library = {
    declarations: language === 'glsl' ? printGlsl(tree) : printWgsl(tree),
    supplied: functions.flatMap(([name, { body }]) => (body ? [] : name)),
    uniforms: tree.uniforms,
    structs: {},
    signatures: {},
  };
  const addStruct = (type: Type) => {
    if (!Object.hasOwn(tree.structs, type)) return;
    for (const [, inner] of tree.structs[type]) addStruct(inner);
    library.structs[type] = tree.structs[type];
  };
  for (const [name, { parameters, result }] of functions.filter(([name]) => name.endsWith('Vertex'))) {
    library.signatures[name] = { parameters: parameters.map(({ name, type }) => [name, type]), result };
    addStruct(result);
  }
  return library;
}

/** The declarations and uniforms that these reach, whatever the switches. */
function reachedFrom({ declarations }: Library, keys: string[]): Set<string> {
  const reached = new Set(keys);
  for (const key of reached) {
    if (!Object.hasOwn(declarations, key)) continue;
    for (const word of declarations[key].match(/\.?\w+\(?/g) ?? []) {
      reached.add(Object.hasOwn(declarations, word) ? word : word.replace('(', ''));
    }
  }
  return reached;
}

/**
 * Takes out all that only `entries` use, so that a page which never calls them need not download it.
 *
 * @example
 * const { rest, part } = splitLibrary(printLibrary(tree, 'glsl'), ['chunkVertex', 'chunkSurface']);
 */
export function splitLibrary(library: Library, entries: string[]): { rest: Library; part: LibraryPart } {
  const wanted = reachedFrom(
    library,
    entries.map((entry) => `${entry}_(`),
  );
  const others = Object.keys(library.declarations).filter((key) => !wanted.has(key));
  const kept = reachedFrom(library, others);
  const side = (isPart: boolean): LibraryPart => {
    const pick = <Value>(table: Record<string, Value>, suffix = '') =>
      Object.fromEntries(Object.entries(table).filter(([name]) => kept.has(name + suffix) !== isPart));
    return {
      declarations: pick(library.declarations),
      uniforms: pick(library.uniforms),
      structs: pick(library.structs, '_'),
      signatures: pick(library.signatures, '_('),
    };
  };
  return { rest: { ...side(false), supplied: library.supplied }, part: side(true) };
}
