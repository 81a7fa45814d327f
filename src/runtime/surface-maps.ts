import { type CompressedCubeTexture, CubeTexture, NoColorSpace, RedFormat, SRGBColorSpace } from 'three';
import { ORBIT_MAPS } from '../format/channels.js';
import { isKtx2, type MapEntry } from '../format/manifest.js';
import { loadKtx2Cube, type Transcoder } from './ktx2-cube.js';
import type { WorldSource } from './world-source.js';

export type CubeMap = CubeTexture | CompressedCubeTexture;

/** Most of a globe is seen at a slant. three lowers this to what the device offers. */
const ANISOTROPY = 8;

async function decodeFace(file: Blob, size: number): Promise<ImageBitmap> {
  // Either conversion would alter the stored values.
  const face = await createImageBitmap(file, { premultiplyAlpha: 'none', colorSpaceConversion: 'none' });
  if (face.width !== size || face.height !== size)
    throw new Error(`${face.width} x ${face.height}, not ${size} square`);
  return face;
}

async function loadImageCube(source: WorldSource, name: string, entry: MapEntry): Promise<CubeTexture> {
  const faces = await Promise.all(entry.faces.map((path) => source.read(path, (file) => decodeFace(file, entry.size))));
  const texture = new CubeTexture(faces);
  if (ORBIT_MAPS.get(name)?.isGrey) texture.format = RedFormat;
  return texture;
}

export async function loadCubeMap(
  source: WorldSource,
  name: string,
  entry: MapEntry,
  transcoder: Transcoder,
): Promise<CubeMap> {
  const texture = await (isKtx2(entry.faces[0])
    ? loadKtx2Cube(source, entry, transcoder)
    : loadImageCube(source, name, entry));
  texture.name = name;
  texture.colorSpace = entry.colorSpace === 'srgb' ? SRGBColorSpace : NoColorSpace;
  texture.anisotropy = ANISOTROPY;
  texture.needsUpdate = true;
  return texture;
}

/** Frees the GPU's copy and the decoded images, which are kept until now to survive a lost context. */
export function disposeCubeMap(texture: CubeMap): void {
  texture.dispose();
  if (texture instanceof CubeTexture) for (const face of texture.images) (face as ImageBitmap).close();
}
