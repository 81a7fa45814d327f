/** A world's layer of clouds as the uniforms of clouds.glsl and cloud-volume.glsl. Lengths are in radii. */
import { appearanceOf } from '../appearance.js';
import { altitudeOf, type Moment, type ShadedManifest, type UniformValues } from '../moment.js';
import { linearFromHex } from '../srgb.js';
import { stretchOf } from './air.js';

/** Eastward, in radians a second: once around in about two hours. */
export const CLOUD_DRIFT = 0.0008;
/** Half the layer's thickness, as a share of its altitude. */
const DEPTH = 0.2;
/** Samples along a ray through near clouds. */
const STEPS = 28;
/** From further over the layer than this many times that half-thickness, no cloud is near enough to have volume. */
const VOLUME_ALTITUDE = 72;

export function cloudUniforms(manifest: ShadedManifest, moment: Moment): UniformValues | undefined {
  const { clouds } = appearanceOf(manifest);
  if (!clouds) return undefined;
  const isShown = moment.show.clouds && moment.holds('clouds');
  // A layer at the datum itself would sink into the sea.
  const altitude = Math.max(2e-4, (clouds.altitudeKm / manifest.radiusKm) * stretchOf(manifest, moment.exaggeration));
  const isNear = altitudeOf(moment) < altitude * (1 + VOLUME_ALTITUDE * DEPTH);
  const [cosine, sine] = [Math.cos(CLOUD_DRIFT * moment.time), Math.sin(CLOUD_DRIFT * moment.time)];
  return {
    cloudColor: linearFromHex(clouds.color),
    cloudDrift: [cosine, 0, sine, 0, 1, 0, -sine, 0, cosine],
    cloudRadius: 1 + altitude,
    cloudDepth: DEPTH * altitude,
    cloudSteps: isNear && isShown ? STEPS : 0,
    cloudOpacity: Number(isShown),
  };
}
