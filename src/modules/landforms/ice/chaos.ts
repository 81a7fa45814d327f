/**
 * Ground that has broken up from below. Rafts of the old surface have drifted and turned in a matrix of rubble, and
 * round about them rising ice has left domes, pits and dark spots.
 */

import { bell, mix, ramp, smoothstep } from '../../../graph/functions.js';
import { type Float, float, select, when } from '../../../graph/scalar.js';
import { type Vec3, vec3, whenVec3 } from '../../../graph/vector.js';
import { cells, drawFrom } from '../../../noise/cells.js';
import { broadNoise, fractal, resolved } from '../../../noise/fractal.js';
import { type Body, elevationPerRadius, signal, takenAsLevel } from '../../../recipe/body.js';
import { rgb } from '../../../recipe/color.js';
import { defineLandform } from '../../../recipe/module.js';
import { color, fraction, number } from '../../../recipe/values.js';
import { BUMPS } from '../../patterns/crust.js';
import { mottlingOf } from '../../patterns/mottling.js';
import type { Upheaval } from './weave.js';

/** How far the ground is broken, at which the first cracks are open, and at which the rafts are fully adrift. */
const [CRACKED, ADRIFT] = [0.025, 0.3];
/** In cells: the width of a raft's cliff, its height, and the furthest that it drifts. */
const [CLIFF, FREEBOARD, DRIFT] = [0.022, 0.011, 0.3];
/** The most that a raft turns, in radians, and tilts, as rise over run. */
const [TURN, TILT] = [0.7, 0.012];
/** The share of broken ground that is matrix, for samples too wide to tell. */
const MEAN_MATRIX = 0.72;
/** Cells to one of the rafts': of the small blocks, the hummocks, and the spots. */
const [BLOCKS, HUMMOCKS, SPOTS] = [4.3, 7, 0.42];
/** Rise over run of the hummocks, and a dome's height in its cells. */
const [ROUGHNESS, DOME] = [0.13, 0.011];

/** `height` is the elevation that it added. */
export const CHAOS = signal<Upheaval & { height: Float }>(() => ({
  shift: vec3(0, 0, 0),
  lost: float(0),
  height: float(0),
}));

/** Slabs of one size. `share` is 0 on every border once the ground is cracked, so each may move by itself. */
function slabsOf(body: Body, frequency: number, broken: Float, fraying: Float, sunk: number) {
  const { at } = body;
  const { toSite, inside, id } = cells(at.direction, body.random.fork('rafts').fork(sunk), frequency);
  const [melt, turn, x, y, z] = [0, 1, 2, 3, 4].map((index) => drawFrom(id, index));
  const adrift = ramp(CRACKED, ADRIFT, broken);
  const cliff = at.footprint.mul(1.6 * frequency).add(CLIFF);
  const gap = adrift.mul(melt.squared().mul(melt).mul(sunk).add(0.045)).mul(fraying.mul(0.6).add(1).max(0));
  const outset = gap.sub(cliff.mul(ramp(CRACKED, 0, broken)));
  const way = vec3(x, y, z).sub([0.5, 0.5, 0.5]).scale(2).tangentTo(at.direction);
  const arm = toSite.tangentTo(at.direction).scale(-1);
  const loose = smoothstep(CRACKED, 0.4 * ADRIFT, broken);
  const angle = turn
    .sub(0.5)
    .mul(2 * TURN)
    .mul(loose);
  const turned = at.direction
    .cross(arm)
    .scale(angle)
    .add(arm.scale(angle.squared().oneMinus().sqrt().sub(1)));
  return {
    share: smoothstep(outset, outset.add(cliff), inside),
    shift: turned.add(way.scale(loose.mul(DRIFT))).scale(1 / frequency),
    lean: arm.dot(way).mul(loose),
  };
}

/** Domes and pits, in radians, and the broken hearts and dark haloes of the larger. */
function spotsOf(body: Body, frequency: number, chance: Float, fraying: Float) {
  const { toSite, inside, id } = cells(body.at.direction, body.random.fork('spots'), frequency);
  const [size, kind] = [drawFrom(id, 0), drawFrom(id, 1)];
  const radius = size
    .squared()
    .mul(0.3)
    .add(0.18)
    .mul(ramp(0, 0.15, chance.sub(id)))
    .add(1e-4);
  const out = toSite.length().mul(fraying.mul(0.65).add(1).max(0.6)).div(radius);
  const shown = resolved(body.at, 1.5 * frequency)
    .mul(smoothstep(0, 0.08, inside))
    .mul(ramp(0.02, 0.2, radius));
  const isDark = kind.lt(0.55);
  const edge = body.at.footprint.mul(frequency).div(radius).add(0.04).min(0.7);
  return {
    height: bell(out)
      .mul(shown)
      .mul(radius)
      .mul(kind.mul(7).fract().mul(3).sub(1))
      .mul(DOME / frequency),
    heart: select(isDark, smoothstep(edge.add(0.72), edge.neg().add(0.72), out).mul(shown), 0),
    halo: select(isDark, bell(out.mul(0.7)).mul(shown), 0),
  };
}

export const chaos = defineLandform({
  name: 'chaos',
  description: 'Broken ground, where rafts of the old surface lie in rubble, with spots and domes round about.',
  keys: {
    coverage: fraction(0.2, 'Roughly the share of the surface that is broken.'),
    frequency: number(120, 10, 1000, 'Rafts to a radian.'),
    spots: fraction(0.4, 'How thickly small spots, domes and pits lie.'),
    color: color('#94765c', 'Colour of the rubble.'),
  },
  phase: 'landforms',
  isDetail: true,
  build(body, { coverage, frequency, spots, color }) {
    const { at } = body;
    const random = body.random.fork('chaos');
    const { province, patches, grain } = mottlingOf(body);
    // Tides heat the shell most at low latitudes.
    const heat = broadNoise(at.direction, random.fork('heat'), 1.7)
      .mul(0.7)
      .sub(province.mul(0.6))
      .sub(at.direction.y.squared().mul(0.5))
      .add(1.5 * coverage - 0.46 - 2 * Math.max(0, 0.5 - 10 * coverage));
    const outline = fractal(at, random.fork('outline'), {
      frequency: 0.3 * frequency,
      gain: 0.45,
      lacunarity: 3.1,
      octaves: 4,
    });
    const broken = heat.add(patches.mul(0.3)).add(outline.mul(0.22));
    const hummocks = fractal(at, random.fork('hummocks'), {
      frequency: HUMMOCKS * frequency,
      gain: 0.5,
      lacunarity: 2.2,
    });
    const fraying = outline.add(hummocks.mul(0.3));

    const [seen, blocksSeen] = [1.5, 1.5 * BLOCKS].map((cellsOfNoise) => resolved(at, cellsOfNoise * frequency));
    const hasRafts = broken.gt(0).and(seen.gt(0));
    const rafts = slabsOf(body, frequency, broken, fraying, 0.6);
    const between = mix(ramp(0, ADRIFT, broken).sqrt().mul(MEAN_MATRIX), when(hasRafts, rafts.share.oneMinus()), seen);
    const blocks = slabsOf(body, BLOCKS * frequency, float(1), hummocks, 1.5);
    const hasBlocks = between.gt(0).and(blocksSeen.gt(0));
    const block = when(hasBlocks, blocks.share.mul(blocksSeen).mul(ramp(0.7, 1, between)));

    const chance = smoothstep(-0.9, 0, heat.add(patches.mul(0.5))).mul(1.6 * spots);
    const spot = spotsOf(body, SPOTS * frequency, chance, grain.add(hummocks.mul(0.2)));
    const [dome, heart, halo] = [spot.height, spot.heart, spot.halo].map((value) => when(chance.gt(0), value));
    const lost = body.cause('chaos', between.max(heart));

    const rubble = hummocks.mul(ROUGHNESS / HUMMOCKS).mul(block.mul(-0.6).add(1));
    const standing = when(hasBlocks, block.mul(blocks.lean.mul(1.2).add(0.7)).mul(0.6 * FREEBOARD));
    const tilted = when(hasRafts, rafts.lean.mul(rafts.share).mul(seen).mul(TILT));
    const inCells = rubble.mul(lost).sub(between.mul(FREEBOARD)).add(standing).add(tilted);
    const height = takenAsLevel(body, inCells.div(frequency).add(dome).mul(elevationPerRadius(body)));
    body.raise(height);
    body.write(BUMPS, body.read(BUMPS).add(height));
    const shift: Vec3 = whenVec3(hasRafts, rafts.shift);
    body.write(CHAOS, { shift, lost, height });

    const seeped = smoothstep(-0.45, 0.2, broken).mul(grain.mul(0.3).add(0.42)).max(halo.mul(0.4));
    const darkness = grain
      .mul(0.3)
      .add(patches.mul(0.3))
      .sub(hummocks.mul(0.3))
      .sub(block.mul(0.3))
      .add(0.5)
      .saturate();
    body.deposit({ share: seeped, albedo: rgb(color) });
    body.deposit({ share: lost, albedo: (under) => under.mix(rgb(color), darkness), unit: 'chaos' });
  },
});
