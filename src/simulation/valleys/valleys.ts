/** From the finished ground to all that the field needs to cut its valleys and draw its rivers and lakes. */

import { table } from '../../graph/control.js';
import { type StoredGrid, storeGrid } from '../../graph/grid.js';
import type { Table } from '../../graph/node.js';
import type { Random } from '../../noise/random.js';
import { randomOf } from '../../recipe/seed.js';
import { addWeighted, positivePart, resample } from '../../sphere/filters.js';
import type { Lattice } from '../../sphere/lattice.js';
import type { ErodedTerrain } from '../erosion/erode.js';
import { fillLakes } from '../erosion/lakes.js';
import { digBasins } from '../erosion/subsidence.js';
import { openHollows } from '../imported/hollows.js';
import { describeLakes } from '../relief-grids.js';
import type { WorldSettings } from '../settings.js';
import { type Country, describeCountry, steepestOf } from './country.js';
import { buildDeltas } from './deltas.js';
import { layBeds } from './finished.js';
import { listMainReaches, type MainReach } from './main-reaches.js';
import { type Network, storeNetwork } from './network.js';
import { traceStreams, widthsOf } from './streams.js';

/** The simulated hillside: its reaches, which of them lie near each node, and pictures of it. */
export type Library = Record<'reaches' | 'lists' | 'pictures', Table>;

export interface Valleys {
  network: Network;
  mainReaches: MainReach[];
  library: Library;
  /** The ground that the network was laid on, where that is not the world's own `elevation`. */
  ground?: StoredGrid;
  /** How deep the hollows among landforms are filled. */
  silt?: StoredGrid;
  /** 1 where the network has a reach at every node about. */
  covered: StoredGrid;
  /** The root of the cells that drain to each of the larger rivers, for samples too large to tell one reach from another. */
  widths: StoredGrid;
  country: Record<Exclude<keyof Country, 'steepness' | 'relief'>, StoredGrid>;
}

export interface ValleyPlan {
  preset: WorldSettings;
  random: Random;
  coarse: Lattice;
  /** On the coarse grid. The second is the warmest month at sea level, in °C. */
  runoff: Float32Array;
  summerC?: Float32Array;
  /** Given for ground that must stay as it is. Its hollows may silt up only if it is of `landforms`. */
  finished?: 'heights' | 'landforms';
  /** Deltas may add to the land, and fjords take from it. */
  movesCoasts: boolean;
  /** What features have added, on any grid. A hollow that they have dug is not filled. */
  raised?(grid: Lattice): Float32Array;
}

function decode(base64: string): Table {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return table(new Int16Array(bytes.buffer));
}

let library: Promise<Library> | undefined;

/** It is some megabytes, so only a world with valleys loads it. */
function loadLibrary(): Promise<Library> {
  library ??= import('./built/library.js').then(({ LIBRARY: { reaches, lists, pictures } }) => ({
    reaches: decode(reaches),
    lists: decode(lists),
    pictures: decode(pictures),
  }));
  return library;
}

/** The share of `gullies.depth` that is cut in heights that must be kept. */
const KEPT_DEPTH = 0.6;
/** The mean height of the ground over its beds, in drops across a cell. */
const MEAN_RIDGE = 0.3;
/** The deepest gorge that drains a hollow among landforms, in the rise of the steepest hillside across a cell. */
const DEEPEST_GORGE = 0.15;

/** Changes the terrain's heights to hold lakes' surfaces and deltas, unless it is finished. */
export async function drainTerrain(
  { grid, heights: given, basins }: ErodedTerrain,
  plan: ValleyPlan,
): Promise<{ valleys: Valleys; grids: Partial<Record<'lake' | 'lakeLevel', StoredGrid>> }> {
  const { preset, random, coarse, finished, movesCoasts } = plan;
  const { rivers } = preset;
  const steepest = steepestOf(preset.terrainAmplitude);
  const depth = (preset.gullies?.depth ?? 0) * (finished === 'heights' ? KEPT_DEPTH : 1);
  const raised = plan.raised?.(grid);
  const heights = finished ? openHollows(grid, given, rivers?.lakes ?? 0, raised) : given;
  if (rivers && !finished) digBasins(heights, basins, rivers.lakes);
  const runoff = resample(coarse, plan.runoff, grid);
  const waters = fillLakes(grid, heights, runoff, raised);
  const { half, country } = describeCountry(grid, heights, depth, plan);
  if (finished) country.structure.fill(0);
  const steepness = resample(half, country.steepness, grid);
  const streams = traceStreams(grid, heights, waters, runoff);
  const ground =
    finished &&
    layBeds(heights, streams, {
      given,
      ridges: steepness.map((slope) => MEAN_RIDGE * Math.max(depth, 0.3) * grid.spacing * slope),
      lakeDepths: waters.lakeDepths,
      deepestGorge: finished === 'landforms' ? DEEPEST_GORGE * steepest * grid.spacing : Infinity,
    });
  const glacial = resample(half, country.glacial, grid);
  if (movesCoasts && rivers) buildDeltas(grid, heights, streams, glacial);
  const { network, covered, slots } = storeNetwork(grid, streams, {
    heights,
    lakeDepths: rivers ? waters.lakeDepths : undefined,
    steepness,
    structure: resample(half, country.structure, grid),
    glacial,
    hasFjords: movesCoasts,
    steepest,
    relief: resample(half, country.relief, grid),
    random: randomOf(preset.rivers, random).fork('reaches'),
  });
  const store = (name: keyof Country, bits?: number): StoredGrid => storeGrid(half, country[name], bits);
  return {
    grids: rivers ? describeLakes(grid, heights, waters.lakeDepths) : {},
    valleys: {
      network,
      mainReaches: listMainReaches(grid, streams, slots),
      library: await loadLibrary(),
      ground: ground && storeGrid(grid, ground),
      silt:
        ground && finished === 'landforms' ? storeGrid(grid, positivePart(addWeighted(ground, given, -1))) : undefined,
      covered: storeGrid(grid, covered, 2),
      widths: storeGrid(grid, widthsOf(grid, streams), 8),
      country: {
        headroom: store('headroom', 10),
        structure: store('structure', 8),
        caprock: store('caprock', 14),
        glacial: store('glacial', 8),
      },
    },
  };
}
