/** The one wind that shapes sand and dust. It circles a tilted axis, and dies away at that axis's two ends. */
import type { Float } from '../../graph/scalar.js';
import type { Vec3 } from '../../graph/vector.js';
import { fractal } from '../../noise/fractal.js';
import type { Body } from '../../recipe/body.js';
import { layoutOf } from './layout.js';
import { mottlingOf } from './mottling.js';

/** How many times longer than wide the wind draws a patch. */
const STRETCH = 4.5;

/** Along the ground, with a length from 0 to 1. */
export const windOf = (body: Body): Vec3 => layoutOf(body).windAxis.cross(body.at.direction);

/** Noise of about ±0.5, drawn out along the wind. Every call with one `frequency` gives the same pattern. */
export function windStreaks(body: Body, frequency: number, octaves: number): Float {
  const { at } = body;
  const { windAxis } = layoutOf(body);
  const random = body.random.fork('wind');
  const sway = mottlingOf(body).province.mul(0.06);
  const across = windAxis.scale(at.direction.dot(windAxis).add(sway));
  const direction = at.direction
    .tangentTo(windAxis)
    .scale(1 / STRETCH)
    .add(across);
  return fractal({ ...at, direction }, random.fork(frequency), { frequency, octaves, gain: 0.78, lacunarity: 2.6 });
}
