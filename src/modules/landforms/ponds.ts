/** Fine dust that shaking and static have gathered in hollows, where it lies as level as water. */

import { mix, smoothMax, smoothstep } from '../../graph/functions.js';
import { float } from '../../graph/scalar.js';
import { broadNoise } from '../../noise/fractal.js';
import { elevationPerRadius, signal, takenAsLevel } from '../../recipe/body.js';
import { defineLandform } from '../../recipe/module.js';
import { fraction } from '../../recipe/values.js';
import { BUMPS } from '../patterns/crust.js';
import { onFigure } from '../patterns/figure.js';
import { HOLLOW_WALLS } from '../shapes/figure/hollows.js';
import { heightOf, IMPACTS } from './craters/impacts.js';

/** The share of a sample that lies in a pond. */
export const PONDS = signal(() => float(0));

/** In radii below the ground about it: where dust stands in the dustiest tracts, and in the cleanest. */
const [FULLEST, EMPTIEST] = [0.0016, 0.04];
/** Cells per radius in those tracts. */
const TRACTS = 1.7;
/** The share of the buried relief that still shows. */
const GHOSTS = 0.1;
/** The depth over which a shore is rounded, in radii. */
const SHORE = 0.0005;
/** Sorted dust is a little paler and bluer than the soil that it came from. */
const TINT = [1.05, 1.06, 1.08] as const;

export const ponds = defineLandform({
  name: 'ponds',
  description: 'Smooth, level dust on the floors of craters, on a body with little gravity.',
  keys: {
    coverage: fraction(0.35, 'Roughly the share of the body on which craters hold them.'),
  },
  phase: 'laterLandforms',
  build(body, settings) {
    const at = onFigure(body);
    const tract = broadNoise(at.direction, body.random.fork('ponds'), TRACTS)
      .add(1.4 * settings.coverage - 0.7)
      .sub(body.read(HOLLOW_WALLS).steep);
    const level = mix(Math.sqrt(EMPTIEST), Math.sqrt(FULLEST), smoothstep(-0.45, 0.2, tract)).squared();
    const relief = heightOf(body.read(IMPACTS));
    const [depth, shore] = [relief.add(level).neg(), at.footprint.mul(0.2).add(SHORE)];
    const present = Math.min(1, 20 * settings.coverage);
    const fill = smoothMax(depth, 0, shore).mul((1 - GHOSTS) * present);
    const share = body.write(PONDS, body.cause('ponds', smoothstep(shore.neg(), shore, depth).mul(present)));
    // Bumps are buried over a wider shore, or they would end in a step.
    const bumps = body.read(BUMPS);
    const buried = bumps.mul(smoothstep(level.mul(-0.9), 0, depth)).mul((1 - GHOSTS) * present);
    body.write(BUMPS, bumps.sub(buried));
    body.raise(takenAsLevel(body, fill.mul(elevationPerRadius(body)).sub(buried)));
    body.deposit({ share, albedo: (under) => under.mul(TINT), unit: 'ponds' });
  },
});
