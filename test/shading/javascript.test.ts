/** The printer of JavaScript, against the CPU's WebAssembly. */
import { expect, test } from 'vitest';
import { check } from '../../src/shading/compiler/check.js';
import { parse } from '../../src/shading/compiler/parse.js';
import { printJs } from '../../src/shading/compiler/print-js.js';
import { compileOnCpu } from './run-on-cpu.js';

const DECLARATIONS = `
  const bool HAS_A = false;
  const bool HAS_B = false;
  const vec3 SLANT = normalize(vec3(1, 2, -.5));
  uniform float gain;
  uniform vec2 unset;
  uniform vec4 table[2];
  uniform sampler2D picture;
  struct Pair { vec3 at; float size; };
  Pair grown(Pair pair) { pair.at.zx *= 2.; pair.size += 1.; return pair; }`;
const UNIFORMS = { HAS_A: true, gain: 1.5, table: [1, 2, 3, 4, -5, 6, -7, 8] };
const textures = { picture: { kind: '2D', width: 1, height: 1, depth: 1, values: new Uint8Array(4) } };
const POINTS = [
  [0.3, -1.2, 0.7, 2],
  [-0.6, 0.4, -1.9, -0.25],
];

const sourceOf = (body: string): string => `${DECLARATIONS} vec4 run(vec4 at) { ${body} }`;
const print = (body: string): string => printJs(check([parse('test.glsl', sourceOf(body))]), 'run', ['HAS_A']);

test.each([
  'return 1. - at * gain / (2. + abs(at.wzyx)) - -at + vec4(unset, 1, at.x > 0.);',
  'return mix(at, at.yxwz, .3) + clamp(at, -.5, .25) + smoothstep(-1., gain, at) + step(.1, at) + mod(at, .75) + fract(at);',
  'vec4 q = abs(at) + .5; return pow(q, at) + exp2(at) + log(q) + inversesqrt(q) + atan(at, q) + max(at, 0.) + sin(at);',
  'return vec4(cross(normalize(at.xyz), SLANT) * dot(at, at.yzwx), length(at.x) + distance(at.xy, at.zw));',
  'Pair a = Pair(at.xyz, at.w), b = grown(a); b.at[int(gain)] = 7.; return vec4(a.at + b.at, a.size * b.size);',
  'vec4 sum = vec4(0); for (int i = 0; i < 3; i++) { if (i == 2) break; sum += table[i] * float(i + 1); } return sum * at;',
  'if (HAS_B) return textureLod(picture, at.xy, 0.); return HAS_A && at.xy != at.xx && at.z > 0. ? at : vec4(at == at);',
])('%s', async (body) => {
  const { run } = await import(`data:text/javascript,${encodeURIComponent(print(body))}`);
  const expected = compileOnCpu(sourceOf(body), { HAS_A: true, HAS_B: false })(POINTS, {
    uniforms: UNIFORMS,
    textures,
  });
  for (const [index, point] of POINTS.entries()) {
    expect(run((name) => UNIFORMS[name], point)).toEqual(expected[index].map((part) => expect.closeTo(part, 4)));
  }
});

test('what it lacks stops the build, with the function and the fix', () => {
  expect(() => print('return textureLod(picture, at.xy, 0.);')).toThrow(/run has a texture.*only under a switch/);
  expect(() => print('return dFdx(at);')).toThrow('dFdx()');
});
