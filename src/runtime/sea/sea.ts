import { Color, Matrix3, Matrix4 } from 'three';
import { billowTexture } from '../billows.js';
import type { PartMaker } from '../part.js';
import { SEA_FRAGMENT } from './sea-fragment.js';
import { Waves } from './waves.js';

/** Wet sand, as it shows through the shallows. */
const BED_COLOR = 0x9fb8a0;
/** How far out surf reaches on a world of radius 1 km, in km. It grows with the cube root of the radius. */
const SURF_KM = 0.012;
/** Elevation per radian of the floor off a typical beach. */
const SHORE_GRADIENT = 0.45;
/** As a share of the sea's clarity. */
const REEF_DEPTH = 0.06;

const viewToPlanet = new Matrix4();

/** Open water: waves, currents, the sun's glint, the sky's reflection, shallows and surf. */
export const sea: PartMaker = ({ planet, look: { ocean, atmosphere }, state }) => {
  if (!ocean) return undefined;
  const { material, radiusKm } = planet;
  const surfWidth = (SURF_KM * Math.cbrt(radiusKm)) / radiusKm;
  const clarity = ocean.clarity ?? 0;
  const waves = new Waves(radiusKm);
  const seaViewToPlanet = { value: new Matrix3() };
  const seaBillows = { value: billowTexture() };
  material.extend('sea', {
    order: 20,
    uniforms: {
      seaViewToPlanet,
      seaBillows,
      seaOctaves: { value: waves.octaves },
      seaSkyColor: { value: new Color(atmosphere?.color ?? 0) },
      seaBedColor: { value: new Color(BED_COLOR) },
      seaSurfWidth: { value: surfWidth },
      // Where the floor shows, waves also break on the reefs that can be seen in it.
      seaSurfDepth: { value: Math.max(SHORE_GRADIENT * surfWidth, REEF_DEPTH * clarity) },
      seaClarity: { value: clarity },
      seaRadiusM: { value: 1000 * radiusKm },
    },
    fragment: SEA_FRAGMENT,
  });
  return {
    update(camera) {
      viewToPlanet.copy(camera.matrixWorldInverse).invert().premultiply(state.worldToPlanet);
      seaViewToPlanet.value.setFromMatrix4(viewToPlanet);
      waves.update(state.uniforms.planetEye.value, planet.time);
    },
    dispose: () => seaBillows.value.dispose(),
  };
};
