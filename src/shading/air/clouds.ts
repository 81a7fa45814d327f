/** A world's layer of clouds as the uniforms of the cloud*.glsl files. Lengths are in radii. */
import { appearanceOf } from '../appearance.js';
import type { Moment, ShadedManifest, UniformValues } from '../moment.js';
import { linearFromHex } from '../srgb.js';
import { stretchOf } from './air.js';

/** Eastward, in radians a second: once around in about two hours. */
const CLOUD_DRIFT = 0.0008;
/** Weather goes the way that its world turns. On a locked world it keeps its place under the sun. */
const DRIFT_BY_SPIN = { prograde: 1, retrograde: -1, locked: 0 };
/** From the clouds' base to their highest tops: as a share of their altitude, and at most in radii, since no map has heaps wider. */
const THICKNESS = { share: 1.15, most: 0.012 };
/** A deck has no heaps, so its thickness is only the depth over which it fades as the eye sinks into it. */
const DECK_THICKNESS = 0.3;
/** As a share of that thickness, and at least in radii, so that heaps reach up to the size of the map's texels. */
const HEAP_WIDTH = { share: 1.05, least: 0.002 };

/** The cosine and sine of the angle that the clouds have drifted through. */
export function cloudTurn(manifest: Pick<ShadedManifest, 'preset'>, time: number): [number, number] {
  const angle = CLOUD_DRIFT * time * DRIFT_BY_SPIN[appearanceOf(manifest).climate?.spin ?? 'prograde'];
  return [Math.cos(angle), Math.sin(angle)];
}

export function cloudUniforms(manifest: ShadedManifest, moment: Moment): UniformValues | undefined {
  const { clouds, cloudDeck } = appearanceOf(manifest);
  if (!clouds) return undefined;
  const isShown = moment.show.clouds && moment.holds('clouds');
  // A layer at the datum itself would sink into the sea.
  const altitude = Math.max(2e-4, (clouds.altitudeKm / manifest.radiusKm) * stretchOf(manifest, moment.exaggeration));
  const thickness = Math.min(THICKNESS.most, (cloudDeck ? DECK_THICKNESS : THICKNESS.share) * altitude);
  const [cosine, sine] = cloudTurn(manifest, moment.time);
  return {
    cloudColor: linearFromHex(clouds.color),
    cloudShadeColor: linearFromHex(cloudDeck?.shadeColor ?? clouds.color),
    cloudDrift: [cosine, 0, sine, 0, 1, 0, -sine, 0, cosine],
    cloudRadius: 1 + altitude,
    cloudThickness: thickness,
    cloudHeapWidth: Math.max(HEAP_WIDTH.least, HEAP_WIDTH.share * thickness),
    cloudOpacity: Number(isShown),
  };
}
