/**
 * Floes of every size, largest first. Each size takes some of the sea that the larger ones left, and what is too small for
 * the sample is spread evenly, so the share of ice is about the same from any height. Some borders between floes have
 * opened into leads, and some have been crushed into ridges.
 */

import { repeat } from '../../../graph/control.js';
import { mix, ramp, smoothstep } from '../../../graph/functions.js';
import { type Float, float, int } from '../../../graph/scalar.js';
import { vec3 } from '../../../graph/vector.js';
import { cellAt, drawFrom } from '../../../noise/cells.js';
import { FADE_END, fade, fractal, latticePoint, nextOctave, octavesDownToFinest } from '../../../noise/fractal.js';
import { gradientNoise } from '../../../noise/gradient.js';
import type { Body } from '../../../recipe/body.js';
import { metreOf } from '../../patterns/close.js';
import type { PackIceSettings } from './keys.js';

/** Each size of floe is this many times smaller than the last. */
const STEP = 3.3;
/** How far cracks wander, in widths of the floes that they part. */
const WANDER = 0.13;
/** In cells: half the gap between floes in loose and in closed pack, and half the width of the widest lead. */
const [LOOSE_GAP, CLOSED_GAP, LEAD] = [0.09, 0.004, 0.042];
/** Waves of that pulling and squeezing to a floe. */
const PULL_FREQUENCY = 0.38;
/** The concentration of the fragments that lie against a floe's edge. */
const FRAGMENTS = 0.5;
/** The share of a cell that a floe loses for each unit of that gap. */
const LOST_TO_GAP = 5;
/** Half the width of a ridge in metres, and at the most in cells. */
const [RIDGE_M, WIDEST_RIDGE] = [8, 0.055];
/** A floe fades once a sample is this many times smaller than what hides a wave of noise, since its edges are sharp. */
const SHARPNESS = 1.5;

export interface Floes {
  /** Shares of the sample: ice, and of that the leads. */
  ice: Float;
  lead: Float;
  /** From 0 to 1: the height of a ridge. */
  ridge: Float;
  /** About ±0.5: how much older and whiter this ice is than its neighbours. */
  age: Float;
}

/** The share of a sample, `blur` wide, that lies on a line. */
const onLine = (distance: Float, halfWidth: Float, blur: Float): Float =>
  distance
    .add(blur.mul(0.5))
    .min(halfWidth)
    .sub(distance.sub(blur.mul(0.5)).max(halfWidth.neg()))
    .div(blur)
    .saturate();

/** `concentration` is the share of the sea that should be ice, and `strain`, from 0 to 1, widens the leads. */
export function floesOf(body: Body, concentration: Float, strain: Float, { frequency, leads }: PackIceSettings): Floes {
  const { at } = body;
  const random = body.random.fork('floes');
  const [u, v] = ['u', 'v'].map((name) =>
    fractal(at, random.fork(name), { frequency: 1.3 * frequency, lacunarity: 3, gain: 0.33 }).mul(WANDER / frequency),
  );
  const start = {
    point: latticePoint(at.direction.add(vec3(u, v, u.sub(v).mul(0.7))), random, frequency),
    seed: int(random.int32()),
    frequency: float(frequency),
    /** The share that no floe has taken, and the concentration that is left for it. */
    free: float(1),
    left: concentration,
    /** Loose pack has few of the largest floes. */
    boldness: float(0.25),
    weight: float(1),
    strain,
    lead: float(0),
    ridge: float(0),
    age: float(0),
  };
  const shownAt = (perRadius: Float): Float => at.footprint.mul(perRadius).mul(SHARPNESS);
  const pack = repeat(
    octavesDownToFinest(frequency, STEP),
    start,
    (state) => {
      const { inside, id } = cellAt({ point: state.point, seed: state.seed });
      const shown = fade(shownAt(state.frequency));
      const blur = at.footprint.mul(state.frequency).max(1e-6);
      const gap = mix(LOOSE_GAP, CLOSED_GAP, state.left.squared());
      const chance = state.left.mul(mix(state.boldness, 1, state.left));
      // A floe near the limit shrinks, so that none is cut off where the concentration changes.
      const shrunk = ramp(0.06, -0.06, chance.mul(1.12).sub(0.06).sub(id)).mul(inside.max(0.6));
      const aboard = inside.sub(gap).sub(shrunk);
      const floe = ramp(blur.mul(-0.5), blur.mul(0.5), aboard).mul(shown);
      const fragments = ramp(gap.neg(), 0, aboard).squared().mul(shown).mul(FRAGMENTS);
      const expected = chance.mul(gap.mul(LOST_TO_GAP).oneMinus()).mul(shown);

      // Borders open where the pack is pulled apart and pile up where it is squeezed, so both taper to their ends.
      const pull = gradientNoise(state.point.scale(PULL_FREQUENCY), state.seed.add(1));
      const opening = pull
        .add(state.strain.mul(0.4))
        .add(leads * 0.7 - 0.7)
        .max(0)
        .mul(LEAD * Math.min(1, 4 * leads));
      const fullWidth = state.frequency.mul(RIDGE_M * metreOf(body));
      const ridgeWidth = fullWidth.min(WIDEST_RIDGE);
      const crest = smoothstep(ridgeWidth.add(blur), 0, inside).mul(ridgeWidth.div(fullWidth.add(blur)));
      const free = state.free.mul(floe.oneMinus());
      // In loose pack, smaller floes drift across the leads of larger ones.
      const cracked = free.oneMinus().max(ramp(0.85, 0.97, state.left));
      const own = drawFrom(id, 1);
      const edge = ramp(0, blur, inside).mul(shown);
      return {
        point: nextOctave(state.point, STEP),
        seed: state.seed.add(0x632be5ab),
        frequency: state.frequency.mul(STEP),
        free,
        left: state.left.sub(expected).div(expected.oneMinus()).saturate().max(fragments),
        boldness: mix(state.boldness, 0.8, 0.7),
        weight: state.weight.mul(0.95),
        // Some floes are whole, and some shattered.
        strain: mix(state.strain, own.squared().mul(1.1), edge.mul(0.55)),
        lead: state.lead.max(onLine(inside, opening, blur).mul(shown).mul(cracked)),
        ridge: state.ridge.max(crest.mul(smoothstep(0.2, -0.2, pull)).mul(shown)),
        age: state.age.add(own.sub(0.5).mul(edge).mul(state.weight).mul(0.4)),
      };
    },
    (state) => shownAt(state.frequency).lt(FADE_END),
  );
  return { ice: pack.free.mul(pack.left.oneMinus()).oneMinus(), lead: pack.lead, ridge: pack.ridge, age: pack.age };
}
