import { MathUtils, Vector3, Vector4 } from 'three';
import type { Appearance } from '../appearance.js';
import type { PartMaker } from '../planet.js';
import { SURFACE_FRAGMENT, SURFACE_VERTEX } from './surface-shader.js';

/** For a world that has neither an albedo map nor meshes to take colours from. */
const PLAIN_COLOR = 0x808080;

const FAR = { order: -1, fragment: { common: '#define PLANET_FAR' } };

const viewport = new Vector4();

/** Dry ground is regolith. Air lays dust over it and lights its shadows, which makes it more nearly matte. */
const regolithOf = ({ terrainAmplitude, ocean, giant, atmosphere }: Appearance): number =>
  ocean || giant || terrainAmplitude === 0 ? 0 : 1 - 0.6 * MathUtils.smoothstep(atmosphere?.density ?? 0, 0, 0.3);

/** The ground: the baked maps, read by `surfaceDirection`, and how it scatters light. */
export const surface: PartMaker = ({ planet: { material }, appearance, state, assets }) => {
  const cubes = ['albedo', 'roughness', 'normal'].map((name) => assets.cube(name));
  const [albedoCube, roughnessCube, normalCube] = cubes;
  const regolith = regolithOf(appearance);
  const planetMapsHeld = { value: new Vector3() };
  material.defines = {
    ...material.defines,
    ...(albedoCube && { USE_ALBEDO_CUBE: '' }),
    ...(roughnessCube && { USE_ROUGHNESS_CUBE: '' }),
    ...(normalCube && { USE_NORMAL_CUBE: '' }),
    ...(appearance.ocean && { USE_SEA: '' }),
    ...(regolith > 0 && { USE_REGOLITH: '' }),
  };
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
      planetMapsHeld,
      planetAmplitude: { value: appearance.terrainAmplitude },
      planetRegolith: { value: regolith },
    },
    vertex: SURFACE_VERTEX,
    fragment: SURFACE_FRAGMENT,
  });
  material.beforeDraw.push((renderer, camera) => {
    state.setViewport(camera, renderer.getCurrentViewport(viewport).height);
    planetMapsHeld.value.fromArray(cubes.map((cube) => (cube?.value ? 1 : 0)));
  });
  let wasFar = false;
  return {
    update() {
      // Where only the far weight counts, the shader is built without what it would multiply by 0.
      const isFar = state.uniforms.planetDetail.value.z === 1;
      if (isFar !== wasFar) material.extend('far', isFar ? FAR : undefined);
      wasFar = isFar;
    },
  };
};
