/**
 * A body too small to be round. Landforms are built on level ground about elevation 0, as on any other body, and that
 * ground is then wrapped round the figure. So "level" and "steep" mean to them what they would to someone standing there.
 */

import { gradient } from '../../../graph/derivative.js';
import { float } from '../../../graph/scalar.js';
import { type Body, elevationPerRadius, takenAsLevel } from '../../../recipe/body.js';
import { defineModule } from '../../../recipe/module.js';
import { FIGURE, onFigure } from '../../patterns/figure.js';
import { mottlingOf } from '../../patterns/mottling.js';
import { dent, HOLLOW_WALLS } from './hollows.js';
import { FIGURE_LAYER } from './keys.js';
import { planFigure } from './plan.js';

/** Relief is moved at most this many times its height along the radius. Any more would turn a bowl's wall to a cliff. */
const MOST_LIFT = 1.7;

/** A user's height map holds the body's shape already. */
const isShaped = (body: Body): boolean => !body.importedPixel && body.terrainAmplitude > 0;

export const figure = defineModule({
  ...FIGURE_LAYER,
  phase: 'shape',
  build(body, settings) {
    if (!isShaped(body)) return;
    const { direction, footprint } = body.at;
    const { shapeAt, base, scale, hollows } = planFigure(body.random.fork('figure'), settings, body.terrainAmplitude);
    const radius = shapeAt(direction).mul(scale).add(base);
    const uphill = gradient(radius, direction).tangentTo(direction);
    const up = direction
      .scale(radius)
      .sub(uphill)
      .normalize()
      .map((part) => takenAsLevel(body, part));
    const facing = takenAsLevel(body, up.dot(direction));
    const at = body.write(FIGURE, {
      ...body.at,
      direction: direction.scale(takenAsLevel(body, radius)),
      // A sample on a flank is longer than it is wide, and this is the side of a square of its area.
      footprint: footprint.mul(radius).div(facing.sqrt()),
      up,
      lean: direction
        .tangentTo(up)
        .scale(float(1).div(facing).min(MOST_LIFT))
        .map((part) => takenAsLevel(body, part)),
      radius,
    });
    const { province, patches } = mottlingOf(body);
    const { height, steep, outward } = dent(at, hollows, province.add(patches.mul(0.2)));
    body.write(HOLLOW_WALLS, { steep: takenAsLevel(body, steep), outward });
    body.raise(takenAsLevel(body, height).mul(elevationPerRadius(body)));
  },
});

/** Comes after every landform, and before the ground is settled. */
export const wrapFigure = defineModule({
  ...FIGURE_LAYER,
  phase: 'cover',
  build(body) {
    const { up, radius } = onFigure(body);
    if (!up || !radius) return;
    const lift = float(1).div(up.dot(body.at.direction)).min(MOST_LIFT);
    body.raise(radius.sub(1).mul(elevationPerRadius(body)), takenAsLevel(body, lift));
  },
});
