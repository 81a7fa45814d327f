/** Settles a world, and stores its towns and roads so that the field can find those near a sample. */
import { table } from '../../graph/control.js';
import { type StoredGrid, storeGrid } from '../../graph/grid.js';
import type { Table } from '../../graph/node.js';
import type { Random } from '../../noise/random.js';
import { blur } from '../../sphere/filters.js';
import type { Lattice } from '../../sphere/lattice.js';
import { routeRoads, type Stretch } from './roads.js';
import { between, findSites, placeOf, type Sites, type Surveyor } from './sites.js';
import { foundTowns, type Quarter, quartersOf, type Town } from './towns.js';

/** The values of a record, in order. `core` is how bright its centre is, and `houses` how built up a road's side. */
export const TOWN = ['x', 'y', 'z', 'radius', 'core'] as const;
export const ROAD = ['x', 'y', 'z', 'endX', 'endY', 'endZ', 'houses', 'endHouses', 'isHighway'] as const;
/** Records hold their values times this. A radius is a share of the largest. */
export const RECORD_SCALE = 32767;

/** The largest sample that holds single towns and roads, and how far roads wind from their lines, in cells. */
export const [WIDEST_BLUR, MOST_WINDING] = [0.5, 0.08];
/** Half the width of the ribbon of houses along a road, as a share of the largest city's radius. */
export const RIBBON = 0.014;
/** A town's centre has this share of its radius. */
export const CORE = 0.42;
/** A town's houses are this thick at its middle, where 1 leaves no open ground. */
export const CROWDED = 1.15;

/** The records near cell `c` are those that `lists` names from `starts[c]` up to `starts[c + 1]`. */
export type Listed = Record<'starts' | 'lists' | 'records', Table>;

export interface Settlement {
  cells: number;
  /** The radius of the largest city, in radians. */
  largest: number;
  towns: Listed;
  roads: Listed;
  /** The means of what towns and roads give, for samples too large to hold them. */
  built: StoredGrid;
  core: StoredGrid;
  /** From 0 to 1: how good and how settled the countryside is. */
  fertility: StoredGrid;
}

export interface SettlementPlan {
  population: number;
  largest: number;
  /** Multiplies the houses along roads. */
  ribbons: number;
}

/** Lists are of 16 bits. */
const MOST_STRETCHES = 65_000;
/** The share of a roadside that is built up: in empty country, more in the best, and more again in a city's reach. */
const HOUSES = { empty: 0.04, country: 0.065, city: 0.9 };
const HIGHWAY_HOUSES = 3;
/** Ribbons reach this many of a town's radii from its middle. */
const RIBBON_REACH = 1.9;

/** A disc of the sphere, and a share of a record's houses that lies in it. */
interface Patch {
  record: number;
  at: number[];
  reach: number;
  built: number;
  core: number;
}

function list(grid: Lattice, records: number[][], patches: Patch[]): Listed {
  const cellCount = 6 * grid.cells * grid.cells;
  const [starts, latest] = [new Float32Array(cellCount + 1), new Int32Array(cellCount).fill(-1)];
  const [cells, listed]: number[][] = [[], []];
  const spread = WIDEST_BLUR * grid.spacing;
  for (const { record, at, reach } of patches) {
    const widened = Math.sqrt(reach * reach + spread * spread) + MOST_WINDING * grid.spacing;
    grid.cellsNear(at[0], at[1], at[2], widened, (cell) => {
      if (latest[cell] === record) return;
      latest[cell] = record;
      starts[cell]++;
      cells.push(cell);
      listed.push(record);
    });
  }
  // A counting sort, which keeps the order within each cell. A table may not be empty, so each has a spare entry.
  for (let cell = 1; cell <= cellCount; cell++) starts[cell] += starts[cell - 1];
  const lists = new Uint16Array(listed.length + 1);
  for (let entry = listed.length - 1; entry >= 0; entry--) lists[--starts[cells[entry]]] = listed[entry];
  const values = new Int16Array(records.length * (records[0]?.length ?? 0) + 1);
  let next = 0;
  for (const record of records) for (const value of record) values[next++] = Math.round(value * RECORD_SCALE);
  return { starts: table(starts), lists: table(lists), records: table(values) };
}

/** Gives what each patch holds to its nearest node. */
function meanOf(grid: Lattice, patches: Patch[], name: 'built' | 'core'): StoredGrid {
  const [nodes, weights, mean] = [new Int32Array(4), new Float64Array(4), new Float32Array(grid.nodeCount)];
  for (const patch of patches) {
    grid.surround(patch.at[0], patch.at[1], patch.at[2], nodes, weights);
    // The field interpolates between nodes, so sharing a patch among them too would blur it twice.
    const nearest = nodes[weights.indexOf(Math.max(...weights))];
    mean[nearest] += patch[name] / grid.areas[nearest];
  }
  return storeGrid(grid, mean, 11);
}

function describeTowns(quarters: Quarter[], largest: number): [number[][], Patch[]] {
  const patches = quarters.map(({ at, radius, core }, record) => {
    // The volume under the square of a bell of height 1.
    const volume = (Math.PI * radius * radius) / 5;
    return { record, at, reach: radius, built: CROWDED * volume, core: core * CORE * CORE * volume };
  });
  return [quarters.map(({ at, radius, core }) => [...at, radius / largest, core]), patches];
}

function describeRoads(sites: Sites, towns: Town[], roads: Stretch[], plan: SettlementPlan): [number[][], Patch[]] {
  const { grid, nodeBySpot, spotByNode, fertilityByNode } = sites;
  const pull = new Float32Array(nodeBySpot.length);
  for (const { spot, radius } of towns) {
    const node = nodeBySpot[spot];
    for (const near of [node, ...grid.neighbours.subarray(8 * node, 8 * node + 8)]) {
      const site = spotByNode[near];
      if (site < 0) continue;
      const nearness = 1 - between(sites, spot, site) / (RIBBON_REACH * radius);
      pull[site] = Math.max(pull[site], nearness * Math.min(1, (RIBBON_REACH * radius) / plan.largest));
    }
  }
  const patches: Patch[] = [];
  const records = roads.map(({ from, to, isHighway }, record) => {
    const houses = [from, to].map((spot) => {
      const rural = HOUSES.empty + HOUSES.country * fertilityByNode[nodeBySpot[spot]];
      return Math.min(1, plan.ribbons * (rural * (isHighway ? HIGHWAY_HOUSES : 1) + HOUSES.city * pull[spot]));
    });
    const [start, end, length] = [placeOf(sites, from), placeOf(sites, to), between(sites, from, to)];
    const pieces = Math.ceil((2 * length) / grid.spacing);
    // The area under a bell of height 1 is 16/15 of its half-width.
    const built = ((8 / 15) * (houses[0] + houses[1]) * RIBBON * plan.largest * length) / pieces;
    for (let piece = 0; piece < pieces; piece++) {
      const at = start.map((part, axis) => part + ((end[axis] - part) * (piece + 0.5)) / pieces);
      patches.push({ record, at, reach: RIBBON * plan.largest + length / pieces / 2, built, core: 0 });
    }
    return [...start, ...end, ...houses, Number(isHighway)];
  });
  return [records, patches];
}

export async function settle(
  grid: Lattice,
  survey: Surveyor,
  plan: SettlementPlan,
  random: Random,
): Promise<Settlement> {
  const { population, largest } = plan;
  const sites = await findSites(grid, survey, random.fork('spots'));
  const towns = foundTowns(sites, population, largest, random.fork('towns'));
  const roads = (await routeRoads(sites, towns, survey)).slice(0, MOST_STRETCHES);
  const [townRecords, townPatches] = describeTowns(quartersOf(sites, towns, largest, random.fork('suburbs')), largest);
  const [roadRecords, roadPatches] = describeRoads(sites, towns, roads, plan);
  // The sea's nodes take after the land beside them, or fields would thin out toward every coast.
  const isLand = Float32Array.from(sites.spotByNode, (spot) => Number(spot >= 0));
  const [around, land] = [blur(grid, sites.fertilityByNode), blur(grid, isLand)];
  const fertility = sites.fertilityByNode.map((own, node) => (isLand[node] ? own : around[node] / (land[node] || 1)));
  return {
    cells: grid.cells,
    largest,
    towns: list(grid, townRecords, townPatches),
    roads: list(grid, roadRecords, roadPatches),
    built: meanOf(grid, [...townPatches, ...roadPatches], 'built'),
    core: meanOf(grid, townPatches, 'core'),
    fertility: storeGrid(grid, fertility, 6),
  };
}
