/**
 * The valley of one reach of stream: a bed that falls from its head to its foot, between two stamps of the library's
 * hillside. Every change made to a hillside keeps the order of its heights, so what drained in the library still does.
 */
import { mix, narrow, ramp, smoothMin, smoothstep } from '../../../graph/functions.js';
import { type Bool, type Float, type FloatLike, float, select, when } from '../../../graph/scalar.js';
import { HASH_SCALE, hashPart, scramble } from '../../../noise/lattice.js';
import { NODES_IN_CELL, STRIP_CELLS } from '../../../simulation/valleys/hillside.js';
import type { Library } from '../../../simulation/valleys/valleys.js';
import { type Course, courseOf, detailAt } from './course.js';
import { pastPictures, stampAt } from './library.js';
import type { Reach, Streams } from './reach.js';
import { LEAST_SWELL, SPUR_LEAN, STAMP_SLOPE, slopesOf, spursAt } from './sides.js';

/** What holds for every reach of one level. */
export interface Level extends Streams {
  library: Library;
  /** The height of a river's banks. */
  highestBank: number;
  /** The next level, which draws a hillside from close by. */
  finer?: (on: OnHillside) => Cut;
}

/** What a level needs to know of the sample. */
export type Setting = {
  footprint: Float;
  /** 1 where ice has rounded the valleys. */
  glacial: Float;
  /** The ground is never above this. */
  ceiling: Float;
  /** The usual slope hereabouts, which sets how far ridges are rounded. */
  usual: Float;
  /** From 1 where the last level's hillsides are fully dissected, to 0 where soil has smoothed them. */
  texture: Float;
  /** Multiplies the height of those hillsides, from 0.7 on soft rock. */
  hardness: Float;
};

/**
 * Gives a hillside's height above its bed a new shape, and says how much of its relief is left. Under `clearing` it would
 * cut under the streams beside it.
 */
export type Reshape = (above: Float, bed: Float, clearing: Float) => { above: Float; kept: Float };

/** A point of the library's strip, in nodes, and the hillside that is made of it there. */
export type OnHillside = Setting &
  Record<'x' | 'y' | 'tiltX' | 'tiltY' | 'streams' | 'gullies' | 'runoff' | 'wetFrom' | 'wetTo', Float>;

export type Cut = {
  height: Float;
  /** How far the ground may be lowered here without touching a stream, up to what rounds a ridge. */
  room: Float;
  slopeX: Float;
  slopeY: Float;
  /** From -1 in the gullies that the sample can just hold, to 1 on the spurs between them. */
  spur: Float;
  /** 1 on the floor of a valley, and 0 on its sides. */
  floor: Float;
  /** As in `Course`. */
  water: Float;
  bank: Float;
};

export interface Valley {
  /** A quick test, which is false where it cannot come under `lowest`. */
  mayLieUnder(lowest: Float): Bool;
  /** What the next level may make of its height, at the least and at the most. */
  least: Float;
  most: Float;
  course: Course;
  /** From its picture, or else with its sides drawn by the next level. */
  cut(finer?: Level['finer']): Cut;
}

/** What is left of the relief on a flood plain. */
const ON_PLAIN = 0.06;
/** A hillside's streams climb at least this steeply, as a share of its `relief`. */
const LEAST_RISE = 0.05;
/** The next level may lie this far under and over a picture of it, in its own cells times the hillside's slope. */
const [UNDER, OVER] = [0.2, 0.9];

/** `value`, but squeezed where it nears ±`limit`, which it never passes. */
function within(value: Float, limit: Float): Float {
  const [free, rest] = [value.clamp(limit.mul(-0.7), limit.mul(0.7)), limit.mul(0.3)];
  const excess = value.sub(free);
  return free.add(excess.mul(rest).div(excess.abs().add(rest).add(1e-12)));
}

export function valleyOf(level: Level, setting: Setting, reach: Reach, reshape?: Reshape): Valley {
  const { footprint, glacial, ceiling } = setting;
  const course = courseOf(level, footprint, reach);
  const { along, across, past, leaving, banks, bed, fallRate } = course;
  const isLeft = across.gt(0);
  // A coarse sample sees the valley's bottom rounded, as it does all else.
  const ashore = across.abs().sub(course.shore).max(0);
  const exactAway = ashore.squared().add(footprint.mul(0.3).squared()).sqrt().sub(footprint.mul(0.3));
  const away = narrow(exactAway);
  const needed = select(isLeft, reach.left, reach.right);
  const { plane, streams, gullies, mean } = slopesOf(level.steepest, !level.finer, setting, needed, reach.relief);
  const ends = reach.left
    .max(reach.right)
    .max(reach.relief)
    .mul(1.3)
    .mul(past.squared().div(past.add(0.06)));

  const word = scramble(reach.seed.mul(0x43c42e4d));
  const start = select(isLeft, hashPart(word, 0), hashPart(word, 1))
    .mul(HASH_SCALE * (STRIP_CELLS / 2 - 3))
    .add(STRIP_CELLS / 2 - 1);
  const pictured = stampAt(
    level.library,
    { cell: start.floor(), x: start.fract().add(along), y: exactAway },
    footprint,
    { streams, gullies },
    !level.finer,
  );

  const detail = detailAt(footprint);
  const ifDetailed = (near: Float, far: FloatLike): Float => when(detail.gt(0), mix(far, near, detail), far);
  const even = streams.mul(0.85 / STAMP_SLOPE);
  const stamp = {
    height: ifDetailed(pictured.height, even.mul(away)),
    along: ifDetailed(pictured.along, 0),
    away: ifDetailed(pictured.away, even),
    spur: ifDetailed(pictured.spur, 0),
  };

  // Spurs would dam a hillside's brooks.
  const spurred = ramp(0.18, 0.1, footprint);
  const hasSpurs = level.finer ? reach.runoff.le(0).and(spurred.gt(0)) : spurred.gt(0);
  const spurs = spursAt(start.add(along).sub(exactAway.mul(SPUR_LEAN)));
  const [swell, swellRate] = [when(hasSpurs, spurs.swell.mul(spurred)).add(1), when(hasSpurs, spurs.rate.mul(spurred))];
  const tilted = plane.mul(away);
  const unfilled = (stamped: Float): Float =>
    tilted
      .add(stamped.max(streams.mul(away).mul(LEAST_RISE).sub(tilted.mul(0.25))))
      .mul(swell)
      .add(ends);

  // Whatever lies under the fill is a flood plain. Ice leaves no corner between that and the valley's side.
  // Past the reach's ends its two sides meet, and there they must agree.
  const steepestSide = reach.left.max(reach.right).max(reach.relief);
  const usual = mix(mean, steepestSide, past.div(past.add(away).add(1e-9))).add(1e-9);
  const fill = reach.plain.mul(usual).add(1e-9);
  // Tributaries must fall as they cross it, even while they bend up the valley.
  const gentlest = reach.left.min(reach.right).max(reach.relief).mul(0.2);
  const onPlain = level.finer
    ? fallRate.mul(glacial.oneMinus().squared()).mul(1.5).div(gentlest.add(1e-9)).clamp(ON_PLAIN, 1)
    : float(ON_PLAIN);
  const toe = fill.mul(glacial.mul(0.7).add(0.3));
  const bankHeight = course.halfWidth.mul(0.2 * level.steepest).min(level.highestBank);
  // It rises out of sight before the sample leaves the places that list it.
  const rim = steepestSide.add(setting.usual).mul(leaving.squared()).mul(0.25);
  const shaped = (stamped: Float): { above: Float; kept: Float; isDrained: Float } => {
    const raw = unfilled(stamped);
    const above = raw
      .sub(smoothMin(raw, fill, toe).mul(onPlain.oneMinus()))
      .mul(level.finer ? 1 : setting.hardness)
      .add(bankHeight)
      .mul(banks)
      .add(rim.mul(stamped.max(0).div(streams.add(1e-9)).mul(2).add(0.25)));
    const kept = mix(onPlain, 1, ramp(fill.sub(toe), fill.add(toe), raw));
    const last = reshape?.(above, bed, needed.mul(away).add(ends).add(rim)) ?? { above, kept: float(1) };
    return { above: last.above, kept: kept.mul(last.kept), isDrained: select(last.kept.gt(0.75), 1, 0) };
  };
  const placed = (above: Float): Float => {
    const height = bed.add(above);
    return height.add(
      ceiling
        .sub(height)
        .max(0)
        .mul(ramp(0.7, 1, leaving).squared()),
    );
  };
  const rounding = setting.usual.mul(footprint.mul(3).max(5 * level.finest));
  const margin = plane.add(streams).add(gullies).add(fallRate).mul(pastPictures(footprint).div(NODES_IN_CELL));

  const closeUp = (finer: Level['finer']): Cut => {
    const zero = float(0);
    const far = {
      height: stamp.height,
      room: rounding,
      slopeX: stamp.along,
      slopeY: stamp.away,
      spur: stamp.spur,
      floor: zero,
      water: zero,
      bank: zero,
    };
    if (!finer) return far;
    const inNodes = (cells: Float): Float => cells.mul(NODES_IN_CELL);
    const close = finer({
      x: inNodes(start.add(along)),
      y: inNodes(exactAway),
      tiltX: fallRate,
      tiltY: plane,
      streams,
      gullies,
      runoff: reach.runoff,
      wetFrom: inNodes(start.add(0.08)),
      wetTo: inNodes(start.add(course.wetLength).sub(0.05)),
      footprint: inNodes(footprint),
      glacial,
      usual: plane.add(gullies),
      texture: setting.texture,
      hardness: setting.hardness,
      ceiling: inNodes(stamp.height.add(margin.mul(OVER))).add(mean),
    });
    const near = {
      ...close,
      room: close.room.div(NODES_IN_CELL).min(rounding),
      slopeX: close.slopeX.sub(fallRate),
      slopeY: close.slopeY.sub(plane),
    };
    const blend = (key: keyof Cut): Float => mix(far[key], near[key], pastPictures(footprint));
    const change = close.height.div(NODES_IN_CELL).sub(stamp.height).mul(pastPictures(footprint));
    return {
      ...(Object.fromEntries(Object.keys(far).map((key) => [key, blend(key as keyof Cut)])) as Cut),
      height: stamp.height.add(within(change, margin.mul(select(change.gt(0), OVER, UNDER)))),
    };
  };

  return {
    course,
    least: placed(shaped(stamp.height.sub(margin.mul(UNDER))).above).sub(rounding),
    most: placed(shaped(stamp.height.add(margin.mul(OVER))).above),
    mayLieUnder(lowest) {
      const rise = gentlest
        .mul(course.leastAway.mul(LEAST_SWELL))
        .add(ends)
        .sub(reach.plain.mul(steepestSide).mul(1.15))
        .max(0)
        .mul(level.finer ? 1 : 0.7)
        .add(rim.mul(0.25));
      const least = course.lineBed.add(reshape ? reshape(rise, course.lineBed, float(0)).above : rise).sub(rounding);
      return least.lt(lowest);
    },
    cut(finer) {
      const side = closeUp(finer);
      const { above, kept, isDrained } = shaped(side.height);
      const flatness = mix(onPlain, 1, ramp(fill.sub(toe), fill.add(toe), unfilled(side.height)));
      const swelling = tilted.add(side.height).mul(swellRate);
      const slopeAlong = side.slopeX.mul(swell).add(swelling).mul(kept).mul(banks).add(fallRate);
      const slopeAcross = side.slopeY
        .add(plane)
        .mul(swell)
        .sub(swelling.mul(SPUR_LEAN))
        .mul(kept.mul(narrow(across).div(level.finest).clamp(-1, 1)))
        .mul(banks);
      const [alongX, alongY] = course.heading;
      const standing = course.distance
        .mul(4.5)
        .sub(1)
        .min(1)
        .mul(ramp(0.5, 0.15, footprint));
      const isFloorSeen = ramp(3, 1, footprint.div(reach.plain.add(1e-9)));
      return {
        height: placed(above),
        room: side.room
          .mul(flatness)
          .min(above.mul(0.5))
          .min(away.mul(setting.usual))
          .max(0)
          .mul(ramp(1, 0.7, leaving)),
        slopeX: slopeAlong.mul(alongX).sub(slopeAcross.mul(alongY)),
        slopeY: slopeAlong.mul(alongY).add(slopeAcross.mul(alongX)),
        spur: side.spur.mul(kept).mul(0.75).add(standing.mul(0.55)).clamp(-1, 1),
        floor: side.floor.max(smoothstep(fill.add(toe), fill.sub(toe), unfilled(side.height)).mul(isFloorSeen)),
        water: side.water.mul(isDrained),
        bank: side.bank,
      };
    },
  };
}
