import { compileKernel } from '../graph/compile.js';
import { evaluateAt, Kernel } from '../graph/kernel.js';
import type { Float } from '../graph/scalar.js';
import { evenDirections } from '../sphere/directions.js';

const SAMPLES = 30_000;
const FOOTPRINT = 0.004;

/** The level that `share` of the sphere lies under. */
export function solveLevel(height: Float, share: number): number {
  const kernel = new Kernel(compileKernel({ height }));
  const heights = evaluateAt(kernel, evenDirections(SAMPLES), FOOTPRINT).height.sort();
  // The samples miss the very lowest and highest points.
  const margin = 0.1 * (heights[SAMPLES - 1] - heights[0]) + 1e-3;
  if (share === 0) return heights[0] - margin;
  if (share === 1) return heights[SAMPLES - 1] + margin;
  return heights[Math.floor(share * SAMPLES)];
}
