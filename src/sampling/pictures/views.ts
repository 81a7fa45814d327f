/** Projections from a picture's pixels to directions. All have north up and east to the right, as seen from space. */
import type { Triple } from '../../sphere/cube.js';
import { directionAt, type Frame, fromFrame, RADIANS_PER_DEGREE } from '../../sphere/directions.js';
import type { LatLon } from '../place.js';

export interface View {
  width: number;
  height: number;
  /** The size of a pixel on the ground, in radians. */
  footprint: number;
  /** The direction at (x, y), in pixels from the top left corner. False where the planet is out of sight. */
  directionAt(x: number, y: number, out: Triple): boolean;
  /** The share of a pixel that a globe covers, if its outline is not the sphere's. */
  coverAt?(column: number, row: number): number;
}

export function frameAt({ latitudeDeg, longitudeDeg }: LatLon): Frame {
  const latitude = latitudeDeg * RADIANS_PER_DEGREE;
  const longitude = longitudeDeg * RADIANS_PER_DEGREE;
  return {
    east: directionAt(0, longitude + Math.PI / 2),
    north: directionAt(latitude + Math.PI / 2, longitude),
    up: directionAt(latitude, longitude),
  };
}

/** The whole disc from far away. Pixels that the limb only clips take the limb's direction. */
export function globeView(frame: Frame, size: number, radiusPixels: number): View {
  return {
    width: size,
    height: size,
    footprint: 1 / radiusPixels,
    directionAt(x, y, out) {
      const east = (x - size / 2) / radiusPixels;
      const north = (size / 2 - y) / radiusPixels;
      const distance = Math.sqrt(east * east + north * north);
      if (distance > 1) fromFrame(frame, east / distance, north / distance, 0, out);
      else fromFrame(frame, east, north, Math.sqrt(1 - distance * distance), out);
      return distance < 1 + 0.5 / radiusPixels;
    },
  };
}

/** Equirectangular, with longitude 0 in the middle. */
export function mapView(width: number): View {
  const height = Math.round(width / 2);
  return {
    width,
    height,
    footprint: (2 * Math.PI) / width,
    directionAt(x, y, out) {
      [out[0], out[1], out[2]] = directionAt(Math.PI * (0.5 - y / height), Math.PI * ((2 * x) / width - 1));
      return true;
    },
  };
}
