import { createHash } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { writeFailure } from '../files/system-error.js';
import type { FileEntry } from '../format/manifest.js';

/**
 * One file of a world, written in parts. It holds nothing open, so it may be abandoned.
 * It blocks on purpose: an asynchronous write would queue behind image encoders on libuv's few threads.
 */
export class GrowingFile {
  private readonly hash = createHash('sha256');
  private bytes = 0;

  constructor(
    private readonly folder: string,
    private readonly path: string,
  ) {}

  append(part: Uint8Array): this {
    const file = join(this.folder, this.path);
    try {
      if (this.bytes === 0) mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, part, { flag: this.bytes === 0 ? 'w' : 'a' });
    } catch (error) {
      throw writeFailure(this.path, error);
    }
    this.hash.update(part);
    this.bytes += part.byteLength;
    return this;
  }

  /** Returns its entry for the manifest. */
  finish(): FileEntry {
    return { bytes: this.bytes, sha256: this.hash.digest('hex') };
  }
}

export const storeFile = (folder: string, path: string, contents: Uint8Array): FileEntry =>
  new GrowingFile(folder, path).append(contents).finish();
