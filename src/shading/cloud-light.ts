/** The light and shade of a cloud layer, from the cover in nearby pixels. */
import type { Triple } from '../sphere/cube.js';
import type { Survey } from './picture.js';

export interface CloudLight {
  /** The share of direct sunlight that reaches the ground, for each sample. */
  ground: Float32Array;
  /** Above 1 on a cloud's sunward side and below 1 on the other. */
  top: Float32Array;
}

/** Some light gets through even the thickest cloud. */
const SHADOW_DEPTH = 0.8;
const RELIEF = 0.35;
/** Shadows stop lengthening when the sun is this low. */
const LOWEST_SUN = 0.25;

/** For a globe seen from far away. `sun` is in the camera's axes and `altitude` a share of the radius. */
export function lightClouds(survey: Survey, cover: Float32Array, sun: Triple, altitude: number): CloudLight {
  const { width, height, footprint } = survey.view;
  const { sampleByPixel } = survey;
  const light = { ground: new Float32Array(cover.length), top: new Float32Array(cover.length) };
  const coverAt = (pixel: number, own: number): number => {
    const sample = pixel >= 0 && pixel < sampleByPixel.length ? sampleByPixel[pixel] : -1;
    return sample < 0 ? own : cover[sample];
  };
  /** The cover some pixels toward the sun. Off the planet it is taken to be the pixel's `own`. */
  const sunward = (x: number, y: number, pixels: number, own: number): number => {
    const u = x + sun[0] * pixels;
    const v = y - sun[1] * pixels;
    const column = Math.floor(u);
    const row = Math.floor(v);
    const at = row * width + column;
    const upper = coverAt(at, own) * (column + 1 - u) + coverAt(at + 1, own) * (u - column);
    const lower = coverAt(at + width, own) * (column + 1 - u) + coverAt(at + width + 1, own) * (u - column);
    return upper * (row + 1 - v) + lower * (v - row);
  };
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const sample = sampleByPixel[y * width + x];
      if (sample < 0) continue;
      const east = (x + 0.5 - width / 2) * footprint;
      const north = (height / 2 - y - 0.5) * footprint;
      const up = Math.sqrt(Math.max(0, 1 - east * east - north * north));
      const sunHeight = Math.max(LOWEST_SUN, east * sun[0] + north * sun[1] + up * sun[2]);
      const reach = altitude / footprint / sunHeight;
      const near = sunward(x, y, reach, cover[sample]);
      light.ground[sample] = 1 - (SHADOW_DEPTH * (near + sunward(x, y, 2 * reach, cover[sample]))) / 2;
      light.top[sample] = 1 + RELIEF * (cover[sample] - near);
    }
  }
  return light;
}
