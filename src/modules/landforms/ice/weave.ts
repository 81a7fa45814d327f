/**
 * Lays generations of cracks from the youngest to the oldest. Each shows only through what the younger have left open,
 * so a young ridge replaces an old one where they cross, and a band shifts all that is older than itself.
 */

import { repeat } from '../../../graph/control.js';
import { bell, mix, ramp } from '../../../graph/functions.js';
import { type Float, type FloatLike, float, int, select, when } from '../../../graph/scalar.js';
import { type Vec3, vec3, whenVec3 } from '../../../graph/vector.js';
import { FADE_END, fade, nextOctave } from '../../../noise/fractal.js';
import { gradientNoise } from '../../../noise/gradient.js';
import type { Place } from '../../../noise/place.js';
import { crackAt, FRAYED, REACH, sectionOf } from './crack.js';
import type { History } from './generations.js';

/** Footprints over which a thin line is spread, to either side. */
const BLUR = 1.3;
/** The noise that bends lanes: its cells to a lane, and its reach in lanes. */
const [BEND_FREQUENCY, BEND] = [0.16, 0.8];
/** The furthest that a band moves its sides, in lanes. */
const SLIP = 0.022;

/** The longest cracks run along swells as wide as their stains, which are this steep beside a ridge. */
const SWELL = 0.33;

/** What befell the ground between the first tier and the rest. */
export interface Upheaval {
  /** From a sample to where its ice used to lie, in radians. */
  shift: Vec3;
  /** The share of a sample that has lost its old surface. */
  lost: Float;
}

export interface Loom {
  history: History;
  seed: number;
  upheaval: Upheaval;
  /** Small kinks that all cracks share, in radians. */
  kinks: Float;
  /** Noise of about ±0.5 that frays the stains. */
  fraying: Float;
}

export type Weave = {
  /** In radians, for a steepness of 1. */
  height: Float;
  /** Likewise. Swells add up where they cross, and the ridges ride over them. */
  swell: Float;
  tone: Float;
  stain: Float;
  /** Shares of the sample: under ridges, under bands as far as they are still dark, and under the first tier. */
  ridges: Float;
  bands: Float;
  youngest: Float;
  /** The crack that fills most of the sample: its share, its half width in radians, and the place in half widths. */
  share: Float;
  halfWidth: Float;
  across: Float;
  along: Float;
  /** 1 if that is a band. */
  spreading: Float;
};

export function weave(at: Place, { history, seed, upheaval, kinks, fraying }: Loom): Weave {
  const none = float(0);
  const start = {
    ...{ height: none, swell: none, tone: none, stain: none, ridges: none, bands: none, youngest: none },
    ...{ share: none, halfWidth: float(1), across: none, along: none, spreading: none },
    point: at.direction,
    open: float(1),
    tier: int(0),
    generation: int(0),
  };
  const footprintOf = (state: typeof start): Float => at.footprint.mul(history.tier(state.tier).cells);

  const layTier = (before: typeof start): typeof start => {
    const tier = history.tier(before.tier);
    const blur = at.footprint.mul(tier.lanes).mul(BLUR);
    const shown = fade(footprintOf(before));
    const cell = nextOctave(before.point, BEND_FREQUENCY).scale(tier.lanes);
    const bends = [cell, vec3(cell.y, cell.z, cell.x).add([0.5, 0.3, 0.4])].map((point) =>
      gradientNoise(point, before.generation.add(seed)).mul(BEND),
    );
    const isFirst = select(before.tier.lt(1), 1, 0);
    const swelling = isFirst.mul(shown).mul(SWELL);
    const end = before.generation.add(tier.generations.toInt());
    const { tier: _tier, youngest: _youngest, ...carried } = before;

    const after = repeat(
      history.mostGenerations,
      carried,
      (state) => {
        const generation = history.generation(state.generation);
        const { axis, bending } = generation;
        const bend = bends[0].mul(bending[0]).add(bends[1].add(kinks.mul(tier.lanes)).mul(bending[1]));
        const own = state.generation.mul(0x632be5ab).add(seed);
        const crack = crackAt(state.point, tier, generation, { seed: own, bend, blur });
        const { isNear, isBand, across, halfWidth, margin, vigour, taper } = crack;
        const section = sectionOf(crack, tier, blur);
        const within = ramp(REACH, 0.85 * REACH, across.abs());
        const seen = state.open.max(tier.hairline).mul(shown).mul(within);
        const share = section.cover.mul(seen).mul(tier.hairline.oneMinus());

        const spread = margin.mul(fraying.add(1).clamp(0.4, FRAYED)).add(blur).max(1e-6);
        const halo = bell(across.div(spread))
          .squared()
          .mul(margin.div(margin.add(blur.mul(0.7)).max(1e-6)));
        const freshness = tier.stain.mul(vigour.mul(vigour.add(0.5)).mul(0.6).add(0.1)).mul(taper);
        const stain = halo.mul(section.cover.mul(-0.85).add(1)).mul(freshness).mul(seen);
        const flanks = margin.add(blur).max(1e-6);
        const swell = bell(across.div(flanks)).mul(margin.squared().div(flanks)).mul(swelling).mul(within);
        const moved = across
          .clamp(halfWidth.neg(), halfWidth)
          .div(tier.band)
          .mul(bell(across.div(REACH)));
        const slip = axis.cross(state.point).scale(vigour.mul(3).sub(1.5)).sub(axis);
        // All lie behind the one test, or the work that they share would be done for every sample.
        const ifTop = (own: FloatLike, old: Float): Float => when(isNear, select(share.gt(state.share), own, old), old);
        const add = (total: Float, part: Float): Float => total.add(when(isNear, part));
        return {
          height: add(state.height, section.height.mul(seen).div(tier.lanes)),
          swell: add(state.swell, swell.div(tier.lanes)),
          tone: add(state.tone, section.tone.mul(seen).mul(taper)),
          stain: add(state.stain, stain.mul(state.stain.oneMinus())),
          ridges: add(state.ridges, select(isBand, 0, share)),
          bands: add(state.bands, select(isBand, share.mul(freshness.sqrt()), 0)),
          share: ifTop(share, state.share),
          halfWidth: ifTop(halfWidth.div(tier.lanes), state.halfWidth),
          across: ifTop(across.div(halfWidth), state.across),
          along: ifTop(crack.along.add(vigour.mul(9)).div(select(isBand, tier.band, tier.ridge)), state.along),
          spreading: ifTop(select(isBand, 1, 0), state.spreading),
          point: whenVec3(
            isNear,
            state.point.add(whenVec3(isBand, slip.scale(moved.mul(SLIP).div(tier.lanes)))),
            state.point,
          ),
          open: add(state.open, share.neg()),
          generation: state.generation.add(1),
        };
      },
      ({ generation }) => generation.lt(end),
    );
    return {
      ...after,
      point: after.point.add(upheaval.shift.scale(isFirst)),
      open: after.open.mul(upheaval.lost.mul(isFirst).oneMinus()),
      youngest: mix(before.youngest, after.open.oneMinus(), isFirst),
      tier: before.tier.add(1),
    };
  };
  return repeat(history.tierCount, start, layTier, (state) => footprintOf(state).lt(FADE_END));
}
