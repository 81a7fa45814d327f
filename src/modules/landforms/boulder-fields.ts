/** Great blocks that impacts have thrown over a small body, from those seen from orbit down to the ones underfoot. */

import { mix, ramp } from '../../graph/functions.js';
import { when } from '../../graph/scalar.js';
import { fractal } from '../../noise/fractal.js';
import { elevationPerRadius, takenAsLevel } from '../../recipe/body.js';
import { defineLandform } from '../../recipe/module.js';
import { fraction, number } from '../../recipe/values.js';
import { metreOf } from '../patterns/close.js';
import { onFigure } from '../patterns/figure.js';
import { mottlingOf } from '../patterns/mottling.js';
import { HOLLOW_WALLS } from '../shapes/figure/hollows.js';
import { IMPACTS } from './craters/impacts.js';
import { diameters } from './craters/lattices.js';
import { PONDS } from './ponds.js';
import { LARGEST_UNDERFOOT, markBoulders, strew } from './underfoot/boulders.js';

/** Each size over the next, unless that would make more than so many sizes. */
const [STEP, MOST_SIZES] = [1.6, 12];
/** The share of cells that hold one of the largest size, at most. */
const RAREST = 0.1;
/** The width of their edges over their radii, and how many knobs lie across the largest. */
const [WEAR, KNOBS] = [0.3, 3];
/** Bare rock over the soil about it. */
const PALER = 1.12;

export const boulderFields = defineLandform({
  name: 'boulders',
  description: 'Fields of great blocks, thickest in hollows and round fresh craters.',
  keys: {
    largest: number(0.02, 1e-5, 0.06, 'Width of the largest, as a share of the radius.'),
    density: fraction(0.5, 'How thickly they lie.'),
  },
  phase: 'laterLandforms',
  isDetail: true,
  build(body, { largest, density }) {
    const smallest = Math.min(largest, LARGEST_UNDERFOOT * metreOf(body));
    const step = Math.max(STEP, Math.exp(Math.log(largest / smallest) / MOST_SIZES));
    const sizes = diameters(largest, smallest, step).map((widest) => ({
      widest,
      chance: Math.min(0.8, RAREST * Math.sqrt(largest / widest)),
    }));
    const { province, patches } = mottlingOf(body);
    const fields = ramp(-0.3, 0.7, province.add(patches.mul(0.6))).squared();
    const thrown = body.read(IMPACTS).blocks.add(body.read(HOLLOW_WALLS).steep.mul(0.25));
    const rockiness = mix(0.2, 0.8, fields)
      .add(thrown)
      .mul(1.6 * density)
      .saturate()
      .mul(body.read(PONDS).mul(-0.93).add(1));
    const { height, cover, tone } = strew(body, body.random.fork('boulder fields'), sizes, rockiness, WEAR);
    const knobs = fractal(onFigure(body), body.random.fork('knobs'), { frequency: KNOBS / largest, gain: 0.62 });
    const standing = when(height.gt(0), height.mul(knobs.mul(0.3).add(1.1)));
    body.raise(takenAsLevel(body, standing).mul(elevationPerRadius(body)));
    markBoulders(body, standing);
    body.deposit({
      share: cover,
      albedo: (under) => under.scale(tone.mul(0.3).add(PALER)),
      unit: 'boulders',
      isSolid: true,
    });
  },
});
