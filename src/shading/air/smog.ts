/** A preset's smog and detached haze as the uniforms of smog.glsl and haze-layers.glsl. Lengths are in radii. */
import type { Appearance } from '../appearance.js';
import { clamp, fadeOut, mix } from '../curves.js';
import type { UniformValues } from '../moment.js';
import { linearFromHex } from '../srgb.js';

/** The optical depth at which ground can no longer be told from the sky. */
const LOST = 3;
/** Visibility grows by this many times the eye's height over the uplands, so that the ground below stays in sight. */
const CLEARING = 6;
/** Shares of the air's height: the most that smog may reach, and where detached layers may start and must end. */
const HEIGHTS = { smog: 0.8, firstLayer: 0.4, layersEnd: 1.05 };

interface Setting {
  radiusKm: number;
  /** The air's height from afar, and the height of an elevation of 1. */
  height: number;
  relief: number;
  /** What exaggeration multiplies heights by. */
  stretch: number;
  /** The eye's. */
  altitude: number;
}

export function smogUniforms(
  atmosphere: Appearance['atmosphere'],
  { radiusKm, height, relief, stretch, altitude }: Setting,
): UniformValues {
  const { smog = 0, smogKm = 1, visibilityKm = 1, hazeLayers = 0 } = atmosphere ?? {};
  const { color = '#000000', smogColor = color, smogLightColor = color } = atmosphere ?? {};
  const smogHeight = clamp((smogKm * stretch) / radiusKm, 1e-5, HEIGHTS.smog * height);
  const visibility = visibilityKm / radiusKm + CLEARING * Math.max(0, altitude - relief / 2);
  const base = smog ? 1.05 * smogHeight : HEIGHTS.firstLayer * height;
  const gap = (HEIGHTS.layersEnd * height - base) / (hazeLayers + 1);
  return {
    smogThickness: smog,
    smogHeight,
    smogMurk: (LOST * Math.min(1, smog) * fadeOut(0.4, 1, altitude / smogHeight)) / visibility,
    smogColor: linearFromHex(smogColor),
    smogLightColor: linearFromHex(smogLightColor),
    hazeLayers: [1 + base + 0.8 * gap, gap, hazeLayers],
    hazeLayerColor: linearFromHex(color).map((share) => mix(share, 1, 0.3)),
  };
}
