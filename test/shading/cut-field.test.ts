/** The near field links only the outputs that a variant reads. field-wgsl.test.ts checks that their values hold. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cutTo, nest } from '../../src/runtime/cut-field.js';
import { type FieldShader, fieldFor } from '../../src/runtime/field-shader.js';
import { LIBRARY } from '../../src/shading/built/glsl.js';
import { link } from '../../src/shading/link.js';
import { WORLDS } from '../format-1/stored.js';

function storedField(name: string): FieldShader {
  const entry = JSON.parse(readFileSync(join(WORLDS, name, 'manifest.json'), 'utf8')).field;
  return { entry, glsl: readFileSync(join(WORLDS, name, entry.glsl), 'utf8') } as FieldShader;
}

const ALBEDO = ['albedo.x', 'albedo.y', 'albedo.z'];

test.each([
  ['tiny', ['HAS_GROUND', 'HAS_ALBEDO_MAP'], [...ALBEDO, 'roughness', 'elevation', 'surface']],
  ['tiny', ['HAS_GROUND'], ['roughness', 'elevation', 'surface']],
  ['ringed', ['HAS_ALBEDO_MAP'], ALBEDO],
])('of format 1, %s with %j computes only %j', (name, switches, wanted) => {
  const field = storedField(name);
  const { glsl } = fieldFor(field, link(LIBRARY, ['meshSurface'], new Set(['USES_FIELD', ...switches])));
  const computed = [...glsl.matchAll(/^outputs\[(\d+)\] =/gm)].map(([, place]) => field.entry.outputs[Number(place)]);
  expect(computed.sort()).toEqual(wanted.toSorted());
});

test('a member that is read straight from the call is kept', () => {
  const linked = { text: 'vec3 f_(vec3 a_){return sampleField_(a_,0.).albedo_;}', supplied: ['sampleField'] };
  expect(fieldFor(storedField('ringed'), linked).glsl.match(/^outputs/gm)).toHaveLength(3);
});

test('what no kept output depends on goes, with its loops, branches, variables and functions', () => {
  const lines = (text: string): string[] => text.trim().split(/\s*\n\s*/);
  const glsl = `void field_idle(float v0, out float result0) {
result0 = v0;
}
void fieldAll(float inputs[1], out float outputs[2]) {
float v0, v1, v2, v3, v4;
bool v5;
v0 = inputs[0];
v5 = (v0 < 1.0);
v1 = v0;
for (int turn = 0; turn < 3; turn++) {
if (!v5) break;
float next0 = v1;
v1 = next0;
}
if (v5) {
field_idle(v0, v2);
}
v3 = (v5 ? v2 : v1);
v4 = -(v0);
outputs[0] = float(v3);
outputs[1] = float(v4);
}
`;
  expect(lines(cutTo(glsl, { fieldAll: [1] }))).toEqual(
    lines(`void fieldAll(float inputs[1], out float outputs[2]) {
      float v0, v4;
      v0 = inputs[0];
      v4 = -(v0);
      outputs[1] = float(v4);
    }`),
  );
  expect(lines(cutTo(glsl, { fieldAll: [0, 1] }))).toEqual(lines(glsl));
});

test('nesting leaves under two fifths of the statements, and no expression that a browser would find too deep', () => {
  const { glsl } = storedField('tiny');
  expect(nest(glsl).split(';').length).toBeLessThan(0.4 * glsl.split(';').length);
  const names = Array.from({ length: 1000 }, (_, index) => `v${index}`);
  const chain = names.map((name, index) => `${name} = -(${names[index - 1] ?? 'inputs[0]'});`);
  const nested = nest(
    ['void fieldAll() {', `float ${names.join(', ')};`, ...chain, 'outputs[0] = v999;', '}'].join('\n'),
  );
  expect(nested.split('-').length).toBe(1001);
  expect(Math.max(...nested.split('\n').map((line) => line.split('-').length))).toBeLessThan(100);
});

test('nesting puts no expression in an arm of a choice, which would make it a branch', () => {
  const { glsl } = storedField('tiny');
  const choices = nest(glsl.slice(glsl.indexOf('void field_'))).match(/\? .{0,30}/g);
  expect(choices.length).toBeGreaterThan(50);
  expect(choices.filter((arms) => /^\? (\S+ : )?\(+[a-z]/.test(arms))).toEqual([]);
});
