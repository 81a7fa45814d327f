import sharp, { type WebpOptions } from 'sharp';
import { type FileEntry, isKtx2 } from '../../manifest/manifest.js';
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

async function encode({
  texels,
  size,
  storedSize,
  storage,
  isSrgb,
  webp,
  compression,
  path,
}: EncodeTask): Promise<Uint8Array> {
  const bytes = new Uint8Array(texels);
  if (isKtx2(path)) return (await import('./ktx2.js')).encodeKtx2Face(bytes, size, isSrgb);
  const stored = storedSize < size ? shrink(bytes, size, storedSize, isSrgb) : bytes;
  const image = sharp(storage === 'grey16' ? new Uint16Array(texels) : stored, {
    raw: { width: storedSize, height: storedSize, channels: storage === 'rgb8' ? 3 : 1 },
  }).toColourspace(COLOR_SPACES[storage]);
  return (webp ? image.webp(webp) : image.png(compression)).toBuffer();
}

/** Writes one face of one map as a PNG, WebP or KTX2 with no alpha, profile or gamma. */
export async function encodeFace(task: EncodeTask): Promise<{ file: FileEntry; seconds: number }> {
  const start = performance.now();
  const file = storeFile(task.folder, task.path, await encode(task));
  return { file, seconds: (performance.now() - start) / 1000 };
}
