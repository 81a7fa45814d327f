/**
 * Cuts a volcano into valleys and ridges. Streams grade their beds to a slope that falls as the square root of the
 * area they drain (Flint's law), and walls slide until they are no steeper than rock can stand. Where two walls meet
 * they leave a knife ridge; where they do not, a facet of the old cone. Land stays land, and all of it drains.
 */

import { accumulate, type Drainage, routeWater } from '../../../simulation/erosion/drainage.js';
import type { Lattice } from '../../../sphere/lattice.js';

export interface Rock {
  /** The ground with no erosion, from 0 at the shore to 1 at the summit. */
  uplift: Float32Array;
  /** Radians on the planet for each radian of the grid. */
  scale: Float32Array;
  /** Multiplies every slope, which makes streams wind and walls uneven. */
  hardness: Float32Array;
  /** Elevation per radian of the steepest wall. */
  wall: number;
  /** Radians: the side of the square that must drain to a stream before it grades under that slope. */
  head: number;
}

/** The core of a volcano is hard, and its skirts are ash and rubble that stand less steeply. */
const firmness = (uplift: number): number => Math.min(1.35, 0.3 + 1.3 * uplift);

function grade(grid: Lattice, heights: Float32Array, drainage: Drainage, areas: Float32Array, rock: Rock): void {
  const { order, receivers } = drainage;
  const { uplift, scale, hardness, wall, head } = rock;
  for (let i = 0; i < order.length; i++) {
    const node = order[i];
    const below = Math.max(0, heights[receivers[node]]);
    const rise = wall * hardness[node] * grid.distance(node, receivers[node]) * scale[node];
    const graded =
      below +
      rise *
        Math.min(
          firmness(uplift[node]),
          (head * (0.16 + uplift[node] * (1 + 2 * uplift[node]))) / Math.sqrt(areas[node]),
        );
    heights[node] = Math.max(Math.min(uplift[node], graded), below + 0.002 * rise);
  }
}

/** Solves for the slope from both axes at once, since a limit on each link would leave eight-sided pits. */
function slide(
  grid: Lattice,
  heights: Float32Array,
  { order }: Drainage,
  { uplift, scale, hardness, wall }: Rock,
): void {
  const { neighbours } = grid;
  for (let i = 0; i < order.length; i++) {
    const node = order[i];
    const at = 8 * node;
    const a = Math.max(0, Math.min(heights[neighbours[at]], heights[neighbours[at + 1]]));
    const b = Math.max(0, Math.min(heights[neighbours[at + 2]], heights[neighbours[at + 3]]));
    const rise = firmness(uplift[node]) * hardness[node] * wall * grid.spacing * scale[node];
    const gap = Math.abs(a - b);
    const most = gap >= rise ? Math.min(a, b) + rise : (a + b + Math.sqrt(2 * rise * rise - gap * gap)) / 2;
    if (heights[node] > most) heights[node] = most;
  }
}

const SLIDES = 4;

/** `heights` holds a first guess, which decides where the streams start out, and receives the result. */
export function dissect(grid: Lattice, heights: Float32Array, rounds: number, rock: Rock): void {
  const runoff = rock.scale.map((scale) => scale * scale);
  for (let round = 0; round < rounds; round++) {
    const drainage = routeWater(grid, heights);
    grade(grid, heights, drainage, accumulate(grid, drainage, runoff), rock);
    for (let pass = 0; pass < SLIDES; pass++) slide(grid, heights, drainage, rock);
  }
}
