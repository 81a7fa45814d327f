import { describe, expect, test } from 'vitest';
import { sampleCubic, sampleLinear, storeGrid } from '../../src/graph/grid.js';
import { inputPlace } from '../../src/noise/place.js';
import { Random } from '../../src/noise/random.js';
import { CubeGrid } from '../../src/sphere/grid.js';
import { awkwardDirections } from './awkward-directions.js';
import { greatestDifference, runWasm } from './samples.js';

const { direction } = inputPlace();

/** Points along all twelve edges of the cube, corners included, moved by `step` onto one of the faces that meet there. */
function besideEdges(step: number): Float32Array {
  const points: number[] = [];
  for (let edge = 0; edge < 12; edge++) {
    for (let along = -37; along <= 37; along++) {
      const point = [along / 37, (edge & 1 ? 1 : -1) * (1 + step), (edge & 2 ? 1 : -1) * (1 - step)];
      points.push(...point.map((_, axis) => point[(axis + (edge >> 2)) % 3]));
    }
  }
  return Float32Array.from(points);
}

describe.each([
  ['linear', sampleLinear],
  ['cubic', sampleCubic],
])('a %s sample', (_, sample) => {
  describe.each([1, 7, 16])('of %i random cells', (cells) => {
    const grid = new CubeGrid(cells);
    const random = new Random(cells);
    const values = Float32Array.from({ length: grid.nodeCount }, () => random.between(-1, 1));
    const outputs = { value: sample(storeGrid(grid, values), direction) };

    test('passes through every node', () => {
      expect(greatestDifference(runWasm(outputs, grid.directions).value, values)).toBeLessThan(3e-5);
    });

    test('has no seam between faces', () => {
      const [here, there] = [1e-6, -1e-6].map((step) => runWasm(outputs, besideEdges(step)).value);
      expect(greatestDifference(here, there)).toBeLessThan(1e-4);
    });
  });

  test('keeps zero exact', () => {
    const grid = new CubeGrid(16);
    const values = Float32Array.from({ length: grid.nodeCount }, (_, node) =>
      grid.directions[3 * node + 1] > 0.5 ? grid.directions[3 * node] + 0.123 : 0,
    );
    const south = awkwardDirections(500).map((value, index) => (index % 3 === 1 ? -Math.abs(value) : value));
    const { value } = runWasm({ value: sample(storeGrid(grid, values), direction) }, south);
    expect(value.every((height) => height === 0)).toBe(true);
  });
});
