import { type IUniform, MathUtils, Vector4 } from 'three';
import { CHANNELS } from '../../format/channels.js';
import { SHADED_CHANNELS } from '../../sampling/chunks/chunk-channels.js';
import type { Appearance } from '../appearance.js';
import type { PartMaker } from '../planet.js';
import { MAPPED_CHANNELS } from './ground.js';
import { GUESSED_CHANNELS } from './guessed-channels.js';
import { SURFACE_FRAGMENT, SURFACE_VERTEX } from './surface-shader.js';

/** For a world that has neither an albedo map nor meshes to take colours from. */
const PLAIN_COLOR = 0x808080;

const FAR = { order: -1, fragment: { common: '#define PLANET_FAR' } };

const viewport = new Vector4();

/** How strongly regolith throws light back. Air lays dust over it and lights its shadows, which makes it more matte. */
const backscatterOf = ({ atmosphere }: Appearance): number =>
  1 - 0.6 * MathUtils.smoothstep(atmosphere?.density ?? 0, 0, 0.3);

/**
 * The ground: the baked maps, read by `surfaceDirection`, and how it scatters and gives off light. The shader has
 * `USE_NAME` defined for each channel that the world has, and `USE_NAME_CUBE` for each that has a map.
 */
export const surface: PartMaker = ({ planet: { material }, appearance, state, assets }) => {
  const { channels, lods } = assets.manifest;
  const defines: Record<string, string> = appearance.ocean ? { USE_SEA: '' } : {};
  const planetGlow = { value: 1 };
  const uniforms: Record<string, IUniform> = {
    ...state.uniforms,
    planetAmplitude: { value: appearance.terrainAmplitude },
    planetBackscatter: { value: backscatterOf(appearance) },
    planetGlow,
  };
  for (const name of SHADED_CHANNELS.filter((name) => assets.has(name))) {
    defines[`USE_${name.toUpperCase()}`] = '';
    if (CHANNELS[name].kind === 'light') uniforms[`${name}Intensity`] = { value: channels?.[name].intensity ?? 1 };
  }
  const maps = [...MAPPED_CHANNELS, 'normal' as const].flatMap((name) => {
    const cube = assets.has(name) && assets.cube(name);
    return cube ? [{ name, cube, held: { value: 0 } }] : [];
  });
  for (const { name, cube, held } of maps) {
    defines[`USE_${name.toUpperCase()}_CUBE`] = '';
    Object.assign(uniforms, { [`${name}Cube`]: cube, [`${name}Held`]: held });
  }
  material.defines = { ...material.defines, ...defines };
  if (!assets.manifest.maps.albedo) {
    material.vertexColors = lods.length > 0;
    if (!material.vertexColors) material.color.set(PLAIN_COLOR);
  }
  material.extend('surface', { uniforms, vertex: SURFACE_VERTEX, fragment: SURFACE_FRAGMENT });
  if (!assets.source.manifest.channels) material.extend('guessed channels', GUESSED_CHANNELS);
  material.beforeDraw.push((renderer, camera) => {
    state.setViewport(camera, renderer.getCurrentViewport(viewport).height);
    for (const { cube, held } of maps) held.value = cube.value ? 1 : 0;
    planetGlow.value = material.emissiveIntensity;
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
