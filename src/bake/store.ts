import { createHash } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { FileEntry } from '../manifest/manifest.js';
import { errorCode, systemReason } from '../preset/system-error.js';

export const isDiskFull = (error: unknown): boolean => ['ENOSPC', 'EDQUOT', 'EFBIG'].includes(errorCode(error) ?? '');

/** Worded where it happens, since an error that leaves a worker keeps little but its message. */
export function writeFailure(path: string, cause: unknown): Error {
  const advice = isDiskFull(cause) ? 'free some space, or choose another --out or a smaller --size' : 'check --out';
  return new Error(`cannot write ${path}: ${systemReason(cause)}; nothing was replaced; ${advice}`, { cause });
}

/**
 * Writes one file of a world and returns its entry for the manifest.
 * It blocks on purpose: an asynchronous write would queue behind PNG encoders on libuv's few threads.
 */
export function storeFile(folder: string, path: string, contents: Uint8Array): FileEntry {
  const file = join(folder, path);
  try {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, contents);
  } catch (error) {
    throw writeFailure(path, error);
  }
  return { bytes: contents.byteLength, sha256: createHash('sha256').update(contents).digest('hex') };
}
