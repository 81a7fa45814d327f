import { Random } from '../../src/noise/random.js';
import { Lattice } from '../../src/sphere/lattice.js';

export const grid = new Lattice(64);
export const nodes = Array.from({ length: grid.nodeCount }, (_, node) => node);
export const directionOf = (node) => [...grid.directions.subarray(3 * node, 3 * node + 3)];
export const everywhere = (value) => new Float32Array(grid.nodeCount).fill(value);
export const heightsFrom = (heightAt) => Float32Array.from(nodes, (node) => heightAt(directionOf(node), node));
export const angleBetween = (a, b) => Math.acos(Math.min(1, a[0] * b[0] + a[1] * b[1] + a[2] * b[2]));

export const CORNER = [1, 1, 1].map((part) => part / Math.sqrt(3));

/** A round island that slopes evenly to the sea, with bumps of up to `bumps` at every node. */
export function cone(centre, radius, bumps = 0, seed = 1) {
  const random = new Random(seed);
  return heightsFrom((direction) => 0.5 * (1 - angleBetween(direction, centre) / radius) + bumps * random.next());
}
