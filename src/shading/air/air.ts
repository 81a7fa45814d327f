/**
 * A preset's air as the uniforms of the .glsl files beside this one. Lengths are in radii.
 *
 * A world's relief is drawn far taller than a real one's. Air that held such mountains would be a fat halo from orbit,
 * so its depth follows the eye: as the preset has it from afar, and as deep as the relief from near the ground. The
 * amount of air over the datum is the same throughout.
 */
import { appearanceOf } from '../appearance.js';
import { clamp, fadeOut, mix, smoothstep } from '../curves.js';
import { altitudeOf, type Moment, type ShadedManifest, type UniformValues } from '../moment.js';
import { linearFromHex } from '../srgb.js';
import { smogUniforms } from './smog.js';

/** Vertical optical thickness at density 1: of gas in the colour it scatters most, and of haze. */
const GAS_THICKNESS = 0.23;
const HAZE_THICKNESS = 0.7;
/** What a high layer of the gas absorbs, as ozone does. It keeps twilight blue. */
const ABSORPTION = [0.014, 0.022, 0.001];
/** Scale heights from the datum to the top of the air, and at most from the datum to the lowest possible ground. */
const SCALE_HEIGHTS = { above: 5.5, below: 4 };
/** The highest possible summit stands this many scale heights up, as Everest does. */
const SUMMIT = 1.1;
/** The air is at its deepest up to the first of these altitudes, in heights of the relief, and as its preset has it from the second. */
const DEEP_ALTITUDES = [1.5, 16] as const;
/** A little haze thins out this many times faster than gas. From this share of the air on, it is dust mixed to the top. */
const HAZE = { falloff: 4, mixedFrom: 0.4 };
/** A camera under the sky is exposed for it, so scattered light is drawn this much brighter from the ground. */
const GROUND_GAIN = 1.7;
/** The air nearest the eye counts for these shares of itself. Photographs from above are printed with less haze than the camera saw. */
const NEAR_AIR = { onGround: 0.75, aloft: 0.36, inOrbit: 0.68 };
/** The eye passes from aloft to orbit over these multiples of the air's height. */
const ORBIT_HEIGHTS = [15, 90] as const;
/** From inside, far air counts as if the world had this optical thickness, or for at most `most` times its own. */
const FAR_AIR = { thickness: 0.4, most: 7 };
/** The post pass has taken over from the sky's mesh at this share of the air's height. */
const PASS_FULL = 0.7;

/** Air and clouds rise with exaggerated ground, so that summits stay under the top. */
export const stretchOf = (manifest: ShadedManifest, exaggeration: number): number =>
  appearanceOf(manifest).terrainAmplitude > 0 ? Math.max(1, exaggeration) : 1;

/** From the datum to the top of the air, for an eye at that altitude or else far away. */
export function airHeightOf(manifest: ShadedManifest, exaggeration: number, altitude = Infinity): number {
  const { atmosphere, corona, clouds, terrainAmplitude } = appearanceOf(manifest);
  const stretch = stretchOf(manifest, exaggeration);
  const heightKm = Math.max(
    atmosphere?.heightKm ?? (corona?.height ?? 0) * manifest.radiusKm,
    2 * (clouds?.altitudeKm ?? 0),
  );
  const height = Math.max(1e-5, heightKm / manifest.radiusKm) * stretch;
  const relief = atmosphere ? terrainAmplitude * stretch : 0;
  const deepest = (SCALE_HEIGHTS.above * relief) / SUMMIT;
  if (deepest <= height) return height;
  // A descent takes as long over each halving of the altitude, so the air deepens by even ratios too.
  const [low, high] = DEEP_ALTITUDES.map(Math.log);
  const near = fadeOut(low, high, Math.log(Math.max(1, altitude / relief)));
  return height * Math.exp(near * Math.log(deepest / height));
}

/** The post pass's share of the picture, for an eye at that altitude. */
export const passMixAt = (manifest: ShadedManifest, exaggeration: number, altitude: number): number =>
  fadeOut(PASS_FULL, 1, altitude / airHeightOf(manifest, exaggeration, altitude));

export function airUniforms(
  manifest: ShadedManifest,
  moment: Pick<Moment, 'eye' | 'exaggeration' | 'show'>,
): UniformValues {
  const { terrainAmplitude, atmosphere, ocean } = appearanceOf(manifest);
  const layer = moment.show.atmosphere ? atmosphere : undefined;
  const { density = 0, haze = 0, color = '#000000', hazeColor = '#000000' } = layer ?? {};
  const { exaggeration } = moment;
  const altitude = altitudeOf(moment);
  const [height, farHeight] = [airHeightOf(manifest, exaggeration, altitude), airHeightOf(manifest, exaggeration)];
  const heights = altitude / height;
  const depth = ocean ? 0 : terrainAmplitude * Math.abs(exaggeration);
  const scaleHeightUnder = (top: number): number => Math.max(top / SCALE_HEIGHTS.above, depth / SCALE_HEIGHTS.below);
  const scaleHeight = scaleHeightUnder(height);
  // However fast haze thins, the lowest ground lies under no more scale heights of it than of gas.
  const falloff = mix(HAZE.falloff, 1, smoothstep(0, HAZE.mixedFrom, haze));
  const hazeHeight = Math.max(scaleHeight / falloff, Math.min(scaleHeight, depth / 2));

  const [gas, dust] = [density * (1 - haze), density * haze * HAZE_THICKNESS];
  const rayleighScattering = linearFromHex(color).map((share) => share * gas * GAS_THICKNESS);
  const deepening = clamp(FAR_AIR.thickness / (rayleighScattering[1] + dust + 1e-9), 1, FAR_AIR.most);
  const outside = smoothstep(0.1, 0.8, heights);
  const [{ radiusKm }, stretch] = [manifest, stretchOf(manifest, exaggeration)];
  return {
    ...smogUniforms(layer, { radiusKm, height: farHeight, relief: terrainAmplitude * stretch, stretch, altitude }),
    rayleighScattering,
    mieScattering: linearFromHex(hazeColor).map((share) => share * dust),
    mieExtinction: dust,
    airAbsorption: ABSORPTION.map((share) => share * gas),
    airScaleHeights: [scaleHeight, hazeHeight],
    airShadowSquash: scaleHeightUnder(farHeight) / scaleHeight,
    airTop: 1 + height,
    airFloor: Math.max(0, 1 - depth),
    airGain: mix(GROUND_GAIN, 1, outside),
    nearDepthScale: mix(
      mix(NEAR_AIR.onGround, NEAR_AIR.aloft, smoothstep(0, 0.17, heights)),
      NEAR_AIR.inOrbit,
      smoothstep(...ORBIT_HEIGHTS, altitude / farHeight),
    ),
    skyDepthScale: mix(mix(1, deepening, smoothstep(0, 0.15, density)), 1, outside),
    airSunShown: layer ? fadeOut(0.8, 1.6, heights) : 0,
    airPassMix: passMixAt(manifest, exaggeration, altitude),
  };
}
