/**
 * Valleys cut by the stream-power law, solved implicitly from the sea upward (Braun and Willett 2013). Uplift keeps
 * restoring the ground while rivers cut it; each round solves for the balance of the two and routes the water again.
 * Hollows silt up until they drain. Land stays land and the sea's floor is untouched.
 */
import type { Lattice } from '../../sphere/lattice.js';
import { accumulate, type Drainage, routeWater } from './drainage.js';

export interface Valleys {
  /** The ground with no erosion. */
  uplift: Float32Array;
  /** 1 is a temperate climate's. */
  runoff: Float32Array;
  strength: number;
  /** The share of the way to the mean of its neighbours that a hillslope creeps in each round. */
  creep: number;
}

/** Rivers cut no lower, so that the field's detail does not flood their plains. */
const BASE_LEVEL = 0.0025;
/** Elevation per radian of the largest rivers, and what a silted plain adds where a stream drains one square radian. */
const RIVER_GRADE = 0.035;
const SILT_GRADE = 0.0008;

function incise(
  grid: Lattice,
  heights: Float32Array,
  { order, receivers }: Drainage,
  discharge: Float32Array,
  { uplift, strength }: Valleys,
): void {
  for (let i = 0; i < order.length; i++) {
    const node = order[i];
    const below = Math.max(0, heights[receivers[node]]);
    const run = grid.distance(node, receivers[node]);
    const stream = Math.sqrt(discharge[node]) + 1e-4;
    // Lowlands are soft sediment, and wear down to gentler slopes than the rock of ranges.
    const softness = 0.1 + 0.032 / (uplift[node] * uplift[node] + 0.013);
    const power = (strength * softness * stream) / run;
    const cut = (uplift[node] + power * below) / (1 + power);
    const graded = below + (RIVER_GRADE + SILT_GRADE / (stream + run)) * run;
    heights[node] = Math.max(cut, graded, Math.min(uplift[node], BASE_LEVEL));
  }
}

function creepDown(
  { neighbours, areas }: Lattice,
  heights: Float32Array,
  discharge: Float32Array,
  { runoff, creep }: Valleys,
): void {
  for (let node = 0; node < heights.length; node++) {
    if (heights[node] <= 0) continue;
    let around = 0;
    for (let k = 0; k < 4; k++) around += Math.max(0, heights[neighbours[8 * node + k]]);
    // Streams carry off what creeps into them.
    const hillslope = Math.min(1, (3 * areas[node] * runoff[node]) / (discharge[node] + 1e-12));
    heights[node] += 0.9 * creep * hillslope * (around / 4 - heights[node]);
  }
}

/** `heights` holds a first guess, which decides where the rivers start out, and receives the result. */
export function cutValleys(grid: Lattice, heights: Float32Array, rounds: number, valleys: Valleys): Drainage {
  for (let round = 1; ; round++) {
    const drainage = routeWater(grid, heights);
    const discharge = accumulate(grid, drainage, valleys.runoff);
    incise(grid, heights, drainage, discharge, valleys);
    creepDown(grid, heights, discharge, valleys);
    if (round >= rounds) return drainage;
  }
}
