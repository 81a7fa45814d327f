/** Rings over a lit globe seen from far away, with their shadow on it and its shadow on them. */

import type { RingStrip } from '../modules/skies/rings.js';
import type { Triple } from '../sphere/cube.js';
import { dot, type Frame } from '../sphere/directions.js';
import type { Picture } from './picture.js';
import { linearFromSrgb, srgbFromLinear } from './srgb.js';

/** What is left of sunlight in full shadow. */
const SHADE = 0.05;
/** The brightness of the face that the sun shines through, against the one it shines on. */
const BACKLIT = 0.35;
/** The sine of the lowest angle at which a ray is taken to cross the rings. */
const EDGE_ON = 1e-3;

const saturate = (value: number): number => Math.min(1, Math.max(0, value));

/** Mean light (red, green, blue) and cover over a span of radii, for rays at a slant whose sine is given. */
function ringFilter({ inner, outer, color, opacity }: RingStrip, sine: number) {
  const totals = [0, 1, 2, 3].map(() => new Float64Array(opacity.length + 1));
  for (const [texel, stored] of opacity.entries()) {
    const cover = 1 - Math.exp(Math.log(1 - stored / 255) / Math.max(EDGE_ON, Math.abs(sine)));
    for (const [channel, total] of totals.entries()) {
      total[texel + 1] = total[texel] + cover * (channel < 3 ? linearFromSrgb(color[3 * texel + channel] / 255) : 1);
    }
  }
  const scale = opacity.length / (outer - inner);
  const within = (texel: number): number => Math.min(opacity.length, Math.max(0, texel));
  return (radius: number, span: number, channel: number): number => {
    const from = Math.floor((radius - span / 2 - inner) * scale);
    const to = Math.floor((radius + span / 2 - inner) * scale) + 1;
    return (totals[channel][within(to)] - totals[channel][within(from)]) / (to - from);
  };
}

/** Draws into `picture`. `sun` is in the camera's axes, and `pixel` is a pixel's width in radii. */
export function drawRings(picture: Picture, rings: RingStrip, frame: Frame, sun: Triple, pixel: number): void {
  const { width, height, pixels } = picture;
  const pole: Triple = [frame.east[1], frame.north[1], frame.up[1]];
  const [sunHeight, eyeHeight] = [dot(sun, pole), pole[2]];
  const [seen, shading] = [ringFilter(rings, eyeHeight), ringFilter(rings, sunHeight)];
  const brightness = sunHeight * eyeHeight > 0 ? 1 : BACKLIT;

  function globeLight(point: Triple): number {
    const distance = -dot(point, pole) / sunHeight;
    const facing = dot(point, sun);
    if (!(distance > 0 && facing > 0)) return 1;
    const radius = Math.sqrt(1 + distance * (2 * facing + distance));
    return 1 - (1 - SHADE) * saturate(8 * facing) * shading(radius, pixel / Math.abs(sunHeight), 3);
  }

  function ringLight(point: Triple): number {
    const along = dot(point, sun);
    const clearance = along > 0 ? 1 : saturate((Math.sqrt(dot(point, point) - along * along) - 1) / (2 * pixel) + 0.5);
    return brightness * (SHADE + (1 - SHADE) * clearance);
  }

  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, at += 3) {
      const [east, north] = [(x + 0.5 - width / 2) * pixel, (height / 2 - y - 0.5) * pixel];
      const offCentre = Math.sqrt(east * east + north * north);
      const globe = saturate((1 - offCentre) / pixel + 0.5);
      const up = Math.sqrt(Math.max(0, 1 - offCentre * offCentre));
      const behind = globe > 0 ? 1 + globe * (globeLight([east, north, up]) - 1) : 1;

      const point: Triple = [east, north, -(north * pole[1]) / eyeHeight];
      const radius = Math.sqrt(dot(point, point));
      const rise = north / (eyeHeight * eyeHeight);
      const span = (pixel * Math.sqrt(east * east + rise * rise)) / radius;
      const shown = Math.abs(eyeHeight) < EDGE_ON || !(radius > 1) ? 0 : point[2] > 0 ? 1 : 1 - globe;
      const cover = shown && shown * seen(radius, span, 3);
      if (cover === 0 && behind === 1) continue;
      const light = cover && shown * ringLight(point);
      for (let channel = 0; channel < 3; channel++) {
        const under = linearFromSrgb(pixels[at + channel] / 255) * behind * (1 - cover);
        const lit = under + (light && light * seen(radius, span, channel));
        pixels[at + channel] = Math.round(255 * srgbFromLinear(saturate(lit)));
      }
    }
  }
}
