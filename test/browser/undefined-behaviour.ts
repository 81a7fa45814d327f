/** Two checks for what GLSL leaves undefined. Software WebGL forgives it, and real GPUs draw it as black pixels. */
import { preprocess } from '@shaderfrog/glsl-parser/preprocessor/index.js';
import { ShaderChunk } from 'three';

/**
 * Runs in the page. A fragment that gives a built-in function an argument outside its domain, or ends as no number,
 * comes out magenta. Each fragment shader's source is kept in `shaderSources`.
 */
export function trapDomains() {
  const checks = {
    'pow(T a, T b)': 'least(a) < 0.0 || least(max(a, b)) <= 0.0',
    'sqrt(T a)': 'least(a) < 0.0',
    'inversesqrt(T a)': 'least(a) <= 0.0',
    'log(T a)': 'least(a) <= 0.0',
    'log2(T a)': 'least(a) <= 0.0',
    'asin(T a)': 'least(-abs(a)) < -1.0',
    'acos(T a)': 'least(-abs(a)) < -1.0',
    'normalize(T a)': '!(length(a) > 0.0)',
    'smoothstep(T a, T b, T c)': 'least(b - a) <= 0.0',
  };
  const guards = Object.entries(checks).flatMap(([signature, isOutside]) => [
    ...['float', 'vec2', 'vec3', 'vec4'].map((type) => {
      const [declared, called] = [`${type} `, ''].map((text) => signature.replaceAll('T ', text));
      return `${type} trap_${declared} { if (${isOutside}) isTrapped = true; return ${called}; }`;
    }),
    `#define ${signature.split('(')[0]} trap_${signature.split('(')[0]}`,
  ]);
  const prelude = `precision highp float;
    bool isTrapped = false;
    float least(float a) { return a; }
    float least(vec2 a) { return min(a.x, a.y); }
    float least(vec3 a) { return min(least(a.xy), a.z); }
    float least(vec4 a) { return min(least(a.xy), least(a.zw)); }
    ${guards.join('\n')}
    ${['vec2', 'vec3', 'vec4'].map((T) => `${T} trap_smoothstep(float a, float b, ${T} c) { return trap_smoothstep(${T}(a), ${T}(b), c); }`).join('\n')}
    #define main trappedMain
`;
  // So far out of range that the air's pass, reading it, is trapped in its turn.
  const ending = `
    #undef main
    void main() { trappedMain(); if (isTrapped || any(isnan(pc_fragColor))) pc_fragColor = vec4(1e4, -1e4, 1e4, 1.0); }`;
  const { shaderSource } = WebGL2RenderingContext.prototype;
  globalThis.shaderSources = [];
  WebGL2RenderingContext.prototype.shaderSource = function (shader, source) {
    const isOurs = source.includes('pc_fragColor') && /\bplanet[A-Z]/.test(source);
    if (isOurs) shaderSources.push(source);
    const trapped = source
      .replace('precision highp float;', prelude)
      .replace(/vec4 (\w+)=textureLod\(sceneColor,[^;]*;/, '$& if ($1.g < -100.0) isTrapped = true;');
    shaderSource.call(this, shader, isOurs ? trapped + ending : source);
  };
}

const DERIVATIVES = ['dFdx', 'dFdy', 'fwidth', 'texture'];
const squeeze = (text) => text.replace(/\s|texture(2D|Cube)?/g, '');
const THREES_OWN = squeeze(Object.values(ShaderChunk).join());

/** Tokens, with what lies between brackets as a list of its own that starts with the bracket. */
function nest(tokens, opening = []) {
  const list = opening;
  for (let token = tokens.next().value; token && !')}'.includes(token); token = tokens.next().value) {
    list.push('({'.includes(token) ? nest(tokens, [token]) : token);
  }
  return list;
}

const textOf = (item) => (Array.isArray(item) ? item.map(textOf).join('') + (item[0] === '(' ? ')' : '}') : item);

/**
 * The calls that take a derivative where neighbouring pixels may have parted: under a condition that is not uniform,
 * or after a `discard` or an early `return`. three's own are left out. A full parser takes seconds for each shader.
 */
export function unsafeDerivatives(source: string): string[] {
  // A world's field is long, and takes none.
  const withoutField = source.replace(/^(?:v\d+ = |(?:float|int|bool) v\d|if \(!?v\d+\) break;|outputs\[\d).*\n/gm, '');
  const text = preprocess(withoutField.replace(/^#version.*/, ''), {});
  const uniform = new Set(
    text
      .match(/^\s*(uniform|const) [^;=]*/gm)
      .join()
      .match(/\w+/g),
  );
  const varies = (items) => items.flat(Infinity).some((token) => /^[a-z]/i.test(token) && !uniform.has(token));
  const [deriving, unsafe] = [new Set(DERIVATIVES), []];
  let [name, hasLeft] = ['', false];

  const visit = (items, hasForked) => {
    // Whether the statement in hand has forked, and whether the `if` that an `else` would belong to did.
    let [start, forks, lastIfForks] = [0, false, false];
    for (const [at, item] of items.entries()) {
      const [before, next] = [items[at - 1], items[at + 1]];
      if (deriving.has(item) && next?.[0] === '(') {
        deriving.add(name);
        const call = item + textOf(next);
        if ((hasForked || forks || hasLeft) && !THREES_OWN.includes(squeeze(call))) unsafe.push(`${name}: ${call}`);
      }
      if (['?', '&&', '||'].includes(item)) forks ||= varies(items.slice(start, at));
      if (item === 'else') forks ||= lastIfForks;
      if (Array.isArray(item)) visit(item, hasForked || forks);
      if (['if', 'for', 'while', 'switch'].includes(before)) forks ||= varies(item);
      if (before === 'if') lastIfForks = forks;
      hasLeft ||= item === 'discard' || (item === 'return' && (hasForked || forks));
      if (item === ';' || item[0] === '{') [start, forks] = [at + 1, false];
    }
  };

  const program = nest(text.match(/\d[\w.]*|\.?\w+|&&|\|\||\S/g).values());
  for (const [at, body] of program.entries()) {
    if (body[0] !== '{' || program[at - 1][0] !== '(') continue;
    [name, hasLeft] = [program[at - 2], false];
    visit(body, false);
  }
  return unsafe;
}
