/** Shaders that each take away something that could hide a weak planet: its light, its colour or its blending. */

import type { Picture } from '../sampling/pictures/globe.js';
import type { Survey } from '../sampling/pictures/survey.js';
import { srgbFromHex, srgbFromLinear } from '../shading/srgb.js';
import type { Triple } from '../sphere/cube.js';
import { type Frame, fromFrame, RADIANS_PER_DEGREE } from '../sphere/directions.js';

export const GRAZING_SUN_DEG = 10;
/** The light that level ground gives back under the grazing sun: a middle grey. */
const LEVEL_GREY = 0.2;

const BIOME_COLORS = new Map([
  ['water', '#27508f'],
  ['tropical', '#0b7a2a'],
  ['temperate', '#8cc63f'],
  ['boreal', '#1f8f86'],
  ['desert', '#e8963a'],
  ['tundra', '#b08fc7'],
  ['ice', '#a5e3f5'],
  ['rock', '#7d5a4a'],
  ['snow', '#ffffff'],
  ['beach', '#fff06a'],
]);
/** For the units of other bodies, in the order they are stored. */
const SPARE_COLORS = [
  '#d9534f',
  '#5b8def',
  '#d4c26a',
  '#e377c2',
  '#55c9a6',
  '#9467bd',
  '#c7c7c7',
  '#a0522d',
  '#2e6b34',
  '#ff9f40',
  '#23408e',
  '#7fe04a',
  '#6b1f4a',
  '#505050',
];

/** Writes the sRGB colour, from 0 to 1, of one sample of a survey. */
export type Shader = (sample: number, out: Triple) => void;

/** Shades every pixel of a survey. A globe's limb is blended into black by its cover of each pixel. */
export function paint({ view, sampleByPixel }: Survey, shader: Shader, isGlobe = false): Picture {
  const { width, height, footprint } = view;
  const pixels = new Uint8ClampedArray(3 * width * height);
  const color: Triple = [0, 0, 0];
  for (let y = 0, pixel = 0; y < height; y++) {
    for (let x = 0; x < width; x++, pixel++) {
      if (sampleByPixel[pixel] < 0) continue;
      const east = x + 0.5 - width / 2;
      const north = height / 2 - y - 0.5;
      const onDisc = isGlobe ? Math.min(1, 1 / footprint + 0.5 - Math.sqrt(east * east + north * north)) : 1;
      const cover = view.coverAt?.(x, y) ?? onDisc;
      shader(sampleByPixel[pixel], color);
      for (let channel = 0; channel < 3; channel++) pixels[3 * pixel + channel] = 255 * cover * color[channel];
    }
  }
  return { width, height, pixels: new Uint8Array(pixels.buffer) };
}

/** Light of any brightness as sRGB. A shoulder keeps the pattern of a bright glow from clipping. */
export const srgbFromLight = (light: number): number =>
  srgbFromLinear(light < 0.6 ? light : 1 - 0.4 * Math.exp((0.6 - light) / 0.4));

/** Shows three arrays as red, green and blue. `toSrgb` takes a value to the range 0 to 1. */
export const channelShader =
  (planes: Float32Array[], toSrgb = (value: number) => value): Shader =>
  (sample, out) => {
    for (let channel = 0; channel < 3; channel++) out[channel] = toSrgb(planes[channel][sample]);
  };

/**
 * Grey ground, with the sun equally low over every point, so that the whole disc looks like a terminator.
 * `levels` are the normals of level ground.
 */
export function grazingShader(levels: Float32Array, normal: Float32Array[], frame: Frame): Shader {
  const [sx, sy, sz] = fromFrame(frame, -0.8, 0.6, 0);
  const levelLight = Math.sin(GRAZING_SUN_DEG * RADIANS_PER_DEGREE);
  const slopeLight = Math.cos(GRAZING_SUN_DEG * RADIANS_PER_DEGREE);
  return (sample, out) => {
    const [x, y, z] = [levels[3 * sample], levels[3 * sample + 1], levels[3 * sample + 2]];
    const [nx, ny, nz] = [normal[0][sample], normal[1][sample], normal[2][sample]];
    const sunHeight = x * sx + y * sy + z * sz;
    const upright = x * nx + y * ny + z * nz;
    const sunward = (nx * sx + ny * sy + nz * sz - sunHeight * upright) / Math.sqrt(1.0001 - sunHeight * sunHeight);
    const light = Math.max(0, upright + (sunward * slopeLight) / levelLight);
    out.fill(srgbFromLinear(1 - Math.exp(-LEVEL_GREY * light)));
  };
}

/** `#rrggbb` for each biome. */
export function biomeLegend(names: Iterable<string>): Map<string, string> {
  let spare = 0;
  return new Map(
    [...names].map((name) => [name, BIOME_COLORS.get(name) ?? SPARE_COLORS[spare++ % SPARE_COLORS.length]]),
  );
}

export function biomeShader(biomes: Record<string, Float32Array>): Shader {
  const weights = Object.values(biomes);
  const colors = [...biomeLegend(Object.keys(biomes)).values()].map(srgbFromHex);
  return (sample, out) => {
    for (let channel = 0; channel < 3; channel++) {
      out[channel] = 0;
      for (let i = 0; i < weights.length; i++) out[channel] += weights[i][sample] * colors[i][channel];
    }
  };
}
