import { DataTexture, RedIntegerFormat, UnsignedIntType } from 'three';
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
