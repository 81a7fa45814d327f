/** All the shading, printed in one language. The build writes one for GLSL and one for WGSL into `built/`. */
export interface Library {
  /**
   * Each declaration's text, after all that it uses. The key is its printed name, with `(` after a function's.
   * Text that depends on switches is `#CONDITION$text if it holds$text if not'`, which may nest. A condition has
   * the form `A&!B|C`. To save a page's download, `@(` may stand for a function's own key.
   */
  declarations: Record<string, string>;
  /** Functions that have no body. */
  supplied: string[];
  /** Types have GLSL's names, in both libraries. */
  uniforms: Record<string, { type: string; length?: number }>;
  /** Of the structs that vertex entries return. Names are as in the source, without the printed underscore. */
  structs: Record<string, [name: string, type: string][]>;
  /** Of functions named `*Vertex`. */
  signatures: Record<string, { parameters: [name: string, type: string][]; result: string }>;
}

/** What only some entries of a library use. */
export type LibraryPart = Omit<Library, 'supplied'>;

export interface Linked {
  /** Every global name in it but a uniform's ends in an underscore. In WGSL, a texture's sampler is `NAME_sampler`. */
  text: string;
  /** The host declares these before the text. */
  uniforms: string[];
  /** The host defines these after the text, each as `NAME_`. */
  supplied: string[];
}

/**
 * Adds a part that `splitLibrary` took out. Adding it again changes nothing.
 *
 * @example
 * extendLibrary(LIBRARY, TERRAIN_SHADING);
 */
export function extendLibrary(library: Library, part: LibraryPart): void {
  for (const table of Object.keys(part) as (keyof LibraryPart)[]) Object.assign(library[table], part[table]);
}

const INNERMOST_CHOICE = /#([^#$']*)\$([^#$']*)\$([^#$']*)'/g;

function choose(text: string, switches: ReadonlySet<string>): string {
  const holds = (term: string) => (term[0] === '!' ? !switches.has(term.slice(1)) : switches.has(term));
  const chosen = text.replace(INNERMOST_CHOICE, (_, condition: string, whenTrue: string, whenFalse: string) =>
    condition.split('|').some((terms) => terms.split('&').every(holds)) ? whenTrue : whenFalse,
  );
  return chosen === text ? text : choose(chosen, switches);
}

/**
 * The part of the library that `entries` reach, when `switches` are on and all others are off.
 *
 * @example
 * const { text, uniforms } = link(LIBRARY, ['meshVertex'], new Set(['HAS_SEA']));
 */
export function link(library: Library, entries: string[], switches: ReadonlySet<string>): Linked {
  const { declarations } = library;
  const reached = new Map<string, string>();
  const words = new Set<string>();
  const reach = (word: string): boolean => {
    words.add(word);
    const key = [word, word.replace('(', '')].find((key) => Object.hasOwn(declarations, key));
    if (key && !reached.has(key)) {
      const text = choose(declarations[key], switches).replace('@(', key);
      reached.set(key, text);
      // A member keeps its dot and a call its bracket, so that neither is taken for the other.
      text.match(/\.?\w+\(?/g)?.forEach(reach);
    }
    return key !== undefined;
  };
  for (const entry of entries) {
    if (!reach(`${entry}_(`)) throw new Error(`The shading has no function named ${entry}.`);
  }
  return {
    text: Object.keys(declarations)
      .map((key) => (reached.has(key) ? `${reached.get(key)}\n` : ''))
      .join(''),
    uniforms: Object.keys(library.uniforms).filter((name) => words.has(name)),
    supplied: library.supplied.filter((name) => reached.has(`${name}_(`)),
  };
}
