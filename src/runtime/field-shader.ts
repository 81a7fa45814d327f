import { DataTexture, type IUniform, RedIntegerFormat, UnsignedIntType } from 'three';
import type { FieldEntry } from '../format/manifest.js';
import { isListedFile, type WorldSource } from './world-source.js';

/** The GLSL form of a world's field: interface 1 of docs/field.md. */
export interface FieldShader {
  entry: FieldEntry;
  glsl: string;
  /** For the uniform `fieldData`. */
  texture: DataTexture;
}

const DATA_WIDTH = 4096;

/** Git may have checked the file out with CRLF line ends. */
function readGlsl(source: WorldSource, path: string): Promise<string> {
  const asBaked = async (file: Blob): Promise<string> => (await file.text()).replaceAll('\r\n', '\n');
  return source.read(path, asBaked, {
    isOtherForm: async ({ file }) => isListedFile(new Blob([await asBaked(file)]), source.manifest.files[path]),
  });
}

export async function loadFieldShader(
  source: WorldSource,
  entry: FieldEntry,
  data: Promise<ArrayBuffer>,
): Promise<FieldShader> {
  const [glsl, bytes] = await Promise.all([readGlsl(source, entry.glsl), data]);
  const rows = Math.max(1, Math.ceil(bytes.byteLength / 4 / DATA_WIDTH));
  const words = new Uint32Array(DATA_WIDTH * rows);
  new Uint8Array(words.buffer).set(new Uint8Array(bytes));
  const texture = new DataTexture(words, DATA_WIDTH, rows, RedIntegerFormat, UnsignedIntType);
  texture.needsUpdate = true;
  return { entry, glsl, texture };
}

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
