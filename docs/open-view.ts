/** Finds the heading on which a low camera sees far, with land on the skyline and sky above it. */
import { MathUtils, Vector3 } from 'three';
import type { Sample, Sampler } from '../src/index.js';

const HEADINGS = 24;
/** The picture spans this many headings to each side of its middle. */
const HALF_WIDTH = 2;
/** In degrees above the level. A higher skyline leaves no sky in a picture at the viewer's own tilt. */
const HIGHEST_SKYLINE = 2.5;
/** In radii. */
const FARTHEST = 0.2;
const STEP = 1.35;

const { degToRad, radToDeg, smoothstep } = MathUtils;

export interface Eye {
  /** Above the ground. */
  altitudeKm: number;
  /** What stands on the land, which the sampler's heights leave out. */
  treesKm: number;
  /** Degrees east of north. */
  sunHeading: number;
}

/** How far above the level the skyline is, in degrees, and how many altitudes away. */
function skyline(sampler: Sampler, place: Sample, heading: number, { altitudeKm, treesKm }: Eye) {
  const { radiusKm } = sampler.manifest;
  const up = new Vector3(...place.direction);
  const ahead = new Vector3(0, 1, 0).projectOnPlane(up).normalize().applyAxisAngle(up, -degToRad(heading));
  const eyeKm = radiusKm + place.surfaceKm + altitudeKm;
  const hasSea = 'water' in place.biomes;
  let highest = { angle: -90, distance: 0 };
  for (let arc = altitudeKm / radiusKm; arc < FARTHEST; arc *= STEP) {
    const there = up.clone().multiplyScalar(Math.cos(arc)).addScaledVector(ahead, Math.sin(arc));
    const heightKm = sampler.heightKm(there.toArray());
    const topKm = radiusKm + (hasSea ? Math.max(0, heightKm) : heightKm) + MathUtils.clamp(2 * heightKm, 0, treesKm);
    const angle = radToDeg(Math.atan2(topKm * Math.cos(arc) - eyeKm, topKm * Math.sin(arc)));
    if (angle > highest.angle) highest = { angle, distance: (arc * radiusKm) / altitudeKm };
  }
  return highest;
}

/** The best heading from a place, and its worth from 0 (a wall) to 1. */
export function openView(sampler: Sampler, place: Sample, eye: Eye): { heading: number; worth: number } {
  const headings = Array.from({ length: HEADINGS }, (_, index) => (index * 360) / HEADINGS);
  const skylines = headings.map((heading) => skyline(sampler, place, heading, eye));
  const views = headings.map((heading, middle) => {
    let [open, scenery] = [0, 0];
    for (let side = -HALF_WIDTH; side <= HALF_WIDTH; side++) {
      const { angle, distance } = skylines[(middle + side + HEADINGS) % HEADINGS];
      const sky = 1 - smoothstep(angle, HIGHEST_SKYLINE, HIGHEST_SKYLINE + 3);
      open += (sky * smoothstep(distance, 5, 25)) / (2 * HALF_WIDTH + 1);
      scenery += smoothstep(angle, -2, HIGHEST_SKYLINE) / (2 * HALF_WIDTH + 1);
    }
    const glare = Math.max(0, Math.cos(degToRad(heading - eye.sunHeading)));
    return { heading, worth: open ** 2 * (0.05 + 0.95 * scenery) * (1 - 0.7 * glare) };
  });
  return views.reduce((best, view) => (view.worth > best.worth ? view : best));
}
