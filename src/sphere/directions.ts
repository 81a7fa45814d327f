import type { Triple } from './cube.js';

export const RADIANS_PER_DEGREE = Math.PI / 180;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/** Both angles in radians. */
export function directionAt(latitude: number, longitude: number): Triple {
  const ring = Math.cos(latitude);
  return [ring * Math.sin(longitude), Math.sin(latitude), ring * Math.cos(longitude)];
}

/** Directions spread evenly by area, as x, y, z triples. */
export function evenDirections(count: number): Float32Array {
  const directions = new Float32Array(3 * count);
  for (let i = 0; i < count; i++) {
    directions.set(directionAt(Math.asin(1 - (2 * i + 1) / count), i * GOLDEN_ANGLE), 3 * i);
  }
  return directions;
}

export const dot = (a: readonly number[], b: readonly number[]): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** Of unit vectors. From the chord, since a small angle's cosine rounds to 1. */
export function angleBetween(a: Triple, b: Triple): number {
  const x = a[0] - b[0];
  const y = a[1] - b[1];
  const z = a[2] - b[2];
  return 2 * Math.asin(Math.min(1, Math.sqrt(x * x + y * y + z * z) / 2));
}

/** The axes of a camera straight above a place. */
export interface Frame {
  east: Triple;
  north: Triple;
  up: Triple;
}

/** From a camera's axes to planet space. */
export function fromFrame(frame: Frame, east: number, north: number, up: number, out: Triple = [0, 0, 0]): Triple {
  for (let axis = 0; axis < 3; axis++) {
    out[axis] = east * frame.east[axis] + north * frame.north[axis] + up * frame.up[axis];
  }
  return out;
}
