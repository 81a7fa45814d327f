import sharp, { type WebpOptions } from 'sharp';
import type { Storage } from './storage.js';

// The pool is the only source of parallelism, and no image is ever read twice.
sharp.concurrency(1);
sharp.cache(false);

export function encodeWebp(texels: Uint8Array, size: number, storage: Storage, options: WebpOptions): Promise<Buffer> {
  const raw = { width: size, height: size, channels: storage === 'rgb8' ? 3 : 1 } as const;
  return sharp(texels, { raw })
    .toColourspace(storage === 'rgb8' ? 'srgb' : 'b-w')
    .webp(options)
    .toBuffer();
}
