/**
 * Seats an inset in a planet's ground. Around it the ground is lifted or lowered to meet its edge, and keeps its own
 * hills. The amount is the difference along the edge, spread by inverse distance (Shepard 1968) and faded out.
 */
import { compileKernel } from '../../graph/compile.js';
import { type StoredGrid, sampleLinear } from '../../graph/grid.js';
import { fractal } from '../../noise/fractal.js';
import { inputPlace } from '../../noise/place.js';
import type { Random } from '../../noise/random.js';
import { resample } from '../../sphere/filters.js';
import { type Lattice, latticeOf } from '../../sphere/lattice.js';
import { evaluateNodes } from '../evaluate-nodes.js';
import { shoreGrid } from '../shore.js';
import { COARSE_CELLS } from '../terrain-source.js';
import { fadeOut, INSET_CELLS, type Inset } from './inset.js';
import { directionIn } from './placement.js';

const POINTS_ON_SIDE = 192;
/** The most by which noise stretches or shortens the way to the edge, as a share. */
const UNEVENNESS = 0.55;

/** Radians from the edge within which the ground is moved. */
const reachOf = ({ view }: Inset): number => 0.05 + 0.25 * Math.min(0.6, view.radius);

/** The inset's `height` and `weight`, and a `noise` of about ±0.5, at directions of the planet. */
function sampleInset(inset: Inset, random: Random, directions: Float32Array, footprint: number) {
  const at = inputPlace();
  const seen = inset.view.magnify(at.direction);
  const kernel = compileKernel({
    height: sampleLinear(inset.world.grids.elevation as StoredGrid, seen).mul(inset.relief),
    weight: sampleLinear(inset.weight, seen),
    noise: fractal(at, random, { frequency: 0.7 / reachOf(inset), gain: 0.58 }),
  });
  return evaluateNodes({ kernel, directions, footprint });
}

/** By coarse node: how far the inset's nearer edges stand above `heights`. */
function spreadGaps(inset: Inset, random: Random, grid: Lattice, heights: Float32Array, coarse: Lattice): Float32Array {
  const { view } = inset;
  const shares = Array.from({ length: POINTS_ON_SIDE }, (_, index) => (index + 0.5) / POINTS_ON_SIDE);
  const rim = shares.flatMap((along) =>
    [0, 1].flatMap((side) => [directionIn(view.placement, along, side), directionIn(view.placement, side, along)]),
  );
  const points = Float32Array.from(rim.flat());
  const { height } = sampleInset(inset, random, points, grid.spacing);
  const gaps = height.map((edge, index) => edge - grid.sample(heights, ...rim[index]));
  const { directions, spacing } = coarse;
  const [point, most] = [[0, 0], reachOf(inset) / (1 - UNEVENNESS) + 2 * spacing];
  return new Float32Array(coarse.nodeCount).map((_, node) => {
    if (view.locate(directions, 3 * node, most, point) > most) return 0;
    let [sum, total] = [0, 0];
    for (let index = 0; index < gaps.length; index++) {
      let squared = spacing * spacing;
      for (let axis = 0; axis < 3; axis++) {
        const apart = directions[3 * node + axis] - points[3 * index + axis];
        squared += apart * apart;
      }
      sum += gaps[index] / (squared * squared);
      total += 1 / (squared * squared);
    }
    return sum / total;
  });
}

/** By node: the ground with the inset in it, and the `lift` of the ground around and under the inset. */
export function seatInset(
  inset: Inset,
  random: Random,
  grid: Lattice,
  own: Float32Array,
): Record<'heights' | 'lift', Float32Array> {
  const coarse = latticeOf(COARSE_CELLS);
  const lift = resample(coarse, spreadGaps(inset, random, grid, own, coarse), grid);
  const { height, weight, noise } = sampleInset(inset, random, grid.directions, grid.spacing);
  const [heights, point, reach] = [own.slice(), [0, 0], reachOf(inset)];
  for (let node = 0; node < grid.nodeCount; node++) {
    if (lift[node] !== 0) {
      const distance = inset.view.locate(grid.directions, 3 * node, reach / (1 - UNEVENNESS), point);
      lift[node] *= fadeOut((distance / reach) * (1 + UNEVENNESS * Math.tanh(2 * noise[node])));
    }
    heights[node] += lift[node];
    heights[node] += (height[node] - heights[node]) * weight[node];
  }
  return { heights, lift };
}

/** As `shoreGrid`, on the inset's sphere: it has the inset's own coasts, and the planet's `heights` beyond them. */
export function insetShore(inset: Inset, random: Random, grid: Lattice, heights: Float32Array): StoredGrid {
  const magnified = latticeOf(INSET_CELLS);
  const directions = inset.view.trueDirections(magnified.directions);
  const { height, weight } = sampleInset(inset, random, Float32Array.from(directions), grid.spacing);
  const seated = height.map((inner, node) => {
    const outer = grid.sample(heights, directions[3 * node], directions[3 * node + 1], directions[3 * node + 2]);
    return outer + (inner - outer) * weight[node];
  });
  return shoreGrid(magnified, seated, { directions, spacing: magnified.spacing / inset.view.magnification });
}
