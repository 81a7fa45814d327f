/** A land mask as the continent field that tectonics builds on: 0 on the painted coast, rising with distance inland. */

import { mix, smoothstep } from '../../graph/functions.js';
import { type StoredGrid, sampleLinear, storeGrid } from '../../graph/grid.js';
import { type Float, select } from '../../graph/scalar.js';
import { fractal, ridged } from '../../noise/fractal.js';
import type { Place } from '../../noise/place.js';
import type { Random } from '../../noise/random.js';
import { warp } from '../../noise/warp.js';
import { blur, coastDistance, resample } from '../../sphere/filters.js';
import { Lattice } from '../../sphere/lattice.js';
import type { ErodedTerrain } from '../erosion/erode.js';
import type { WorldSettings } from '../settings.js';
import { oldFolds } from '../tectonics/strike.js';
import { foldBelt, type StoredForms, type Uplift, uplift } from '../tectonics/uplift.js';
import type { Raster } from './raster.js';
import { rasterOn } from './sample-raster.js';

export interface PaintedCoasts {
  /** By coarse node. */
  crust: Float32Array;
  /** The same field, fine enough to hold the coasts. */
  shore: StoredGrid;
  /** Cells from the coast, up to 2 on land and -2 at sea. */
  side: StoredGrid;
  /** Only a sketch has the rest. From 0 beyond the foothills of its ranges to 1 in their middle, and radians in from their edges. */
  ranges?: Record<'belt' | 'strike', StoredGrid>;
  /** Radians from its rivers. */
  fromRiver?: StoredGrid;
}

/** The field climbs fast over the first cells, so that islands stand clear of the sea, and levels off far inland. */
function fieldAt(distance: number): number {
  const far = Math.abs(distance);
  return distance * (0.014 / (far + 0.008) + 0.42 / (far + 0.6));
}

/** `fray` may change the distances from the coast, which are by node of a lattice of `cells`. */
export function paintedCoasts(
  coarse: Lattice,
  cells: number,
  mask: Raster,
  fray?: (grid: Lattice, distances: Float32Array) => void,
): PaintedCoasts {
  const grid = cells === coarse.cells ? coarse : new Lattice(cells);
  const cover = rasterOn(grid, mask);
  // Distance has a crease midway between two coasts, which would show as a ruled ridge.
  const near = blur(grid, coastDistance(grid, cover), 3);
  const broad = blur(coarse, resample(grid, near, coarse), 12);
  const far = resample(coarse, broad, grid);
  const distances = cover.map((land, node) => {
    const inland = Math.min(1, Math.abs(near[node]) / (5 * coarse.spacing));
    const distance = near[node] + (far[node] - near[node]) * inland;
    const least = 0.4 * grid.spacing * land;
    return land > 0 ? Math.max(least, distance) : Math.min(least, distance);
  });
  fray?.(grid, distances);
  const shore = distances.map(fieldAt);
  const side = shore.map((field) => Math.max(-2, Math.min(2, field / fieldAt(grid.spacing))));
  return { crust: broad.map(fieldAt), shore: storeGrid(grid, shore), side: storeGrid(grid, side, 6) };
}

/** Before erosion. */
const LOWEST_LAND = 0.008;
/** Elevation for each radian of a cell. The field's hills grow with the cell, and must not cross sea level. */
const [CLEARANCE, FREEBOARD] = [3.5, 0.5];

/** The uplift of a sketch's highest ranges. */
const DRAWN_HEIGHT = 1.22;

function drawnRanges(at: Place, random: Random, { belt, strike }: Record<'belt' | 'strike', StoredGrid>): Float {
  const ridges = ridged(at, random.fork('ridges'), { frequency: 13 });
  // Folds that followed the paint's edge closely would show it.
  const folds = sampleLinear(strike, at.direction).mul(0.7).add(oldFolds(at, random));
  const swell = sampleLinear(belt, at.direction);
  const folded = foldBelt(at, random, smoothstep(0.45, 1, swell), folds, ridges).chain;
  // A natural belt has gaps and a sharp front. A painted one must not break, and needs foothills to hide its edge.
  const spurs = ridged(at, random.fork('spurs'), { frequency: 9, gain: 0.55 }).mul(swell.oneMinus().mul(1.1).add(0.15));
  const spine = swell.squared().mul(spurs.add(swell.mul(0.55)).max(0.04));
  const massifs = fractal(at, random.fork('passes'), { frequency: 5, octaves: 2 }).mul(0.6).add(0.9);
  return mix(folded, spine, 0.55).mul(massifs.clamp(0.55, 1.2)).mul(DRAWN_HEIGHT);
}

/** The most that ground may stand beside a painted river: a winding valley, whose floor falls to the sea. */
function valleyOf(at: Place, random: Random, fromRiver: StoredGrid, inland: Float): Float {
  const winding = warp(at, random.fork('winding'), { frequency: 14, octaves: 3, gain: 0.6 }, 0.025);
  const aside = sampleLinear(fromRiver, winding.direction);
  return inland.max(0).mul(0.1).add(aside.mul(0.25)).add(aside.squared().mul(12)).add(LOWEST_LAND);
}

/** The uplift of any world, but arcs and hotspots stay under water where no island was painted. */
export function insideCoasts(
  at: Place,
  random: Random,
  preset: WorldSettings,
  painted: PaintedCoasts,
  forms: StoredForms | null,
): Uplift {
  const distance = sampleLinear(painted.shore, at.direction);
  // Without it, shelves and foothills would follow the coast like contour lines.
  const unevenness = fractal(at, random.fork('painted'), { frequency: 9, gain: 0.55 }).clamp(-1, 1);
  const shore = distance.mul(unevenness.mul(0.5).add(1));
  const drawn = painted.ranges && drawnRanges(at, random.fork('drawn'), painted.ranges);
  const { elevation: raised, basins } = uplift(at, random, preset, shore, forms, drawn);
  const elevation = painted.fromRiver
    ? raised.min(valleyOf(at, random, painted.fromRiver, distance).add(drawn ?? 0))
    : raised;
  const offshore = smoothstep(0, 0.02, distance.abs()).sqrt();
  const shallowest = (CLEARANCE * Math.PI) / 2 / painted.shore.cells;
  const land = elevation.max(offshore.mul(LOWEST_LAND).mul(unevenness.mul(0.3).add(1)));
  return { elevation: select(distance.gt(0), land, elevation.min(offshore.mul(-shallowest))), basins };
}

/** Rivers wear their plains down to the sea, where any dip would open a bay that nobody painted. */
export function liftLand({ grid, heights }: ErodedTerrain): void {
  for (let node = 0; node < heights.length; node++) if (heights[node] > 0) heights[node] += FREEBOARD * grid.spacing;
}
