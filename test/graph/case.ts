import type { Float } from '../../src/graph/scalar.js';

/** A graph of x, y and z, each from -2 to 2, and the same thing in plain JavaScript. */
export type Case = [
  name: string,
  graph: (x: Float, y: Float, z: Float) => Float,
  expected: (x: number, y: number, z: number) => number,
  tolerance?: number,
];
