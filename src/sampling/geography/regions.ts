/**
 * Connected regions of a grid over the sphere, and their outlines, by marching squares. Nodes that touch only across a
 * diagonal are not joined. Outlines never cross, and hold every node of their region and no other.
 */
import type { Triple } from '../../sphere/cube.js';
import { dot } from '../../sphere/directions.js';
import type { Lattice } from '../../sphere/lattice.js';
import { along, unit } from '../place.js';
import { tripleAt } from '../surroundings.js';

export interface Region {
  /** Its first node. */
  node: number;
  /** Loops with the region on their left, seen from outside. The last point is not a copy of the first. */
  outlines: Triple[][];
  /** In steradians. */
  area: number;
}

/** Says with 1 which of some x, y, z triples lie in a region. */
type Probe = (directions: Float64Array) => Promise<Uint8Array>;

/** Halvings of a grid's edge that place an outline on it. */
const HALVINGS = 4;

/** By node, the first node of its region, or -1. */
export function labelRegions({ neighbours }: Lattice, isInside: Uint8Array): Int32Array {
  const labels = new Int32Array(isInside.length).fill(-1);
  const waiting = new Int32Array(isInside.length);
  for (let first = 0; first < labels.length; first++) {
    if (!isInside[first] || labels[first] >= 0) continue;
    labels[first] = waiting[0] = first;
    for (let count = 1; count > 0; ) {
      const node = waiting[--count];
      for (let link = 8 * node; link < 8 * node + 4; link++) {
        const other = neighbours[link];
        if (!isInside[other] || labels[other] >= 0) continue;
        labels[other] = first;
        waiting[count++] = other;
      }
    }
  }
  return labels;
}

/** From each edge that an outline crosses to the next. An edge is its inner node times the nodes, plus its outer. */
function linkCrossings({ cells, nodeAt, nodeCount }: Lattice, isInside: Uint8Array): Map<number, number> {
  const next = new Map<number, number>();
  const side = cells + 1;
  for (let line = 0; line < 6 * side; line++) {
    if (line % side === cells) continue;
    for (let slot = line * side, end = slot + cells; slot < end; slot++) {
      const [a, b, c, d] = [nodeAt[slot], nodeAt[slot + side], nodeAt[slot + side + 1], nodeAt[slot + 1]];
      if ((isInside[a] + isInside[b] + isInside[c] + isInside[d]) % 4 === 0) continue;
      // Anticlockwise. An outline leaves the edge where a run of inner corners ends, for the edge where it began.
      const corners = [a, b, c, d];
      for (let last = 0; last < 4; last++) {
        if (!isInside[corners[last]] || isInside[corners[(last + 1) & 3]]) continue;
        let first = last;
        while (isInside[corners[(first + 3) & 3]]) first = (first + 3) & 3;
        next.set(
          corners[last] * nodeCount + corners[(last + 1) & 3],
          corners[first] * nodeCount + corners[(first + 3) & 3],
        );
      }
    }
  }
  return next;
}

async function placeCrossings(
  { directions, nodeCount }: Lattice,
  edges: number[],
  probe: Probe,
): Promise<Float64Array> {
  const shares = new Float64Array(edges.length).fill(0.5);
  const points = new Float64Array(3 * edges.length);
  for (let halving = 0, step = 0.25; ; halving++, step /= 2) {
    for (const [index, edge] of edges.entries()) {
      const [inner, outer] = [3 * Math.floor(edge / nodeCount), 3 * (edge % nodeCount)];
      for (let axis = 0; axis < 3; axis++) {
        const from = directions[inner + axis];
        points[3 * index + axis] = from + shares[index] * (directions[outer + axis] - from);
      }
    }
    if (halving === HALVINGS) return points;
    const isInside = await probe(points);
    for (let index = 0; index < edges.length; index++) shares[index] += isInside[index] ? step : -step;
  }
}

/** The area to a loop's left, give or take whole spheres: a fan of triangles (Van Oosterom and Strackee 1983). */
function areaLeftOf(loop: Triple[]): number {
  const [apex] = loop;
  let area = 0;
  for (let index = 2; index < loop.length; index++) {
    const [b, c] = [loop[index - 1], loop[index]];
    const [u, v] = [along(b, apex, -1), along(c, apex, -1)];
    const volume = dot(apex, [u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]]);
    area += 2 * Math.atan2(volume, 1 + dot(apex, b) + dot(b, c) + dot(c, apex));
  }
  return area;
}

/** Largest first. `labels` gives each node the `node` of its region, or -1. */
export async function findRegions(
  grid: Lattice,
  isInside: Uint8Array,
  probe: Probe,
): Promise<{ regions: Region[]; labels: Int32Array }> {
  const labels = labelRegions(grid, isInside);
  const outlines = new Map<number, Triple[][]>();
  for (let node = 0; node < labels.length; node++) if (labels[node] === node) outlines.set(node, []);
  const next = linkCrossings(grid, isInside);
  const edges = [...next.keys()];
  const points = await placeCrossings(grid, edges, probe);
  const unused = new Map(edges.map((edge, index) => [edge, index]));
  for (const [start] of unused) {
    const loop: Triple[] = [];
    for (let edge = start; unused.has(edge); edge = next.get(edge) ?? start) {
      loop.push(unit(tripleAt(points, 3 * (unused.get(edge) ?? 0))));
      unused.delete(edge);
    }
    outlines.get(labels[Math.floor(start / grid.nodeCount)])?.push(loop);
  }
  const sphere = 4 * Math.PI;
  const regions = [...outlines].map(([node, loops]) => {
    const area = loops.reduce((sum, loop) => sum + areaLeftOf(loop), 0);
    return { node, outlines: loops, area: area - sphere * (Math.ceil(area / sphere) - 1) };
  });
  return { regions: regions.sort((a, b) => b.area - a.area || a.node - b.node), labels };
}
