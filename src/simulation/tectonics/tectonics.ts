/** Lays out continents and plates on the coarse grid, solves the sea level, and gives the uplift on any grid. */

import { compileKernel } from '../../graph/compile.js';
import { sampleCubic, storeGrid } from '../../graph/grid.js';
import { type Float, input } from '../../graph/scalar.js';
import { inputPlace, type Place } from '../../noise/place.js';
import type { Random } from '../../noise/random.js';
import { warp } from '../../noise/warp.js';
import { randomOf } from '../../recipe/seed.js';
import { addWeighted, blur, offset, shareUnder } from '../../sphere/filters.js';
import { type Lattice, latticeOf } from '../../sphere/lattice.js';
import { evaluateNodes } from '../evaluate-nodes.js';
import { insideCoasts, type PaintedCoasts } from '../imported/painted-coasts.js';
import { evaluateGrid } from '../runner.js';
import { earlySeaShare, levelOf, seaLevelFor } from '../sea-level.js';
import type { ContinentSettings, WorldSettings } from '../settings.js';
import type { GroundByNode, TerrainSource } from '../terrain-source.js';
import { coastJitter, continentRegions, raggedness, subsidence } from './continents.js';
import { raiseVolcanoes, traceHotspots } from './hotspots.js';
import { movePlates } from './plates.js';
import { oldFolds } from './strike.js';
import { type StoredForms, uplift } from './uplift.js';

/** The sea starts out smaller by this times ocean share times land share, and takes the rest by drowning coasts. */
const DROWNED = 0.085;

/** Gives the ground once the landforms that come before water have been built on `crust`. */
export type Reshaping = (at: Place, crust: Float) => Float;

export function simulateTectonics(
  grid: Lattice,
  world: Random,
  preset: WorldSettings,
  continents: ContinentSettings,
  { painted, landforms }: { painted?: PaintedCoasts; landforms?: Reshaping },
): TerrainSource {
  const at = inputPlace();
  const { plates } = preset;
  const [random, ofPlates] = [randomOf(continents, world), randomOf(plates, world)];
  const ocean = earlySeaShare(preset);
  const share = ocean - DROWNED * ocean * (1 - ocean);
  const nodes = { directions: grid.directions, footprint: grid.spacing };
  const bent = warp(
    at,
    ofPlates.fork('edges'),
    { frequency: 1.9, octaves: 4, gain: 0.4, lacunarity: 2.2 },
    0.3,
  ).direction;
  const layout = {
    regions: continentRegions(at, random, continents),
    sinking: subsidence(at, random, continents),
    ragged: raggedness(at, random, continents),
    swirls: oldFolds(at, random),
    x: bent.x,
    y: bent.y,
    z: bent.z,
  };
  const { regions, sinking, ragged, swirls, x, y, z } = evaluateNodes({ kernel: compileKernel(layout), ...nodes });
  const firstLevel = levelOf(grid, regions, share);
  let crust: Float32Array = painted?.crust ?? offset(regions, -firstLevel);

  let forms: StoredForms | null = null;
  if (plates) {
    const { plate, ...edges } = movePlates(grid, [x, y, z], crust, ofPlates.fork('plates'), plates.count);
    edges.folds = addWeighted(blur(grid, edges.folds, 2), swirls, 1);
    const volcano = raiseVolcanoes(grid, traceHotspots(ofPlates.fork('hotspots'), plates.hotspots));
    const stored = Object.entries({ ...edges, plate, volcano }).map(([name, values]) => [
      name,
      storeGrid(grid, values),
    ]);
    forms = Object.fromEntries(stored) as StoredForms;
    if (!painted) crust = addWeighted(crust, blur(grid, edges.crust, 2), 1);
  }

  const shore = sampleCubic(storeGrid(grid, crust), at.direction)
    .add(coastJitter(at, random, continents))
    .sub(input('level'));
  const raised = painted ? insideCoasts(at, world, preset, painted, forms) : uplift(at, world, preset, shore, forms);
  let kernel = compileKernel({ ...raised });
  // Islands and ragged coasts move the share a little from what the continent field alone gives.
  const sample = latticeOf(grid.cells >> 1);
  const trial = evaluateNodes({
    kernel,
    ...nodes,
    directions: sample.directions,
    settings: { level: levelOf(grid, crust, share) },
  });
  const excess = share > 0 && share < 1 ? shareUnder(sample, trial.elevation, 0) - share : 0;
  const settings = { level: painted ? 0 : levelOf(grid, crust, share - excess), seaLevel: 0 };

  // The continents are laid out as they would be without landforms, and the sea then finds its level among both.
  if (landforms) {
    const formed = landforms(at, raised.elevation);
    kernel = compileKernel({ ...raised, crust: raised.elevation, formed, elevation: formed.sub(input('seaLevel')) });
    if (!painted && share > 0 && share < 1) {
      settings.seaLevel = seaLevelFor(grid, evaluateNodes({ kernel, ...nodes, settings }).formed, share);
    }
  }

  return {
    ground: evaluateNodes({ kernel, ...nodes, settings }) as GroundByNode,
    sinking,
    grids: {
      continent: storeGrid(grid, offset(crust, -settings.level)),
      ragged: storeGrid(grid, ragged),
      strike: forms?.folds ?? storeGrid(grid, swirls),
      ...(forms && { plates: forms.plate, uplift: painted?.ranges?.belt ?? forms.chain }),
    },
    groundOn: (finer, run) => evaluateGrid(kernel, finer, run, settings) as Promise<GroundByNode>,
  };
}
