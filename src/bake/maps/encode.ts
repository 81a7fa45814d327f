import type { WebpOptions } from 'sharp';
import type { Storage } from '../../format/channels.js';
import { type FileEntry, isKtx2 } from '../../format/manifest.js';
import { storeFile } from '../store.js';
import { encodePng } from './png-bands.js';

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
  if (webp) {
    const sharp = (await import('../pool-sharp.js')).poolSharp();
    return sharp(bytes, { raw: { width: size, height: size, channels: storage === 'rgb8' ? 3 : 1 } })
      .toColourspace(storage === 'rgb8' ? 'srgb' : 'b-w')
      .webp(webp)
      .toBuffer();
  }
  return encodePng(bytes, size, storage);
}

/** Writes one face of an 8-bit map as a PNG, WebP or KTX2 with no alpha, profile or gamma. */
export async function encodeFace(task: EncodeTask): Promise<{ file: FileEntry; seconds: number }> {
  const start = performance.now();
  const file = storeFile(task.folder, task.path, await encode(task));
  return { file, seconds: (performance.now() - start) / 1000 };
}
