import { expect, test } from 'vitest';
import { defineFunction, lookUpCurve, repeat, table } from '../../src/graph/control.js';
import { derivative, gradient } from '../../src/graph/derivative.js';
import { asin, cos, exp, log, pow, smoothMin } from '../../src/graph/functions.js';
import { sampleCubic, sampleLinear, storeGrid } from '../../src/graph/grid.js';
import { interpret } from '../../src/graph/interpret.js';
import { type Float, float, input, select, when } from '../../src/graph/scalar.js';
import { type Vec3, vec3 } from '../../src/graph/vector.js';
import { fractal, ridged } from '../../src/noise/fractal.js';
import { gradientNoise } from '../../src/noise/gradient.js';
import type { Place } from '../../src/noise/place.js';
import { Random } from '../../src/noise/random.js';
import { warp } from '../../src/noise/warp.js';
import { CubeGrid } from '../../src/sphere/grid.js';
import { greatestDifference, pointAt, runFloat64, runWasm } from './samples.js';

const point = vec3(input('x'), input('y'), input('z'));
const random = new Random('slopes');
const points = Float32Array.from({ length: 3 * 40 }, () => random.between(-1, 1));
const grid = new CubeGrid(6);
const rough = storeGrid(
  grid,
  Float32Array.from({ length: grid.nodeCount }, () => random.next()),
);
const place = (direction: Vec3): Place => ({ direction, footprint: float(0.05), time: float(0) });
const twist = defineFunction('twist', ({ a, b }: { a: Float; b: Float }) => ({ a: a.mul(b), b: cos(a).add(b) }));

const CASES: [string, (at: Vec3) => Float][] = [
  ['arithmetic', ({ x, y, z }) => x.mul(y).sub(z.neg()).div(x.abs().add(1)).add(y.fract())],
  ['min, max and select', ({ x, y, z }) => select(x.lt(0), x.min(y), smoothMin(y.max(z), x, 0.5))],
  ['normalize', (at) => at.normalize().x],
  ['exp, log and pow', ({ x, y, z }) => exp(x).add(log(y.add(2)).mul(pow(z.add(2), x)))],
  ['cos and asin', ({ x, y }) => cos(x.mul(5)).mul(asin(y.mul(0.9)))],
  ['a gate', ({ x, y, z }) => when(x.gt(0), x.sqrt().mul(y), z.squared())],
  ['calls', ({ x, y }) => twist(twist({ a: x, b: y })).b],
  ['calls in a loop', ({ x, y, z }) => repeat(3, { a: x, b: y }, ({ a, b }) => twist({ a: a.add(z), b })).a],
  [
    'a loop that stops early',
    ({ x, y, z }) =>
      repeat(
        6,
        { x, total: z },
        (s) => ({ x: s.x.add(0.4), total: s.total.mul(y).add(s.x) }),
        (s) => s.x.lt(0.5),
      ).total,
  ],
  [
    'a loop within a loop',
    ({ x, y, z }) =>
      repeat(2, { a: x }, ({ a }) => ({ a: repeat(2, { b: y }, ({ b }) => ({ b: b.mul(a).add(z) })).b })).a,
  ],
  ['a curve', ({ x }) => lookUpCurve(table(Float32Array.of(0, 3, -1, 2)), x)],
  ['grid samples', (at) => sampleCubic(rough, at).add(sampleLinear(rough, at))],
  ['noise', (at) => gradientNoise(at.scale(3), 1)],
  ['a fading fractal', (at) => fractal(place(at), new Random(1), { frequency: 1.5 })],
  [
    'warped ridges',
    (at) => ridged(warp(place(at), new Random(2), { frequency: 1, octaves: 2 }, 0.2), new Random(3), { frequency: 2 }),
  ],
  ['a slope', (at) => derivative(gradientNoise(at, 2), at.x)],
];

test.for(CASES)('the gradient of %s matches finite differences', ([, build]) => {
  const value = build(point);
  const { x, y, z } = gradient(value, point);
  const [exact, fast] = [runFloat64({ x, y, z }, points), runWasm({ x, y, z, value }, points)];
  for (const axis of ['x', 'y', 'z'] as const) {
    const slopes = exact[axis].map((_, sample) => {
      const [x, y, z] = pointAt(points, sample);
      const at = { x, y, z };
      const [before, after] = [-1e-7, 1e-7].map((step) => interpret({ value }, { ...at, [axis]: at[axis] + step }));
      return (after.value - before.value) / 2e-7;
    });
    expect(greatestDifference(exact[axis], slopes)).toBeLessThan(1e-5);
    const steepest = Math.max(1, ...slopes.map(Math.abs));
    expect(greatestDifference(fast[axis], slopes) / steepest).toBeLessThan(1e-4);
  }
  expect(fast.value).toEqual(runWasm({ value }, points).value);
});
