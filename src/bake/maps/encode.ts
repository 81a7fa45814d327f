import sharp, { type WebpOptions } from 'sharp';
import { type FileEntry, isKtx2 } from '../../manifest/manifest.js';
import { storeFile } from '../store.js';
import type { Storage } from './storage.js';

// The pool is the only source of parallelism, and no image is ever read twice.
sharp.concurrency(1);
sharp.cache(false);

export interface EncodeTask {
  texels: SharedArrayBuffer;
  size: number;
  storage: Storage;
  isSrgb: boolean;
  webp?: WebpOptions;
  folder: string;
  path: string;
}

async function encode({ texels, size, storage, isSrgb, webp, path }: EncodeTask): Promise<Uint8Array> {
  const bytes = new Uint8Array(texels);
  if (isKtx2(path)) return (await import('./ktx2.js')).encodeKtx2Face(bytes, size, isSrgb);
  const raw = { width: size, height: size, channels: storage === 'rgb8' ? 3 : 1 } as const;
  const image = sharp(bytes, { raw }).toColourspace(storage === 'rgb8' ? 'srgb' : 'b-w');
  return (webp ? image.webp(webp) : image.png({ compressionLevel: 3, adaptiveFiltering: true })).toBuffer();
}

/** Writes one face of an 8-bit map as a PNG, WebP or KTX2 with no alpha, profile or gamma. */
export async function encodeFace(task: EncodeTask): Promise<{ file: FileEntry; seconds: number }> {
  const start = performance.now();
  const file = storeFile(task.folder, task.path, await encode(task));
  return { file, seconds: (performance.now() - start) / 1000 };
}
