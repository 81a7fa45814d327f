/**
 * The weather of a locked world: one great storm where the air rises under the star, showers over the rest of the warm
 * sea, and streaks of ice cloud that the storm's outflow carries toward the night.
 */

import { bell, cos, log, mix, sin, smoothstep } from '../../../graph/functions.js';
import { type Float, float } from '../../../graph/scalar.js';
import { toVec3, type Vec3 } from '../../../graph/vector.js';
import type { Random } from '../../../noise/random.js';
import { directionAt } from '../../../sphere/directions.js';
import type { Air, Sky } from './sky.js';

/** In radians: the storm's reach, and how far from noon its centre may lie. Off the equator, it has a way to turn. */
const [REACH, OFF_EQUATOR, DOWNWIND] = [
  [0.33, 0.44],
  [0.03, 0.09],
  [-0.04, 0.12],
] as const;
/** Radians that a band turns through while its distance from the centre grows e times. */
const WINDING = [2.5, 3.5] as const;
/** As shares of the reach: the clear eye, and the unbroken cloud about it. */
const [EYE, CORE] = [0.1, 0.55];

/** The share of the eddies that bend so large a storm. */
const BUFFETING = 0.4;

interface Storm {
  /** From 1 at its centre to 0 beyond its bands. */
  hold: Float;
  /** How far its air is past condensing. */
  excess: Float;
  drift: Vec3;
}

function greatStorm(direction: Vec3, random: Random): Storm {
  const side = random.next() < 0.5 ? -1 : 1;
  const centre = toVec3(directionAt(side * random.between(...OFF_EQUATOR), random.between(...DOWNWIND)));
  const [reach, winding] = [random.between(...REACH), random.between(...WINDING)];
  const east = toVec3([0, 1, 0]).cross(centre).normalize();
  const poleward = centre.cross(east).scale(side);
  const [x, y] = [east, poleward].map((axis) => direction.dot(axis).div(reach));
  const fromAxis = x.squared().add(y.squared()).add(1e-8).sqrt();
  const out = direction.sub(centre).length().div(reach);
  const turned = (angle: Float): Float[] => [
    x.mul(cos(angle)).sub(y.mul(sin(angle))),
    x.mul(sin(angle)).add(y.mul(cos(angle))),
  ];

  const wound = log(out.add(0.04)).mul(winding);
  const [along, across] = turned(wound.add(random.between(0, 2 * Math.PI))).map((part) => part.div(fromAxis));
  const twoArms = along.squared().sub(across.squared());
  const fiveArms = along.mul(along.squared().mul(along.squared().mul(16).sub(20)).add(5));
  const arms = twoArms
    .mul(0.4)
    .add(along.mul(0.12))
    .add(fiveArms.mul(smoothstep(0.3, 0.8, out)).mul(0.17));
  const shield = float(0.44)
    .sub(out.mul(0.42))
    .add(bell(out.div(CORE)).mul(0.85));
  const wall = smoothstep(0.2 * EYE, 1.3 * EYE, out);
  const hold = smoothstep(1.45, 0.8, out);
  const [wasX, wasY] = turned(wound.min(0).mul(0.45));
  return {
    hold,
    excess: mix(-0.5, shield.add(arms.mul(smoothstep(0.1, 0.4, out))), wall),
    drift: east
      .scale(wasX.sub(x))
      .add(poleward.scale(wasY.sub(y)))
      .scale(hold.mul(reach)),
  };
}

export function lockedSky(
  { direction, stirred, rain, damp, unsettled, decks }: Air,
  random: Random,
  hasStorm: boolean,
): Sky {
  const storm = greatStorm(direction.mix(stirred, BUFFETING), random);
  const hold = storm.hold.mul(Number(hasStorm));
  const wet = smoothstep(0.15, 1.5, rain);
  // Cold air off the ice breaks into showers as soon as it meets open water.
  const showers = smoothstep(0.05, 0.6, rain);
  return {
    sheets: mix(damp.mul(0.5).add(wet.mul(0.15)).sub(0.42), storm.excess.add(unsettled.mul(0.16)), hold),
    towers: mix(wet.mul(0.35).add(unsettled.mul(0.6)).sub(0.98), storm.excess.min(0.3).mul(0.8).sub(0.3), hold),
    puffs: mix(showers.mul(0.3).add(decks.mul(0.6)).sub(0.58), storm.excess.min(0.2).mul(0.5).sub(0.06), hold),
    cirrus: mix(stirred.z.mul(0.12).sub(decks.mul(0.6)).sub(0.3), storm.excess.mul(0.6).sub(0.05), hold),
    drift: storm.drift.scale(Number(hasStorm)),
  };
}
