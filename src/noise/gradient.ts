/**
 * Gradient noise (Perlin 2002) with gradients hashed from the cell, so it never repeats.
 * Its mean is 0 and its standard deviation about 0.3; it rarely leaves -1..1.
 */
import { defineFunction } from '../graph/control.js';
import { mix, polynomial } from '../graph/functions.js';
import type { Node } from '../graph/node.js';
import { type Float, type Int, type IntLike, int } from '../graph/scalar.js';
import { type Vec3, vec3 } from '../graph/vector.js';
import { cornersOf, HASH_SCALE, hashPart } from './lattice.js';

const NAME = 'noise';
const GAIN = 1.58;

const ease = (t: Float): Float =>
  t
    .squared()
    .mul(t)
    .mul(polynomial(t, [10, -15, 6]));

const noise = defineFunction(NAME, ({ point, seed }: { point: Vec3; seed: Int }) => {
  const cell = point.map((along) => along.floor());
  const within = point.sub(cell);
  let values = cornersOf(cell, seed).map(({ offset, hash }) =>
    within.sub(offset).dot(vec3(hashPart(hash, 0), hashPart(hash, 1), hashPart(hash, 2))),
  );
  for (const along of within.parts) {
    const pairs = values;
    values = Array.from({ length: pairs.length / 2 }, (_, i) => mix(pairs[2 * i], pairs[2 * i + 1], ease(along)));
  }
  return { value: values[0].mul(GAIN * HASH_SCALE) };
});

export const gradientNoise = (point: Vec3, seed: IntLike): Float => noise({ point, seed: int(seed) }).value;

export const isNoiseCall = (node: Node): boolean => node.routine?.name === NAME;
