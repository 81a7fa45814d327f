import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { storeFile } from '../../src/bake/store.js';
import { checksumOf } from '../../src/files/hash.js';

const PREVIEW_SIZE = 32;

/** No option makes a world's picture smaller, and it would be most of a stored world's bytes. */
export async function shrinkPreview(folder: string): Promise<void> {
  const manifest = JSON.parse(readFileSync(join(folder, 'manifest.json'), 'utf8'));
  const png = await sharp(join(folder, manifest.preview.file)).resize(PREVIEW_SIZE).toBuffer();
  manifest.files[manifest.preview.file] = storeFile(folder, manifest.preview.file, png);
  manifest.checksum = checksumOf(manifest);
  writeFileSync(join(folder, 'manifest.json'), `${JSON.stringify(manifest, null, 2)}\n`);
}
