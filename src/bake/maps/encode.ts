import sharp from 'sharp';
import type { FileEntry } from '../../manifest/manifest.js';
import { storeFile } from '../store.js';
import { shrinkColor } from './shrink.js';
import type { Compression, Storage } from './storage.js';

// The pool is the only source of parallelism, and no image is ever read twice.
sharp.concurrency(1);
sharp.cache(false);

export interface EncodeTask {
  texels: SharedArrayBuffer;
  size: number;
  storage: Storage;
  compression: Compression;
  /** Below `size` for a smaller copy of a colour map. */
  storedSize: number;
  folder: string;
  path: string;
}

const COLOR_SPACES: Record<Storage, string> = { grey8: 'b-w', grey16: 'grey16', rgb8: 'srgb' };

/** Writes one face of one map as a PNG with no alpha, profile or gamma. */
export async function encodeFace(task: EncodeTask): Promise<{ file: FileEntry; seconds: number }> {
  const start = performance.now();
  const { texels, size, storedSize, storage } = task;
  const bytes = new Uint8Array(texels);
  const stored = storedSize < size ? shrinkColor(bytes, size, storedSize) : bytes;
  const png = await sharp(storage === 'grey16' ? new Uint16Array(texels) : stored, {
    raw: { width: storedSize, height: storedSize, channels: storage === 'rgb8' ? 3 : 1 },
  })
    .toColourspace(COLOR_SPACES[storage])
    .png(task.compression)
    .toBuffer();
  return { file: storeFile(task.folder, task.path, png), seconds: (performance.now() - start) / 1000 };
}
