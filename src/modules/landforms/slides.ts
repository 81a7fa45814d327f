/** Soil that sunlight has darkened slides off steep walls, and bares brighter ground in streaks that run downhill. */

import { smoothstep } from '../../graph/functions.js';
import { when } from '../../graph/scalar.js';
import { fractal } from '../../noise/fractal.js';
import { defineLandform } from '../../recipe/module.js';
import { fraction } from '../../recipe/values.js';
import { onFigure } from '../patterns/figure.js';
import { mottlingOf } from '../patterns/mottling.js';
import { HOLLOW_WALLS } from '../shapes/figure/hollows.js';
import { IMPACTS, slopeOf } from './craters/impacts.js';
import { PONDS } from './ponds.js';

/** Streaks to a radian of bearing round a great hollow, and the radius of a typical one. */
const [STREAKS, HOLLOW_RADIUS] = [4, 0.2];
/** The rise over run at which a crater's wall begins to slide, and at which it is bare. */
const [HOLDS, BARE] = [0.25, 0.8];
/** Weathering darkens soil and reddens it. This undoes both. */
const UNWEATHERED = [1.45, 1.46, 1.47] as const;

export const slides = defineLandform({
  name: 'slides',
  description: 'Bright, streaked walls in craters and hollows, where weathered soil has slid away.',
  keys: {
    strength: fraction(0.6, 'How much brighter the barest walls are.'),
  },
  phase: 'laterLandforms',
  build(body, settings) {
    const at = onFigure(body);
    const { steep, outward } = body.read(HOLLOW_WALLS);
    const { province, patches, grain } = mottlingOf(body);
    const direction = outward.normalize().add(at.direction.scale(0.5));
    const bearing = { ...at, direction, footprint: at.footprint.div(HOLLOW_RADIUS) };
    const streaks = fractal(bearing, body.random.fork('slides'), { frequency: STREAKS, octaves: 5, gain: 0.75 });
    const patchy = province.mul(0.7).add(patches.mul(0.3)).add(grain.mul(0.12));
    const great = when(steep.gt(0), smoothstep(0.1, 1.1, steep.mul(streaks.mul(0.75).add(patchy).add(0.8))));
    const small = smoothstep(HOLDS, BARE, slopeOf(body.read(IMPACTS)).length().mul(patchy.add(0.85)));
    const share = body.cause('slides', great.max(small.mul(0.7)).mul(body.read(PONDS).oneMinus()));
    body.deposit({ share: share.mul(settings.strength), albedo: (under) => under.mul(UNWEATHERED) });
  },
});
