/** One face of a baked map, whatever its format. */
import { join } from 'node:path';
import sharp, { type KernelEnum, type Sharp } from 'sharp';
import { readInside } from '../files/read-inside.js';
import { isKtx2 } from '../format/manifest.js';
import { WasmMemoryError } from '../graph/wasm-memory.js';
import { InputError } from '../recipe/input-error.js';

export interface Face {
  texels: Uint8Array | Uint16Array;
  channels: number;
  white: number;
}

export const unreadableImage = (file: string, cause: unknown): InputError =>
  new InputError(`${file} is missing or is not a whole image inside the world; bake the world again`, { cause });

async function openImage(path: string, bytes: Uint8Array, mostSize: number): Promise<Sharp> {
  if (!isKtx2(path)) return sharp(bytes);
  const { size, texels } = await (await import('../bake/maps/ktx2-decode.js')).decodeKtx2(bytes, mostSize);
  return sharp(texels, { raw: { width: size, height: size, channels: 4 } }).removeAlpha();
}

/** The face at `size` texels a side. */
export async function readFace(
  folder: string,
  path: string,
  size: number,
  kernel: keyof KernelEnum = 'linear',
): Promise<Face> {
  try {
    const image = await openImage(path, await readInside(folder, path), size);
    const { depth, channels } = await image.metadata();
    const wide = depth === 'ushort';
    const { data, info } = await image
      .resize(size, size, { kernel, fit: 'fill' })
      .toColourspace(wide ? 'grey16' : channels === 1 ? 'b-w' : 'srgb')
      .raw({ depth: wide ? 'ushort' : 'uchar' })
      .toBuffer({ resolveWithObject: true });
    const texels = wide ? new Uint16Array(data.buffer, data.byteOffset, data.length / 2) : data;
    return { texels, channels: info.channels, white: wide ? 65535 : 255 };
  } catch (cause) {
    throw cause instanceof WasmMemoryError ? cause : unreadableImage(join(folder, path), cause);
  }
}
