import { type BufferGeometry, Mesh, SphereGeometry } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import type { WorldSource } from './world-source.js';

/** One whole-body mesh at radius 1, with a `surfaceDirection` attribute. */
export interface SurfaceLevel {
  geometry: BufferGeometry;
  /** The level is drawn from this altitude up to the next level's. */
  fromAltitudeRadii: number;
}

/** What GLTFLoader calls the `_SURFACE_DIRECTION` attribute. */
const LOADED_DIRECTION = '_surface_direction';
const SPHERE_SEGMENTS = 256;

async function decodeMesh(file: Blob): Promise<BufferGeometry> {
  const { scene } = await new GLTFLoader().parseAsync(await file.arrayBuffer(), '');
  const mesh = scene.getObjectByProperty('isMesh', true);
  if (!(mesh instanceof Mesh) || !mesh.geometry.hasAttribute(LOADED_DIRECTION)) {
    throw new Error('no mesh with _SURFACE_DIRECTION');
  }
  const geometry: BufferGeometry = mesh.geometry;
  return geometry
    .setAttribute('surfaceDirection', geometry.getAttribute(LOADED_DIRECTION))
    .deleteAttribute(LOADED_DIRECTION);
}

function smoothSphere(): BufferGeometry {
  const geometry = new SphereGeometry(1, SPHERE_SEGMENTS, SPHERE_SEGMENTS / 2).deleteAttribute('uv');
  return geometry.setAttribute('surfaceDirection', geometry.getAttribute('position').clone());
}

/** The world's meshes, finest first, or one smooth sphere if it was baked without them. */
export async function loadSurfaceLevels(source: WorldSource): Promise<SurfaceLevel[]> {
  const { lods, radiusKm } = source.manifest;
  if (lods.length === 0) return [{ geometry: smoothSphere(), fromAltitudeRadii: 0 }];
  return Promise.all(
    lods.map(async ({ file, fromAltitudeKm }) => ({
      geometry: await source.read(file, decodeMesh),
      fromAltitudeRadii: fromAltitudeKm / radiusKm,
    })),
  );
}
