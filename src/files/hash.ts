/** The hashes by which a manifest vouches for a world's files, and for itself. */
import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import type { Manifest } from '../format/manifest.js';

export const sha256Of = (contents: string | Uint8Array): string => createHash('sha256').update(contents).digest('hex');

export async function hashFile(file: string): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(file, { highWaterMark: 1 << 20 })) hash.update(chunk);
  return hash.digest('hex');
}

export const checksumOf = (manifest: Manifest): string =>
  sha256Of(JSON.stringify({ ...manifest, checksum: undefined }));
