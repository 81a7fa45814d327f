import { type StoredGrid, sampleLinear } from '../../graph/grid.js';
import { type Float, select } from '../../graph/scalar.js';
import type { Vec3 } from '../../graph/vector.js';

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
