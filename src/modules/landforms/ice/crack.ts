/** The one crack of a generation that can reach a sample: where it runs, and its cross-section. Lengths are in lanes. */

import { bell, mix, ramp, smoothMin, smoothstep } from '../../../graph/functions.js';
import { type Bool, type Float, type Int, select } from '../../../graph/scalar.js';
import type { Vec3 } from '../../../graph/vector.js';
import { HASH_SCALE, hashPart, scramble } from '../../../noise/lattice.js';
import type { Generation, Tier } from './generations.js';

type TierValues = Record<keyof Tier, Float>;

/** Lanes end at this sine of the latitude about their axis, before they close into small rings. */
const LAST_LANE = 0.8;
/** How far a crack strays from the middle of its lane, and how far to either side it may act. */
export const [STRAY, REACH] = [0.23, 0.27];
/** The most that a stain frays beyond its margin, as a multiple of it. */
export const FRAYED = 1.4;
/** A cycloid's arcs: their length, and how far they bow. */
const [ARC, SAG] = [0.85, 0.17];
/** Where the crests stand, as a share of half the width, and the trough's floor, as a share of their height. */
const [CREST, TROUGH] = [0.34, 0.12];
/** The height of a band over that of a ridge. */
const BAND_HEIGHT = 0.4;
/** A hairline is a bare furrow, this deep over the height of a ridge as wide. */
const HAIRLINE_DEPTH = 1.3;

export interface Crack {
  /** Whether it changes this sample at all. */
  isNear: Bool;
  isBand: Bool;
  /** The signed distance from its middle. */
  across: Float;
  /** The distance from its start. */
  along: Float;
  halfWidth: Float;
  /** Half the width of its stain. */
  margin: Float;
  /** From 0 at its tips to 1 along most of its length. */
  taper: Float;
  /** From 0 to 1, and the same all along it. */
  vigour: Float;
}

const shareOf = (word: Int): Float =>
  word
    .toFloat()
    .mul(0.5 * HASH_SCALE)
    .add(0.5);

/** `bend` shifts the lanes sideways, and `blur` is how far a sample spreads a line. */
export function crackAt(
  point: Vec3,
  tier: TierValues,
  { axis, east }: Generation,
  { seed, bend, blur }: { seed: Int; bend: Float; blur: Float },
): Crack {
  const sine = point.dot(axis);
  const lanes = sine.mul(tier.lanes).add(bend);
  const lane = lanes.floor();
  const laneHash = scramble(lane.toInt().mul(0x1dde90c9).add(seed));

  // The way round the axis is measured on a square, which needs no arc tangent and has no seam.
  const [x, y] = [point.dot(east), point.dot(axis.cross(east))];
  const quarter = x.div(x.abs().add(y.abs()).max(1e-6)).oneMinus().mul(0.25);
  const turn = select(y.lt(0), quarter.neg(), quarter).add(hashPart(laneHash, 0).mul(HASH_SCALE)).fract();
  const stretches = turn.mul(tier.lanes.mul(5.5).div(tier.length).round().max(1));
  const hash = scramble(stretches.toInt().mul(0x43c42e4d).add(laneHash));
  // Six bits each, of one word, since every sample waits for this hash in every generation.
  const [luck, start, end, kind, size] = [0, 6, 12, 18, 24].map((bits) => shareOf(hash.shl(bits)));
  const vigour = shareOf(scramble(hash));
  const progress = stretches.fract();
  const along = progress.mul(tier.length);
  const middling = progress.mul(progress.oneMinus()).mul(4);

  const isCycloid = kind.oneMinus().lt(tier.cycloids);
  const isBand = kind.lt(tier.bands);
  const inArc = along.div(ARC).add(along.mul(middling).mul(0.12)).fract().mul(2).sub(1);
  const sag = select(isCycloid, SAG, 0);
  const course = mix(start, end, progress)
    .sub(0.5)
    .mul(sag.neg().add(2 * STRAY));
  const veer = inArc.mul(sag).mul(4 / ARC);
  const stretch = sine.squared().oneMinus().max(0.1).add(veer.squared()).sqrt();
  const aside = lanes.sub(lane).sub(0.5).sub(course);
  const across = aside.sub(inArc.squared().sub(0.5).mul(sag)).div(stretch);

  const taper = middling.mul(2.2).min(1);
  const girth = size
    .mul(0.6)
    .add(0.4)
    .mul(taper.mul(taper.neg().add(2)));
  const halfWidth = select(isBand, tier.band.mul(middling.mul(0.5).add(0.5)), tier.ridge)
    .mul(girth)
    .max(1e-5);
  const widestMargin = tier.margin.mul(size.squared().mul(0.75).add(0.25));
  const margin = widestMargin.mul(select(isCycloid, 0.45, 1)).mul(girth.sqrt());
  const exists = luck.lt(tier.chance).and(lane.add(0.5).abs().lt(tier.lanes.mul(LAST_LANE)));
  // Every sample pays for this test in every generation, so it is a bound that needs no root and no division.
  const reach = select(
    isBand.or(isCycloid),
    REACH + SAG / 2,
    tier.ridge.mul(1.2).max(widestMargin.mul(FRAYED)).add(blur),
  );
  return { isNear: exists.and(aside.abs().lt(reach)), isBand, across, along, halfWidth, margin, taper, vigour };
}

export interface Section {
  /** The share of the sample in which the crack has replaced all that is older. */
  cover: Float;
  /** For a steepness of 1. */
  height: Float;
  /** Above 0 on bright crests, and below in the trough and at the feet. */
  tone: Float;
}

/** Two crests and a trough, or a low plateau. Where it is too narrow for the sample, it is spread, and lowered. */
export function sectionOf({ across, halfWidth, isBand, vigour }: Crack, tier: TierValues, blur: Float): Section {
  const out = across.abs().div(halfWidth);
  const blunt = blur.div(halfWidth);
  const inner = out
    .squared()
    .add(0.002)
    .sqrt()
    .mul((1 - TROUGH) / CREST)
    .add(TROUGH - 0.1);
  const foot = ramp(1.1, CREST - 0.1, out);
  const crests = smoothMin(inner, foot.mul(foot.mul(0.6).add(0.75)), blunt.add(0.22).min(0.6));
  const shoulder = blunt.add(0.12).min(0.5);
  const edge = smoothstep(shoulder.add(1), shoulder.oneMinus(), out);

  const spread = halfWidth.add(blur);
  const smeared = bell(across.div(spread)).mul(halfWidth).div(spread);
  const sharp = ramp(1.1, 0.35, blunt);
  const cover = mix(smeared, edge, sharp);
  // A spread ridge keeps more than its volume, as its long shadow shows it from further off than its width would.
  const standing = bell(across.div(spread)).mul(halfWidth.div(spread).sqrt().mul(0.85));
  const ridge = mix(standing, crests.mul(edge), sharp).mul(halfWidth);
  const band = cover.mul(halfWidth.min(tier.ridge)).mul(BAND_HEIGHT);
  const frosted = crests
    .sub(0.42)
    .sub(ramp(0.2, 0, out).mul(0.5))
    .mul(edge)
    .mul(sharp);
  const height = select(isBand, band, ridge).mul(vigour.mul(0.5).add(0.65));
  const tone = select(isBand, vigour.sub(0.5).mul(cover).mul(-0.2), frosted);
  return {
    cover,
    height: mix(height, smeared.mul(halfWidth).mul(-HAIRLINE_DEPTH), tier.hairline),
    tone: mix(tone, smeared.mul(-0.4), tier.hairline),
  };
}
