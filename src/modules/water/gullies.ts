/** Cuts the world's valleys into its ground, down to the smallest gully that a sample can hold. */
import { narrow, ramp } from '../../graph/functions.js';
import { sampleCubic, sampleLinear } from '../../graph/grid.js';
import { type Float, float, select, when } from '../../graph/scalar.js';
import { whenVec3 } from '../../graph/vector.js';
import { fractal } from '../../noise/fractal.js';
import { type Body, LEVELLED, SIGNED, setGround } from '../../recipe/body.js';
import { defineModule, type GroundStep } from '../../recipe/module.js';
import { number } from '../../recipe/values.js';
import { NODES_IN_CELL } from '../../simulation/valleys/hillside.js';
import { steepestOf, type Valleys } from '../../simulation/valleys/valleys.js';
import { changeLandscape, gridOf, LANDSCAPE, WORLD } from '../terrain/landscape.js';
import { rivers, WATERS } from './rivers.js';
import { hardBeds } from './valleys/hard-beds.js';
import { TEXELS } from './valleys/library.js';
import { withFinerLevels } from './valleys/lowest.js';
import type { Level } from './valleys/valley.js';
import { cutValleys } from './valleys/world-valleys.js';

export const gullies = defineModule({
  name: 'gullies',
  description: 'Branching valleys that run down every slope, to the finest scale.',
  keys: {
    depth: number(1, 0, 3, 'How deep they cut.'),
  },
  phase: 'water',
  build(body) {
    body.cause('gullies', body.read(LANDSCAPE).dissection?.spur ?? float(0), SIGNED);
  },
});

/** Half the width in radians of a river that drains one square radian of temperate land. */
const HALF_WIDTH = 0.0008;
/** A stream starts where this much temperate land has drained, or on a small world this share of it. */
const [SPRING_KM2, SPRING_STERADIANS] = [0.5, 2.5e-4];
const BANK_KM = 0.0015;
const SHALLOWS_KM = 0.002;
/** A further level of reaches is added where the smallest gullies would be wider than this. */
const WIDEST_GULLY_KM = 0.1;

function levelOf(body: Body, { network, library }: Valleys): Level {
  const cell = Math.PI / 2 / network.cells;
  const { density = 1, width = 0 } = body.settings(rivers) ?? {};
  const steepest = steepestOf(body.terrainAmplitude);
  const gully = 1 / (NODES_IN_CELL * TEXELS);
  const isVast = gully * cell * body.radiusKm > WIDEST_GULLY_KM;
  // Without valleys of their own, small streams would run up and down hills.
  const spring = body.settings(gullies)
    ? Math.min(SPRING_STERADIANS, SPRING_KM2 / (body.radiusKm * body.radiusKm))
    : SPRING_STERADIANS;
  const level = {
    library,
    steepest,
    leastDischarge: spring / density / (cell * cell),
    halfWidth: width * HALF_WIDTH,
    highestBank: (steepest * BANK_KM) / (cell * body.radiusKm),
    shallows: SHALLOWS_KM / (cell * body.radiusKm),
    finest: isVast ? gully / NODES_IN_CELL : gully,
  };
  return withFinerLevels(level, isVast ? 2 : 1);
}

/** The height of the ground's last roughness, as a share of what rounds a ridge. */
const ROUGHNESS = 0.07;

export const cutGround: GroundStep = {
  phase: 'water',
  build(body) {
    const { valleys } = body.read(WORLD);
    if (!valleys) return;
    const { at, elevation, importedPixel } = body;
    const { onGrid, trend, exposure } = body.read(LANDSCAPE);
    const cell = Math.PI / 2 / valleys.network.cells;
    const level = levelOf(body, valleys);
    const ground = sampleCubic(valleys.ground ?? gridOf(body, 'elevation'), onGrid);
    const headroom = sampleLinear(valleys.country.headroom, onGrid);
    const glacial = narrow(sampleLinear(valleys.country.glacial, onGrid));
    const ceiling = ground.add(headroom);
    const place = { ...at, direction: onGrid.normalize() };
    const cut = cutValleys(
      valleys.network,
      level,
      place,
      ceiling,
      { glacial, headroom },
      hardBeds(body, valleys, ceiling, headroom),
    );

    const covered = sampleLinear(valleys.covered, onGrid).saturate();
    const isCut = covered.gt(0);
    const depth = Math.min(1, 4 * (body.settings(gullies)?.depth ?? 0));
    const shown = covered.mul(ramp(1, 0.5, at.footprint.div(Math.min(cell, importedPixel ?? cell))));
    const share = shown.mul(depth < 1 ? cut.bank.clamp(depth, 1) : 1);
    const roughness = fractal(at, body.random.fork('roughness'), {
      frequency: 0.5 / (level.finest * cell),
      octaves: 5,
      gain: 0.42,
    });
    const change = cut.height
      .sub(ground)
      .add(roughness.mul(cut.room).mul(ROUGHNESS * cell))
      .mul(share);
    const carved = elevation.add(when(isCut, when(shown.gt(0), change)));
    const kept = body.read(WORLD).hasImportedCoasts
      ? select(elevation.gt(0), carved.max(elevation.mul(0.2)), carved.min(elevation.mul(0.2)))
      : carved;
    const ifCut = (value: Float): Float => when(isCut, value);
    const gradient = (before: typeof trend): typeof trend =>
      whenVec3(isCut, whenVec3(share.lt(1), before.mix(cut.gradient, share), cut.gradient), before);
    setGround(body, kept, gradient);

    const spur = ifCut(cut.spur.mul(share));
    const floor = ifCut(cut.floor.mul(covered));
    changeLandscape(body, {
      trend: gradient(trend),
      exposure: exposure.mul(0.6).add(spur.mul(0.6)).clamp(-1, 1),
      dissection: {
        spur,
        floor,
        glacial,
        crest: exposure,
        farSpur: ifCut(cut.farSpur.mul(share)),
        farFloor: ifCut(cut.farFloor.mul(covered)),
      },
    });
    body.write(WATERS, {
      ...body.read(WATERS),
      water: ifCut(cut.water.min(1).mul(covered)),
      deep: ifCut(cut.water.sub(1).max(0)),
      bank: ifCut(cut.bank.min(1).mul(covered)),
      channel: ifCut(cut.bank.sub(1).max(0).mul(covered)),
      trunk: ifCut(cut.trunk.mul(covered)),
      floor,
    });
    body.write(LEVELLED, floor.max(ifCut(cut.bank.min(1))));
  },
};
