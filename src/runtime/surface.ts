import { Data3DTexture, LinearFilter, RepeatWrapping } from 'three';
import { BILLOW_SIZE, billowTexels } from '../shading/noise.js';
import { detailOf, mappedChannelsOf } from '../shading/uniforms.js';
import type { PartMaker } from './planet.js';

/** For a world that has neither an albedo map nor meshes to take colours from. */
const PLAIN_COLOR = 0x808080;

function billowTexture(): Data3DTexture {
  const texture = new Data3DTexture(billowTexels(), BILLOW_SIZE, BILLOW_SIZE, BILLOW_SIZE);
  texture.wrapS = texture.wrapT = texture.wrapR = RepeatWrapping;
  texture.minFilter = texture.magFilter = LinearFilter;
  texture.needsUpdate = true;
  return texture;
}

/** Gives the shading its textures, as each map arrives. */
export const surface: PartMaker = ({ planet: { material, program }, state, assets }) => {
  const { maps, lods } = assets.manifest;
  const hasClouds = state.switches.includes('HAS_CLOUDS');
  const drawn = new Set([...mappedChannelsOf(assets.manifest), ...(hasClouds ? ['clouds'] : [])]);
  // Asked for now, so that the first picture has them.
  for (const name of drawn) assets.cube(name);
  const billows = hasClouds || assets.has('liquid') ? billowTexture() : null;
  state.uniforms.set({ planetBillows: billows });
  if (!maps.albedo) {
    material.vertexColors = lods.length > 0;
    if (!material.vertexColors) material.color.set(PLAIN_COLOR);
  }
  program.beforeDraw.push((draw) => state.setViewport(draw));
  return {
    update() {
      if (maps.flow && state.moment.time !== 0) drawn.add('flow');
      for (const name of drawn) state.uniforms.set({ [`${name}Cube`]: assets.cube(name)?.value });
      program.change('far', detailOf(state.moment)[2] === 1 ? { switches: ['IS_FAR'] } : undefined);
    },
    dispose: () => billows?.dispose(),
  };
};
