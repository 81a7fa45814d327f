/** The hashes by which a manifest vouches for a world's files, and for itself. */
import { createHash } from 'node:crypto';
import type { Manifest } from '../format/manifest.js';

export const sha256Of = (contents: string | Uint8Array): string => createHash('sha256').update(contents).digest('hex');

export const checksumOf = (manifest: Manifest): string =>
  sha256Of(JSON.stringify({ ...manifest, checksum: undefined }));
