/** Simulated islands, with detail added below the cells of their grid. */

import { gradient } from '../../../graph/derivative.js';
import { ramp, smoothstep } from '../../../graph/functions.js';
import { sampleCubic, sampleLinear } from '../../../graph/grid.js';
import { float, when } from '../../../graph/scalar.js';
import { type Vec3, vec3, whenVec3 } from '../../../graph/vector.js';
import { fractal } from '../../../noise/fractal.js';
import { type Body, setGround, signal } from '../../../recipe/body.js';
import { settingsIn } from '../../../recipe/layer.js';
import { defineModule } from '../../../recipe/module.js';
import { throughLens, trueGradient } from '../../../simulation/lens.js';
import type { WorldSettings } from '../../../simulation/settings.js';
import type { WorldOptions } from '../../../simulation/simulate.js';
import { LEAST_TRUNK } from '../../../simulation/valleys/main-reaches.js';
import type { World } from '../../../simulation/world.js';
import { onGround } from '../../patterns/close.js';
import { mottlingOf } from '../../patterns/mottling.js';
import type { Given } from '../../terrain/cook.js';
import { changeLandscape, toShore } from '../../terrain/landscape.js';
import { OWN_CATCHMENT } from '../../water/catchment.js';
import { BERM } from './coast.js';
import { ISLANDS, type IslandSettings } from './keys.js';
import type { IslandGrid, Islands } from './simulate.js';

/** Detail fades out between these depths, and deeper floor costs none. */
const [SHALLOW, DEEP] = [-0.04, -0.09];
/** The least slope about a shore, as a share of an island's flank. The grid's own is too smooth to show a reef. */
const SHORE_SLOPE = 0.04;

/** Island radii from the shore within which valleys fade out. */
const COAST = 0.04;

const RAISED = signal<Islands | null>(() => null);

function readIslands(body: Body, islands: Islands, { height }: IslandSettings): void {
  const { grids, valleys, lens, magnification, cell, size } = islands;
  const { at } = body;
  const random = body.random.fork('islands');
  const frequency = 0.42 / cell;
  /** Elevation per radian from shore to summit. */
  const flank = height / size;

  const detailed = smoothstep(DEEP, SHALLOW, sampleLinear(grids.elevation, throughLens(at.direction, lens)));
  const isDetailed = detailed.gt(0);
  // Swirling the grid bends its valleys and hides its rows.
  const swirled = (octaves: number): Vec3 => {
    const eddies = fractal(at, random.fork('meanders'), {
      frequency: frequency / 7,
      octaves,
      gain: 0.2,
      lacunarity: 2.3,
    });
    const swirl = at.direction.cross(gradient(eddies, at.direction)).scale(detailed.mul((7 * cell) / frequency));
    return throughLens(at.direction.add(whenVec3(isDetailed, swirl)), lens);
  };
  const onGrid = swirled(7);
  const read = (name: IslandGrid) => when(isDetailed, sampleLinear(grids[name], onGrid));

  const base = sampleCubic(grids.elevation, onGrid);
  const slope = trueGradient(vec3(read('gradientX'), read('gradientY'), read('gradientZ')), at.direction, lens);
  const steepness = slope.length().div(flank);
  const rough = fractal(onGround(body, base), random.fork('hills'), { frequency, gain: 0.52, lacunarity: 2.2 });
  const { grain } = mottlingOf(body);

  const living = read('coral').add(rough.mul(0.3)).add(grain.mul(0.3));
  const coral = body.cause('coral', when(isDetailed, smoothstep(0.42, 0.62, living).mul(ramp(0, -0.001, base))));
  // Coral grows toward the light, and stops short of the air.
  const heads = coral.mul(base.mul(-0.3).min(0.003)).mul(detailed);
  const crags = steepness.mul(0.3).add(
    ramp(BERM, 3 * BERM, base.abs())
      .mul(0.1)
      .add(0.012),
  );
  // A beach narrower than the sample is spread over it, and paled to match. Otherwise samples hit it or miss it whole.
  const shoreSpread = slope
    .length()
    .add(SHORE_SLOPE * flank)
    .mul(at.footprint);
  const ashore = base.add(rough.mul(0.2 * BERM)).add(grain.mul(0.2 * BERM));
  const sand = smoothstep(shoreSpread.add(1.05 * BERM), 0.8 * BERM, ashore).div(shoreSpread.div(2 * BERM).add(1));
  const elevation = base.add(
    when(
      isDetailed,
      rough
        .mul(crags)
        .mul(detailed.mul(flank * cell))
        .add(heads),
    ),
  );
  setGround(body, elevation, () => slope);
  changeLandscape(body, {
    trend: slope,
    ruggedness: steepness
      .div(5)
      .saturate()
      .mul(ramp(BERM, 3 * BERM, base)),
    exposure: read('exposure'),
    prominence: read('prominence'),
    cell,
    beach: sand.mul(smoothstep(1.6, 0.7, steepness)),
    shore: toShore(grids.shore, onGrid, base, 2 * cell),
    coral,
    shoreSpread,
  });
  if (!valleys) return;
  body.write(OWN_CATCHMENT, {
    valleys,
    // Finer eddies would marble the gullies.
    onGrid: swirled(1),
    magnification,
    lens,
    trueGradient: (seen) => trueGradient(seen, at.direction, lens),
    replaced: elevation,
    // Beaches, and the cliffs that waves have cut, stay as they are.
    strength: smoothstep(BERM, 4 * BERM, base).mul(ramp(0, COAST * size, sampleLinear(grids.shore, onGrid))),
    streams: 'all, with corridors',
    leastTrunk: LEAST_TRUNK,
    keepsCoasts: true,
  });
}

export const islands = {
  ...defineModule({
    ...ISLANDS,
    phase: 'shape',
    build(body, settings) {
      const raised = body.read(RAISED);
      if (raised) readIslands(body, raised, settings);
      else body.cause('coral', float(0));
    },
  }),
  async simulate(preset: WorldSettings, seed: World['seed'], options: WorldOptions): Promise<Given> {
    const settings = settingsIn(preset, ISLANDS);
    const isReplaced = preset.continents || options.imported;
    if (!settings || isReplaced) return [];
    // Loaded here, since every command that reads a preset loads this file.
    const { raiseIslands } = await import('./simulate.js');
    return [[RAISED, await raiseIslands(preset, settings, seed, options)]];
  },
};
