/** Three bands of small relief, strongest on ground that has been battered longest. */

import { mix, smoothstep } from '../../graph/functions.js';
import type { Float } from '../../graph/scalar.js';
import { fractal } from '../../noise/fractal.js';
import { type Body, elevationPerRadius, pattern, SIGNED, takenAsLevel } from '../../recipe/body.js';
import { defineLandform } from '../../recipe/module.js';
import { number } from '../../recipe/values.js';
import { AGE, BUMPS, setAge } from '../patterns/crust.js';
import { onFigure } from '../patterns/figure.js';
import { mottlingOf } from '../patterns/mottling.js';

/** The roughness of the crust, from coarse to fine, each about ±0.5. Rims and massifs break up along it too. */
export type Bands = Record<'knolls' | 'hills' | 'hummocks' | 'rubble', Float>;

/** Frequencies, as multiples of the hills'. */
const [HUMMOCKS, RUBBLE] = [2.9, 7.3];
/** Cells per radius of the hills, unless a preset or a height map says otherwise. */
export const RUBBLE_FREQUENCY = 67;

const hillFrequency = (body: Body): number =>
  Math.max(body.settings(detail)?.frequency ?? RUBBLE_FREQUENCY, 0.5 / (body.importedPixel ?? Infinity));

const BANDS = pattern((body): Bands => {
  const band = (name: string, multiple: number, octaves?: number): Float =>
    fractal(onFigure(body), body.random.fork(name), {
      frequency: hillFrequency(body) * multiple,
      octaves,
      lacunarity: 2.5,
      gain: 0.36,
    });
  return {
    knolls: mottlingOf(body).patches,
    hills: band('hills', 1, 1),
    hummocks: band('hummocks', HUMMOCKS, 1),
    rubble: takenAsLevel(body, band('rubble', RUBBLE)),
  };
});

/** Every body has them, whether or not its preset raises them as `detail`. */
export const bandsOf = (body: Body): Bands => body.read(BANDS);

/** The crust's fine bands as one noise of about ±0.5, along which mesas, ridges, valleys and lava fronts all fray. */
export function rubbleOf(body: Body): Float {
  const { hills, hummocks, rubble } = bandsOf(body);
  return hills.add(hummocks.mul(0.45)).add(rubble.mul(0.18));
}

export const detail = defineLandform({
  name: 'detail',
  description: 'Three bands of small relief: hills, hummocks, and rubble down to the footprint.',
  keys: {
    frequency: number(RUBBLE_FREQUENCY, 5, 2000, 'Cells per radius of the hills.'),
    steepness: number(0.08, 0, 0.5, 'Rise over run of each band on ancient ground.'),
  },
  phase: 'landforms',
  isDetail: true,
  build(body, { steepness }) {
    const { knolls, ...bands } = bandsOf(body);
    const [hills, hummocks, rubble] = Object.entries(bands).map(([name, band]) => body.cause(name, band, SIGNED));
    const { province } = mottlingOf(body);
    // Debris slides off the high ground and lies smooth in the hollows, so roughness comes in patches.
    const rough = takenAsLevel(body, smoothstep(-0.45, 0.5, knolls.add(province.mul(0.7)).add(hills.mul(0.5))));
    // Whole provinces of it have buried their oldest craters.
    const age = body.read(AGE).min(
      smoothstep(-0.45, 0.2, province.add(knolls.mul(0.2)))
        .mul(0.72)
        .add(0.28),
    );
    const bumps = hills
      .mul(0.7)
      .add(hummocks.mul(1.6 / HUMMOCKS))
      .add(rubble.div(RUBBLE))
      .mul(mix(0.2, 1.6, rough))
      .add(knolls.mul(0.7))
      .mul(mix(0.08, 1, body.read(AGE)))
      .mul((steepness / hillFrequency(body)) * elevationPerRadius(body));
    body.raise(body.write(BUMPS, bumps));
    setAge(body, age);
  },
});
