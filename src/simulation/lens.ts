/**
 * A lens that spreads the ground around +Z over more of the sphere (a Möbius dilation), so that a grid over the whole
 * sphere is a fine grid over one island or region. It keeps angles, so water runs on the magnified ground as on the
 * true one. A `strength` from 0 up to 1 magnifies, and its negative undoes it.
 */
import { type Float, float } from '../graph/scalar.js';
import { type Vec3, vec3 } from '../graph/vector.js';
import type { WorldSettings } from './settings.js';

export function strengthFor(magnification: number): number {
  const squared = magnification * magnification;
  return (squared - 1) / (squared + 1);
}

/** The smaller body that the magnified sphere stands for, on which lengths and slopes are the true ones. */
export const underLens = (preset: WorldSettings, magnification: number): WorldSettings => ({
  ...preset,
  radiusKm: preset.radiusKm / magnification,
  terrainAmplitude: preset.terrainAmplitude * magnification,
});

/** 1 - z, from the chord to +Z. Under a strong lens z itself is too near 1 for 32-bit floats to tell places apart. */
const dropOf = ({ x, y, z }: Vec3): Float => x.squared().add(y.squared()).add(z.oneMinus().squared()).mul(0.5);

const depthOf = (direction: Vec3, strength: number): Float =>
  dropOf(direction)
    .mul(strength)
    .add(1 - strength);

export const magnificationAt = (direction: Vec3, strength: number): Float =>
  float(Math.sqrt(1 - strength * strength)).div(depthOf(direction, strength));

export function throughLens(direction: Vec3, strength: number): Vec3 {
  if (strength === 0) return direction;
  const scale = magnificationAt(direction, strength);
  const z = float(1 - strength)
    .sub(dropOf(direction))
    .div(depthOf(direction, strength));
  return vec3(direction.x.mul(scale), direction.y.mul(scale), z);
}

/** The gradient at `direction` of a value whose gradient on the magnified sphere is `seen`. */
export function trueGradient(seen: Vec3, direction: Vec3, strength: number): Vec3 {
  if (strength === 0) return seen;
  return vec3(seen.x, seen.y, seen.z.div(Math.sqrt(1 - strength * strength)))
    .scale(magnificationAt(direction, strength))
    .tangentTo(direction);
}

/** Where directions on the magnified sphere truly are. Both lists are of x, y, z triples. */
export function trueDirections(seen: ArrayLike<number>, strength: number): Float64Array {
  const directions = new Float64Array(seen.length);
  const squeeze = Math.sqrt(1 - strength * strength);
  for (let at = 0; at < seen.length; at += 3) {
    const x = seen[at] * squeeze;
    const y = seen[at + 1] * squeeze;
    const z =
      seen[at + 2] +
      strength * Math.sqrt(seen[at] * seen[at] + seen[at + 1] * seen[at + 1] + seen[at + 2] * seen[at + 2]);
    const length = Math.sqrt(x * x + y * y + z * z);
    directions[at] = x / length;
    directions[at + 1] = y / length;
    directions[at + 2] = z / length;
  }
  return directions;
}
