import { type ClimateGrid, type ClimatePlan, solveClimate } from '../../src/simulation/climate/climate.js';
import { EARTH_SPIN } from '../../src/simulation/climate/spin.js';
import { directionAt, RADIANS_PER_DEGREE } from '../../src/sphere/directions.js';
import { CubeGrid } from '../../src/sphere/grid.js';

const GRID = new CubeGrid(48);
const EARTHLIKE = {
  ...EARTH_SPIN,
  freezingC: 0,
  hasOcean: true,
  peakHeightKm: 9,
  meanTemperatureC: 15,
  rainfall: 1,
  tiltDeg: 23.4,
};

/** Elevation from degrees of latitude and longitude. */
export type Shape = (latitude: number, longitude: number) => number;

export const ocean: Shape = () => -0.4;
export const continent: Shape = (latitude, longitude) =>
  Math.abs(latitude) < 70 && Math.abs(longitude) < 45 ? 0.02 : -0.4;

/** The continent with a range 3 km high from north to south. */
export const ridged =
  (ridgeLongitude: number): Shape =>
  (latitude, longitude) =>
    continent(latitude, longitude) + 0.33 * Math.max(0, 1 - Math.abs(longitude - ridgeLongitude) / 7);

export function climateOf(shape: Shape, changes: Partial<ClimatePlan> = {}) {
  const elevation = Float32Array.from({ length: GRID.nodeCount }, (_, node) => {
    const [x, y, z] = GRID.directions.subarray(3 * node, 3 * node + 3);
    return shape(Math.asin(y) / RADIANS_PER_DEGREE, Math.atan2(x, z) / RADIANS_PER_DEGREE);
  });
  const solved = solveClimate({ ...EARTHLIKE, elevation, cells: GRID.cells, detail: 'coarse', ...changes });
  const fields = { ...solved.fields, runoff: { cells: GRID.cells, valueByNode: solved.runoff } };
  const grids = new Map<number, CubeGrid>();
  const at = (name: ClimateGrid | 'runoff', latitude: number, longitude: number): number => {
    const { cells, valueByNode } = fields[name];
    const grid = grids.get(cells) ?? new CubeGrid(cells);
    grids.set(cells, grid);
    return grid.sample(valueByNode, ...directionAt(latitude * RADIANS_PER_DEGREE, longitude * RADIANS_PER_DEGREE));
  };
  return { fields, at };
}
