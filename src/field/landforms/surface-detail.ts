/** Three bands of small relief, strongest on ground that has been battered longest. */
import { mix, sum } from '../../graph/functions.js';
import { fractal } from '../../noise/fractal.js';
import type { Layer } from '../../preset/schema.js';
import { type Body, SIGNED } from '../body.js';
import { type Relief, raise } from '../terrain/relief.js';

const BANDS = [
  { name: 'hills', multiple: 1, octaves: 1 },
  { name: 'hummocks', multiple: 2.9, octaves: 1 },
  { name: 'rubble', multiple: 7.3, octaves: undefined },
];

export function surfaceDetail(body: Body, relief: Relief, { frequency, steepness }: Layer<'detail'>): Relief {
  const first = Math.max(frequency, 0.5 / (body.world.keptAbove ?? Infinity));
  const heights = BANDS.map(({ name, multiple, octaves }) => {
    const band = { frequency: first * multiple, octaves, lacunarity: 2.5, gain: 0.4 };
    return body.cause(name, fractal(body.at, body.random.fork(name), band), SIGNED).div(band.frequency);
  });
  const scale = steepness / Math.max(body.preset.terrainAmplitude, 1e-4);
  return raise(
    relief,
    sum(heights)
      .mul(mix(0.08, 1, relief.age))
      .mul(scale),
  );
}
