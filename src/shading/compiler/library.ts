import type { Library } from '../link.js';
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
