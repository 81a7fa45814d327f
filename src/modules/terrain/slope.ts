/**
 * The `slope` cause. It is measured on the finished ground, between four points about the sample, so it agrees with
 * the height map whichever landforms made that. A derivative would cost as much, and overstate what a map can hold.
 */

import { repeat } from '../../graph/control.js';
import type { Float } from '../../graph/scalar.js';
import { selectVec3, type Vec3, vec3 } from '../../graph/vector.js';
import type { Body } from '../../recipe/body.js';
import { onFigure } from '../patterns/figure.js';

/** How far the points lie from the sample's middle, in footprints, and at the least in radians. */
const [REACH, LEAST_REACH] = [0.7, 3e-6];

/** `surfaceAt` gives the elevation of what is seen. It is printed once, and run for each point. */
export function measureSlope(body: Body, surfaceAt: (direction: Vec3) => Float): Float {
  const { at, terrainAmplitude } = body;
  const { radius } = onFigure(body);
  const { direction } = at;
  const reach = at.footprint.mul(REACH).max(LEAST_REACH);
  const axis = selectVec3(direction.y.abs().lt(0.9999), [0, 1, 0], [1, 0, 0]);
  const start = { way: axis.cross(direction).normalize(), rise: vec3(0, 0, 0) };
  const { rise } = repeat(4, start, ({ way, rise }) => ({
    way: direction.cross(way),
    rise: rise.add(way.scale(surfaceAt(direction.add(way.scale(reach)).normalize()))),
  }));
  return rise
    .length()
    .mul(terrainAmplitude / 2)
    .div(radius ? reach.mul(radius) : reach);
}
