/** Where rivers meet open water. */
import type { Triple } from '../../sphere/cube.js';
import type { Lattice } from '../../sphere/lattice.js';
import { tripleAt } from '../surroundings.js';
import { LAKE, LAND, type NaturalGround, SEA } from './natural-ground.js';

/** What the grid that outlines are drawn on has at each node. */
export interface WaterMap {
  grid: Lattice;
  elevations: Float32Array;
  kinds: Uint8Array;
  lakeAt(node: number): string;
}

/** The four nodes about a direction, nearest first. */
export function nodesAbout({ grid }: WaterMap, direction: Triple): number[] {
  const [nodes, weights] = [new Int32Array(4), new Float64Array(4)];
  grid.surround(...direction, nodes, weights);
  return [0, 1, 2, 3].sort((a, b) => weights[b] - weights[a]).map((corner) => nodes[corner]);
}

/**
 * For each place, `sea` or a lake's id if both the map and the ground at its finest have that water there. An estuary
 * that is too narrow for the map counts as the river's.
 */
export async function watersAt(
  ground: NaturalGround,
  map: WaterMap,
  places: Triple[],
): Promise<(string | undefined)[]> {
  const { grid, kinds, lakeAt } = map;
  const [nodes, weights] = [new Int32Array(4), new Float64Array(4)];
  const mapped = places.flatMap((place, index) => {
    grid.surround(place[0], place[1], place[2], nodes, weights);
    const nearest = nodes[weights.indexOf(Math.max(...weights))];
    const share = weights.reduce(
      (sum, weight, corner) => sum + (kinds[nodes[corner]] === kinds[nearest] ? weight : 0),
      0,
    );
    return kinds[nearest] !== LAND && share > 0.7 ? { index, nearest } : [];
  });
  const found = await ground.waters(Float64Array.from(mapped.flatMap(({ index }) => places[index])), ground.finest);
  const waters = new Array<string | undefined>(places.length).fill(undefined);
  for (const [at, { index, nearest }] of mapped.entries()) {
    if (found.kinds[at] === kinds[nearest]) waters[index] = kinds[nearest] === LAKE ? lakeAt(nearest) : 'sea';
  }
  return waters;
}

/** The most nodes that are searched for a way on. */
const MOST_NODES = 150;

/**
 * The lowest way over the map from a place to the first node at which `endAt` gives something. A stored course may
 * stop short: on a delta, in an inlet too narrow for the map, or at the edge of an imported region.
 */
export async function findWayOut<End>(
  map: WaterMap,
  from: Triple,
  endAt: (node: number) => Promise<End | undefined>,
): Promise<{ way: Triple[]; end: End } | undefined> {
  const { grid, elevations, kinds } = map;
  const shore = nodesAbout(map, from);
  const before = new Map(shore.map((node) => [node, -1]));
  // Over the sea, the shortest way is taken.
  const heightOf = (node: number): number => (kinds[node] === SEA ? 0 : elevations[node]);
  while (shore.length > 0 && before.size < MOST_NODES) {
    const lowest = shore.reduce((best, node, index) => (heightOf(node) < heightOf(shore[best]) ? index : best), 0);
    const [node] = shore.splice(lowest, 1);
    const end = await endAt(node);
    if (end !== undefined) {
      const way: Triple[] = [];
      for (let at = node; at >= 0; at = before.get(at) ?? -1) way.unshift(tripleAt(grid.directions, 3 * at));
      return { way, end };
    }
    for (const other of grid.neighbours.subarray(8 * node, 8 * node + 8)) {
      if (before.has(other)) continue;
      before.set(other, node);
      shore.push(other);
    }
  }
  return undefined;
}
