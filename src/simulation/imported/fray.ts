/** Frays drawn outlines with noise, so that no brush stroke shows. Coasts move no further than keeps most of the land in place. */

import { compileKernel } from '../../graph/compile.js';
import { mix, smoothstep } from '../../graph/functions.js';
import { fractal } from '../../noise/fractal.js';
import { inputPlace } from '../../noise/place.js';
import type { Random } from '../../noise/random.js';
import { blur, resample, shareUnder } from '../../sphere/filters.js';
import type { Lattice } from '../../sphere/lattice.js';
import { evaluateNodes } from '../evaluate-nodes.js';

/** The land that fraying may add and flood, as shares of what was painted. */
const [ADDED, FLOODED] = [0.029, 0.025];
/** In radians: the furthest that noise of 1 moves a coast, and how far it moves the edge of any other paint. */
const [MOST_FRAY, PAINT_FRAY] = [0.07, 0.085];
/** The share of a thin land, strait or stripe that fraying may take from each side. */
const THINNING = 0.6;

/** About ±1. Some stretches are smooth and others ragged, as natural coasts are. */
function frayingNoise(grid: Lattice, random: Random, frequency: number, nodes?: number[]): Float32Array {
  const at = inputPlace();
  const ragged = smoothstep(-0.3, 0.3, fractal(at, random.fork('ragged'), { frequency: 4.5, octaves: 2 }));
  const noise = fractal(at, random.fork('fraying'), { frequency, gain: mix(0.66, 0.78, ragged), lacunarity: 2.1 });
  const kernel = compileKernel({ noise: noise.mul(noise.abs().add(0.6)).mul(mix(0.8, 1.7, ragged)) });
  const directions = nodes
    ? Float32Array.from(
        { length: 3 * nodes.length },
        (_, at) => grid.directions[3 * nodes[Math.floor(at / 3)] + (at % 3)],
      )
    : grid.directions;
  return evaluateNodes({ kernel, directions, footprint: 0.6 * grid.spacing }).noise;
}

/** The greatest of `side` times the distance within about `reach` radians: half the width of what lies on that side. */
function thicknessOf(
  grid: Lattice,
  coarse: Lattice,
  distance: Float32Array,
  side: 1 | -1,
  reach: number,
): Float32Array {
  let most = resample(grid, distance, coarse).map((value) => Math.max(grid.spacing, side * value));
  for (let pass = 0; pass < reach / coarse.spacing; pass++) {
    const last = most;
    most = last.slice();
    const links = pass % 2 ? 8 : 4;
    for (let node = 0; node < most.length; node++) {
      for (let k = 0; k < links; k++) most[node] = Math.max(most[node], last[coarse.neighbours[8 * node + k]]);
    }
  }
  return resample(coarse, blur(coarse, most, 3), grid);
}

/** A move that nears `most` and never passes it. */
const limited = (move: number, most: number): number => move / Math.sqrt(1 + (move * move) / (most * most));

/** Moves the coasts of a signed distance, in place. */
export function frayCoasts(grid: Lattice, coarse: Lattice, distance: Float32Array, random: Random): void {
  const near: number[] = [];
  for (let node = 0; node < distance.length; node++) if (Math.abs(distance[node]) < 3 * MOST_FRAY) near.push(node);
  const noise = frayingNoise(grid, random, 10, near);
  const [land, sea] = ([1, -1] as const).map((side) => thicknessOf(grid, coarse, distance, side, MOST_FRAY));
  const landArea = 4 * Math.PI * (1 - shareUnder(grid, distance, 0));
  for (const [side, room, allowed] of [
    [1, sea, ADDED],
    [-1, land, FLOODED],
  ] as const) {
    const moving = [...near.keys()].filter((index) => side * noise[index] > 0);
    const frayed = (index: number, reach: number): number => {
      const node = near[index];
      const move = limited(reach * noise[index], THINNING * room[node]);
      return distance[node] + move * Math.min(1, 3 - Math.abs(distance[node]) / MOST_FRAY);
    };
    const crosses = (index: number, reach: number): boolean => frayed(index, reach) > 0 !== distance[near[index]] > 0;
    let reach = MOST_FRAY;
    // The area that changes is nearly in proportion to the reach.
    for (let round = 0; round < 4; round++) {
      const changed = moving.reduce((total, index) => total + (crosses(index, reach) ? grid.areas[near[index]] : 0), 0);
      if (changed > 0) reach = Math.min(MOST_FRAY, (reach * allowed * landArea) / changed);
    }
    for (const index of moving) distance[near[index]] = frayed(index, reach);
  }
}

/** By node: the frayed distance into a paint, and the half-width of the paint nearby, up to `widest`. */
export type Frayed = Record<'inside' | 'widths', Float32Array>;

/** Gives a function that frays the signed distance into any paint. All share one noise, so neighbours stay in step. */
export function paintFrayer(
  grid: Lattice,
  coarse: Lattice,
  random: Random,
  widest: number,
): (distance: Float32Array) => Frayed {
  let noise: Float32Array;
  return (distance) => {
    noise ??= frayingNoise(grid, random, 5.5);
    const widths = thicknessOf(grid, coarse, distance, 1, widest + PAINT_FRAY);
    return {
      inside: distance.map((inside, node) => inside + limited(PAINT_FRAY * noise[node], THINNING * widths[node])),
      widths: widths.map((width) => Math.min(widest, width)),
    };
  };
}
