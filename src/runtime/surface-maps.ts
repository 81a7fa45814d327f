import { CubeTexture, NoColorSpace, RedFormat, SRGBColorSpace } from 'three';
import type { MapEntry } from '../manifest/manifest.js';
import type { WorldSource } from './world-source.js';

/** The cube maps that shade the surface. One that the world was baked without is absent. */
export interface SurfaceMaps {
  albedo?: CubeTexture;
  roughness?: CubeTexture;
  normal?: CubeTexture;
}

const SURFACE_MAP_NAMES = ['albedo', 'roughness', 'normal'] as const;

/** Most of a globe is seen at a slant. three lowers this to what the device offers. */
const ANISOTROPY = 8;

async function decodeFace(file: Blob, size: number): Promise<ImageBitmap> {
  // Either conversion would alter the stored values.
  const face = await createImageBitmap(file, { premultiplyAlpha: 'none', colorSpaceConversion: 'none' });
  if (face.width !== size || face.height !== size)
    throw new Error(`${face.width} x ${face.height}, not ${size} square`);
  return face;
}

async function loadCubeMap(source: WorldSource, name: string, entry: MapEntry): Promise<CubeTexture> {
  const faces = await Promise.all(entry.faces.map((path) => source.read(path, (file) => decodeFace(file, entry.size))));
  const texture = new CubeTexture(faces);
  texture.name = name;
  texture.colorSpace = entry.colorSpace === 'srgb' ? SRGBColorSpace : NoColorSpace;
  if (name === 'roughness') texture.format = RedFormat;
  texture.anisotropy = ANISOTROPY;
  texture.needsUpdate = true;
  return texture;
}

export async function loadSurfaceMaps(source: WorldSource): Promise<SurfaceMaps> {
  const { maps } = source.manifest;
  const loading = SURFACE_MAP_NAMES.filter((name) => name in maps).map(
    async (name) => [name, await loadCubeMap(source, name, maps[name])] as const,
  );
  return Object.fromEntries(await Promise.all(loading));
}

/** Frees the GPU's copies and the decoded images, which are kept until now to survive a lost context. */
export function disposeSurfaceMaps(maps: SurfaceMaps): void {
  for (const name of SURFACE_MAP_NAMES) {
    maps[name]?.dispose();
    for (const face of maps[name]?.images ?? []) (face as ImageBitmap).close();
  }
}
