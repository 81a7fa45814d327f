import { bytesOf } from '../format/hex-color.js';
import { pow } from '../graph/functions.js';
import { select } from '../graph/scalar.js';
import { type Vec3, vec3 } from '../graph/vector.js';

/**
 * A preset's `#rrggbb` as sRGB from 0 to 1.
 *
 * @example rgb('#ff5a14').scale(0.5)
 */
export function rgb(hex: string): Vec3 {
  if (!/^#[\da-f]{6}$/i.test(hex)) throw new TypeError(`rgb takes a colour such as '#ff5a14', not ${String(hex)}`);
  const [red, green, blue] = bytesOf(hex);
  return vec3(red / 255, green / 255, blue / 255);
}

/** From sRGB, held within 0 to 1, to linear light. */
export const toLinearLight = (color: Vec3): Vec3 =>
  color.map((part) => {
    const held = part.saturate();
    return select(held.lt(0.04045), held.div(12.92), pow(held.add(0.055).div(1.055), 2.4).min(1));
  });
