/** Cuts the world's valleys into its ground, down to the smallest gully that a sample can hold. */
import { mix, narrow, ramp } from '../../graph/functions.js';
import { sampleCubic, sampleLinear } from '../../graph/grid.js';
import { type Float, float, when } from '../../graph/scalar.js';
import { whenVec3 } from '../../graph/vector.js';
import { fractal, grain } from '../../noise/fractal.js';
import { Body, LEVELLED, SIGNED, setGround } from '../../recipe/body.js';
import { defineModule, type GroundStep } from '../../recipe/module.js';
import { number } from '../../recipe/values.js';
import { trueDirections, underLens } from '../../simulation/lens.js';
import { steepestOf } from '../../simulation/valleys/country.js';
import { NODES_IN_CELL } from '../../simulation/valleys/hillside.js';
import type { Valleys } from '../../simulation/valleys/valleys.js';
import { BURIED } from '../patterns/burial.js';
import { startDraft } from '../terrain/cook.js';
import { changeLandscape, gridOf, LANDSCAPE, WORLD } from '../terrain/landscape.js';
import { catchmentOf } from './catchment.js';
import { RIVER_BASINS } from './river-courses.js';
import { rivers, WATERS } from './rivers.js';
import { hardBeds } from './valleys/hard-beds.js';
import { TEXELS } from './valleys/library.js';
import { withFinerLevels } from './valleys/lowest.js';
import { riversFromAfar, trunksOf } from './valleys/trunks.js';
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

/** The heights of the ground's last roughness, and of the grain of gullies too small to draw, as shares of what rounds a ridge. */
const [ROUGHNESS, GRAIN] = [0.025, 0.13];

/** The footprint, in cells, at which valleys have faded out. */
const FAINTEST = 0.9;

/** Beside a coast that must stay, the least and most that valleys may make of a height, as shares of it. */
const [LEAST_LEFT, MOST_RAISED] = [0.2, 3];

function keepCoast(before: Float, after: Float): Float {
  const [least, most] = [before.mul(LEAST_LEFT), before.mul(MOST_RAISED)];
  return after.clamp(least.min(most), least.max(most));
}

/** Valleys fray a painted coast by up to a cell. Further from it, what was painted as land or sea stays so, unless a feature lies there. */
function keepPainted(body: Body, elevation: Float): Float {
  const { painted, raised } = body.read(WORLD).grids;
  if (!painted) return elevation;
  const untouched = raised ? ramp(1e-4, 0, sampleLinear(raised, body.at.direction).abs()) : 1;
  const side = sampleLinear(painted, body.at.direction).mul(untouched);
  const bound = (cells: Float): Float => cells.mul(1e-4).min(cells.mul(2));
  return elevation.clamp(bound(side.sub(0.9)), bound(side.neg().sub(0.9)).neg());
}

export const cutGround: GroundStep = {
  phase: 'water',
  seededBy: gullies,
  build(body) {
    const catchment = catchmentOf(body);
    if (!catchment) return;
    const { valleys, onGrid, magnification } = catchment;
    const { at, elevation, importedPixel } = body;
    const { trend, exposure } = body.read(LANDSCAPE);
    const cell = Math.PI / 2 / valleys.network.cells;
    const place = { ...at, direction: onGrid.normalize(), footprint: at.footprint.mul(magnification) };
    const inCells = place.footprint.div(cell);
    const world = body.read(WORLD);
    const preset = { ...underLens(world.preset, magnification), ...(world.isRainless && { rivers: null }) };
    const level = levelOf(new Body(startDraft({ ...world, preset }, place)), valleys);
    const ground = sampleCubic(valleys.ground ?? gridOf(body, 'elevation'), onGrid);
    const headroom = sampleLinear(valleys.country.headroom, onGrid);
    const glacial = narrow(sampleLinear(valleys.country.glacial, onGrid));
    const ceiling = ground.add(headroom);
    const reshape = valleys.ground ? undefined : hardBeds(body, valleys, ceiling, headroom);
    const cut = cutValleys(valleys.network, level, place, ceiling, { glacial, headroom }, reshape);
    const atPixel = { ...place, footprint: float(importedPixel ?? 0) };
    const replaced =
      catchment.replaced ??
      cutValleys(valleys.network, { ...level, finer: undefined }, atPixel, ceiling, { glacial, headroom }).height;

    const depth = Math.min(1, 4 * (body.settings(gullies)?.depth ?? 0));
    const streams = depth < 1 ? 'trunks' : catchment.streams;
    const hasCorridors = streams !== 'all' && Boolean(preset.rivers);
    const trunks = hasCorridors ? trunksOf(level, catchment.leastTrunk, inCells, cut.reaches) : undefined;
    const { water, bank } = (streams === 'trunks' && trunks) || cut;

    const unburied = body.read(BURIED).oneMinus();
    const covered = sampleLinear(valleys.covered, onGrid).saturate().mul(unburied);
    const inSight = (size: number): Float => ramp(FAINTEST, 0.5, place.footprint.div(size));
    const isCut = covered.gt(0).and(inSight(Math.max(cell, importedPixel ?? 0)).gt(0));
    const shown = covered.mul(inSight(importedPixel ?? cell));
    const strength = float(catchment.strength).mul(depth);
    const roughness = fractal(magnification > 1 ? place : at, body.random.fork('roughness'), {
      frequency: 0.5 / (level.finest * cell),
      octaves: 5,
      gain: 0.42,
    });
    const grainy = ramp(0.18, 0.1, inCells).mul(ramp(2 * level.finest, 4 * level.finest, inCells));
    const grains = when(grainy.gt(0), grain(place, body.random.fork('grain'), 1 / cell).mul(grainy));
    const height = cut.height.add(roughness.mul(ROUGHNESS).add(grains.mul(GRAIN)).mul(cut.room.mul(cell)));
    const added = height.sub(replaced).mul(strength);
    const change = trunks ? mix(added, height.sub(elevation), trunks.corridor) : added;
    const carved = elevation.add(when(isCut, when(shown.gt(0), change.mul(shown))));
    const ifCut = (value: Float): Float => when(isCut, value);
    const share = shown.mul(trunks ? strength.max(trunks.corridor) : strength);
    const slope = catchment.trueGradient(cut.gradient);
    const gradient = (before: typeof trend): typeof trend =>
      whenVec3(isCut, whenVec3(share.lt(1), before.mix(slope, share), slope), before);
    setGround(body, catchment.keepsCoasts ? keepCoast(elevation, carved) : keepPainted(body, carved), gradient);

    const spur = ifCut(cut.spur.mul(share));
    const floor = ifCut(cut.floor.mul(shown).mul(streams === 'trunks' ? (trunks?.corridor ?? 0) : strength));
    changeLandscape(body, {
      trend: gradient(trend),
      exposure: exposure.mul(0.6).add(spur.mul(0.6)).clamp(-1, 1),
      dissection: {
        spur,
        floor,
        glacial,
        crest: exposure,
        farSpur: ifCut(cut.farSpur.mul(share)),
        farFloor: ifCut(cut.farFloor.mul(shown)),
      },
    });
    const afar = riversFromAfar(valleys, level, onGrid, inCells);
    const nearness = covered.mul(inSight(cell));
    const seen = (near: Float, far: Float): Float =>
      ifCut(near.min(1).mul(nearness)).add(when(nearness.lt(1), far.mul(nearness.oneMinus()).mul(unburied)));
    body.write(WATERS, {
      ...body.read(WATERS),
      water: seen(water, afar.water),
      deep: ifCut(water.sub(1).max(0)),
      bank: seen(bank, afar.bank),
      channel: ifCut(bank.sub(1).max(0).mul(covered)),
      trunk: seen(cut.trunk, afar.bank),
      floor,
    });
    body.write(LEVELLED, floor.max(ifCut(bank.min(1))));
    if (level.halfWidth === 0) return;
    body.write(RIVER_BASINS, [
      {
        valleys,
        streams: level,
        leastDischarge: Math.max(2 * level.leastDischarge, streams === 'trunks' ? catchment.leastTrunk : 0),
        radiusKm: preset.radiusKm,
        magnification,
        onGrid,
        trueDirections: (seen) => trueDirections(seen, catchment.lens ?? 0),
        shown: ramp(0.6, 1, unburied),
      },
    ]);
  },
};
