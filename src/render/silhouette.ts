/** The true outline: along each bearing, the farthest that any ground near the limb reaches from the disc's centre. */

import { irregularityOf } from '../format/irregularity.js';
import type { Picture } from '../sampling/pictures/globe.js';
import type { GroundSource } from '../sampling/pictures/ground-source.js';
import { sampleChannels } from '../sampling/pictures/survey.js';
import type { Triple } from '../sphere/cube.js';
import { type Frame, fromFrame } from '../sphere/directions.js';

/** Samples on each side of the limb, toward and away from the eye. */
const DEPTH_STEPS = 20;

function outline(source: GroundSource, frame: Frame, bearings: number, footprint: number): number[] {
  const irregularity = irregularityOf(source.amplitude);
  // Further round than this, even the highest possible peak is hidden by the sphere, or by an irregular body's core.
  const reach = Math.acos((1 - irregularity * source.amplitude) / (1 + source.amplitude));
  const steps = Math.round(DEPTH_STEPS * (1 + 2 * irregularity));
  const tilts = Array.from({ length: 2 * steps + 1 }, (_, step) => reach * (step / steps - 1));
  const directions = new Float32Array(3 * bearings * tilts.length);
  const direction: Triple = [0, 0, 0];
  for (let bearing = 0, at = 0; bearing < bearings; bearing++) {
    const east = Math.cos((2 * Math.PI * bearing) / bearings);
    const north = Math.sin((2 * Math.PI * bearing) / bearings);
    for (const tilt of tilts) {
      directions.set(fromFrame(frame, east * Math.cos(tilt), north * Math.cos(tilt), Math.sin(tilt), direction), at);
      at += 3;
    }
  }
  const { surface } = sampleChannels(source, directions, footprint, ['surface']);
  return Array.from({ length: bearings }, (_, bearing) =>
    Math.max(...tilts.map((tilt, step) => (1 + (surface?.[bearing * tilts.length + step] ?? 0)) * Math.cos(tilt))),
  );
}

/** Black on white. `footprint` is the size of a pixel, in radii. */
export function renderSilhouette(source: GroundSource, frame: Frame, size: number, footprint: number): Picture {
  const bearings = 3 * size;
  const radiusByBearing = outline(source, frame, bearings, footprint);
  const pixels = new Uint8Array(3 * size * size);
  for (let y = 0, at = 0; y < size; y++) {
    for (let x = 0; x < size; x++, at += 3) {
      const east = x + 0.5 - size / 2;
      const north = size / 2 - y - 0.5;
      const bearing = (Math.atan2(north, east) / (2 * Math.PI) + 1) * bearings;
      const before = radiusByBearing[Math.floor(bearing) % bearings];
      const after = radiusByBearing[Math.ceil(bearing) % bearings];
      const outside = Math.sqrt(east * east + north * north) - (before + (after - before) * (bearing % 1)) / footprint;
      pixels.fill(Math.round(255 * Math.min(1, Math.max(0, outside + 0.5))), at, at + 3);
    }
  }
  return { width: size, height: size, pixels };
}
