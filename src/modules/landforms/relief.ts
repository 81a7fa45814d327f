/** Swells, highlands and ridges: the old crust that named geology is laid over. */

import { vec3 } from '../../graph/vector.js';
import { fractal, ridged } from '../../noise/fractal.js';
import { displace } from '../../noise/warp.js';
import { type Body, SIGNED } from '../../recipe/body.js';
import { mottlingOf } from '../patterns/mottling.js';
import type { Layer } from '../preset.js';
import { type Relief, raise } from '../terrain/landscape.js';

export function rollingRelief(body: Body, relief: Relief, { frequency, height, ridges }: Layer<'relief'>): Relief {
  if (relief.kept) return relief;
  const random = body.random.fork('relief');
  const swells = fractal(body.at, random.fork('swells'), { frequency: 0.2 * frequency, octaves: 3, gain: 0.6 });
  const { province, patches } = mottlingOf(body);
  const bent = displace(body.at, vec3(province, patches.mul(0.4), swells).scale(0.7 / frequency));
  // Finer ridges would be lost in the small relief.
  const octaves = body.preset.detail ? 3 : undefined;
  const crests = ridged(bent, random.fork('ridges'), { frequency: 1.7 * frequency, lacunarity: 2.15, octaves });
  const crust = body.cause('relief', ridges > 0 ? swells.add(crests.mul(0.4 * ridges)) : swells, SIGNED);
  return raise(relief, crust.mul(height));
}
