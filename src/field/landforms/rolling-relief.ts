/** Swells, highlands and ridges: the old crust that named geology is laid over. */
import { fractal, ridged } from '../../noise/fractal.js';
import { warp } from '../../noise/warp.js';
import type { Layer } from '../../preset/schema.js';
import { type Body, SIGNED } from '../body.js';
import { type Relief, raise } from '../terrain/relief.js';

export function rollingRelief(body: Body, relief: Relief, { frequency, height, ridges }: Layer<'relief'>): Relief {
  if (relief.kept) return relief;
  const random = body.random.fork('relief');
  const at = warp(body.at, random.fork('warp'), { frequency: 0.75 * frequency, octaves: 1 }, 0.6 / frequency);
  const swells = fractal(at, random.fork('swells'), { frequency: 0.2 * frequency, octaves: 3, gain: 0.6 });
  const crests = ridged(at, random.fork('ridges'), { frequency: 1.7 * frequency, lacunarity: 2.15, gain: 0.5 });
  const crust = body.cause('relief', swells.add(crests.mul(0.4 * ridges)), SIGNED);
  return raise(relief, crust.mul(height));
}
