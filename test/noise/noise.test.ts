import { expect, test } from 'vitest';
import type { Float } from '../../src/graph/scalar.js';
import type { Vec3 } from '../../src/graph/vector.js';
import { cells, drawFrom } from '../../src/noise/cells.js';
import { FADE_END, fractal, ridged } from '../../src/noise/fractal.js';
import { gradientNoise } from '../../src/noise/gradient.js';
import { inputPlace } from '../../src/noise/place.js';
import { Random } from '../../src/noise/random.js';
import { warp } from '../../src/noise/warp.js';
import { evenDirections } from '../../src/sphere/directions.js';
import { greatestDifference, runWasm } from '../graph/samples.js';

const at = inputPlace();
const directions = evenDirections(50_000);
const point = at.direction.scale(200);
const SEEDS = [0, 1, -77_777];

const over = (value: Float, footprint = 0): Float32Array => runWasm({ value }, directions, footprint).value;
const mean = (values: Float32Array): number => values.reduce((total, value) => total + value, 0) / values.length;
const rms = (values: Float32Array): number => Math.sqrt(mean(values.map((value) => value * value)));
const correlation = (a: Float, b: Float): number => mean(over(a.mul(b))) / rms(over(a)) / rms(over(b));

test.each(SEEDS)('noise of seed %i has mean 0 and deviation 0.3', (seed) => {
  const values = over(gradientNoise(point, seed));
  expect(Math.abs(mean(values))).toBeLessThan(0.006);
  expect(Math.abs(rms(values) - 0.3)).toBeLessThan(0.015);
  expect(mean(values.map((value) => +(Math.abs(value) > 1)))).toBeLessThan(0.001);
});

test.each(SEEDS)('noise of seed %i is unlike its mirror images, its neighbours and the next seed', (seed) => {
  const { x, y, z } = point;
  const others: Vec3[] = [
    point.scale(-1),
    point.mul([-1, 1, 1]),
    point.mul([1, -1, 1]),
    point.mul([1, 1, -1]),
    point.mul([-1, -1, 1]),
    point.map((_, axis) => [y, z, x][axis]),
    point.add([2, 0, 0]),
    point.add([0, 2, 0]),
    point.add([0, 0, 2]),
    point.add([256, 256, 256]),
  ];
  const here = gradientNoise(point, seed);
  for (const other of [...others.map((moved) => gradientNoise(moved, seed)), gradientNoise(point, seed + 1)]) {
    expect(Math.abs(correlation(here, other))).toBeLessThan(0.025);
  }
});

test('noise is as steep along the axes as along the diagonals', () => {
  const headings: [number, number, number][] = [
    [1, 0, 0],
    [0, 1, 0],
    [0, 0, 1],
    [1, -1, 0],
    [0, 1, 1],
    [1, 1, 1],
  ];
  const rises = headings.map((heading) => {
    const step = point.map((along, axis) => along.add((0.1 * heading[axis]) / Math.hypot(...heading)));
    return rms(over(gradientNoise(step, 3).sub(gradientNoise(point, 3))));
  });
  expect(Math.max(...rises) / Math.min(...rises)).toBeLessThan(1.04);
});

test.each([
  ['fractal', fractal],
  ['ridged', ridged],
])('a %s sum fades by footprint without a jump or a change of level', (_, sumOf) => {
  const sum = (octaves?: number): Float => sumOf(at, new Random(5), { frequency: 50, lacunarity: 2, octaves });
  const whole = sum();
  expect(rms(over(whole, FADE_END / 49))).toBe(0);
  // The third octave, of 200 cells a radius, has just gone and the second is whole.
  const footprint = FADE_END / 200;
  expect(greatestDifference(over(whole, footprint), over(sum(2)))).toBeLessThan(1e-5);
  expect(greatestDifference(over(whole, footprint * 0.999), over(whole, footprint * 1.001))).toBeLessThan(0.003);
  expect(greatestDifference(over(whole, footprint), over(whole))).toBeGreaterThan(0.1);
  for (const size of [0, footprint, 2 * footprint]) expect(Math.abs(mean(over(whole, size)))).toBeLessThan(0.01);
});

test('a warp stays on the sphere and moves about half its amplitude', () => {
  const { direction } = warp(at, new Random(9), { frequency: 20, octaves: 4 }, 0.1);
  expect(rms(over(direction.length().sub(1)))).toBeLessThan(2e-7);
  expect(rms(over(direction.sub(at.direction).length()))).toBeCloseTo(0.05, 2);
});

test('a fork depends on the seed and label, not on what was drawn before', () => {
  const used = new Random(4);
  used.next();
  expect(used.fork('rain').next()).toBe(new Random(4).fork('rain').next());
  expect(used.fork('rain').next()).not.toBe(used.fork('wind').next());
  expect(used.fork('rain').next()).not.toBe(new Random(5).fork('rain').next());
});

test('cells have even ids, sites on the right side, and no jump in the distance to a border', () => {
  const count = 200_000;
  const ring = Float32Array.from({ length: 3 * count }, (_, index) => {
    const angle = (2 * Math.PI * Math.floor(index / 3)) / count;
    return [0.6 * Math.cos(angle), Math.sin(angle), 0.8 * Math.cos(angle)][index % 3];
  });
  const cell = cells(at.direction, new Random(3), 100);
  const site = at.direction.scale(100).add(cell.toSite).dot([1, 1, 1]);
  const { inside, id, otherId, sites } = runWasm(
    { inside: cell.inside, id: cell.id, otherId: cell.otherId, sites: site },
    ring,
    0,
  );
  const steps = [...Array(count - 1).keys()];
  const crossings = steps.filter((step) => id[step] !== id[step + 1]);
  expect(crossings.length).toBeGreaterThan(600);
  expect(steps.filter((step) => Math.abs(inside[step + 1] - inside[step]) > 0.01)).toEqual([]);
  expect(crossings.filter((step) => otherId[step] === id[step + 1]).length / crossings.length).toBeGreaterThan(0.97);
  expect(steps.filter((step) => id[step] === id[step + 1] && Math.abs(sites[step] - sites[step + 1]) > 1e-3)).toEqual(
    [],
  );
  const draws = [cell.id, drawFrom(cell.id, 0), drawFrom(cell.id, 1)].map((draw) => draw.sub(0.5));
  for (const [index, draw] of draws.entries()) {
    expect(rms(over(draw))).toBeCloseTo(Math.sqrt(1 / 12), 2);
    expect(Math.abs(correlation(draw, draws[(index + 1) % 3]))).toBeLessThan(0.02);
  }
});
