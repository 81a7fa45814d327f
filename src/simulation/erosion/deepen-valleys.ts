/**
 * Erosion leaves long, even slopes between its rivers. This hands each region's relief from its middling streams to its
 * smallest ones, as the stream-power law would in the end, so that every stream lies in a valley of its own size.
 */
import { blur, resample } from '../../sphere/filters.js';
import { type Lattice, latticeOf } from '../../sphere/lattice.js';
import { accumulate, type Drainage } from './drainage.js';

/** The depth of the largest valleys, in the usual drops from one node to the next. */
const DEPTH = 2.6;
/** Elevation per radian of ranges that are steep enough already, and are deepened half as much. */
const STEEP = 5;

/** Land stays land, and keeps its mean height over some ten cells. */
export function deepenValleys(grid: Lattice, heights: Float32Array, drainage: Drainage): void {
  const { order, receivers } = drainage;
  const areas = accumulate(grid, drainage, new Float32Array(grid.nodeCount).fill(1 / (grid.spacing * grid.spacing)));
  const drops = new Float32Array(grid.nodeCount);
  for (let i = 0; i < order.length; i++)
    drops[order[i]] = Math.max(0, heights[order[i]] - Math.max(0, heights[receivers[order[i]]]));
  const usual = blur(grid, drops);
  const depths = new Float32Array(grid.nodeCount);
  for (let i = 0; i < order.length; i++) {
    const node = order[i];
    const root = Math.sqrt(Math.sqrt(areas[node]));
    depths[node] = (usual[node] / (1 + usual[node] / (STEEP * grid.spacing))) * DEPTH * (1 - 1 / root);
  }
  const half = latticeOf(grid.cells >> 1);
  const mean = resample(half, blur(half, resample(grid, blur(grid, depths), half)), grid);
  for (let i = 0; i < order.length; i++) {
    const node = order[i];
    const change = mean[node] - depths[node];
    const height = heights[node];
    const below = Math.max(0, heights[receivers[node]]);
    heights[node] = Math.max(
      height + Math.min(0.5 * height, Math.max(-0.6 * height, change)),
      below + 0.2 * drops[node],
    );
  }
}

/** The lowest ground loses this share of its height, and any ground at most this elevation. The peaks are then restored. */
const [WORN, MOST_WORN, RESTORED] = [0.7, 0.1, 1.12];

/** Valleys cut into every slope make it steeper. So that plains stay gentle, this wears them down first. Coasts stay. */
export function wearLowlands(heights: Float32Array): void {
  for (let node = 0; node < heights.length; node++) {
    const worn = WORN * heights[node];
    if (worn > 0)
      heights[node] = RESTORED * (heights[node] - worn / Math.sqrt(1 + (worn * worn) / (MOST_WORN * MOST_WORN)));
  }
}
