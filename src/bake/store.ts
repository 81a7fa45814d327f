import { createHash } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { sha256Of } from '../files/hash.js';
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

/** A task that stores `data` gzipped. It gives the entries of the file and of what that holds. */
export const packData = ({ data, folder, path }: { data: Uint8Array; folder: string; path: string }) => ({
  file: storeFile(folder, path, gzipSync(data, { level: 1, memLevel: 9, chunkSize: 1 << 22 })),
  unpacked: { bytes: data.byteLength, sha256: sha256Of(data) },
});
