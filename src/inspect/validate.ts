import { checksumOf, sha256Of } from '../files/hash.js';
import { readAsBaked } from '../files/read-inside.js';
import { readManifestText } from '../files/stored-world.js';
import { systemReason } from '../files/system-error.js';
import { type FileEntry, MANIFEST_FILE, type Manifest } from '../format/manifest.js';
import { parseManifest, whyTooNew } from '../format/read.js';
import { WasmMemoryError } from '../graph/wasm-memory.js';
import { InputError } from '../recipe/input-error.js';
import type { FileCheck } from './file-checks.js';
import { checkSchema } from './manifest-schema.js';

export interface ValidationFault {
  /** A path in the world. */
  file: string;
  problem: string;
}

export interface ValidationReport {
  folder: string;
  valid: boolean;
  /** How many of the files that the manifest lists were checked. */
  checkedFiles: number;
  faults: ValidationFault[];
}

/** The rules that span several keys. */
function readerProblems(manifest: Manifest): string[] {
  try {
    parseManifest(manifest);
  } catch (error) {
    return [(error as Error).message];
  }
  const isEdited = manifest.checksum !== undefined && manifest.checksum !== checksumOf(manifest);
  return isEdited ? ['has changed since the bake: its checksum differs'] : [];
}

/** What a file holds is checked only if it is the listed one. */
async function fileProblems(folder: string, path: string, entry: FileEntry, checks: FileCheck[]): Promise<string[]> {
  const bytes = await readAsBaked(folder, path).catch(systemReason);
  if (typeof bytes === 'string') return [`cannot be read: ${bytes}`];
  if (bytes.length !== entry.bytes) return [`has ${bytes.length} bytes, and the manifest lists ${entry.bytes}`];
  if (sha256Of(bytes) !== entry.sha256) {
    return ['has another SHA-256 than the manifest lists'];
  }
  const problems: string[] = [];
  for (const { check } of checks) {
    try {
      problems.push(...(await check(bytes)));
    } catch (error) {
      if (error instanceof WasmMemoryError) throw error;
      problems.push(`cannot be decoded: ${error instanceof Error ? error.message : error}`.trim());
    }
  }
  return problems;
}

/**
 * Checks a world's manifest and every file that it lists, and reports all the faults found. `location` is the world's
 * folder or its manifest. Rejects with an `InputError` only if there is no manifest to read, or it needs a later
 * version.
 */
export async function validate(location: string): Promise<ValidationReport> {
  const { folder, file: manifestFile, text } = await readManifestText(location);
  let manifest: Manifest;
  try {
    manifest = JSON.parse(text);
  } catch (error) {
    const problem = `is not JSON: ${(error as Error).message}`;
    return { folder, valid: false, checkedFiles: 0, faults: [{ file: MANIFEST_FILE, problem }] };
  }
  const tooNew = whyTooNew(manifest);
  if (tooNew) throw new InputError(`${manifestFile}: ${tooNew}`);

  const { problems, sound } = checkSchema(manifest);
  // The decoders are loaded here, so that importing the package does not wait for them.
  const checks = (await import('./file-checks.js')).fileChecks(sound);
  for (const { key, path } of sound.files ? checks : []) {
    if (!Object.hasOwn(manifest.files, path)) problems.push(`${key}: names ${path}, which "files" does not list`);
  }
  if (problems.length === 0) problems.push(...readerProblems(manifest));

  const faults = problems.map((problem) => ({ file: MANIFEST_FILE, problem }));
  const files = Object.entries(sound.files ?? {});
  for (const [file, entry] of files) {
    const ownChecks = checks.filter(({ path }) => path === file);
    for (const problem of await fileProblems(folder, file, entry, ownChecks)) faults.push({ file, problem });
  }
  return { folder, valid: faults.length === 0, checkedFiles: files.length, faults };
}
