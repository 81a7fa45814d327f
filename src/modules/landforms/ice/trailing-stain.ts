/** A moon that keeps one face to its planet is always struck by plasma from behind, which darkens that side. */

import { smoothstep } from '../../../graph/functions.js';
import { rgb } from '../../../recipe/color.js';
import { defineLandform } from '../../../recipe/module.js';
import { color, fraction, number } from '../../../recipe/values.js';
import { directionAt, RADIANS_PER_DEGREE } from '../../../sphere/directions.js';
import { mottlingOf } from '../../patterns/mottling.js';
import { CHAOS } from './chaos.js';

export const trailingStain = defineLandform({
  name: 'trailingStain',
  description: 'A tint over the hemisphere that trails in the orbit, deepest at its middle.',
  keys: {
    strength: fraction(0.7, 'How fully the middle takes the tint.'),
    longitudeDeg: number(90, -180, 180, 'Where its middle lies on the equator, in degrees east.'),
    color: color('#e0b890', 'The colour that it gives white ground.'),
  },
  phase: 'laterLandforms',
  build(body, { strength, longitudeDeg, color }) {
    const { province, patches, grain } = mottlingOf(body);
    const facing = body.at.direction.dot(directionAt(0, longitudeDeg * RADIANS_PER_DEGREE));
    const exposed = smoothstep(-0.25, 1.1, facing.add(province.mul(0.25)).add(patches.mul(0.15)).add(grain.mul(0.1)));
    // Salts from below take the colour better than clean ice does.
    const salty = body.read(CHAOS).lost.mul(0.25).add(0.75);
    body.deposit({ share: exposed.mul(salty).mul(strength), albedo: (under) => under.mul(rgb(color)) });
  },
});
