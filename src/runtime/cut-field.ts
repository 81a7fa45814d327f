/**
 * Makes a stored field's GLSL smaller, since compiling takes time for every line. It knows only what
 * `src/graph/glsl.ts` prints, or ever has: one operation to a line, with locals named `v0`, `v1` and so on.
 */

/** Splits the file before each function. */
const FUNCTION_START = /^(?= *(?:void|float|u?int) field\w*\()/m;

const nameOf = (text: string): string | undefined => /^ *\w+ (field\w*)\(/.exec(text)?.[1];
const valuesIn = (text: string): string[] => text.match(/\bv\d+\b|^outputs\[\d+\]/g) ?? [];

/** Narrows a line that declares locals. Nothing, for any other line. */
function declareOnly(line: string, isKept: (name: string) => boolean): string | undefined {
  const type = /^(float|int|bool) v[\dv, ]+;/.exec(line)?.[1];
  const names = type ? valuesIn(line).filter(isKept) : [];
  return type && (names.length > 0 ? `${type} ${names.join(', ')};` : '');
}

/** A function's lines, with each loop as one. */
function statementsOf(text: string): string[] {
  const statements: string[] = [];
  let loopDepth = 0;
  for (const line of text.split('\n').map((one) => one.trim())) {
    statements.push(loopDepth > 0 ? `${statements.pop()}\n${line}` : line);
    if (line.startsWith('for ') || (loopDepth > 0 && line.endsWith('{'))) loopDepth++;
    else if (loopDepth > 0 && line === '}') loopDepth--;
  }
  return statements;
}

/** Drops from an entry whatever the outputs at those places do not depend on. */
function keepOutputs(entry: string, places: number[], resultCounts: Map<unknown, number>): string {
  /** A call's results are its last arguments. */
  const setBy = (line: string): string[] => {
    const results = resultCounts.get(/^\w+(?=\()/.exec(line)?.[0]);
    return results ? valuesIn(line).slice(-results) : /^\S+ = /.test(line) ? valuesIn(line).slice(0, 1) : [];
  };
  const needed = new Set(places.map((place) => `outputs[${place}]`));
  const kept: string[] = [];
  for (const statement of statementsOf(entry).reverse()) {
    const declaration = declareOnly(statement, (name) => needed.has(name));
    const set = statement.split('\n').flatMap(setBy);
    if (declaration !== undefined) kept.push(declaration);
    else if (statement.startsWith('if ') && kept.at(-1) === '}') kept.pop();
    else if (set.length === 0 || set.some((name) => needed.has(name))) {
      kept.push(statement);
      for (const name of valuesIn(statement)) needed.add(name);
    }
  }
  return kept.reverse().join('\n');
}

/** Those entries, each computing only its outputs at the given places, and all that they then call. */
export function cutTo(glsl: string, placesByEntry: Record<string, number[]>): string {
  const functions = glsl.split(FUNCTION_START);
  const resultCounts = new Map(functions.map((text) => [nameOf(text), text.match(/\bout \w+ result/g)?.length ?? 0]));
  // A function comes before its callers.
  return functions.reduceRight((kept, text) => {
    const name = nameOf(text);
    if (name && Object.hasOwn(placesByEntry, name)) return keepOutputs(text, placesByEntry[name], resultCounts) + kept;
    return !name || kept.includes(`${name}(`) ? text + kept : kept;
  }, '');
}

/** The longest expression that is nested in another. Browsers refuse one that is 256 deep. */
const MOST_NESTED_LETTERS = 300;

/** Writes each value that is used once, before the next branch or loop, in the place of its use. */
function nestValues(text: string): string {
  const mentions = new Map<string, number>();
  for (const name of valuesIn(text)) mentions.set(name, (mentions.get(name) ?? 0) + 1);
  // An expression in an arm of a choice makes it a branch, and thousands of those take a compiler minutes and gigabytes.
  for (const name of valuesIn(String(text.match(/(\?|&&|\|\|).*/g)))) mentions.delete(name);
  const held = new Map<string, string>();
  const nested = new Set<string>();
  const take = (name: string): string => {
    const expression = held.get(name);
    if (!expression) return name;
    held.delete(name);
    nested.add(name);
    return `(${expression})`;
  };
  const lines = text.split('\n').flatMap((given) => {
    const [, name, rest = given] = /^(v\d+) = (.*);$/.exec(given) ?? [];
    const expression = rest.replace(/\bv\d+\b/g, take);
    // One mention declares it, one sets it and one uses it.
    if (mentions.get(name) === 3 && expression.length < MOST_NESTED_LETTERS) {
      held.set(name, expression);
      return [];
    }
    if (name) return `${name} = ${expression};`;
    if (/^(field_|outputs|result)/.test(given)) return expression;
    const before = [...held].map(([one, value]) => `${one} = ${value};`);
    held.clear();
    return [...before, expression];
  });
  return lines.map((line) => declareOnly(line, (name) => !nested.has(name)) ?? line).join('\n');
}

/**
 * The same GLSL with a third of the variables and statements. A browser checks and rewrites a shader before it links it,
 * and the page stands still for that. This halves the time.
 */
export const nest = (glsl: string): string => glsl.split(FUNCTION_START).map(nestValues).join('');
