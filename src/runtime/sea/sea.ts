import { Color, Matrix3, Matrix4 } from 'three';
import type { PartMaker } from '../planet.js';
import { SEA_FRAGMENT } from './sea-fragment.js';
import { surfDepthOf, surfWidthOf } from './surf.js';
import { Waves } from './waves.js';

/** Wet sand, as it shows through the shallows. */
const BED_COLOR = 0x9fb8a0;

const viewToPlanet = new Matrix4();

/** Open liquid: waves, currents, the sun's glint and the sky's reflection. A sea also has shallows and surf. */
export const sea: PartMaker = ({ planet, appearance: { ocean, atmosphere }, state, assets }) => {
  if (!assets.has('liquid')) return undefined;
  const { material, radiusKm } = planet;
  const clarity = ocean?.clarity ?? 0;
  const waves = new Waves(radiusKm);
  const seaViewToPlanet = { value: new Matrix3() };
  state.makeBillows();
  material.extend('sea', {
    order: 20,
    uniforms: {
      seaViewToPlanet,
      seaOctaves: { value: waves.octaves },
      seaSkyColor: { value: new Color(atmosphere?.color ?? 0) },
      seaBedColor: { value: new Color(BED_COLOR) },
      seaSurfWidth: { value: surfWidthOf(radiusKm) },
      seaSurfDepth: { value: surfDepthOf(radiusKm, clarity) },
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
  };
};
