import { Vector3 } from 'three';
import { GLTFLoader } from 'three/examples/jsm/loaders/GLTFLoader.js';
import { expect } from 'vitest';

/** Read back by three's loader, not by the library that wrote it. */
export async function loadMesh(glb) {
  const { scene } = await new GLTFLoader().parseAsync(new Uint8Array(glb).buffer, '');
  expect(scene.children).toHaveLength(1);
  const { geometry, material } = scene.children[0];
  const [positions, normals, colors, directions] = ['position', 'normal', 'color', '_surface_direction'].map((name) => {
    const attribute = geometry.getAttribute(name);
    return Array.from({ length: attribute.count }, (_, i) => new Vector3().fromBufferAttribute(attribute, i));
  });
  return { glb, material, positions, normals, colors, directions, indices: geometry.index.array };
}

export const quantile = (values, share) => Float64Array.from(values).sort()[Math.floor(share * (values.length - 1))];
