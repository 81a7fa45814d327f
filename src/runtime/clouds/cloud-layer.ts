import { Color, Matrix3, Matrix4 } from 'three';
import type { Appearance } from '../appearance.js';
import type { PartContext } from '../planet.js';
import type { CubeMap } from '../surface-maps.js';
import { SLAB, VOLUME_REACH } from './cloud-volume.js';

/** Eastward, in radians a second: once around in about two hours. */
const DRIFT = 0.0008;
/** Half the layer's thickness, as a share of its altitude. */
const DEPTH = 0.2;
/** Samples along a ray through near clouds. */
const STEPS = 28;

const turn = new Matrix4();

/** A world's `clouds` map as the uniforms of `CLOUD_GLSL`. Lengths are in radii. */
export class CloudLayer {
  readonly uniforms = {
    cloudCube: { value: null as CubeMap | null },
    cloudColor: { value: new Color() },
    cloudDrift: { value: new Matrix3() },
    cloudRadius: { value: 1 },
    cloudDepth: { value: 1 },
    cloudSteps: { value: 0 },
    cloudOpacity: { value: 0 },
  };

  constructor(
    private readonly context: PartContext,
    private readonly layer: NonNullable<Appearance['clouds']>,
  ) {
    this.uniforms.cloudColor.value.set(layer.color);
    context.state.makeBillows();
    // Asked for now, so that the first picture has them.
    context.assets.cube('clouds');
  }

  /** `stretch` multiplies the layer's altitude. */
  update(stretch: number): void {
    const { planet, state, assets } = this.context;
    const { cloudCube, cloudDrift, cloudRadius, cloudDepth, cloudSteps, cloudOpacity } = this.uniforms;
    cloudCube.value = (planet.show.clouds && assets.cube('clouds')?.value) || null;
    cloudOpacity.value = cloudCube.value ? 1 : 0;
    // A layer at the datum itself would sink into the sea.
    const altitude = Math.max(2e-4, (this.layer.altitudeKm / planet.radiusKm) * stretch);
    cloudRadius.value = 1 + altitude;
    cloudDepth.value = DEPTH * altitude;
    const isNear = state.altitude < altitude + (SLAB.top + VOLUME_REACH[1]) * cloudDepth.value;
    cloudSteps.value = isNear && cloudCube.value ? STEPS : 0;
    cloudDrift.value.setFromMatrix4(turn.makeRotationY(-DRIFT * planet.time));
  }
}
