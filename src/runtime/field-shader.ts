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

/** One of the field's GLSL functions under a name of its own, so that several parts can each put it in one shader. */
export interface FieldCopy {
  uniforms: Record<string, IUniform>;
  /** Declares `void NAME(vec3 direction, float footprint, out float values[count])`, which samples at time 0. */
  glsl: string;
  count: number;
  /** GLSL for an output, from an array named `values`. Nothing, if the function lacks that output. */
  read(output: string): string | undefined;
}

const ARGUMENT_BY_INPUT = new Map([
  ['x', 'direction.x'],
  ['y', 'direction.y'],
  ['z', 'direction.z'],
  ['footprint', 'footprint'],
]);

/** Splits the file before each function. */
const FUNCTION_START = /^(?= *(?:void|float|u?int) field\w*\()/m;

/** The entry and all that it calls. The rest is most of the text, which the browser would have to parse. */
function cutTo(glsl: string, entry: string): string {
  // A function comes before its callers.
  return glsl.split(FUNCTION_START).reduceRight((kept, text) => {
    const name = /^ *\w+ (field\w*\()/.exec(text)?.[1];
    return !name || name === `${entry}(` || kept.includes(name) ? text + kept : kept;
  }, '');
}

/**
 * `Surface` gives the channels that shading reads. A field that lacks that function gives all its outputs instead.
 * The manifest decides only positions in lists. None of its text enters the shader.
 */
export function copyField(shader: FieldShader, name: string, wanted: 'Elevation' | 'Surface'): FieldCopy {
  const { inputs, outputs: all, entries } = shader.entry;
  const listed = wanted === 'Elevation' ? ['elevation'] : entries?.fieldSurface;
  const [entry, outputs] = listed ? [wanted, listed] : ['All', all];
  return {
    uniforms: { [`${name}Data`]: { value: shader.texture } },
    glsl: /* glsl */ `
${cutTo(shader.glsl, `field${entry}`).replace(/\bfield/g, name)}
void ${name}(vec3 direction, float footprint, out float values[${outputs.length}]) {
  ${name}${entry}(float[](${inputs.map((input) => ARGUMENT_BY_INPUT.get(input) ?? '0.0').join()}), values);
}
`,
    count: outputs.length,
    read: (output) => (outputs.includes(output) ? `values[${outputs.indexOf(output)}]` : undefined),
  };
}
