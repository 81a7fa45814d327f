/** The unlit panels of a body that is far from round, which cannot be drawn on a sphere. */

import type { Picture } from '../sampling/pictures/globe.js';
import type { GroundSource } from '../sampling/pictures/ground-source.js';
import { Relief } from '../sampling/pictures/relief.js';
import type { View } from '../sampling/pictures/views.js';
import { frameAt } from '../sampling/pictures/views.js';
import { along, latLonOf, lengthOf } from '../sampling/place.js';
import { broadNormal } from '../sampling/view/altitude.js';
import type { Triple } from '../sphere/cube.js';
import { type Frame, fromFrame } from '../sphere/directions.js';

/** In pixels. Rays that the outline only clips must meet the ground too. */
const MARGIN = 0.7;
/** Level ground is the mean over this many radians to each side. */
const LEVEL_REACH = 0.12;

/** The body within its `silhouette`, whose pixels are `footprint` radii wide. */
export function irregularView(relief: Relief, frame: Frame, silhouette: Picture, footprint: number): View {
  const { width, height, pixels } = silhouette;
  const ray = { origin: [0, 0, 0] as Triple, direction: fromFrame(frame, 0, 0, -1) };
  return {
    width,
    height,
    footprint,
    coverAt: (column, row) => 1 - pixels[3 * (row * width + column)] / 255,
    directionAt(x, y, out) {
      fromFrame(frame, (x - width / 2) * footprint, (height / 2 - y) * footprint, 2 * relief.summit, ray.origin);
      const distance = relief.cast(ray, [0, footprint], 0, MARGIN);
      const point = along(ray.origin, ray.direction, distance < Infinity ? distance : 2 * relief.summit);
      for (let axis = 0; axis < 3; axis++) out[axis] = point[axis] / lengthOf(point);
      return distance < Infinity;
    },
  };
}

/** The unit normal of the broad shape, in a unit direction. */
const levelAt = (relief: Relief, up: Triple): Triple =>
  broadNormal(up, LEVEL_REACH, (place) => 1 + relief.heightAt(...place, LEVEL_REACH / 2));

/** The same for x, y, z triples. */
export function levelsAt(relief: Relief, directions: Float32Array): Float32Array {
  const levels = new Float32Array(directions.length);
  for (let at = 0; at < levels.length; at += 3) {
    levels.set(levelAt(relief, [directions[at], directions[at + 1], directions[at + 2]]), at);
  }
  return levels;
}

/** A camera's axes square to the ground in a direction, and the point that it looks at. */
export function facing(ground: GroundSource, up: Triple, footprint: number): { frame: Frame; centre: Triple } {
  const relief = new Relief(ground);
  const centre = along([0, 0, 0], up, 1 + relief.heightAt(...up, footprint));
  return { frame: frameAt(latLonOf(levelAt(relief, up))), centre };
}
