import { DataTexture, RedIntegerFormat, UnsignedIntType } from 'three';
import type { FieldEntry } from '../format/manifest.js';
import { partsOf } from '../sampling/chunks/chunk-channels.js';
import type { link } from '../shading/link.js';
import { cutTo, nest } from './cut-field.js';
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

/** The members of `FieldSample` (near-field.glsl), in its order. */
const SAMPLE_MEMBERS = [
  'albedo',
  'roughness',
  'emission',
  'liquid',
  'wetness',
  'regolith',
  'cover',
  'surface',
  'elevation',
] as const;

/** How one of the functions that a host supplies calls the field. No text of the manifest's enters it. */
export interface FieldCall {
  /** `sampleField` or `sampleElevation`. */
  name: string;
  /** The field's function. */
  entry: string;
  /** Expressions for its inputs, from `direction` and `footprint`. Time is 0. */
  inputs: string[];
  outputCount: number;
  /** For each member of the result, expressions for its parts, from the outputs in `values`. */
  members: string[][];
}

type Linked = Pick<ReturnType<typeof link>, 'text' | 'supplied'>;

/** Whether a function, which is one line, reads that member of a `FieldSample`: of a variable, or of a call's result. */
const isRead = (glsl: string, member: string): boolean =>
  new RegExp(`FieldSample_ (\\w+).*\\b\\1\\.${member}_|sampleField_.*\\)\\.${member}_`).test(glsl);

/** The calls that shading makes, given it as linked GLSL, and the field's GLSL cut down to the outputs that it reads. */
export function fieldFor(
  { entry: { inputs, outputs: all, entries }, glsl }: FieldShader,
  { text, supplied }: Linked,
): { calls: FieldCall[]; glsl: string } {
  const placesByEntry: Record<string, number[]> = {};
  const calls = supplied.map((name) => {
    const isElevation = name === 'sampleElevation';
    // A field that lacks the small entry gives all its outputs.
    const listed = isElevation ? ['elevation'] : entries?.fieldSurface;
    const entry = isElevation ? 'fieldElevation' : listed ? 'fieldSurface' : 'fieldAll';
    const outputs = listed ?? all;
    placesByEntry[entry] = [];
    const members = (isElevation ? (['elevation'] as const) : SAMPLE_MEMBERS).map((member) =>
      (member === 'surface' || member === 'elevation' ? [member] : partsOf(member)).map((output) => {
        const place = outputs.indexOf(output);
        if (place < 0 || !(isElevation || isRead(text, member))) return '0.0';
        placesByEntry[entry].push(place);
        return `values[${place}]`;
      }),
    );
    return {
      name,
      entry,
      inputs: inputs.map((input) => ARGUMENT_BY_INPUT.get(input) ?? '0.0'),
      outputCount: outputs.length,
      members,
    };
  });
  return { calls, glsl: cutTo(glsl, placesByEntry) };
}

/** GLSL that defines the supplied functions. It declares the uniform `fieldData`, if the field has tables. */
export function fieldGlsl(shader: FieldShader, linked: Linked): string {
  if (linked.supplied.length === 0) return '';
  const { calls, glsl } = fieldFor(shader, linked);
  const functions = calls.map(({ name, entry, inputs, outputCount, members }) => {
    const type = members.length > 1 ? 'FieldSample_' : 'float';
    return /* glsl */ `
${type} ${name}_(vec3 direction, float footprint) {
  float values[${outputCount}];
  ${entry}(float[](${inputs}), values);
  return ${type}(${members.map((parts) => (parts.length > 1 ? `vec${parts.length}(${parts})` : parts[0]))});
}`;
  });
  return [nest(glsl), ...functions].join('\n');
}
