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
