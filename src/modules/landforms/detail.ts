/** Three bands of small relief, strongest on ground that has been battered longest. */
import { mix, smoothstep } from '../../graph/functions.js';
import type { Float } from '../../graph/scalar.js';
import { fractal } from '../../noise/fractal.js';
import { type Body, SIGNED } from '../../recipe/body.js';
import { mottlingOf } from '../patterns/mottling.js';
import type { Layer } from '../preset.js';
import { type Relief, raise } from '../terrain/landscape.js';

/** The roughness of the crust, from coarse to fine, each about ±0.5. Rims and massifs break up along it too. */
export type Bands = Record<'knolls' | 'hills' | 'hummocks' | 'rubble', Float>;

/** Frequencies, as multiples of the hills'. */
const [HUMMOCKS, RUBBLE] = [2.9, 7.3];
const USUAL_FREQUENCY = 67;

const hillFrequency = ({ preset, world }: Body): number =>
  Math.max(preset.detail?.frequency ?? USUAL_FREQUENCY, 0.5 / (world.keptAbove ?? Infinity));

const built = new WeakMap<Body, Bands>();

export function bandsOf(body: Body): Bands {
  const band = (name: string, multiple: number, octaves?: number): Float =>
    fractal(body.at, body.random.fork(name), {
      frequency: hillFrequency(body) * multiple,
      octaves,
      lacunarity: 2.5,
      gain: 0.36,
    });
  const bands = built.get(body) ?? {
    knolls: mottlingOf(body).patches,
    hills: band('hills', 1, 1),
    hummocks: band('hummocks', HUMMOCKS, 1),
    rubble: band('rubble', RUBBLE),
  };
  built.set(body, bands);
  return bands;
}

export function surfaceDetail(body: Body, relief: Relief, { steepness }: Layer<'detail'>): Relief {
  const { knolls, ...bands } = bandsOf(body);
  const [hills, hummocks, rubble] = Object.entries(bands).map(([name, band]) => body.cause(name, band, SIGNED));
  const { province } = mottlingOf(body);
  // Debris slides off the high ground and lies smooth in the hollows, so roughness comes in patches.
  const rough = smoothstep(-0.45, 0.5, knolls.add(province.mul(0.7)).add(hills.mul(0.5)));
  // Whole provinces of it have buried their oldest craters.
  const age = relief.age.min(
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
    .mul(mix(0.08, 1, relief.age))
    .mul(steepness / hillFrequency(body) / Math.max(body.preset.terrainAmplitude, 1e-4));
  return { ...raise(relief, bumps), bumps, age };
}
