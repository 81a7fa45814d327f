import { z } from 'zod';
import { checksumOf, sha256Of } from '../files/hash.js';
import { readAsBaked } from '../files/read-inside.js';
import { readManifestText } from '../files/stored-world.js';
import { systemReason } from '../files/system-error.js';
import { CHANNEL_NAMES, CHANNELS, outputsOf } from '../format/channels.js';
import { type FileEntry, MANIFEST_FILE, type Manifest } from '../format/manifest.js';
import { parseManifest, whyTooNew } from '../format/read.js';
import { manifestSchema } from '../format/schema.js';
import { WasmMemoryError } from '../graph/wasm-memory.js';
import { presetSchema } from '../modules/preset.js';
import { InputError } from '../recipe/input-error.js';
import type { FileCheck } from './file-checks.js';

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

/** A fault under one of these spoils one entry, and under any other key the whole of it. */
const RECORDS: PropertyKey[] = ['maps', 'foliage', 'files'];

interface CheckedManifest {
  problems: string[];
  /** The parts that have no fault, whose files can still be checked. */
  sound: Partial<Manifest>;
}

/** The version that baked a world may have had other preset keys, ranges and choices. So may a plug-in. Only the
 * types of known keys are fixed. */
const isFault = ({ path, code }: z.core.$ZodIssue): boolean => path[0] !== 'preset' || code === 'invalid_type';

/** Checks every key, where `parseManifest` checks only what a reader relies on and stops at the first fault. */
function checkSchema(json: unknown): CheckedManifest {
  const issues = manifestSchema.extend({ preset: presetSchema }).safeParse(json).error?.issues.filter(isFault) ?? [];
  const problems = issues.map(({ path, message }) => {
    const problem = message.replace(/^Invalid input: /, '');
    return path.length > 0 ? `${z.core.toDotPath(path)}: ${problem}` : problem;
  });
  if (issues.some(({ path }) => path.length === 0)) return { problems, sound: {} };
  const sound = structuredClone(json) as Record<PropertyKey, Record<PropertyKey, unknown> | undefined>;
  for (const { path } of issues) {
    if (RECORDS.includes(path[0]) && path.length > 1) delete sound[path[0]]?.[path[1]];
    else delete sound[path[0]];
  }
  return { problems, sound };
}

/** Whether `channels` says what is needed to read each channel, and agrees with the maps and the field. */
function channelProblems({ channels = {}, maps, field }: Manifest): string[] {
  const problems: string[] = [];
  for (const name of CHANNEL_NAMES.filter((name) => name in channels)) {
    const [{ kind }, { intensity, classes }] = [CHANNELS[name], channels[name]];
    if (kind === 'light' && !intensity) problems.push(`channels.${name}: has no intensity`);
    else if (maps[name] && maps[name].intensity !== intensity) {
      problems.push(`maps.${name}.intensity: differs from channels.${name}.intensity`);
    }
    if (kind === 'class' && !classes) problems.push(`channels.${name}: has no classes`);
    if (field && kind !== 'normal' && outputsOf(name, field.outputs).length === 0) {
      problems.push(`channels.${name}: the field has no output for it`);
    }
  }
  for (const [entry, outputs] of Object.entries(field?.entries ?? {})) {
    const stray = outputs.find((output) => !field?.outputs.includes(output));
    if (stray) problems.push(`field.entries.${entry}: names ${stray}, which "outputs" does not list`);
  }
  return problems;
}

/** The rules that span several keys. */
function readerProblems(manifest: Manifest): string[] {
  try {
    parseManifest(manifest);
  } catch (error) {
    return [(error as Error).message];
  }
  const problems = channelProblems(manifest);
  const isEdited = manifest.checksum !== undefined && manifest.checksum !== checksumOf(manifest);
  return isEdited ? [...problems, 'has changed since the bake: its checksum differs'] : problems;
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
 * @example const { valid, faults } = await validate('out/pelagia-42');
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
