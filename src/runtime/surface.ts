import { Data3DTexture, LinearFilter, RepeatWrapping } from 'three';
import { BILLOW_SIZE, billowTexels } from '../shading/noise.js';
import { detailOf, mappedChannelsOf } from '../shading/uniforms.js';
import type { PartMaker } from './planet.js';
import type { CubeSlot } from './world-assets.js';

/** For a world that has neither an albedo map nor meshes to take colours from. */
const PLAIN_COLOR = 0x808080;
/** The program for near detail is linked from this many times the altitude at which it is first drawn. */
const LINK_AHEAD = 4;

function billowTexture(): Data3DTexture {
  const texture = new Data3DTexture(billowTexels(), BILLOW_SIZE, BILLOW_SIZE, BILLOW_SIZE);
  texture.wrapS = texture.wrapT = texture.wrapR = RepeatWrapping;
  texture.minFilter = texture.magFilter = LinearFilter;
  texture.needsUpdate = true;
  return texture;
}

/** Gives the shading its textures, as each map arrives. */
export const surface: PartMaker = ({ planet, state, assets }) => {
  const { material, program, linker } = planet;
  const { maps, lods } = assets.manifest;
  const hasClouds = state.switches.includes('HAS_CLOUDS');
  // Asked for now, so that the first picture has them. A small copy is freed as soon as a sharper one arrives.
  for (const name of [...mappedChannelsOf(assets.manifest), ...(hasClouds ? ['clouds'] : [])]) {
    state.uniforms.follow(`${name}Cube`, assets.cube(name) as CubeSlot);
  }
  let flow: CubeSlot | undefined;
  state.uniforms.follow('flowCube', {
    get value() {
      return flow?.value ?? null;
    },
  });
  const billows = hasClouds || assets.has('liquid') ? billowTexture() : null;
  state.uniforms.set({ planetBillows: billows });
  if (!maps.albedo) {
    material.vertexColors = lods.length > 0;
    if (!material.vertexColors) material.color.set(PLAIN_COLOR);
  }
  program.beforeDraw.push((draw) => state.setViewport(draw));
  const isFarFrom = (altitude: number): boolean => {
    const { moment } = state;
    return detailOf({ ...moment, detailAltitude: Math.min(altitude, moment.detailAltitude ?? Infinity) })[2] === 1;
  };
  return {
    update() {
      if (state.moment.time !== 0) flow ??= assets.cube('flow');
      const isFar = isFarFrom(Infinity);
      // Nearer, the saving would be too small to be worth another program.
      const isAlone = state.bodies.length === 0 && !state.scene.some((object) => 'isSkyLight' in object);
      program.change('far', isFar ? { switches: isAlone ? ['IS_FAR', 'IS_ALONE'] : ['IS_FAR'] } : undefined);
      if (isFar && !planet.lod.standIn && !isFarFrom(state.clearance / LINK_AHEAD)) {
        linker.prepare(planet.linkRequestWith({ far: undefined }));
      }
    },
    dispose: () => billows?.dispose(),
  };
};
