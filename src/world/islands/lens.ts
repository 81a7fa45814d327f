/**
 * A lens that spreads the ground around +Z over more of the sphere (a Möbius dilation), so that a grid over the whole
 * sphere is a fine grid over one island. It keeps angles, so water runs on the magnified ground as on the true one.
 * A `strength` from 0 up to 1 magnifies, and its negative undoes it.
 */
import { type Float, float } from '../../graph/scalar.js';
import { type Vec3, vec3 } from '../../graph/vector.js';

export function strengthFor(magnification: number): number {
  const squared = magnification * magnification;
  return (squared - 1) / (squared + 1);
}

export const magnificationAt = ({ z }: Vec3, strength: number): Float =>
  float(Math.sqrt(1 - strength * strength)).div(z.mul(strength).oneMinus());

export function throughLens(direction: Vec3, strength: number): Vec3 {
  if (strength === 0) return direction;
  const { x, y, z } = direction;
  const scale = magnificationAt(direction, strength);
  return vec3(x.mul(scale), y.mul(scale), z.sub(strength).div(z.mul(strength).oneMinus()));
}

/** The gradient at `direction` of a value whose gradient on the magnified sphere is `seen`. */
export function trueGradient(seen: Vec3, direction: Vec3, strength: number): Vec3 {
  if (strength === 0) return seen;
  return vec3(seen.x, seen.y, seen.z.div(Math.sqrt(1 - strength * strength)))
    .scale(magnificationAt(direction, strength))
    .tangentTo(direction);
}
