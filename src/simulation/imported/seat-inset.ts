/**
 * Seats an inset in a planet's ground. Around it the ground takes the height of its nearer edges, weighed by inverse
 * distance (Shepard 1968), and keeps its own hills. That fades out at an uneven distance, so no straight coast shows.
 */

import { compileKernel } from '../../graph/compile.js';
import { type StoredGrid, sampleLinear } from '../../graph/grid.js';
import type { CompiledKernel } from '../../graph/kernel.js';
import { fractal } from '../../noise/fractal.js';
import { inputPlace } from '../../noise/place.js';
import type { Random } from '../../noise/random.js';
import { blur, positivePart, resample } from '../../sphere/filters.js';
import { type Lattice, latticeOf } from '../../sphere/lattice.js';
import { evaluateNodes } from '../evaluate-nodes.js';
import { shoreGrid } from '../shore.js';
import { COARSE_CELLS } from '../terrain-source.js';
import type { Inset } from '../world.js';
import { directionIn } from './placement.js';

/** Of the lattice that the weight lies on. */
export const INSET_CELLS = 192;

/** From 1 at a `share` of 0 to 0 at 1. A `noise` of about ±0.5 moves the fall between them, so that no outline shows. */
export function fadeOut(share: number, noise: number): number {
  const hold = (1 + Math.tanh(2.5 * noise)) / 4;
  const left = Math.max(0, Math.min(1, 1 - 2 * (share - hold)));
  return left * left * (3 - 2 * left);
}

const POINTS_ON_SIDE = 192;
/** The height of the hills around an inset: as a share of its edge's, and at least, in elevation. */
const [ROOM, LEAST_ROOM] = [0.5, 0.006];
/** They grow over this many cells from the edge. */
const HILL_CELLS = 5;
/** Blurs that part a planet's broad shape from its hills. */
const BROAD_PASSES = 12;

/** Radians from the edge within which the ground is moved. */
const reachOf = ({ view }: Inset): number => 0.04 + 0.45 * Math.min(0.4, view.radius);

/** An inset, and what is the same about it on every lattice. */
export interface Seating {
  inset: Inset;
  /** Gives the inset's `height` and `weight`, and `noise` and `hills` of about ±0.5, at directions of the planet. */
  kernel: CompiledKernel;
  /** As `spreadEdges` gives them. */
  edges: Float32Array;
}

export function planSeating(inset: Inset, random: Random): Seating {
  const at = inputPlace();
  const seen = inset.view.magnify(at.direction);
  const { grids, importedPixel } = inset.world;
  // The planet adds the features for itself, once the inset is seated.
  const features = grids.raised && !importedPixel ? sampleLinear(grids.raised, seen) : 0;
  const kernel = compileKernel({
    height: sampleLinear(grids.elevation as StoredGrid, seen)
      .sub(features)
      .mul(inset.relief),
    weight: sampleLinear(inset.weight, seen),
    noise: fractal(at, random, { frequency: 1.3 / reachOf(inset), gain: 0.55 }),
    hills: fractal(at, random.fork('hills'), { frequency: 30, gain: 0.6 }),
  });
  return { inset, kernel, edges: spreadEdges(inset, kernel, latticeOf(COARSE_CELLS)) };
}

/** By coarse node: the height of the inset's nearer edges, or 0 out of their reach. */
function spreadEdges(inset: Inset, kernel: CompiledKernel, coarse: Lattice): Float32Array {
  const { view } = inset;
  const shares = Array.from({ length: POINTS_ON_SIDE }, (_, index) => (index + 0.5) / POINTS_ON_SIDE);
  const rim = shares.flatMap((along) =>
    [0, 1].flatMap((side) => [directionIn(view.placement, along, side), directionIn(view.placement, side, along)]),
  );
  const points = Float32Array.from(rim.flat());
  const { height } = evaluateNodes({ kernel, directions: points, footprint: coarse.spacing });
  const { directions, spacing } = coarse;
  const [point, most] = [[0, 0], reachOf(inset) + 2 * spacing];
  return new Float32Array(coarse.nodeCount).map((_, node) => {
    if (view.locate(directions, 3 * node, most, point) > most) return 0;
    let [sum, total] = [0, 0];
    for (let index = 0; index < height.length; index++) {
      let squared = (spacing * spacing) / 4;
      for (let axis = 0; axis < 3; axis++) {
        const apart = directions[3 * node + axis] - points[3 * index + axis];
        squared += apart * apart;
      }
      sum += height[index] / (squared * squared);
      total += 1 / (squared * squared);
    }
    return sum / total;
  });
}

/** By node: the ground with the inset in it, and the `lift` of the ground around and under the inset. */
export function seatInset(
  { inset, kernel, edges: coarseEdges }: Seating,
  grid: Lattice,
  own: Float32Array,
): Record<'heights' | 'lift', Float32Array> {
  const coarse = latticeOf(COARSE_CELLS);
  const hasSea = inset.world.preset.ocean !== null;
  const surface = hasSea ? positivePart(own) : own;
  const broad = resample(coarse, blur(coarse, resample(grid, surface, coarse), BROAD_PASSES), grid);
  const edges = resample(coarse, coarseEdges, grid);
  const { height, weight, noise, hills } = evaluateNodes({
    kernel,
    directions: grid.directions,
    footprint: grid.spacing,
  });
  const [heights, lift, point, reach] = [own.slice(), new Float32Array(own.length), [0, 0], reachOf(inset)];
  for (let node = 0; node < grid.nodeCount; node++) {
    const distance = inset.view.locate(grid.directions, 3 * node, reach, point);
    if (distance > reach) continue;
    // Beside a sea, hills are no higher than the ground they stand on, or they would flood it or dry it.
    const room = ROOM * Math.abs(edges[node]) + LEAST_ROOM;
    const rise = surface[node] - broad[node];
    const hill = hasSea ? room * Math.tanh(rise / room + hills[node]) : rise;
    const wanted = edges[node] + hill * Math.min(1, distance / (HILL_CELLS * grid.spacing));
    lift[node] = (wanted - own[node]) * fadeOut(distance / reach, noise[node]);
    heights[node] += lift[node];
    heights[node] += (height[node] - heights[node]) * weight[node];
  }
  return { heights, lift };
}

/** As `shoreGrid`, on the inset's sphere: it has the inset's own coasts, and the planet's `heights` beyond them. */
export function insetShore({ inset, kernel }: Seating, grid: Lattice, heights: Float32Array): StoredGrid {
  const magnified = latticeOf(INSET_CELLS);
  const directions = inset.view.trueDirections(magnified.directions);
  const { height, weight } = evaluateNodes({
    kernel,
    directions: Float32Array.from(directions),
    footprint: grid.spacing,
  });
  const seated = height.map((inner, node) => {
    const outer = grid.sample(heights, directions[3 * node], directions[3 * node + 1], directions[3 * node + 2]);
    return outer + (inner - outer) * weight[node];
  });
  return shoreGrid(magnified, seated, (seen) => inset.view.trueDirections(seen));
}
