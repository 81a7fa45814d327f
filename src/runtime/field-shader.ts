import { DataTexture, RedIntegerFormat, UnsignedIntType } from 'three';
import type { FieldEntry } from '../format/manifest.js';
import { partsOf } from '../sampling/chunks/chunk-channels.js';
import { isListedFile, type WorldSource } from './world-source.js';

/** The GLSL form of a world's field: interface 1 of docs/field.md. */
export interface FieldShader {
  /** Differs between fields. */
  id: number;
  entry: FieldEntry;
  glsl: string;
  /** For the uniform `fieldData`. */
  texture: DataTexture;
}

const DATA_WIDTH = 4096;

let loaded = 0;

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
  return { id: ++loaded, entry, glsl, texture };
}

const ARGUMENT_BY_INPUT = new Map([
  ['x', 'direction.x'],
  ['y', 'direction.y'],
  ['z', 'direction.z'],
  ['footprint', 'footprint'],
]);

/** Splits the file before each function. */
const FUNCTION_START = /^(?= *(?:void|float|u?int) field\w*\()/m;

/** The entries and all that they call. The rest is most of the text, which the browser would have to parse. */
export function cutTo(glsl: string, entries: string[]): string {
  // A function comes before its callers.
  return glsl.split(FUNCTION_START).reduceRight((kept, text) => {
    const name = /^ *\w+ (field\w*)\(/.exec(text)?.[1];
    return !name || entries.includes(name) || kept.includes(`${name}(`) ? text + kept : kept;
  }, '');
}

/** The outputs that fill each member of `FieldSample` (near-field.glsl), in its order. */
const SAMPLE_OUTPUTS = [
  ...(['albedo', 'roughness', 'emission', 'liquid', 'wetness', 'regolith', 'cover'] as const).map(partsOf),
  ['surface'],
  ['elevation'],
];

/** How one of the functions that a host supplies calls the field. No text of the manifest's enters it. */
export interface FieldCall {
  /** The field's function. */
  entry: string;
  /** Expressions for its inputs, from `direction` and `footprint`. Time is 0. */
  inputs: string[];
  outputCount: number;
  /** For each member of the result, expressions for its parts, from the outputs in `values`. */
  members: string[][];
}

/** `supplied` is `sampleField` or `sampleElevation`. A field that lacks a small entry for it gives all its outputs. */
export function fieldCallOf({ entry: { inputs, outputs: all, entries } }: FieldShader, supplied: string): FieldCall {
  const isElevation = supplied === 'sampleElevation';
  const listed = isElevation ? ['elevation'] : entries?.fieldSurface;
  const outputs = listed ?? all;
  const read = (output: string): string => (outputs.includes(output) ? `values[${outputs.indexOf(output)}]` : '0.0');
  return {
    entry: isElevation ? 'fieldElevation' : listed ? 'fieldSurface' : 'fieldAll',
    inputs: inputs.map((input) => ARGUMENT_BY_INPUT.get(input) ?? '0.0'),
    outputCount: outputs.length,
    members: (isElevation ? [['elevation']] : SAMPLE_OUTPUTS).map((parts) => parts.map(read)),
  };
}

/** GLSL that defines those functions. It declares the uniform `fieldData`, if the field has tables. */
export function fieldGlsl(shader: FieldShader, supplied: string[]): string {
  if (supplied.length === 0) return '';
  const calls = supplied.map((name) => ({ name, ...fieldCallOf(shader, name) }));
  const functions = calls.map(({ name, entry, inputs, outputCount, members }) => {
    const type = members.length > 1 ? 'FieldSample_' : 'float';
    return /* glsl */ `
${type} ${name}_(vec3 direction, float footprint) {
  float values[${outputCount}];
  ${entry}(float[](${inputs}), values);
  return ${type}(${members.map((parts) => (parts.length > 1 ? `vec${parts.length}(${parts})` : parts[0]))});
}`;
  });
  return [
    cutTo(
      shader.glsl,
      calls.map(({ entry }) => entry),
    ),
    ...functions,
  ].join('\n');
}
