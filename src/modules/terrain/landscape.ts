/** What the simulated world tells the modules: its grids, and the lie of the land that they describe. */

import { type StoredGrid, sampleLinear, storeGrid } from '../../graph/grid.js';
import { type Float, float, select } from '../../graph/scalar.js';
import { type Vec3, vec3 } from '../../graph/vector.js';
import { type Body, signal } from '../../recipe/body.js';
import type { GridName, World } from '../../simulation/world.js';
import { CubeGrid } from '../../sphere/grid.js';

/** Set before any module runs. */
export const WORLD = signal((): World => {
  throw new TypeError('the body has no world');
});

const ZEROS = storeGrid(new CubeGrid(4), new Float32Array(98));

/** A grid that the world lacks reads as 0. */
export const orZeros = (grid?: StoredGrid): StoredGrid => grid ?? ZEROS;
export const gridOf = (body: Body, name: GridName): StoredGrid => orZeros(body.read(WORLD).grids[name]);
export const hasSea = (body: Body): boolean => body.read(WORLD).preset.ocean !== null;

/** Elevation per radian of the most rugged ranges. */
export const RUGGED = 16;

export interface Dissection {
  /** `exposure` without the spurs: that of the broad forms alone. */
  crest: Float;
  /** About -1 in a gully and 1 on a spur. */
  spur: Float;
  /** The same, without the gullies that show only from close by. */
  farSpur: Float;
  /** 1 on the level floor of a valley that is wide enough to show, and 0 on its sides. */
  floor: Float;
  /** The same, for the valleys of the world's own grid alone. */
  farFloor: Float;
  /** 1 where glaciers have widened the valleys. */
  glacial: Float;
}

export interface Landscape {
  /** The gradient of the broad forms alone, in elevation per radian. Gullies run down it. */
  trend: Vec3;
  /** How deep gullies may cut here, from 0 on plains to 1 in the highest ranges. */
  ruggedness: Float;
  /** From -1 in valleys to 1 on ridges. */
  exposure: Float;
  /** Height above the surrounding region, as a share of that region's: under 0 in basins and broad valleys. */
  prominence: Float;
  /** Where to read the world's grids, after the warp that hides their rows. */
  onGrid: Vec3;
  /** Radians between the nodes of the height grid. Detail belongs below this. */
  cell: number;
  /** Radians to the shore, where a landform knows its coasts better than the world's grid does. */
  shore?: Float;
  /** The share of sand, where a landform has laid its own beaches. */
  beach?: Float;
  /** The share of the sea's floor that is living reef. */
  coral?: Float;
  /** How much the elevation changes across a sample at the shore, where rims of sand and surf are narrower than that. */
  shoreSpread?: Float;
  /** The small valleys, on ground that rain has cut. */
  dissection?: Dissection;
}

export const LANDSCAPE = signal(
  ({ at }): Landscape => ({
    trend: vec3(0, 0, 0),
    ruggedness: float(0),
    exposure: float(0),
    prominence: float(0),
    onGrid: at.direction,
    cell: 0.005,
  }),
);

export function changeLandscape(body: Body, change: Partial<Landscape>): void {
  body.write(LANDSCAPE, { ...body.read(LANDSCAPE), ...change });
}

/** Elevation per radian of the flattest coasts. */
const LEAST_COAST_SLOPE = 0.1;

/**
 * Radians to the nearest shore, from land or sea, by a `shoreGrid` whose cells are `cell` radians across.
 * The grid places a coast to within about half a cell. Nearer than that the height takes over, so that the distance
 * is 0 on the very waterline.
 */
export function toShore(grid: StoredGrid, onGrid: Vec3, elevation: Float, cell = Math.PI / 2 / grid.cells): Float {
  const distance = sampleLinear(grid, onGrid).mul(select(elevation.gt(0), 1, -1));
  const last = elevation
    .abs()
    .div(LEAST_COAST_SLOPE)
    .min(cell / 2);
  return distance
    .sub(cell / 2)
    .max(0)
    .add(last);
}
