/** Vortices too small to move the bands: at most one in each cell of a lattice, whole, so a sample reads one cell. */
import { bell } from '../../../graph/functions.js';
import { type Float, float, int, select } from '../../../graph/scalar.js';
import { vec3 } from '../../../graph/vector.js';
import { latticePoint, resolved } from '../../../noise/fractal.js';
import { cornersOf, HASH_SCALE, hashPart, scramble } from '../../../noise/lattice.js';
import type { Body } from '../../../recipe/body.js';
import { carried } from './jets.js';
import type { Weather } from './weather.js';

const FREQUENCY = 17;
const ELONGATION = 1.35;
/** Of a spot with its collar, in cells. */
const [MEAN_RADIUS, RADIUS_SPREAD] = [0.29, 0.15];

/** Above 0 in a bright core or collar, and below 0 in a dark one. */
export function spots({ at, random }: Body, { giant, jets, sheared, fresh }: Weather): Float {
  if (giant.spots === 0) return float(0);
  const shade = carried(jets, at.direction.add(fresh.sub(sheared).scale(0.6)), (from) => {
    const stream = random.fork('spots');
    const point = latticePoint(from.mul([1, ELONGATION, 1]), stream, FREQUENCY);
    const cell = point.map((along) => along.floor());
    const [{ hash }] = cornersOf(cell, int(stream.int32()));
    const [[x, y, z], [size, tone, chance]] = [hash, scramble(hash)].map((word) =>
      [0, 1, 2].map((part) => hashPart(word, part).mul(HASH_SCALE)),
    );
    const radius = size.mul(RADIUS_SPREAD).add(MEAN_RADIUS);
    const centre = cell.add(vec3(x, y, z).scale(radius.neg().add(0.5))).add([0.5, 0.5, 0.5]);
    const distance = point.sub(centre).length().div(radius);
    const profile = bell(distance.div(0.66))
      .mul(1.6)
      .sub(bell(distance.sub(0.62).div(0.38)).mul(0.35));
    return select(chance.abs().lt(giant.spots), profile.mul(tone.sub(0.25)), 0);
  });
  // The tropics hold fewest.
  return shade.mul(resolved(at, 3 * FREQUENCY)).mul(at.direction.y.abs().mul(2.2).sub(0.3).saturate());
}
