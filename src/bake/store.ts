import { createHash } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { FileEntry } from '../manifest/manifest.js';

/**
 * Writes one file of a world and returns its entry for the manifest.
 * It blocks on purpose: an asynchronous write would queue behind PNG encoders on libuv's few threads.
 */
export function storeFile(folder: string, path: string, contents: Uint8Array): FileEntry {
  const file = join(folder, path);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, contents);
  return { bytes: contents.byteLength, sha256: createHash('sha256').update(contents).digest('hex') };
}
