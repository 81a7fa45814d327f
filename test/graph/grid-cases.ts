import { gradient } from '../../src/graph/derivative.js';
import { sampleCubic, sampleLinear, storeGrid } from '../../src/graph/grid.js';
import type { Float } from '../../src/graph/scalar.js';
import { type Vec3, vec3 } from '../../src/graph/vector.js';
import { CubeGrid } from '../../src/sphere/grid.js';
import type { Case } from './case.js';
import { pointAt } from './samples.js';

/** Smooth, and unlike itself under any symmetry of the cube. */
function swell(x: number, y: number, z: number): number {
  const length = Math.hypot(x, y, z);
  return 0.6 * Math.sin((2 * x + y) / length) + 0.3 * Math.cos((3 * z - y) / length + 1);
}

const grid = new CubeGrid(32);
const values = Float32Array.from({ length: grid.nodeCount }, (_, node) => swell(...pointAt(grid.directions, node)));
const stored = storeGrid(grid, values);

/** The zero vector has no direction. */
const OFF = 1 / 1024;
const away = (x: Float, y: Float, z: Float): Vec3 => vec3(x.add(OFF), y, z);

export const GRID_CASES: Case[] = [
  [
    'a linear grid sample',
    (x, y, z) => sampleLinear(stored, away(x, y, z)),
    (x, y, z) => grid.sample(values, x + OFF, y, z),
    2e-5,
  ],
  ['a cubic grid sample', (x, y, z) => sampleCubic(stored, away(x, y, z)), (x, y, z) => swell(x + OFF, y, z), 5e-4],
  [
    'the slope of a cubic grid sample',
    (x, y, z) => {
      const point = vec3(x, y, z.add(2.5));
      return gradient(sampleCubic(stored, point), point).x;
    },
    (x, y, z) => (swell(x + 1e-5, y, z + 2.5) - swell(x - 1e-5, y, z + 2.5)) / 2e-5,
    0.05,
  ],
];
