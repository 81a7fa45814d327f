/**
 * Fills closed basins. One whose rivers bring more than its surface evaporates overflows at its rim; any other holds
 * a smaller lake with no outlet. Hollows too small or too dry for a lake silt up. Afterwards no river runs uphill.
 */
import type { Lattice } from '../../sphere/lattice.js';
import { accumulate, type Drainage, routeWater, siltUp } from './drainage.js';

export interface DrainedWaters {
  drainage: Drainage;
  discharge: Float32Array;
  /** Above 0 in a lake, whose surface is then the node's height. */
  lakeDepths: Float32Array;
}

const SMALLEST_LAKE_NODES = 9;
const SHALLOWEST_LAKE = 0.0012;
/** From open water, in the unit of runoff. */
const EVAPORATION = 2.5;

/** The nodes of each hollow, listed under the node that it would spill over. */
export function findBasins({ order, receivers }: Drainage, heights: Float32Array): Map<number, number[]> {
  const basins = new Map<number, number[]>();
  const spills = receivers.slice();
  for (const node of order) {
    const spill = spills[receivers[node]];
    const isHollow = heights[node] < heights[spill];
    spills[node] = isHollow ? spill : node;
    if (isHollow && !basins.get(spill)?.push(node)) basins.set(spill, [node]);
  }
  return basins;
}

/** A feature that has lowered a basin by this elevation has dug it. A lake fills at most this share of its depth. */
const [DUG, DUG_FILLED] = [0.01, 0.15];

export const isDug = (nodes: number[], raised?: Float32Array): boolean =>
  raised !== undefined && nodes.some((node) => raised[node] < -DUG);

/** The most nodes that may flood behind a feature that lies across a valley. */
const DAMMED_NODES = 30;
/** The share of its height that a river's cut loses from one node to the next. */
const CUT_FALL = 0.002;

/** A dam on a plain would flood half a continent. So the river cuts down its new way out, as it would in time. */
export function breachDams(grid: Lattice, heights: Float32Array, raised: Float32Array): void {
  const drainage = routeWater(grid, heights);
  const { receivers } = drainage;
  for (const nodes of findBasins(drainage, heights).values()) {
    if (nodes.length <= DAMMED_NODES || isDug(nodes, raised) || !nodes.some((node) => raised[node] > 0)) continue;
    nodes.sort((a, b) => heights[a] - heights[b]);
    let level = heights[nodes[DAMMED_NODES]];
    for (let node = nodes[0]; receivers[node] !== node; node = receivers[node]) {
      if (heights[node] <= level) continue;
      level *= 1 - CUT_FALL;
      heights[node] = level;
    }
  }
}

/** Raises `heights` to the surfaces of lakes and silted hollows. `raised` is what features have added to them. */
export function fillLakes(
  grid: Lattice,
  heights: Float32Array,
  runoff: Float32Array,
  raised?: Float32Array,
): DrainedWaters {
  let drainage = routeWater(grid, heights);
  const inflow = accumulate(grid, drainage, runoff);
  const lakeDepths = new Float32Array(grid.nodeCount);
  const sinks: number[] = [];
  for (const [spill, nodes] of findBasins(drainage, heights)) {
    if (nodes.length < SMALLEST_LAKE_NODES) continue;
    nodes.sort((a, b) => heights[a] - heights[b]);
    const sustained = Math.ceil(inflow[spill] / (EVAPORATION * grid.areas[spill]));
    const isKept = isDug(nodes, raised);
    const brim = isKept ? heights[nodes[0]] + DUG_FILLED * (heights[spill] - heights[nodes[0]]) : Infinity;
    if (isKept) sinks.push(nodes[0]);
    const wet = nodes.slice(0, sustained).filter((node) => heights[node] <= brim);
    if (wet.length < SMALLEST_LAKE_NODES) continue;
    const level = heights[nodes[wet.length] ?? spill];
    if (level - heights[nodes[0]] < SHALLOWEST_LAKE) continue;
    for (const node of wet) {
      lakeDepths[node] = Math.max(1e-7, level - heights[node]);
      heights[node] = level;
      if (wet.length < nodes.length) sinks.push(node);
    }
  }
  if (sinks.length > 0) drainage = routeWater(grid, heights, sinks);
  siltUp(drainage, heights);
  return { drainage, discharge: accumulate(grid, drainage, runoff), lakeDepths };
}
