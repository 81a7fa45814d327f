import { MathUtils, Vector2 } from 'three';
import { copyField, type FieldCopy } from '../field-shader.js';
import type { PartMaker } from '../planet.js';
import { CLOUD_TOPS_LIGHT_GLSL, cloudTopsGlsl } from './cloud-tops-shader.js';

/** Real winds take minutes to cross a pixel. */
const SPEED_UP = 400;
/** Radians that the fastest wind carries a cloud before it is put back. More would show as a double image. */
const TRAVEL = 0.012;
/** Altitudes, in radii: the field is fetched below the first, and fully drawn below the second. */
const [FIELD_FROM, FIELD_BY] = [0.5, 0.35];

/**
 * The surface of a world with no ground. It moves along the flow map, if there is one, and the field redraws it wherever
 * a texel outgrows a pixel.
 */
export const cloudTops: PartMaker = ({ planet, state, assets }) => {
  if (assets.has('surface')) return undefined;
  const { maps, radiusKm } = assets.manifest;
  const { min = 0, max = 0 } = maps.flow ?? {};
  const cycleSeconds = (TRAVEL * 1000 * radiusKm) / (SPEED_UP * Math.max(1, max));
  const moving = (['albedo', 'emission'] as const).filter((name) => assets.has(name) && maps[name]);
  const uniforms = {
    cloudTopsFlow: { value: null as unknown },
    cloudTopsTravel: { value: new Vector2() },
    cloudTopsCycle: { value: new Vector2() },
    cloudTopsTexel: { value: Math.PI / 2 / (maps.albedo?.size ?? 1) },
    cloudTopsNearness: { value: 0 },
  };
  let field: FieldCopy | undefined;
  let [isFieldAsked, isFieldDrawn] = [false, false];

  function extend(near?: FieldCopy): void {
    const clouds = moving.length > 0 && {
      color_pars_fragment: cloudTopsGlsl(moving, near),
      color_fragment: `moveCloudTops(planetGround, planetUp);${maps.albedo ? ' diffuseColor.rgb = diffuse * planetGround.albedo;' : ''}`,
    };
    planet.material.extend('cloud tops', {
      order: 10,
      uniforms: { ...uniforms, ...field?.uniforms },
      fragment: { ...clouds, lights_physical_pars_fragment: CLOUD_TOPS_LIGHT_GLSL },
    });
  }
  extend();

  return {
    update() {
      const cycles = planet.time / cycleSeconds;
      // Taken in float64, so that motion is as smooth after years as at first.
      uniforms.cloudTopsCycle.value.set(cycles - Math.floor(cycles), MathUtils.clamp(cycles, -1, 1));
      const flow = cycles === 0 ? null : (assets.cube('flow')?.value ?? null);
      uniforms.cloudTopsFlow.value = flow;
      uniforms.cloudTopsTravel.value.set(min, max).multiplyScalar(flow ? TRAVEL / Math.max(1, max) : 0);

      const altitude = Math.min(state.altitude, state.detailAltitude);
      const nearness = 1 - MathUtils.smoothstep(altitude, FIELD_BY, FIELD_FROM);
      uniforms.cloudTopsNearness.value = nearness;
      if (nearness > 0 && !isFieldAsked) {
        isFieldAsked = true;
        assets.keepAsking(
          () => assets.fieldShader(),
          (shader) => {
            field = copyField(shader, 'cloudTopsField', 'Surface');
          },
        );
      }
      const near = nearness > 0 ? field : undefined;
      if (Boolean(near) !== isFieldDrawn) extend(near);
      isFieldDrawn = Boolean(near);
    },
  };
};
