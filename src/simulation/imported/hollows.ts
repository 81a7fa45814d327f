/**
 * Averaging real ground closes every gorge narrower than a cell, so a height map is full of hollows that rivers in fact
 * run through. This tells those from basins that hold lakes, and gives the heights to route water on.
 */
import { blur } from '../../sphere/filters.js';
import type { Lattice } from '../../sphere/lattice.js';
import { routeWater } from '../erosion/drainage.js';
import { findBasins, isDug } from '../erosion/lakes.js';

/**
 * A lake's basin is steep (its mean depth over its width in radians, in heights of the highest ground) and clear (that
 * depth over the ground's roughness, in which a gorge could hide). This is the least product of the two. The basins
 * that Earth's Danube and Yangtze run through score 3 and 5.
 */
const LEAST_SCORE = 7;
/** A basin whose lowest point is this share of the highest ground under its rim need not be steep. */
const DEEP = 0.25;
const LEAST_NODES = 12;
/** What is left of a false hollow's depth: too little for a lake, enough to lead a river along its lowest ground. */
const TRACE = 1e-3;

/** A copy of the heights for water to run on. `lakes` above 1 lets shallower basins hold them. `raised` is as `fillLakes` takes it. */
export function openHollows(grid: Lattice, heights: Float32Array, lakes: number, raised?: Float32Array): Float32Array {
  const land = heights.map((height) => Math.max(0, height));
  const highest = land.reduce((most, height) => Math.max(most, height));
  const around = blur(grid, land, 2);
  const routed = heights.slice();
  for (const [spill, nodes] of findBasins(routeWater(grid, heights), heights)) {
    if (isDug(nodes, raised)) continue;
    let [area, volume, bumps, deepest] = [0, 0, 0, 0];
    for (const node of nodes) {
      deepest = Math.max(deepest, heights[spill] - heights[node]);
      area += grid.areas[node];
      volume += grid.areas[node] * (heights[spill] - heights[node]);
      bumps += grid.areas[node] * Math.abs(heights[node] - around[node]);
    }
    const steepness = Math.max(volume / area / (highest * Math.sqrt(area)), deepest > DEEP * highest ? 1 : 0);
    if (nodes.length >= LEAST_NODES && lakes * steepness * volume > LEAST_SCORE * bumps) continue;
    for (const node of nodes) routed[node] = heights[spill] - TRACE * (heights[spill] - heights[node]);
  }
  return routed;
}
