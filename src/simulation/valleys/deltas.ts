/** Deltas: where a great river meets a shallow sea it builds a fan of land, and splits into channels across it. */
import type { Lattice } from '../../sphere/lattice.js';
import type { Streams } from './streams.js';

/** Square radians of temperate land that feed the least river with a delta. */
const LEAST_DISCHARGE = 0.004;
/** A fan's radius in radians, for a discharge of one square radian, and the most cells that it may be. */
const [RADIUS, MOST_CELLS] = [0.05, 3];
/** The elevation of its apex, and of the deepest floor that it can fill. */
const [APEX, DEEPEST] = [1.6e-4, -0.06];

function buildFan(grid: Lattice, heights: Float32Array, streams: Streams, apex: number): void {
  const { neighbours, spacing } = grid;
  const { heads, feet, discharge } = streams;
  const radius = Math.min(MOST_CELLS * spacing, Math.max(1.5 * spacing, RADIUS * Math.sqrt(discharge[apex])));
  const top = Math.min(APEX, heights[apex]);
  const fan = [apex];
  // Channels spread from the apex, node by node, until each has reached the sea.
  for (const node of fan) {
    if (heights[node] <= 0) continue;
    for (const next of neighbours.subarray(8 * node, 8 * node + 8)) {
      if (heights[next] > 0 || fan.includes(next) || heads[next] !== next) continue;
      const out = grid.distance(apex, next);
      if (out < grid.distance(apex, node) + 0.55 * spacing) continue;
      const isSilted = heights[next] > DEEPEST && (discharge[next] < 0.05 * discharge[apex] || next === feet[apex]);
      const height = out < radius ? top * (1 - (0.8 * out) / radius) : -2 * APEX;
      heights[next] = isSilted && height > 0 ? height : Math.min(heights[next], -2 * APEX);
      [heads[next], feet[next]] = [node, next];
      fan.push(next);
    }
  }
  const mouths = new Map(fan.map((node) => [node, heights[node] <= 0 ? 1 : 0]));
  for (const node of fan.slice(1).reverse())
    mouths.set(heads[node], (mouths.get(heads[node]) ?? 0) + (mouths.get(node) ?? 0));
  for (const node of fan.slice(1))
    discharge[node] = (discharge[apex] * (mouths.get(node) ?? 0)) / (mouths.get(apex) || 1);
  heights[apex] = top;
}

/** Raises `heights`, and gives the new land its reaches. Fjords are too deep for deltas. */
export function buildDeltas(grid: Lattice, heights: Float32Array, streams: Streams, glacial: Float32Array): void {
  const { order, feet, discharge } = streams;
  const isMouth = (node: number): boolean => heights[feet[node]] <= 0 && heights[feet[node]] > DEEPEST;
  const apexes = order.filter((node) => discharge[node] > LEAST_DISCHARGE && glacial[node] < 0.2 && isMouth(node));
  for (const apex of apexes.sort((a, b) => discharge[b] - discharge[a] || a - b)) {
    if (isMouth(apex)) buildFan(grid, heights, streams, apex);
  }
}
