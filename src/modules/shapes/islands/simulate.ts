/** Builds volcanoes, wears them down and gives them coasts, on a grid that a lens makes finest where the land is. */

import { type StoredGrid, storeGrid } from '../../../graph/grid.js';
import { Random } from '../../../noise/random.js';
import { seedIn } from '../../../recipe/seed.js';
import { routeWater, siltUp } from '../../../simulation/erosion/drainage.js';
import { rainDroplets } from '../../../simulation/erosion/droplets.js';
import { landNodes, sharesLeft, wornLike } from '../../../simulation/erosion/erode.js';
import { strengthFor, trueDirections, underLens } from '../../../simulation/lens.js';
import { describeRelief, type ReliefGrid } from '../../../simulation/relief-grids.js';
import { evaluateGrid, pause, runHere } from '../../../simulation/runner.js';
import { levelOf } from '../../../simulation/sea-level.js';
import type { WorldSettings } from '../../../simulation/settings.js';
import { shoreGrid } from '../../../simulation/shore.js';
import type { WorldOptions } from '../../../simulation/simulate.js';
import { COARSE_CELLS } from '../../../simulation/terrain-source.js';
import { branchOut } from '../../../simulation/valleys/finished.js';
import { drainTerrain, type Valleys } from '../../../simulation/valleys/valleys.js';
import { blur, resample } from '../../../sphere/filters.js';
import { type Lattice, latticeOf } from '../../../sphere/lattice.js';
import { type CoastPlan, shapeCoast } from './coast.js';
import { dissect } from './dissect.js';
import { edificeKernel } from './edifice.js';
import type { IslandSettings } from './keys.js';

export type IslandGrid = 'elevation' | 'coral' | 'shore' | ReliefGrid;

export interface Islands {
  /** On the magnified sphere. */
  grids: Record<IslandGrid, StoredGrid>;
  valleys?: Valleys;
  /** The strength of the lens, and how much larger it makes the land. */
  lens: number;
  magnification: number;
  /** Radians of the planet between nodes, on land. */
  cell: number;
  /** A typical island's radius, in radians. */
  size: number;
}

const FIRST_CELLS = 48;
/** Radians of the grid from a single island's centre to its shore. */
const MAGNIFIED_SIZE = 1.15;
/** The land before it sank, as a multiple of what is left. */
const FORMER_LAND = { single: 2.1, chains: 2.8 };
/** The steepest wall, in peak heights per island radius. */
const WALL = 2.2;

const levelsUpTo = (finest: number, cells = FIRST_CELLS): number[] =>
  1.4 * cells >= finest ? [finest] : [cells, ...levelsUpTo(finest, 2 * cells)];

function scaleOf({ layout, frequency }: IslandSettings, land: number) {
  if (layout === 'chains') return { size: 0.17 / frequency, lens: 0, magnification: 1 };
  // A cap that holds this share of the sphere, by the tangent of half its radius.
  const halfTangent = Math.sqrt(land / (1 - land));
  const power = Math.max(1, Math.tan(MAGNIFIED_SIZE / 2) / halfTangent);
  const size = 2 * Math.atan(halfTangent);
  return { size, lens: strengthFor(power), magnification: Math.max(1, MAGNIFIED_SIZE / size) };
}

const areasOf = ({ areas }: Lattice, scale: Float32Array): Float32Array =>
  areas.map((area, node) => area * scale[node] * scale[node]);

/** How far streams flute a valley's wall: for each unit of `gullies.depth`, and at the most. */
const [FLUTING, MOST_FLUTING] = [1.2, 0.42];

/** Lays a reach of stream at every second node. */
async function drainIslands(
  preset: WorldSettings,
  { grid: fine, edifice }: CoastPlan,
  elevation: Float32Array,
  random: Random,
): Promise<Valleys> {
  const grid = latticeOf(fine.cells >> 1);
  const fluting = Math.min(MOST_FLUTING, FLUTING * (preset.gullies?.depth ?? 0));
  // Some walls are deeply fluted, and others are left as plain facets.
  const patches = resample(fine, edifice.growth, grid);
  const shareAt = (node: number): number => fluting * Math.min(1.8, Math.max(0, 0.85 + 3.5 * patches[node]));
  const heights = branchOut(grid, resample(fine, elevation, grid), shareAt);
  const terrain = { grid, heights, basins: new Float32Array(grid.nodeCount) };
  const { valleys } = await drainTerrain(terrain, {
    preset: { ...preset, rivers: null },
    random,
    coarse: grid,
    runoff: new Float32Array(grid.nodeCount).fill(1),
    finished: 'heights',
    movesCoasts: false,
  });
  return valleys;
}

export async function raiseIslands(
  preset: WorldSettings,
  settings: IslandSettings,
  seed: number | string,
  { detail = 'full', run = runHere, signal }: WorldOptions = {},
): Promise<Islands> {
  const random = new Random(seedIn(settings) ?? seed).fork('islands');
  const cells = detail === 'full' ? preset.worldCells : COARSE_CELLS;
  const land = Math.max(0.0002, Math.min(0.9, 1 - (preset.ocean?.share ?? 0.97)));
  const { size, lens, magnification } = scaleOf(settings, land);
  const kernel = edificeKernel(random, settings, size, lens);
  const head = size * (0.1 - 0.095 * settings.valleys);

  const build = async (across: number, datum?: { shore: number; peak: number }) => {
    const grid = latticeOf(across);
    const { uplift, scale, swell, growth, hardness } = await evaluateGrid(kernel, grid, run);
    const areas = areasOf(grid, scale);
    const { shore, peak } = datum ?? {
      shore: Math.max(1e-3, levelOf({ areas }, uplift, Math.max(0.02, 1 - FORMER_LAND[settings.layout] * land))),
      peak: uplift.reduce((most, value) => Math.max(most, value), 0.01),
    };
    for (let node = 0; node < uplift.length; node++) uplift[node] = (uplift[node] - shore) / (peak - shore);
    return {
      grid,
      edifice: { uplift, scale, swell, growth, hardness },
      areas,
      datum: { shore, peak },
      heights: uplift.slice() as Float32Array,
    };
  };
  let level = await build(FIRST_CELLS);
  for (const [index, next] of levelsUpTo(cells).entries()) {
    if (index > 0) {
      const coarser = level;
      level = await build(next, coarser.datum);
      const shares = sharesLeft({ heights: coarser.heights, uplift: coarser.edifice.uplift });
      level.heights = wornLike(level.edifice.uplift, resample(coarser.grid, shares, level.grid));
    }
    const rock = { ...level.edifice, wall: WALL / size, head };
    if (settings.valleys > 0) dissect(level.grid, level.heights, next <= 96 ? 8 : 3, rock);
    await pause(signal);
  }

  const { grid, edifice, areas, heights } = level;
  const sources = landNodes(heights);
  const count = Math.round((settings.droplets * sources.length) / (256 * 256));
  rainDroplets(grid, heights, sources, count, random.fork('droplets'));
  // What they leave in a channel would dam it, so the valley behind silts up to match.
  siltUp(routeWater(grid, heights), heights);
  const cell = grid.spacing / magnification;
  const setting = { grid, edifice, areas, size, cellsInSize: size / cell, oceanShare: 1 - land, settings };
  const { elevation, coral } = shapeCoast(setting, blur(grid, heights));
  await pause(signal);
  const half = latticeOf(cells >> 1);
  const isDrained = preset.gullies || preset.rivers;
  const relief = describeRelief(grid, elevation, true);
  return {
    grids: {
      ...relief.grids,
      ...relief.gradient(),
      elevation: storeGrid(grid, elevation),
      shore: shoreGrid(grid, elevation, (seen) => trueDirections(seen, lens)),
      coral: storeGrid(half, blur(half, resample(grid, coral, half))),
    },
    valleys: isDrained ? await drainIslands(underLens(preset, magnification), setting, elevation, random) : undefined,
    lens,
    magnification,
    cell,
    size,
  };
}
