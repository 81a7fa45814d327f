import { type Camera, Frustum, Matrix4 } from 'three';
import { appearanceOf } from '../../shading/appearance.js';
import type { AnyPlanet } from '../planet.js';
import type { TerrainView } from './bounds.js';

const frustum = new Frustum();
const planetToClip = new Matrix4();

/** What a camera sees of a planet whose state is up to date. */
export function viewOf({ state, matrixWorld, manifest, exaggeration }: AnyPlanet, camera: Camera): TerrainView {
  const { eye, pixel } = state.moment;
  const { terrainAmplitude, ocean } = appearanceOf(manifest);
  planetToClip.multiplyMatrices(camera.matrixWorldInverse, matrixWorld).premultiply(camera.projectionMatrix);
  // The near and far planes are left out: they differ with the kind of depth buffer, and the horizon does their work.
  const sides = frustum.setFromProjectionMatrix(planetToClip).planes.slice(0, 4);
  return {
    eye,
    planes: sides.map(({ normal, constant }) => [...normal.toArray(), constant]),
    pixel,
    exaggeration,
    floor: ocean && exaggeration >= 0 ? 1 : Math.max(0, 1 - terrainAmplitude * Math.abs(exaggeration)),
  };
}
