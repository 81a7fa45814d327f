import type { PartMaker } from '../part.js';
import { SURFACE_FRAGMENT } from './surface-fragment.js';
import { SURFACE_VERTEX } from './surface-vertex.js';

/** For a world that has neither an albedo map nor meshes to take colours from. */
const PLAIN_COLOR = 0x808080;
/** Dry ground, for a world baked without its roughness map. */
const PLAIN_ROUGHNESS = 0.9;

/** The baked maps, read by `surfaceDirection`. */
export const surface: PartMaker = ({ planet: { material }, state, assets }) => {
  const [albedoCube, roughnessCube, normalCube] = ['albedo', 'roughness', 'normal'].map((name) => assets.cube(name));
  material.defines = {
    ...material.defines,
    ...(albedoCube && { USE_ALBEDO_CUBE: '' }),
    ...(roughnessCube && { USE_ROUGHNESS_CUBE: '' }),
    ...(normalCube && { USE_NORMAL_CUBE: '' }),
  };
  material.roughness = roughnessCube ? 1 : PLAIN_ROUGHNESS;
  if (!albedoCube) {
    material.vertexColors = assets.manifest.lods.length > 0;
    if (!material.vertexColors) material.color.set(PLAIN_COLOR);
  }
  material.extend('surface', {
    uniforms: {
      ...state.uniforms,
      ...(albedoCube && { albedoCube }),
      ...(roughnessCube && { roughnessCube }),
      ...(normalCube && { normalCube }),
    },
    vertex: SURFACE_VERTEX,
    fragment: SURFACE_FRAGMENT,
  });
  return {};
};
