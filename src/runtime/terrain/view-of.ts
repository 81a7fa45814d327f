import { type Camera, Frustum, Matrix4 } from 'three';
import { lookOf } from '../look.js';
import type { Planet } from '../planet.js';
import type { View } from './bounds.js';

const frustum = new Frustum();
const planetToClip = new Matrix4();

/** What a camera sees of a planet whose state is up to date. */
export function viewOf({ state, matrixWorld, manifest, exaggeration }: Planet, camera: Camera): View {
  const { planetEye, planetPixel } = state.uniforms;
  const { terrainAmplitude, ocean } = lookOf(manifest);
  planetToClip.multiplyMatrices(camera.matrixWorldInverse, matrixWorld).premultiply(camera.projectionMatrix);
  // The near and far planes are left out: they differ with the kind of depth buffer, and the horizon does their work.
  const sides = frustum.setFromProjectionMatrix(planetToClip).planes.slice(0, 4);
  return {
    eye: planetEye.value.toArray(),
    planes: sides.map(({ normal, constant }) => [...normal.toArray(), constant]),
    pixel: [planetPixel.value.x, planetPixel.value.y],
    exaggeration,
    floor: ocean && exaggeration >= 0 ? 1 : Math.max(0, 1 - terrainAmplitude * Math.abs(exaggeration)),
  };
}
