/**
 * The larger rivers, on ground that keeps forms of its own below the network's cells. A small stream would climb over
 * those forms, so only these are drawn, each in a corridor where the ground is its valley and nothing else.
 */
import { repeat } from '../../../graph/control.js';
import { ramp, smoothstep } from '../../../graph/functions.js';
import { sampleLinear } from '../../../graph/grid.js';
import { type Float, float, int, when } from '../../../graph/scalar.js';
import type { Vec3 } from '../../../graph/vector.js';
import type { Valleys } from '../../../simulation/valleys/valleys.js';
import { courseOf, isNear, WIDEST_DRAWN } from './course.js';
import { LIST_LENGTH } from './library.js';
import type { Reaches } from './lowest.js';
import type { Streams } from './reach.js';

/** From a river's bank to the edge of its corridor, in cells. */
const CORRIDOR = 0.55;

/** All are shares of the sample. */
export type Trunks = Record<'corridor' | 'water' | 'bank', Float>;

/** `footprint` is in cells, and `least` is the cells of temperate land that drain to the smallest. */
export function trunksOf(streams: Streams, least: number, footprint: Float, { count, at }: Reaches): Trunks {
  const leastDischarge = Math.max(streams.leastDischarge, least);
  const zero = float(0);
  return repeat(
    LIST_LENGTH,
    { place: int(0), corridor: zero, water: zero, bank: zero },
    (found) => {
      const reach = at(found.place);
      const size = ramp(0.5 * leastDischarge, leastDischarge, reach.discharge);
      const ifNear = (value: Float): Float => when(size.gt(0), when(isNear(reach), value));
      const { distance, halfWidth, leaving, water, bank } = courseOf({ ...streams, leastDischarge }, footprint, reach);
      const corridor = smoothstep(CORRIDOR, 0, distance.sub(halfWidth)).mul(size).mul(leaving.oneMinus());
      return {
        place: found.place.add(1),
        corridor: found.corridor.max(ifNear(corridor)),
        water: found.water.max(ifNear(water)),
        bank: found.bank.max(ifNear(bank)),
      };
    },
    ({ place }) => place.toFloat().lt(count),
  );
}

/** The shares of water and banks in a sample that is as large as a cell, or larger. `footprint` is in cells. */
export function riversFromAfar(
  { widths }: Valleys,
  { halfWidth }: Streams,
  onGrid: Vec3,
  footprint: Float,
): Omit<Trunks, 'corridor'> {
  const width = sampleLinear(widths, onGrid)
    .mul(2 * halfWidth)
    .div(footprint.max(1));
  return { water: width.mul(WIDEST_DRAWN).min(1), bank: width.mul(10).min(0.5) };
}
