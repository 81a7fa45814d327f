import type { IUniform } from 'three';
import type { FieldShader } from './field-shader.js';

/** The field's GLSL under names of its own, so that several parts can each put it in one shader. */
export interface FieldCopy {
  uniforms: Record<string, IUniform>;
  glsl: string;
}

const ARGUMENT_BY_INPUT = new Map([
  ['x', 'direction.x'],
  ['y', 'direction.y'],
  ['z', 'direction.z'],
  ['footprint', 'footprint'],
]);

/**
 * Declares `vec3 NAME(vec3 direction, float footprint)`, at time 0: the elevation three times over, or sRGB albedo.
 * The manifest decides only positions in lists. None of its text enters the shader.
 */
export function copyField(shader: FieldShader, name: string, wanted: 'elevation' | 'albedo'): FieldCopy {
  const { inputs, outputs } = shader.entry;
  const given = inputs.map((input) => ARGUMENT_BY_INPUT.get(input) ?? '0.0');
  const [entry, count, positions] =
    wanted === 'elevation'
      ? ['Elevation', 1, [0]]
      : ['All', outputs.length, ['x', 'y', 'z'].map((axis) => outputs.indexOf(`albedo.${axis}`))];
  return {
    uniforms: { [`${name}Data`]: { value: shader.texture } },
    glsl: /* glsl */ `
${shader.glsl.replace(/\bfield/g, name)}
vec3 ${name}(vec3 direction, float footprint) {
  float outputs[${count}];
  ${name}${entry}(float[](${given.join()}), outputs);
  return vec3(${positions.map((position) => `outputs[${position}]`).join()});
}
`,
  };
}
