import sharp, { type WebpOptions } from 'sharp';
import type { FileEntry } from '../../manifest/manifest.js';
import { storeFile } from '../store.js';
import { shrink } from './shrink.js';
import type { Compression, Storage } from './storage.js';

// The pool is the only source of parallelism, and no image is ever read twice.
sharp.concurrency(1);
sharp.cache(false);

export interface EncodeTask {
  texels: SharedArrayBuffer;
  size: number;
  storage: Storage;
  isSrgb: boolean;
  compression: Compression;
  webp?: WebpOptions;
  /** Below `size` for a smaller copy of an 8-bit map. */
  storedSize: number;
  folder: string;
  path: string;
}

const COLOR_SPACES: Record<Storage, string> = { grey8: 'b-w', grey16: 'grey16', rgb8: 'srgb' };

/** Writes one face of one map as a PNG or WebP with no alpha, profile or gamma. */
export async function encodeFace(task: EncodeTask): Promise<{ file: FileEntry; seconds: number }> {
  const start = performance.now();
  const { texels, size, storedSize, storage } = task;
  const bytes = new Uint8Array(texels);
  const stored = storedSize < size ? shrink(bytes, size, storedSize, task.isSrgb) : bytes;
  const image = sharp(storage === 'grey16' ? new Uint16Array(texels) : stored, {
    raw: { width: storedSize, height: storedSize, channels: storage === 'rgb8' ? 3 : 1 },
  }).toColourspace(COLOR_SPACES[storage]);
  const encoded = await (task.webp ? image.webp(task.webp) : image.png(task.compression)).toBuffer();
  return { file: storeFile(task.folder, task.path, encoded), seconds: (performance.now() - start) / 1000 };
}
