import { describe, expect, test } from 'vitest';
import { check } from '../../src/shading/compiler/check.js';
import { printLibrary, splitLibrary } from '../../src/shading/compiler/library.js';
import { parse, ShadingError } from '../../src/shading/compiler/parse.js';
import { extendLibrary, link } from '../../src/shading/link.js';

const compile = (...sources: string[]) => check(sources.map((source, index) => parse(`${'ab'[index]}.glsl`, source)));

function faultsOf(...sources: string[]): string[] {
  try {
    compile(...sources);
    return [];
  } catch (error) {
    if (!(error instanceof ShadingError)) throw error;
    return error.message.split('\n');
  }
}

const KNOWN = `struct Pair { float a, b; }; const float HALF = .5; uniform vec4 rows[2]; uniform sampler2D map;
float bump(inout float x) { return x; }`;

describe('the language refuses', () => {
  test.each([
    ['x = 2 * x;', 'there is no int * float; nothing is converted for you'],
    ['x = 1;', 'must be float, but is int; convert it with float(…)'],
    ['x = x % 2.;', 'use mod()'],
    ['x = HALV;', 'no value named HALV; declare it or correct the name (the nearest global is HALF)'],
    ['x = bumb(x);', 'no function named bumb'],
    ['x = max(x, 1);', 'there is no max(float, int); give it (float, float) or (int, int) or (uint, uint)'],
    ['x = bump(x, x);', 'bump takes 1 arguments, not 2; give it (float x)'],
    ['x = bump(HALF);', 'only a local or parameter that is not const can be written to'],
    ['const float y = 1.; y++;', 'only a local or parameter that is not const can be written to'],
    ['v = vec3(x, x);', 'there is no vec3(float, float); give it 3 components'],
    ['v = vec3(v, x);', 'there is no vec3(vec3, float)'],
    ['v = mat4(1.) * v;', 'there is no mat4 * vec3'],
    ['x *= v;', 'the result must be float, but is vec3'],
    ['x = v.w;', 'vec3 has no .w; use up to four of xyz'],
    ['v.xx = v.yz;', 'a component is written twice'],
    ['x = Pair(x, x).c;', 'Pair has no member c; it has a, b'],
    ['x = rows[2].x;', 'the index 2 is out of range; use 0 to 1'],
    ['x = float(rows.length());', 'there are no methods'],
    ['x = texture(map, v).x;', 'there is no texture(sampler2D, vec3); give it (sampler2D, vec2)'],
    ['x = 1e39;', 'not a 32-bit float'],
    ['x = float(010);', 'would be octal'],
    ['x = v.x = 1.;', 'an assignment gives no value here'],
    ['x = x++;', 'give no value here'],
    ['x = x + bump(x);', 'x is written by a call and used beside it'],
    ['Pair p; p.a *= bump(p.a);', 'p.a is written by a call and used beside it'],
    ['x == 1.;', 'this value is not used'],
    ['if (x) x = 1.;', 'a condition must be bool'],
    ['Pair p; p = x > 0. ? p : p;', 'WebGL has no ?: of Pair; use if and else'],
    ['float y[2];', 'there are no local arrays'],
    ['float y, y;', 'y is declared twice'],
    ['mat2 m;', 'there is no type named mat2'],
    ['float y_;', 'y_ cannot be a name'],
    ['x = gl_FragCoord.x;', 'no value named gl_FragCoord'],
    ['while (x > 0.) x--;', 'use for, with a count'],
    ['for (; bump(x) < 1.;) {}', 'test it in the loop, and break'],
    ['discard;', 'tells the host to discard'],
    ['break;', 'is in no loop'],
    ['return; x = 1.;', 'this never runs'],
    ['return x;', 'this function returns void'],
    ['x = 1. 2.;', 'cannot read "x = 1. 2.;"'],
  ])('%s', (statement, message) => {
    const faults = faultsOf(`/* Two\nlines. */ void f(float x, vec3 v) {\n${statement}\n}`, KNOWN);
    expect(faults).toEqual([expect.stringContaining(message)]);
    expect(faults[0]).toMatch(/^a\.glsl:3: /);
  });

  test.each([
    ['void f() { {', 'cannot read'],
    ['struct A { float a; } one;', 'there are no global variables'],
    ['#define A', 'there is no preprocessor'],
    ['float x;', 'there are no global variables'],
    ['in vec3 x;', 'in is not allowed here'],
    ['vec2 bump(vec2 x) { return x; }', 'bump is already declared at a.glsl:2'],
    ['float mix(float x) { return x; }', 'mix is already declared by GLSL'],
    ['const bool ON = true;', 'the switch ON is off unless a host sets it'],
    ['const float A = B, B = A;', 'A is defined by itself'],
    ['const float A = rows[0].x;', 'needs a value made of constants'],
    ['uniform float target;', 'target is reserved'],
    ['uniform bool on;', 'make on a float, int'],
    ['uniform vec3 many[2];', 'write an array as vec4 many[N]'],
    ['struct Twice { float a; int a; };', 'two members named a'],
    ['void f(sampler2D s) {}', 'a sampler is only a uniform'],
    ['float f(float x) { if (x > 0.) return x; }', 'can end without a result'],
    ['void f() { g(); } void g() { f(); }', 'f calls g calls f; use a loop'],
    ['vec4 g() { return texture(map, vec2(0)); } vec4 aVertex() { return g(); }', 'use textureLod there'],
  ])('%s', (declaration, message) => {
    const faults = faultsOf(KNOWN, `\n${declaration}`);
    expect(faults).toEqual([expect.stringContaining(message)]);
    expect(faults[0]).toMatch(/^b\.glsl:2: /);
  });

  test('with every fault at once, and none that only follows from another', () => {
    const faults = faultsOf('const float A = 1;\nfloat f() {\nfloat x = 2;\nx += A;\nreturn x * 3;\n}');
    expect(faults.map((fault) => fault.split(' ')[0])).toEqual(['a.glsl:1:', 'a.glsl:3:', 'a.glsl:5:']);
  });
});

test('a file may be empty, and a name may be a word that GLSL keeps', () => {
  const library = printLibrary(compile('// Nothing.', 'float flat(float sample) { return sample; }'), 'glsl');
  expect(Object.keys(library.declarations)).toEqual(['flat_(']);
  expect(link(library, ['flat'], new Set()).text).toBe('float flat_(float a){return a;}\n');
});

describe.each(['glsl', 'wgsl'] as const)('linking %s', (language) => {
  const tree = compile(
    `Corner aVertex(vec3 position) {
      Corner corner = Corner(position, Paint(0.));
      if (HAS_SEA && !IS_FAR) corner.paint.wave = wave(); else corner.placed *= near;
      if (HAS_SEA && position.y > 0.) corner.placed.y = height(position);
      if (IS_FAR) return corner;
      corner.placed.x += HAS_SEA ? 0. : dry;
      return corner;
    }`,
    `struct Corner { vec3 placed; Paint paint; }; struct Paint { float wave; }; struct Unused { float a; };
    const bool HAS_SEA = false, IS_FAR = false;
    uniform float near, dry; uniform sampler2D waves;
    float wave() { return textureLod(waves, vec2(0), 0.).r; }
    float height(vec3 direction);`,
  );
  const library = printLibrary(tree, language);

  test.each([
    [[], ['near', 'dry'], [], ['Paint', 'Corner', 'aVertex']],
    [['IS_FAR'], ['near'], [], ['Paint', 'Corner', 'aVertex']],
    [['HAS_SEA'], ['waves'], ['height'], ['Paint', 'Corner', 'wave', 'height', 'aVertex']],
    [['HAS_SEA', 'IS_FAR'], ['near'], ['height'], ['Paint', 'Corner', 'height', 'aVertex']],
  ])('with %j keeps only what is reached, each before its use', (switches, uniforms, supplied, declared) => {
    const linked = link(library, ['aVertex'], new Set(switches));
    expect(linked).toMatchObject({ uniforms, supplied });
    expect(
      linked.text
        .trim()
        .split('\n')
        .map((line) => /(\w+)_[({]/.exec(line)?.[1]),
    ).toEqual(declared);
  });

  test('tells hosts the attributes and varyings', () => {
    expect(library.signatures).toEqual({ aVertex: { parameters: [['position', 'vec3']], result: 'Corner' } });
    expect(library.structs).toEqual({
      Paint: [['wave', 'float']],
      Corner: [
        ['placed', 'vec3'],
        ['paint', 'Paint'],
      ],
    });
  });

  test('names an entry that does not exist', () => {
    expect(() => link(library, ['bVertex'], new Set())).toThrow('no function named bVertex');
  });
});

test('a library that is split lacks what only those entries use, until it is extended', () => {
  const whole = printLibrary(
    compile(`struct Leaf { vec3 placed; }; uniform float wind, sun;
    float sway() { return wind * light(); }
    Leaf leafVertex(vec3 position) { return Leaf(position * sway()); }
    float light() { return sun; }
    float ground() { return light(); }`),
    'glsl',
  );
  const { rest, part } = splitLibrary(whole, ['leafVertex']);
  expect(JSON.stringify(rest)).not.toMatch(/leaf|sway|wind/i);
  expect(link(rest, ['ground'], new Set())).toEqual(link(whole, ['ground'], new Set()));
  extendLibrary(rest, part);
  expect(rest).toEqual(whole);
  expect(link(rest, ['leafVertex'], new Set()).text).toMatch(/float light_\(.*float sway_\(.*leafVertex_\(/s);
});
