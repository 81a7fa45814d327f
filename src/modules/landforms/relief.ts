/** Swells, highlands and ridges: the old crust that named geology is laid over. */

import { vec3 } from '../../graph/vector.js';
import { fractal, ridged } from '../../noise/fractal.js';
import { displace } from '../../noise/warp.js';
import { SIGNED, takenAsLevel } from '../../recipe/body.js';
import { defineLandform } from '../../recipe/module.js';
import { fraction, number } from '../../recipe/values.js';
import { mottlingOf } from '../patterns/mottling.js';
import { detail } from './detail.js';

export const relief = defineLandform({
  name: 'relief',
  description: 'Swells and ridges: a base for a body that has no continents.',
  keys: {
    frequency: number(10, 0.5, 200, 'Cells per radius. The swells are five times as broad.'),
    height: fraction(0.3, 'Roughly the elevation of the highest swells.'),
    ridges: number(0.5, 0, 3, 'How rugged they are.'),
  },
  phase: 'crust',
  build(body, { frequency, height, ridges }) {
    const random = body.random.fork('relief');
    const swells = fractal(body.at, random.fork('swells'), { frequency: 0.2 * frequency, octaves: 3, gain: 0.6 });
    const { province, patches } = mottlingOf(body);
    const bent = displace(body.at, vec3(province, patches.mul(0.4), swells).scale(0.7 / frequency));
    // Finer ridges would be lost in the small relief.
    const octaves = body.settings(detail) ? 3 : undefined;
    const crests = ridged(bent, random.fork('ridges'), { frequency: 1.7 * frequency, lacunarity: 2.15, octaves });
    const crust = body.cause(
      'relief',
      ridges > 0 ? swells.add(takenAsLevel(body, crests).mul(0.4 * ridges)) : swells,
      SIGNED,
    );
    body.raise(crust.mul(height));
  },
});
