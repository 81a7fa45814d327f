/** A painted map as the causes that tectonics and climate work from. */

import { type StoredGrid, storeGrid } from '../../graph/grid.js';
import type { Random } from '../../noise/random.js';
import { clamp01, ease } from '../../sphere/easing.js';
import { blur, coastDistance, offset, resample, shareUnder } from '../../sphere/filters.js';
import { type Lattice, latticeOf } from '../../sphere/lattice.js';
import { frayCoasts, paintFrayer } from './fray.js';
import { type PaintedCoasts, paintedCoasts } from './painted-coasts.js';
import type { ImportedTerrain, Paint, Raster } from './raster.js';
import { rasterOn } from './sample-raster.js';

/** The share of the land that then sinks, which turns its valleys into inlets. */
const DROWNED = 0.006;
/** Paints lie on a lattice of at most this many cells. */
const PAINT_CELLS = 192;

export interface Sketch extends PaintedCoasts {
  /** The share of the sphere that is sea, once the coasts have sunk. */
  seaShare: number;
  /** By coarse node. */
  wetter: Float32Array;
  grids: Partial<Record<'paintedRain' | 'paintedIce', StoredGrid>>;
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

export function layOutSketch(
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
  const fray = paintFrayer(grid, coarse, random.fork('paints'), WIDEST_FLANK);

  /** By node, `shade` of the frayed distance into a paint and of its half-width there. */
  function outline(name: Paint, shade: (inside: number, width: number) => number) {
    const paint = paints[name];
    if (!paint) return undefined;
    const distance = distanceInto(grid, paint, 0.4);
    const { inside, widths } = fray(distance);
    return { shades: widths.map((width, node) => shade(inside[node], width)), distance };
  }
  const forest = outline('forest', (inside, width) => ease(-0.7 * width, 0.4 * width, inside))?.shades;
  // Ice is mostly painted up to a coast, and must still reach it.
  const ice = outline('ice', (inside, width) => ease(-1.2 * width, -0.2 * width, inside))?.shades;
  const desert = outline('desert', (inside, width) => clamp01(0.45 + (0.7 * inside) / width))?.shades;
  const rain = resample(coarse, coasts.crust, grid).map((crust, node) => {
    const plain = WETTER.lowland * ease(-0.04, -0.01, crust);
    const wooded = plain + (WETTER.forest - plain) * (forest?.[node] ?? 0);
    // The rain fails by equal ratios, which leaves a wide steppe.
    return (1 + wooded) * Math.exp((desert?.[node] ?? 0) * Math.log((1 + WETTER.desert) / (1 + wooded))) - 1;
  });
  const ranges = outline(
    'mountains',
    (inside, width) => clamp01(0.64 + (0.33 * inside) / width) * Math.sqrt(Math.sqrt(Math.min(1, width / FULL_RANGE))),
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
