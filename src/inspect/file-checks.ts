/** What each file that a manifest names must hold. */
import { gunzipSync } from 'node:zlib';
import { type FieldEntry, isKtx2, type Manifest, type MapEntry } from '../format/manifest.js';
import { unpackRivers } from '../format/rivers.js';
import { importProblems } from '../graph/kernel.js';
import { checkGlb, checkSurfaceMesh } from './check-glb.js';
import { checkImage, checkKtx2, type ImageForm } from './check-image.js';

export interface FileCheck {
  /** The manifest's key that names the file. */
  key: string;
  path: string;
  /** Returns the file's problems, and throws if it cannot be decoded at all. */
  check(bytes: Buffer<ArrayBuffer>): Promise<string[]> | string[];
}

/** The module is compiled and never run. */
async function checkWasm(bytes: Buffer<ArrayBuffer>, { precise }: FieldEntry): Promise<string[]> {
  const module = await WebAssembly.compile(bytes);
  const functions = WebAssembly.Module.exports(module).flatMap(({ name, kind }) => (kind === 'function' ? name : []));
  const missing = (precise ? ['evaluate', 'evaluatePrecise'] : ['evaluate']).filter(
    (name) => !functions.includes(name),
  );
  return [...importProblems(module), ...missing.map((name) => `exports no function "${name}"`)];
}

function checkGzip(bytes: Buffer): string[] {
  gunzipSync(bytes);
  return [];
}

function checkRivers(bytes: Buffer): string[] {
  unpackRivers(Uint8Array.from(bytes).buffer);
  return [];
}

const checkGlsl = (bytes: Buffer, { entries = {} }: FieldEntry): string[] =>
  ['fieldAll', ...Object.keys(entries)]
    .filter((name) => !bytes.includes(`${name}(`))
    .map((name) => `declares no function ${name}`);

const image = (key: string, path: string, form: ImageForm): FileCheck => ({
  key,
  path,
  check: (bytes) => checkImage(path, bytes, form),
});

function mapChecks([name, map]: [string, MapEntry]): FileCheck[] {
  const key = `maps.${name}`;
  return [map, ...(map.tiers ?? [])].flatMap(({ size, faces }) =>
    faces.map((path) =>
      isKtx2(path)
        ? { key, path, check: (bytes: Buffer) => checkKtx2(bytes, size, map.colorSpace === 'srgb') }
        : image(key, path, { size: [size, size], bits: name === 'height' ? 16 : 8 }),
    ),
  );
}

export function fileChecks({
  maps = {},
  lods = [],
  rings,
  foliage = {},
  field,
  geography,
  preview,
}: Partial<Manifest>): FileCheck[] {
  const checks = Object.entries(maps).flatMap(mapChecks);
  for (const [level, { file, triangles }] of lods.entries()) {
    checks.push({ key: `lods[${level}]`, path: file, check: (bytes) => checkSurfaceMesh(bytes, triangles) });
  }
  for (const [kind, { file }] of Object.entries(foliage)) {
    checks.push({ key: `foliage.${kind}`, path: file, check: checkGlb });
  }
  if (rings) {
    checks.push(
      ...[rings.color, rings.opacity].map((path) => image('rings', path, { size: [rings.size, 1], bits: 8 })),
    );
  }
  if (field) {
    checks.push(
      { key: 'field.wasm', path: field.wasm, check: (bytes) => checkWasm(bytes, field) },
      { key: 'field.glsl', path: field.glsl, check: (bytes) => checkGlsl(bytes, field) },
      { key: 'field.data', path: field.data, check: checkGzip },
    );
  }
  if (geography) checks.push({ key: 'geography.rivers', path: geography.rivers, check: checkRivers });
  if (preview) checks.push(image('preview', preview.file, {}));
  return checks;
}
