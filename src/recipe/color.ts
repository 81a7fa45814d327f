import { type Vec3, vec3 } from '../graph/vector.js';

/** A preset's `#rrggbb` as sRGB from 0 to 1. */
export function rgb(hex: string): Vec3 {
  const [red, green, blue] = Buffer.from(hex.slice(1), 'hex');
  return vec3(red / 255, green / 255, blue / 255);
}
