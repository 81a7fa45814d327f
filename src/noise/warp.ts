import type { FloatLike } from '../graph/scalar.js';
import { type Vec3, vec3 } from '../graph/vector.js';
import { fractal, type Octaves } from './fractal.js';
import type { Place } from './place.js';
import type { Random } from './random.js';

/** Moves a place along the sphere: the offset's radial part is dropped. */
export const displace = (at: Place, offset: Vec3): Place => ({
  ...at,
  direction: at.direction.add(offset.tangentTo(at.direction)).normalize(),
});

/** Displaces by fractal noise. `amplitude` is in radii, and the typical move is about half of it. */
export function warp(at: Place, random: Random, octaves: Octaves, amplitude: FloatLike): Place {
  const [x, y, z] = ['x', 'y', 'z'].map((axis) => fractal(at, random.fork(axis), octaves));
  return displace(at, vec3(x, y, z).scale(amplitude));
}
