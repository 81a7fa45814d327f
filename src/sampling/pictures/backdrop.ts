/** The viewer's stars, behind a picture. */
import { srgbFromLinear } from '../../shading/srgb.js';
import { dot } from '../../sphere/directions.js';
import { listStars, STAR_PIXELS } from '../view/stars.js';
import type { Camera } from './camera.js';

/** A taller picture is taken for a finer screen, so its stars grow with it. */
const SCREEN_LINES = 1080;

export interface Rectangle {
  left: number;
  top: number;
  width: number;
  height: number;
}

/** A rectangle's sRGB and alpha, within arrays that may be wider. */
export interface Patch {
  colors: Float32Array[];
  start: number;
  stride: number;
}

let stars: ReturnType<typeof listStars> | undefined;

/** Adds them where the patch's alpha lets them through. Parallel rays see none. */
export function addStars(camera: Camera, { left, top, width, height }: Rectangle, patch: Patch): void {
  const { colors, start, stride } = patch;
  // A disc with the area of the viewer's square.
  const radius = (STAR_PIXELS * Math.max(1, camera.height / SCREEN_LINES)) / Math.sqrt(Math.PI);
  const reach = radius + 0.5;
  stars ??= listStars();
  for (const { direction, color } of stars) {
    const depth = dot(direction, camera.forward) * camera.pixel[0];
    if (depth <= 0) continue;
    const x = camera.width / 2 + dot(direction, camera.right) / depth - left - 0.5;
    const y = camera.height / 2 - dot(direction, camera.up) / depth - top - 0.5;
    if (x < -reach || x > width + reach) continue;
    for (let row = Math.max(0, Math.ceil(y - reach)); row < Math.min(height, y + reach); row++) {
      for (let column = Math.max(0, Math.ceil(x - reach)); column < Math.min(width, x + reach); column++) {
        const at = start + row * stride + column;
        const cover = Math.min(1, reach - Math.sqrt((column - x) * (column - x) + (row - y) * (row - y)));
        const share = Math.max(0, cover) * (1 - colors[3][at]);
        for (let channel = 0; channel < 3; channel++) colors[channel][at] += share * srgbFromLinear(color[channel]);
      }
    }
  }
}
