import type { WebpOptions } from 'sharp';
import type { Storage } from '../../format/channels.js';
import { poolSharp } from '../pool-sharp.js';

export function encodeWebp(texels: Uint8Array, size: number, storage: Storage, options: WebpOptions): Promise<Buffer> {
  const raw = { width: size, height: size, channels: storage === 'rgb8' ? 3 : 1 } as const;
  const sharp = poolSharp();
  return sharp(texels, { raw })
    .toColourspace(storage === 'rgb8' ? 'srgb' : 'b-w')
    .webp(options)
    .toBuffer();
}
