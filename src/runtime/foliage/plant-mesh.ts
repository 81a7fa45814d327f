import {
  type BufferGeometry,
  InstancedBufferGeometry,
  type InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  type Material,
  Mesh,
  Sphere,
} from 'three';
import { PLANT } from '../../sampling/plants/scatter.js';
import { castNoShadow } from '../bodies.js';

const ATTRIBUTES = {
  plantFoot: [4, PLANT.foot],
  plantShape: [4, PLANT.height],
  plantGround: [4, PLANT.ground],
  plantSlope: [4, PLANT.slope],
};
/** Shadows lie on the ground, so they come before whatever else is transparent. */
const SHADOW_ORDER = -3;

/** Draws a piece of a model once for each plant in a buffer. */
export function plantMesh(
  piece: BufferGeometry,
  material: Material,
  plants: InstancedInterleavedBuffer,
): Mesh<InstancedBufferGeometry> {
  const geometry = new InstancedBufferGeometry().setIndex(piece.index);
  geometry.boundingSphere = new Sphere(undefined, 0);
  for (const [name, attribute] of Object.entries(piece.attributes)) geometry.setAttribute(name, attribute);
  for (const [name, [size, offset]] of Object.entries(ATTRIBUTES)) {
    geometry.setAttribute(name, new InterleavedBufferAttribute(plants, size, offset));
  }
  const mesh = new Mesh(geometry, material);
  castNoShadow(mesh);
  if (material.transparent) mesh.renderOrder = SHADOW_ORDER;
  return Object.assign(mesh, { frustumCulled: false, receiveShadow: true, matrixAutoUpdate: false });
}

export function disposePlantMesh(mesh: Mesh): void {
  const { geometry } = mesh;
  // WebGPURenderer holds on to a mesh until it hears this.
  mesh.dispatchEvent({ type: 'dispose' });
  // The model's own buffers are shared, and would be freed with it.
  for (const name of Object.keys(geometry.attributes)) if (!(name in ATTRIBUTES)) geometry.deleteAttribute(name);
  geometry.setIndex(null).dispose();
}
