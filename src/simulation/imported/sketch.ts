/**
 * A painted map as the causes that tectonics and climate work from. Every outline is first frayed by noise, so that no
 * brush stroke shows. Coasts move no further than keeps most of the land where it was painted.
 */

import { compileKernel } from '../../graph/compile.js';
import { mix, smoothstep } from '../../graph/functions.js';
import { type StoredGrid, storeGrid } from '../../graph/grid.js';
import { fractal } from '../../noise/fractal.js';
import { inputPlace } from '../../noise/place.js';
import type { Random } from '../../noise/random.js';
import { blur, coastDistance, offset, resample, shareUnder } from '../../sphere/filters.js';
import { type Lattice, latticeOf } from '../../sphere/lattice.js';
import { evaluateNodes } from '../evaluate-nodes.js';
import { type PaintedCoasts, paintedCoasts } from './painted-coasts.js';
import type { ImportedTerrain, Paint, Raster } from './raster.js';
import { rasterOn } from './sample-raster.js';

/** The land that fraying may add and flood, as shares of what was painted. */
const [ADDED, FLOODED] = [0.029, 0.025];
/** The share of the land that then sinks, which turns its valleys into inlets. */
const DROWNED = 0.006;
/** In radians: the furthest that noise of 1 moves a coast, and how far it moves the edge of any other paint. */
const [MOST_FRAY, PAINT_FRAY] = [0.07, 0.085];
/** The share of a thin land, strait or stripe that fraying may take from each side. */
const THINNING = 0.6;
/** Paints lie on a lattice of at most this many cells. */
const PAINT_CELLS = 192;

export interface Sketch extends PaintedCoasts {
  /** The share of the sphere that is sea, once the coasts have sunk. */
  seaShare: number;
  /** By coarse node. */
  wetter: Float32Array;
  grids: Partial<Record<'paintedRain' | 'paintedIce', StoredGrid>>;
}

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
function frayCoasts(grid: Lattice, coarse: Lattice, distance: Float32Array, random: Random): void {
  const near: number[] = [];
  for (let node = 0; node < distance.length; node++) if (Math.abs(distance[node]) < 3 * MOST_FRAY) near.push(node);
  const noise = frayingNoise(grid, random, 10, near);
  const [land, sea] = ([1, -1] as const).map((side) => thicknessOf(grid, coarse, distance, side, MOST_FRAY));
  const landArea = 4 * Math.PI * (1 - shareUnder(grid, distance, 0));
  for (const [side, room, allowed] of [[1, sea, ADDED], [-1, land, FLOODED]] as const) {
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

function ease(from: number, to: number, value: number): number {
  const share = Math.min(1, Math.max(0, (value - from) / (to - from)));
  return share * share * (3 - 2 * share);
}

/** Radians in from the edge of what is painted over at least this `share` of a cell. */
function distanceInto(grid: Lattice, paint: Raster, share: number): Float32Array {
  // All on one side of 0, so that shrinking takes plain means and keeps thin lines.
  const shares = rasterOn(grid, { ...paint, values: offset(paint.values, 2) });
  return blur(grid, coastDistance(grid, offset(shares, -1 - 2 * share)), 3);
}

/** How much rain each paint asks for. Lowland is painted green, so it gets enough for grass and open woods. */
const WETTER = { lowland: 0.75, forest: 1.8, desert: -0.96 };
/** Radians: a range of this half-width has its full height, and a wider one has a plateau's width between its flanks. */
const [FULL_RANGE, WIDEST_FLANK] = [0.035, 0.13];

export function readSketch(
  coarse: Lattice,
  cells: number,
  { raster, paints = {} }: ImportedTerrain,
  world: Random,
): Sketch {
  const random = world.fork('sketch');
  let seaShare = 0;
  const coasts = paintedCoasts(coarse, cells, raster, (fine, distance) => {
    frayCoasts(fine, coarse, distance, random);
    seaShare = 1 - (1 - DROWNED) * (1 - shareUnder(fine, distance, 0));
  });
  const grid = latticeOf(Math.min(cells, PAINT_CELLS));
  const noise = frayingNoise(grid, random.fork('paints'), 5.5);

  /** By node, `shade` of the frayed distance into a paint and of its half-width there. */
  function outline(name: Paint, shade: (inside: number, width: number) => number) {
    const paint = paints[name];
    if (!paint) return undefined;
    const distance = distanceInto(grid, paint, 0.4);
    const widths = thicknessOf(grid, coarse, distance, 1, WIDEST_FLANK + PAINT_FRAY);
    const shades = widths.map((width, node) =>
      shade(distance[node] + limited(PAINT_FRAY * noise[node], THINNING * width), Math.min(WIDEST_FLANK, width)),
    );
    return { shades, distance };
  }
  const forest = outline('forest', (inside, width) => ease(-0.7 * width, 0.4 * width, inside))?.shades;
  // Ice is mostly painted up to a coast, and must still reach it.
  const ice = outline('ice', (inside, width) => ease(-1.2 * width, -0.2 * width, inside))?.shades;
  const desert = outline('desert', (inside, width) => Math.min(1, Math.max(0, 0.45 + (0.7 * inside) / width)))?.shades;
  const rain = resample(coarse, coasts.crust, grid).map((crust, node) => {
    const plain = WETTER.lowland * ease(-0.04, -0.01, crust);
    const wooded = plain + (WETTER.forest - plain) * (forest?.[node] ?? 0);
    // The rain fails by equal ratios, which leaves a wide steppe.
    return (1 + wooded) * Math.exp((desert?.[node] ?? 0) * Math.log((1 + WETTER.desert) / (1 + wooded))) - 1;
  });
  const ranges = outline(
    'mountains',
    (inside, width) => Math.min(1, Math.max(0, 0.64 + (0.33 * inside) / width)) * Math.sqrt(Math.sqrt(Math.min(1, width / FULL_RANGE))),
  );
  const river = paints.rivers && distanceInto(grid, paints.rivers, 0.05);
  return {
    ...coasts,
    seaShare,
    ranges: ranges && {
      belt: storeGrid(grid, ranges.shades),
      strike: storeGrid(grid, blur(grid, ranges.distance, 12)),
    },
    fromRiver:
      river &&
      storeGrid(
        grid,
        river.map((inside) => Math.max(0, -inside)),
      ),
    wetter: resample(grid, rain, coarse),
    grids: { paintedRain: storeGrid(grid, rain, 8), ...(ice && { paintedIce: storeGrid(grid, ice, 8) }) },
  };
}
