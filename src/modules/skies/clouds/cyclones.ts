/** Tropical cyclones. Their eyes and rain bands are finer than the weather's grids, so the field draws them. */

import { bell, cos, log, sin, smoothstep } from '../../../graph/functions.js';
import { sampleLinear } from '../../../graph/grid.js';
import { type Float, float, select, when } from '../../../graph/scalar.js';
import { selectVec3, toVec3, vec3 } from '../../../graph/vector.js';
import type { Random } from '../../../noise/random.js';
import type { Body } from '../../../recipe/body.js';
import { gridOf } from '../../terrain/landscape.js';

/** To the end of the outer bands, in radians. */
const REACH = 0.14;
/** Radians that a band turns through while its distance from the eye grows e times. */
const WINDING = 3.6;

function placeEye(random: Random): [number, number, number] {
  const latitude = random.between(0.24, 0.42) * (random.next() < 0.5 ? -1 : 1);
  const longitude = random.between(0, 2 * Math.PI);
  return [Math.cos(latitude) * Math.sin(longitude), Math.sin(latitude), Math.cos(latitude) * Math.cos(longitude)];
}

export interface Cyclone {
  /** How far it has replaced the weather around it, from 0 to 1. */
  hold: Float;
  /** How far its air is past condensing. */
  excess: Float;
}

/** The nearest of `count` cyclones. */
export function nearestCyclone(body: Body, count: number, isRetrograde: boolean): Cyclone {
  if (count === 0) return { hold: float(0), excess: float(0) };
  const { direction } = body.at;
  const random = body.random.fork('cyclones');
  const eye = Array.from({ length: count }, () => toVec3(placeEye(random))).reduce((nearest, other) =>
    selectVec3(direction.dot(other).gt(direction.dot(nearest)), other, nearest),
  );
  const offset = direction.sub(eye).scale(1 / REACH);
  const out = offset.length().max(1e-4);
  const east = vec3(eye.z, 0, eye.x.neg()).normalize();
  const x = offset
    .dot(east)
    .div(out)
    .mul(isRetrograde ? -1 : 1);
  const y = offset
    .dot(eye.cross(east))
    .mul(select(eye.y.gt(0), 1, -1))
    .div(out);
  const turn = log(out).mul(WINDING).add(eye.x.mul(9));
  const [along, across] = [x.mul(cos(turn)).sub(y.mul(sin(turn))), x.mul(sin(turn)).add(y.mul(cos(turn)))];
  const arms = along.squared().sub(across.squared()).mul(0.27).add(along.mul(0.14));
  const shield = float(0.62)
    .sub(out.mul(0.85))
    .add(bell(out.div(0.36)).mul(0.7));
  const excess = shield.add(arms.mul(smoothstep(0.08, 0.35, out))).mul(smoothstep(0, 0.055, out));
  const atSea = smoothstep(0, -0.03, sampleLinear(gridOf(body, 'inland'), eye));
  const near = offset.dot(offset).lt(1);
  return { hold: when(near, smoothstep(1, 0.6, out).mul(atSea)), excess: when(near, excess) };
}
