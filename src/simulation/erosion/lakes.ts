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

/** A dam on a plain would flood half a continent. So the river cuts down its new way out of the `pit`, to `level`. */
function breach({ receivers }: Drainage, heights: Float32Array, pit: number, level: number): void {
  for (let node = pit, bed = level; receivers[node] !== node; node = receivers[node]) {
    if (heights[node] <= bed) continue;
    bed *= 1 - CUT_FALL;
    heights[node] = bed;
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
  let isBreached = false;
  for (const [spill, basin] of findBasins(drainage, heights)) {
    if (basin.length < SMALLEST_LAKE_NODES) continue;
    basin.sort((a, b) => heights[a] - heights[b]);
    const [pit, isKept] = [basin[0], isDug(basin, raised)];
    const isDammed = !isKept && raised && basin.length > DAMMED_NODES && basin.some((node) => raised[node] > 0);
    const nodes = isDammed ? basin.slice(0, DAMMED_NODES) : basin;
    const rim = heights[isDammed ? basin[DAMMED_NODES] : spill];
    if (isDammed) breach(drainage, heights, pit, rim);
    if (isKept) sinks.push(pit);
    isBreached ||= Boolean(isDammed);

    const sustained = Math.ceil(inflow[spill] / (EVAPORATION * grid.areas[spill]));
    const brim = isKept ? heights[pit] + DUG_FILLED * (rim - heights[pit]) : rim;
    const wet = nodes.slice(0, sustained).filter((node) => heights[node] <= brim);
    if (wet.length < SMALLEST_LAKE_NODES) continue;
    const level = wet.length < nodes.length ? heights[nodes[wet.length]] : rim;
    if (level - heights[pit] < SHALLOWEST_LAKE) continue;
    for (const node of wet) {
      lakeDepths[node] = Math.max(1e-7, level - heights[node]);
      heights[node] = level;
      if (wet.length < nodes.length) sinks.push(node);
    }
  }
  if (sinks.length > 0 || isBreached) drainage = routeWater(grid, heights, sinks);
  siltUp(drainage, heights);
  return { drainage, discharge: accumulate(grid, drainage, runoff), lakeDepths };
}
