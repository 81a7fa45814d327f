/** A preset's air as the uniforms of the .glsl files beside this one. Lengths are in radii. */
import { appearanceOf } from '../appearance.js';
import { clamp, fadeOut, mix, smoothstep } from '../curves.js';
import { altitudeOf, type Moment, type ShadedManifest, type UniformValues } from '../moment.js';
import { linearFromHex } from '../srgb.js';

/** Vertical optical thickness at density 1: of gas in the colour it scatters most, and of haze. */
const GAS_THICKNESS = 0.23;
const HAZE_THICKNESS = 0.7;
/** What a high layer of the gas absorbs, as ozone does. It keeps twilight blue. */
const ABSORPTION = [0.014, 0.028, 0.001];
/** Scale heights from the datum to the top of the air, and at most from the datum to the lowest possible ground. */
const SCALE_HEIGHTS = { above: 5.5, below: 4 };
/** A camera under the sky is exposed for it, so scattered light is drawn this much brighter from the ground. */
const GROUND_GAIN = 1.7;
/** Photographs from orbit are printed with less haze than the camera saw. */
const ORBIT_GAIN = 0.68;
/** The air is drawn far taller than real air, so from inside it the haze over the ground is cut to this share. */
const INSIDE_HAZE_SHARE = 0.5;
/** The scale height above which the haze is thinned further: a small world is not a foggy one. */
const CLEAR_SCALE_HEIGHT = 0.003;
/** Where the optical thickness overhead is less, as on a summit, it is multiplied up to `mostDeepening` times to keep a sky. */
const SKY = { thickness: 0.17, mostDeepening: 4 };
/** The limb clip fades in and out over these altitudes, in multiples of the air's height. */
const LIMB_CLIP = { from: 2, full: 6, until: 50, gone: 56 };
/** Through these terrain amplitudes, mountains become a world's outline, and the clip would cut off their tops. */
const OUTLINE_AMPLITUDES = [0.02, 0.03] as const;
/** A clip radius that no ray exceeds. */
const NO_CLIP = 1e9;
/** The post pass has taken over from the sky's mesh at this share of the air's height. */
const PASS_FULL = 0.7;

/** Air and clouds rise with exaggerated ground, so that summits stay under the top. */
export const stretchOf = (manifest: ShadedManifest, exaggeration: number): number =>
  appearanceOf(manifest).terrainAmplitude > 0 ? Math.max(1, exaggeration) : 1;

/** From the datum to the top of the air. */
export function airHeightOf(manifest: ShadedManifest, exaggeration: number): number {
  const { atmosphere, clouds } = appearanceOf(manifest);
  const heightKm = Math.max(atmosphere?.heightKm ?? 0, 1.5 * (clouds?.altitudeKm ?? 0));
  return Math.max(1e-5, heightKm / manifest.radiusKm) * stretchOf(manifest, exaggeration);
}

/** The post pass's share of the picture, for a camera at that share of the air's height. */
export const passMixAt = (heights: number): number => fadeOut(PASS_FULL, 1, heights);

/** The clip fades in by lowering its radius from the highest summit to the base sphere. Exaggeration turns it off. */
function clipRadiusOf(amplitude: number, exaggeration: number, heights: number): number {
  const clip =
    smoothstep(LIMB_CLIP.from, LIMB_CLIP.full, heights) *
    fadeOut(LIMB_CLIP.until, LIMB_CLIP.gone, heights) *
    fadeOut(...OUTLINE_AMPLITUDES, amplitude) *
    fadeOut(1, 1.5, exaggeration);
  const relief = amplitude * Math.abs(exaggeration);
  return clip > 0 && relief > 0 ? 1 + relief * (1 - clip) : NO_CLIP;
}

export function airUniforms(manifest: ShadedManifest, moment: Moment): UniformValues {
  const { terrainAmplitude, atmosphere, ocean } = appearanceOf(manifest);
  const layer = moment.show.atmosphere ? atmosphere : undefined;
  const { density = 0, haze = 0, color = '#000000', hazeColor = '#000000' } = layer ?? {};
  const [height, altitude] = [airHeightOf(manifest, moment.exaggeration), altitudeOf(moment)];
  const heights = altitude / height;
  const depth = ocean ? 0 : terrainAmplitude * Math.abs(moment.exaggeration);

  const [gas, dust] = [density * (1 - haze), density * haze * HAZE_THICKNESS];
  const rayleighScattering = linearFromHex(color).map((share) => share * gas * GAS_THICKNESS);
  const airExtinction = rayleighScattering.map((scattered) => scattered + dust);
  const airScaleHeight = Math.max(height / SCALE_HEIGHTS.above, depth / SCALE_HEIGHTS.below);
  const overhead = airExtinction[1] * Math.exp(-altitude / airScaleHeight);
  const deepening = clamp(SKY.thickness / (overhead + 1e-9), 1, SKY.mostDeepening);
  const hazeShare = INSIDE_HAZE_SHARE * Math.min(1, Math.sqrt(CLEAR_SCALE_HEIGHT / airScaleHeight));
  return {
    rayleighScattering,
    mieScattering: linearFromHex(hazeColor).map((share) => share * dust),
    airExtinction,
    airAbsorption: ABSORPTION.map((share) => share * gas),
    airScaleHeight,
    airTop: 1 + height,
    airFloor: Math.max(0, 1 - depth),
    airGain: mix(GROUND_GAIN, ORBIT_GAIN, smoothstep(0, 1, heights)),
    skyDepthScale: mix(1, deepening, smoothstep(0.03, 0.15, density) * fadeOut(0.5, 1, heights)),
    transmittanceExponent: mix(hazeShare, 1, smoothstep(0.3, 3, heights)),
    airSunShown: layer ? fadeOut(0.8, 1.6, heights) : 0,
    airPassMix: passMixAt(heights),
    airClipRadius: layer ? clipRadiusOf(terrainAmplitude, moment.exaggeration, heights) : NO_CLIP,
  };
}
