import { expect, test } from 'vitest';
import { blur, coastDistance, gradientOf, resample, shareUnder } from '../../src/sphere/filters.js';
import { Lattice } from '../../src/sphere/lattice.js';
import { most } from '../field/sample.js';
import { directionOf, grid, heightsFrom, nodes } from './terrains.js';

const northward = heightsFrom(([, y]) => y);

test('neighbours are mutual and near, and only the eight corners lack any', () => {
  const around = (node) => [...grid.neighbours.subarray(8 * node, 8 * node + 8)].filter((other) => other !== node);
  expect(nodes.filter((node) => new Set(around(node)).size !== 8).map((node) => around(node).length)).toEqual(
    Array(8).fill(6),
  );
  expect(nodes.every((node) => around(node).every((other) => around(other).includes(node)))).toBe(true);
  expect(most(nodes, (node) => most(around(node), (other) => grid.distance(node, other)))).toBeLessThan(
    1.8 * grid.spacing,
  );
});

test('areas add up to the sphere, and to a cap of it', () => {
  expect(grid.areas.reduce((sum, area) => sum + area)).toBeCloseTo(4 * Math.PI, 2);
  expect(shareUnder(grid, northward, 0.5)).toBeCloseTo(0.75, 2);
});

test('blurring and resampling leave a smooth field as it is, at edges too', () => {
  const blurred = blur(grid, northward, 2);
  expect(most(nodes, (node) => Math.abs(blurred[node] - northward[node]))).toBeLessThan(0.3 * grid.spacing);
  const finer = new Lattice(100);
  const errors = resample(grid, northward, finer).map((value, node) =>
    Math.abs(value - finer.directions[3 * node + 1]),
  );
  expect(most([...errors], (error) => error)).toBeLessThan(3e-4);
});

test('gradients point uphill, and distances grow from the coast', () => {
  const [, y] = gradientOf(grid, northward);
  const temperate = nodes.filter((node) => Math.abs(northward[node]) < 0.4);
  expect(most(temperate, (node) => Math.abs(y[node] / (1 - northward[node] ** 2) - 1))).toBeLessThan(0.45);
  const distances = coastDistance(grid, northward);
  expect(most(temperate, (node) => Math.abs(distances[node] - Math.asin(directionOf(node)[1])))).toBeLessThan(
    grid.spacing,
  );
});
