/** The `simulated` climate: from the coarse terrain to the grids that the field reads and the runoff that feeds rivers. */
import { type StoredGrid, storeGrid } from '../../graph/grid.js';
import { RADIANS_PER_DEGREE } from '../../sphere/directions.js';
import { resample } from '../../sphere/filters.js';
import { CubeGrid } from '../../sphere/grid.js';
import { HEAT } from './constants.js';
import { type Flow, Globe } from './globe.js';
import { lockedSunlight } from './locked.js';
import { circulationOf, type SpinSettings } from './spin.js';
import { sunlightOn } from './sunlight.js';
import { thermometerFor } from './thermometer.js';
import { Transport } from './transport.js';
import { simulateYear, type Year } from './year.js';

/** Rows of the solver's grid, samples of the terrain along each of its cells, and cells of the grids it returns. */
const DETAIL = {
  coarse: { rows: 48, taps: 2, cells: 32 },
  full: { rows: 144, taps: 2, cells: 96 },
};
/** Winds and currents are smooth, and need no more cells than this. */
const FLOW_CELLS = 48;
export const LEAST_RUNOFF = 0.02;
const MOST_RUNOFF = 4;
/** Metres a year that leave temperate land: the unit of runoff. */
export const TEMPERATE_RUNOFF = 0.35;

const SCALARS = [
  'temperature',
  'summerRise',
  'winterFall',
  'rainfall',
  'juneRain',
  'decemberRain',
  'airHumidity',
] as const;
export type ClimateGrid = (typeof SCALARS)[number] | `${'wind' | 'current'}${'X' | 'Y' | 'Z'}`;

export interface ClimatePlan extends SpinSettings {
  /** By node of a cube grid with `cells` to a face's edge. The sea, if there is one, is at or under 0. */
  elevation: Float32Array;
  cells: number;
  hasOcean: boolean;
  peakHeightKm: number;
  meanTemperatureC: number;
  /** Of the liquid that falls as rain. */
  freezingC: number;
  rainfall: number;
  tiltDeg: number;
  detail: keyof typeof DETAIL;
}

/** Plain arrays, so that it can cross threads. Temperatures are those of the thermometer's stand-in. */
export interface SolvedClimate {
  fields: Record<ClimateGrid, { cells: number; valueByNode: Float32Array }>;
  /** By node of the plan's grid: about 1 on temperate land. */
  runoff: Float32Array;
  /** Likewise: the warmest month at sea level, in degrees above freezing. */
  summerC: Float32Array;
}

/** What rain leaves after evaporation has taken its part, by Pike's form of the Budyko curve. */
function runoffOf(rain: number, temperature: number): number {
  const dryness = rain / Math.max(0.15, 0.35 + 0.04 * temperature);
  const left = rain - rain / Math.sqrt(1 + dryness * dryness);
  return LEAST_RUNOFF + MOST_RUNOFF * Math.tanh(left / (TEMPERATE_RUNOFF * MOST_RUNOFF));
}

/** A flow's x, y and z in planet space, by cell. */
function inPlanetSpace(globe: Globe, { east, north }: Flow): Float32Array[] {
  const { rows, columns, step, latitudes, cosines } = globe;
  const x = globe.field();
  const y = globe.field();
  const z = globe.field();
  const sines = latitudes.map(Math.sin);
  for (let column = 0; column < columns; column++) {
    const longitude = (column + 0.5) * step - Math.PI;
    const sine = Math.sin(longitude);
    const cosine = Math.cos(longitude);
    for (let row = 0, cell = column; row < rows; row++, cell += columns) {
      x[cell] = east[cell] * cosine - north[cell] * sines[row] * sine;
      y[cell] = north[cell] * cosines[row];
      z[cell] = -east[cell] * sine - north[cell] * sines[row] * cosine;
    }
  }
  return [x, y, z];
}

/** The year on the planet's mirror image. */
function mirrored(globe: Globe, year: Year): Year {
  const flow = ({ east, north }: Flow): Flow => ({
    east: globe.mirror(east).map((speed) => -speed),
    north: globe.mirror(north),
  });
  const scalars = Object.fromEntries(SCALARS.map((name) => [name, globe.mirror(year[name])]));
  return { ...year, ...scalars, winds: flow(year.winds), currents: flow(year.currents) };
}

/** A retrograde planet has the mirror image of the climate that its own mirror image would have. */
function yearOn(globe: Globe, plan: ClimatePlan, mean: number, land: Float32Array, heightsKm: Float32Array): Year {
  const circulation = circulationOf(plan);
  const sunlight =
    plan.spin === 'locked'
      ? lockedSunlight(globe, mean, circulation)
      : sunlightOn(globe, plan.tiltDeg * RADIANS_PER_DEGREE, mean, circulation.contrast);
  const setting = { globe, transport: new Transport(globe), sunlight, circulation, land, heightsKm };
  if (plan.spin !== 'retrograde') return simulateYear(setting);
  return mirrored(globe, simulateYear({ ...setting, land: globe.mirror(land), heightsKm: globe.mirror(heightsKm) }));
}

export function solveClimate(plan: ClimatePlan, terrain = new CubeGrid(plan.cells)): SolvedClimate {
  const { rows, taps, cells } = DETAIL[plan.detail];
  const globe = new Globe(rows);
  const { land, heightsKm } = globe.survey(terrain, plan.elevation, plan.peakHeightKm, taps);
  if (!plan.hasOcean) land.fill(1);
  const { modelMean, thaw, rainShare } = thermometerFor(plan.meanTemperatureC, plan.freezingC);
  const year = yearOn(globe, plan, modelMean, land, heightsKm);
  const offset = modelMean - globe.mean(year.temperature);
  year.temperature = year.temperature.map((value) => value + offset);
  year.rainfall = year.rainfall.map((value) => value * plan.rainfall * rainShare);

  const grid = cells === plan.cells ? terrain : new CubeGrid(cells);
  const flowGrid = cells > FLOW_CELLS ? new CubeGrid(FLOW_CELLS) : grid;
  const toGrid = globe.scatterTo(grid);
  const toFlowGrid = flowGrid === grid ? toGrid : globe.scatterTo(flowGrid);
  const flow = (name: string, parts: Flow) =>
    inPlanetSpace(globe, parts).map((part, axis) => [
      name + 'XYZ'[axis],
      { cells: flowGrid.cells, valueByNode: toFlowGrid(part) },
    ]);
  const fields = Object.fromEntries([
    ...SCALARS.map((name) => [name, { cells, valueByNode: toGrid(year[name]) }]),
    ...flow('wind', year.winds),
    ...flow('current', year.currents),
  ]);
  const runoff = year.rainfall.map((rain, cell) =>
    runoffOf(rain, year.temperature[cell] - HEAT.lapseRate * heightsKm[cell]),
  );
  const summerC = year.temperature.map((mean, cell) => mean + year.summerRise[cell] + thaw);
  return { fields, runoff: resample(grid, toGrid(runoff), terrain), summerC: resample(grid, toGrid(summerC), terrain) };
}

export function storeClimate({ fields }: SolvedClimate): Partial<Record<ClimateGrid, StoredGrid>> {
  const grids: CubeGrid[] = [];
  return Object.fromEntries(
    Object.entries(fields).map(([name, { cells, valueByNode }]) => {
      grids[cells] ??= new CubeGrid(cells);
      return [name, storeGrid(grids[cells], valueByNode, /^(wind|current)/.test(name) ? 8 : 12)];
    }),
  );
}
