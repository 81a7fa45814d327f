import { CubeTexture, NoColorSpace, RedFormat, SRGBColorSpace } from 'three';
import type { MapEntry } from '../manifest/manifest.js';
import type { WorldSource } from './world-source.js';

/** Most of a globe is seen at a slant. three lowers this to what the device offers. */
const ANISOTROPY = 8;

async function decodeFace(file: Blob, size: number): Promise<ImageBitmap> {
  // Either conversion would alter the stored values.
  const face = await createImageBitmap(file, { premultiplyAlpha: 'none', colorSpaceConversion: 'none' });
  if (face.width !== size || face.height !== size)
    throw new Error(`${face.width} x ${face.height}, not ${size} square`);
  return face;
}

export async function loadCubeMap(source: WorldSource, name: string, entry: MapEntry): Promise<CubeTexture> {
  const faces = await Promise.all(entry.faces.map((path) => source.read(path, (file) => decodeFace(file, entry.size))));
  const texture = new CubeTexture(faces);
  texture.name = name;
  texture.colorSpace = entry.colorSpace === 'srgb' ? SRGBColorSpace : NoColorSpace;
  if (name === 'roughness' || name === 'clouds') texture.format = RedFormat;
  texture.anisotropy = ANISOTROPY;
  texture.needsUpdate = true;
  return texture;
}

/** Frees the GPU's copy and the decoded images, which are kept until now to survive a lost context. */
export function disposeCubeMap(texture: CubeTexture): void {
  texture.dispose();
  for (const face of texture.images) (face as ImageBitmap).close();
}
