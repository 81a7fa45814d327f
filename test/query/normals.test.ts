import { expect, test } from 'vitest';
import { findNormal } from '../../src/sampling/normals.js';
import { cross, degreesBetween, dot, minus, times, unit } from '../bake/baked-world.js';

const radiusAt = (point) => 1 + 0.3 * Math.sin(4 * dot(unit(point), [0.3, -0.8, 0.5]));
const lift = (point) => times(unit(point), radiusAt(point));

test.each([
  ['at the middle of a face', [0, 0, 1], [1, 0, 0], [0, 1, 0]],
  ['at a corner of the cube', [1, 1, 1], [1, 0, 0], [0, 1, 0]],
  ['in a mirrored frame', [1, -0.5, 1], [0, 1, 0], [1, 0, 0]],
  ['with skewed, unequal steps at a pole', [0, -7, 0], [1, 0.4, 0.9], [0.1, -0.2, 0.3]],
])('the normal is square to the surface %s', (_, point, a, b) => {
  const [across, down] = [a, b].map((step) => times(step, 1e-4));
  const ends = [across, down].map((step) => [0.5, -0.5].map((side) => minus(point, times(step, side))));
  const rise = ends.map(([from, to]) => (radiusAt(to) - radiusAt(from)) / radiusAt(point));
  const normal = [0, 0, 0];
  findNormal({ point, across, down, rise }, normal);
  const square = cross(...ends.map(([from, to]) => minus(lift(to), lift(from))));
  expect(degreesBetween(normal, times(square, Math.sign(dot(square, point))))).toBeLessThan(0.001);
  expect(degreesBetween(normal, point)).toBeGreaterThan(5);
  expect(dot(minus(normal, point), point)).toBeCloseTo(0, 9);
});
