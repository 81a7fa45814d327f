/**
 * Where a reach's stream runs, and how wide it is. Its bends shear the ground beside it, so that its tributaries still
 * meet it, and they leave its two ends where they are.
 */
import { repeat } from '../../../graph/control.js';
import { bell, mix, narrow, ramp, smoothstep } from '../../../graph/functions.js';
import { type Bool, type Float, type FloatLike, float, type Int, select, when } from '../../../graph/scalar.js';
import { HASH_SCALE, scramble } from '../../../noise/lattice.js';
import { SUPPORT } from '../../../simulation/valleys/hillside.js';
import type { Reach, Streams } from './reach.js';

/** How steeply a valley's bends cross its line, and a free meander's. */
const [VALLEY_SLANT, MEANDER_SLANT] = [0.95, 2.6];
/** From one crossing of a meander to the next, in half-widths of the river (Leopold and Wolman 1960). */
const MEANDER_STEP = 9;
const MOST_SIZES = 9;

type Straight = {
  /** From 0 at the reach's foot to 1 at its head. */
  share: Float;
  /** To the left of its line, and like the next two in lengths of the reach. */
  across: Float;
  /** From one crossing to the next in the tightest bends, and in the tightest that the sample can hold. */
  tightest: Float;
  blur: Float;
  /** Half the width of the flood plain, on which the tightest bends are free meanders. */
  plain: Float;
  seed: Int;
};

/** `across` is now measured from the winding stream, which crosses the reach's line at the slope `slant`. */
function wind({ share, across, tightest, blur, plain, seed }: Straight): { across: Float; slant: Float } {
  const least = tightest.max(blur);
  const [perTightest, perLeast] = [tightest, least].map((step) => float(1).div(step));
  const wound = repeat(
    MOST_SIZES,
    { crossings: float(2), across, slant: float(0), seed },
    (state) => {
      const along = share.mul(state.crossings);
      const [bend, t] = [narrow(along.floor()), along.fract()];
      const step = float(1).div(state.crossings);
      const free = ramp(0.25, 0.8, plain.mul(state.crossings)).mul(ramp(5, 2.6, step.mul(perTightest)));
      const word = bend.toInt().add(state.seed).mul(0x1dde90c9);
      const [first, second] = [0, 1].map((end) => {
        const drawn = scramble(word.add(end * 0x1dde90c9))
          .toFloat()
          .mul(
            step
              .mul(1.1)
              .add(0.45)
              .mul(HASH_SCALE * VALLEY_SLANT),
          );
        const side = bend
          .mul(0.5)
          .fract()
          .mul(4)
          .sub(1)
          .mul((1 - 2 * end) * MEANDER_SLANT);
        return when(free.gt(0), mix(drawn, drawn.mul(0.9).add(0.68).mul(side), free), drawn);
      });
      const rest = t.oneMinus();
      const lean = first.mul(rest).sub(second.mul(t));
      const felt = bell(narrow(state.across).mul(state.crossings).mul(free.mul(-0.3).add(0.9))).mul(
        ramp(1, 1.6, step.mul(perLeast)),
      );
      return {
        // An even number leaves a meander heading the way that the next reach's starts.
        crossings: state.crossings.mul(1.3).round().mul(2),
        across: state.across.sub(lean.mul(t.mul(rest)).mul(step.mul(felt))),
        slant: state.slant.add(
          lean
            .mul(rest.sub(t))
            .sub(first.add(second).mul(t.mul(rest)))
            .mul(felt),
        ),
        seed: state.seed.add(0x632be5ab),
      };
    },
    (state) => narrow(state.across).abs().mul(0.6).max(least).mul(state.crossings).lt(1),
  );
  return { across: wound.across, slant: wound.slant };
}

export interface Course {
  /** A unit vector from the reach's foot to its head. */
  heading: Float[];
  /** The sample's place: from the foot, to the left of the stream, past the nearer end, and from the stream at all. */
  along: Float;
  across: Float;
  past: Float;
  distance: Float;
  /** The value of `across` at the water's edge. */
  shore: Float;
  /** Rises from 0 to 1 as the sample leaves the ground that the reach can shape. */
  leaving: Float;
  /** The height of the stream beside the sample, and its slope. */
  bed: Float;
  fallRate: Float;
  halfWidth: Float;
  /** How far from its foot it has water. */
  wetLength: Float;
  /** 0 in the channel, and 1 from the top of its banks. */
  banks: Float;
  /** The share of the sample that is water, plus 1 where that is deep; and that is kept moist, plus `Waters.channel`. */
  water: Float;
  bank: Float;
  /** A levee to carry the stream, and the highest that another's may be. They meet at the water's surface. */
  lowest: Float;
  highest: Float;
  /** Known without the bends: the bed beside the sample, the least that `across` can be, and whether it may be wet. */
  lineBed: Float;
  leastAway: Float;
  mayWet: Bool;
}

/** The share of a sample of half-width `blur`, at `distance` from a line, that a band about the line covers. */
const coverage = (distance: Float, halfWidth: Float, blur: Float): Float =>
  distance.add(blur).min(halfWidth).sub(distance.sub(blur).max(halfWidth.neg())).div(blur.mul(2)).saturate();

/** The longest step of a meander, and the furthest that a stream wets or waters a sample, in cells. */
const [LONGEST_MEANDER, WIDEST_BLUR, WIDEST_BANK] = [0.3, 0.3, 0.2];

/** A river that is narrower than the sample is drawn up to this many times as wide, so that it can be followed from orbit. */
export const WIDEST_DRAWN = 2.6;
/** Where a stream runs over lower ground, its levee reaches this many half-widths from it. */
const LEVEE = 30;
/** A height that no ground reaches. */
export const FAR = 1e4;

/** From 1 where a sample can hold a valley's bends and side valleys, to 0 where it sees only a straight trough. */
export const detailAt = (footprint: Float): Float => ramp(0.34, 0.2, footprint);

/** Whether a reach can shape the sample at all. */
export function isNear({ toSample, toHead, unlisted }: Reach, squaredReach: FloatLike = SUPPORT): Bool {
  const [[x, y], [dx, dy]] = [toSample.map(narrow), toHead.map(narrow)];
  const share = x.mul(dx).add(y.mul(dy)).div(dx.squared().add(dy.squared()).max(1e-6)).saturate();
  return x
    .sub(dx.mul(share))
    .squared()
    .add(y.sub(dy.mul(share)).squared())
    .max(float(unlisted).mul(SUPPORT))
    .lt(squaredReach);
}

export function courseOf(streams: Streams, footprint: Float, reach: Reach): Course {
  const { toSample, toHead, discharge, runoff, isBorrowed } = reach;
  const perLength = float(1).div(toHead[0].squared().add(toHead[1].squared()).max(1e-6).sqrt());
  const heading = toHead.map((part) => part.mul(perLength));
  const length = heading[0].mul(toHead[0]).add(heading[1].mul(toHead[1]));
  const exactAlong = toSample[0].mul(heading[0]).add(toSample[1].mul(heading[1]));
  const exactOffLine = toSample[1].mul(heading[0]).sub(toSample[0].mul(heading[1]));
  const [along, offLine] = [narrow(exactAlong), narrow(exactOffLine)];
  const past = along.sub(length).max(along.neg()).max(0);
  const leaving = ramp(0.5 * SUPPORT, SUPPORT, offLine.squared().add(past.squared())).max(reach.unlisted);

  const share = along.mul(perLength);
  const within = share.saturate();
  const spare = discharge.sub(streams.leastDischarge);
  // A reach that no other feeds starts from no width at all.
  const gained = select(discharge.lt(runoff.mul(1.4)), spare, runoff.mul(0.7));
  const halfWidth = spare.sub(gained.mul(within)).max(0).sqrt().mul(streams.halfWidth);
  const fullWidth = discharge.sqrt().mul(streams.halfWidth);
  const tightest = fullWidth.mul(MEANDER_STEP).clamp(3 * streams.finest, LONGEST_MEANDER);
  const wound = wind({
    share: exactAlong.mul(perLength),
    across: exactOffLine.mul(perLength),
    tightest: tightest.mul(perLength),
    blur: select(isBorrowed, 1, footprint.mul(1.2).mul(perLength).max(detailAt(footprint).oneMinus().mul(0.5))),
    plain: reach.plain.mul(perLength).mul(ramp(0.04 * streams.steepest, 0.01 * streams.steepest, reach.fall)),
    seed: reach.seed,
  });
  const isDetailed = detailAt(footprint).gt(0);
  const exactAcross = when(isDetailed, wound.across.mul(length), exactOffLine);
  const slant = when(isDetailed, wound.slant);
  const across = narrow(exactAcross);
  const foreshortened = across.div(slant.squared().add(1));
  const distance = across.mul(foreshortened).add(past.squared()).sqrt();

  const blur = footprint.mul(0.7).clamp(1e-9, WIDEST_BLUR);
  const narrowness = blur.div(halfWidth.add(1e-9));
  const isWide = isDetailed.and(narrowness.lt(3)).and(distance.lt(halfWidth.mul(2).add(blur.mul(4))));
  const banks = when(
    isWide,
    smoothstep(0, halfWidth.min(streams.finest).add(blur.mul(4)), distance.sub(halfWidth)).max(ramp(1, 3, narrowness)),
    1,
  );
  const riseRate = mix(1, within.squared().mul(3), reach.sag);
  const risen = mix(within, within.squared().mul(within), reach.sag).add(share.sub(1).max(0));
  const lineBed = reach.foot.add(reach.fall.mul(risen));
  const fallRate = reach.fall.mul(perLength).mul(riseRate);
  const shown = halfWidth.mul(when(isDetailed, mix(1, WIDEST_DRAWN, ramp(1, 6, narrowness)), WIDEST_DRAWN));
  const watered = halfWidth
    .mul(8)
    .max(reach.plain.min(halfWidth.mul(16)))
    .min(WIDEST_BANK);
  const leastAway = offLine
    .abs()
    .sub(length.mul(0.2).add(tightest.mul(3.4)).add(footprint.mul(0.5)))
    .max(0);
  // Water lies level from bank to bank, even where the stream crosses the reach's line.
  const awayFromEnds = ramp(0, 2, within.min(within.oneMinus()).div(halfWidth.add(1e-9)));
  const upstream = foreshortened
    .mul(slant)
    .mul(ramp(2, 1, distance.div(halfWidth.add(1e-9))))
    .mul(ramp(3, 1, narrowness))
    .mul(awayFromEnds);
  const bed = lineBed.add(when(isWide, fallRate.mul(upstream)));
  const ashore = distance.sub(halfWidth.mul(1.2)).sub(footprint).max(0);
  const slack = halfWidth
    .mul(LEVEE)
    .sub(ashore)
    .mul(ramp(3, 1, narrowness));
  const parting = when(
    isDetailed.and(slack.gt(0)),
    ashore
      .mul(halfWidth.mul(LEVEE))
      .div(slack.add(1e-20))
      .mul(0.5 * streams.steepest)
      .add(ramp(1, 3, narrowness).mul(FAR))
      .min(FAR),
    FAR,
  );
  return {
    heading,
    along: exactAlong,
    across: exactAcross,
    shore: when(isDetailed, halfWidth.mul(slant.squared().add(1).sqrt())),
    past: past.sub(halfWidth).max(0),
    distance,
    leaving,
    bed,
    lowest: bed.sub(parting),
    highest: bed.add(parting.mul(6)),
    fallRate,
    halfWidth,
    wetLength: select(isBorrowed, 1, spare.div(gained.abs().add(1e-9)).saturate()).mul(length),
    banks,
    water: coverage(distance, shown, blur).add(
      when(isWide, ramp(0, halfWidth.mul(0.12).add(streams.shallows), halfWidth.sub(distance).sub(blur))),
    ),
    bank: coverage(distance, watered, blur.max(watered.mul(0.6))).add(
      when(isWide, ramp(halfWidth.mul(2).add(1e-9), 0, distance).mul(ramp(2, 0.5, narrowness))),
    ),
    lineBed,
    leastAway,
    mayWet: spare.gt(0).and(leastAway.max(past).lt(blur.add(fullWidth.mul(40).min(1.6 * WIDEST_BANK)))),
  };
}
