/**
 * Translates a world's stored field to WGSL. It knows only what `src/graph/glsl.ts` prints, or ever has: scalars, and
 * one operation to a line.
 */

const TYPES: Record<string, string> = { float: 'f32', int: 'i32', uint: 'u32', bool: 'bool' };
const FUNCTIONS: Record<string, string> = {
  ...TYPES,
  ivec2: 'vec2i',
  texelFetch: 'textureLoad',
  floatBitsToInt: 'bitcast<i32>',
  intBitsToFloat: 'bitcast<f32>',
  uintBitsToFloat: 'bitcast<f32>',
};

const HEAD = /^(void|float|u?int) (\w+)\((.*?)\) \{(.*)/;
const LOCALS = /^(float|int|bool) ([\w, ]+);/;
const CALL = /^(\w+)\((.*)\);/;

function translateExpressions(line: string): string {
  return (
    line
      .replace(/\((\S+) \? (\S+) : (\S+)\);/, 'select($3, $2, $1);')
      .replace(/(<<|>>) (\w*\((?:\([^()]*\)|[^()])*\)|\w+)/g, '$1 u32($2)')
      .replace(/\b\w+(?=\()/g, (name) => (Object.hasOwn(FUNCTIONS, name) ? FUNCTIONS[name] : name))
      // Nine digits can lie just past the greatest float32, which WGSL refuses to round.
      .replace(/\b[\d.]+e\+38/g, (digits) => `${Math.fround(Number(digits))}`)
  );
}

/**
 * The locals of a function that are set once, and read only later in the same block. They become `let`, since a WGSL
 * compiler's time grows with the number of variables times the number of branches.
 */
function findFixedLocals(lines: string[]): Set<string> {
  const blocks = [{ isOpen: true }];
  const blockOf = new Map<string, { isOpen: boolean } | undefined>();
  for (const line of lines) {
    if (LOCALS.test(line)) continue;
    for (const { 0: name, index } of line.matchAll(/\bv\d+\b/g)) {
      if (index === 0 && !blockOf.has(name)) blockOf.set(name, blocks.at(-1));
      else if (index === 0 || !blockOf.get(name)?.isOpen) blockOf.set(name, undefined);
    }
    if (line.endsWith('{')) blocks.push({ isOpen: true });
    if (line === '}') Object.assign(blocks.pop() ?? {}, { isOpen: false });
  }
  return new Set([...blockOf].flatMap(([name, block]) => (block ? name : [])));
}

/**
 * Takes the whole file or some of its functions, under any names. `void NAME(float inputs[N], out float outputs[M])`
 * becomes `fn NAME(inputs: array<f32, N>, outputs: ptr<function, array<f32, M>>)`. The uniform's declaration is dropped:
 * the host declares `fieldData` as a `texture_2d<u32>`, which needs no sampler.
 *
 * @example
 * const wgsl = `${fieldWgsl(cutTo(glsl, { fieldElevation: [0] }))}
 * fn northPole() -> f32 {
 *   var values: array<f32, 1>;
 *   fieldElevation(array<f32, 6>(0, 1, 0, 0, 0, 0), &values);
 *   return values[0];
 * }`;
 */
export function fieldWgsl(glsl: string): string {
  /** For each function so far, which of its parameters are results. */
  const resultsOf = new Map<string, boolean[]>();

  function translate(line: string, fixed: Set<string>): string {
    const head = HEAD.exec(line);
    if (head) {
      const [, result, name, list, rest] = head;
      const parameters = [...list.matchAll(/(out )?(\w+) (\w+)(?:\[(\d+)\])?/g)];
      resultsOf.set(
        name,
        parameters.map(([, out]) => out !== undefined),
      );
      const takes = parameters.map(([, out, scalar, parameter, length]) => {
        const type = length ? `array<${TYPES[scalar]}, ${length}>` : TYPES[scalar];
        return `${parameter}: ${out ? `ptr<function, ${type}>` : type}`;
      });
      const gives = result === 'void' ? '' : ` -> ${TYPES[result]}`;
      return `fn ${name}(${takes.join(', ')})${gives} {${translateExpressions(rest)}`;
    }
    if (line.startsWith('uniform ')) return '';
    const [, type, names] = LOCALS.exec(line) ?? [];
    if (type) return names.replace(/(\w+),? ?/g, (_, name) => (fixed.has(name) ? '' : `var ${name}: ${TYPES[type]};`));
    const [, callee, args] = CALL.exec(line) ?? [];
    const isResult = resultsOf.get(callee);
    const statement = isResult
      ? `${callee}(${args.split(', ').map((arg, place) => (isResult[place] ? `&${arg}` : arg))});`
      : line
          .replace(/^(float|int|bool) /, 'let ')
          .replace(/^v\d+/, (name) => (fixed.has(name) ? `let ${name}` : name))
          .replace(/^(result\d+|outputs)\b/, '(*$1)')
          .replace('for (int ', 'for (var ')
          .replace(' break;', ' { break; }');
    return translateExpressions(statement);
  }

  const functions = glsl.split(/^(?= *void )/m).map((text) => text.split('\n').map((line) => line.trim()));
  return functions
    .flatMap((lines) => {
      const fixed = findFixedLocals(lines);
      return lines.map((line) => translate(line, fixed));
    })
    .join('\n');
}
