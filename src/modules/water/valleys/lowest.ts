/**
 * The ground that a set of reaches has cut is the lowest of their valleys, so ridges are where two valleys meet.
 * No valley holds a hollow, and so neither does the lowest of them. From close by a valley's side is such a set again.
 */
import { defineFunction, lookUp, repeat } from '../../../graph/control.js';
import { mix, narrow, ramp, smoothMax, smoothMin } from '../../../graph/functions.js';
import {
  type Bool,
  type Float,
  type FloatLike,
  float,
  type Int,
  int,
  select,
  selectInt,
  when,
} from '../../../graph/scalar.js';
import { NODES_IN_CELL, type StripReach, SUPPORT } from '../../../simulation/valleys/hillside.js';
import { detailAt, FAR, isNear } from './course.js';
import { LIST_LENGTH, listAt, pastPictures, readReach } from './library.js';
import type { Reach } from './reach.js';
import { type Cut, type Level, type OnHillside, type Reshape, type Setting, type Valley, valleyOf } from './valley.js';

/** What the lowest valley gives the sample. */
const TAKEN = ['slopeX', 'slopeY', 'spur', 'floor', 'water', 'bank'] as const;

/** The reaches about a sample: `count` of them, which is under `LIST_LENGTH`. */
export interface Reaches {
  count: FloatLike;
  at(place: Int): Reach;
  reshape?: Reshape;
}

/** A set of reaches is a word with a bit for each place. */
const lowestBit = (set: Int): Int => set.and(int(0).sub(set));
const placeOf = (bit: Int): Int => bit.toFloat().max(1).toBits().shr(23).sub(127);
const hasAny = (set: Int): Bool => int(0).lt(set);

/** The reaches that can shape the sample. Each sample then takes its own in turn, and waits for no other's. */
function nearReaches({ count, at }: Reaches, footprint: Float): Int {
  // Only the nearest four count to the very edge of their ground, where a sample is too large to show that edge.
  const further = select(footprint.gt(0.15), 0.65 * SUPPORT, SUPPORT);
  return repeat(
    LIST_LENGTH,
    { place: int(0), bit: int(1), near: int(0) },
    ({ place, bit, near }) => ({
      place: place.add(1),
      bit: bit.shl(1),
      near: near.or(selectInt(isNear(at(place), select(place.lt(4), SUPPORT, further)), bit, 0)),
    }),
    ({ place }) => place.toFloat().lt(count),
  ).near;
}

/** The two lowest heights so far, the lowest with its ridge rounded away, and the rest of the lowest valley. */
type Lowest = Record<'first' | 'second' | 'rounded' | (typeof TAKEN)[number], Float>;

function noValley(ceiling: Float): Lowest {
  const zero = float(0);
  return {
    first: ceiling,
    second: ceiling,
    rounded: ceiling,
    slopeX: zero,
    slopeY: zero,
    spur: zero,
    floor: zero,
    water: zero,
    bank: zero,
  };
}

function withValley(lowest: Lowest, cut: Cut, isCut: Bool): Lowest {
  const { first, second, rounded } = lowest;
  const next = {
    ...lowest,
    first: first.min(cut.height),
    second: second.min(first.max(cut.height)),
    rounded: rounded.min(cut.height.sub(cut.room)),
  };
  // The rest blend across a ridge as it is rounded, since later landforms may take their heights from them.
  const width = cut.room.max(first.sub(rounded)).add(1e-12);
  const share = first.sub(cut.height).div(width).mul(0.5).add(0.5).saturate();
  for (const key of TAKEN) next[key] = mix(lowest[key], cut[key], share);
  next.water = select(cut.height.lt(first), cut.water, lowest.water);
  for (const key of ['first', 'second', 'rounded', ...TAKEN] as const) next[key] = when(isCut, next[key], lowest[key]);
  return next;
}

/** What the reaches give without the next level: the banks of the larger streams alone, `spur` and `floor`. */
export type FromAfar = Record<'trunk' | 'farSpur' | 'farFloor', Float>;

/** Half-widths in cells, between which a brook becomes a river. */
const [BROOK, RIVER] = [0.001, 0.0024];

/** Each reach is judged by its picture first. The next level is dear, and is worked out only for those that may be lowest. */
export function lowestValley(level: Level, setting: Setting, reaches: Reaches): Cut & FromAfar {
  const { ceiling } = setting;
  const valleyAt = (bit: Int): Valley => valleyOf(level, setting, reaches.at(placeOf(bit)), reaches.reshape);
  const isClose = pastPictures(setting.footprint).gt(0);
  const [zero, none] = [float(0), int(0)];
  const pictured = repeat(
    LIST_LENGTH,
    {
      ...noValley(ceiling),
      left: nearReaches(reaches, setting.footprint),
      ownWater: zero,
      ownBank: zero,
      levee: float(-FAR),
      channel: float(FAR),
      bound: ceiling,
      likeliest: none,
      waiting: none,
      trunk: zero,
    },
    (state) => {
      const bit = lowestBit(state.left);
      const valley = valleyAt(bit);
      const mayMatter = valley
        .mayLieUnder(level.finer ? select(isClose, state.bound, state.first) : state.first)
        .or(valley.course.mayWet);
      // The test costs as much as a valley with no detail does.
      const matters = when(detailAt(setting.footprint).gt(0), select(mayMatter, 1, 0), 1).gt(0);
      const closely = (value: Float): Float => when(isClose, when(matters, value, ceiling), ceiling);
      const most = level.finer ? closely(valley.most) : ceiling;
      return {
        ...withValley(state, valley.cut(), matters),
        left: state.left.xor(bit),
        ownWater: state.ownWater.max(when(matters, valley.course.water)),
        ownBank: state.ownBank.max(when(matters, valley.course.bank)),
        levee: state.levee.max(when(matters, valley.course.lowest, -FAR)),
        channel: state.channel.min(when(matters, valley.course.highest, FAR)),
        bound: state.bound.min(most),
        likeliest: selectInt(most.lt(state.bound), bit, state.likeliest),
        waiting: state.waiting.or(selectInt(closely(valley.least).lt(state.bound), bit, 0)),
        trunk: state.trunk.max(
          when(matters, valley.course.bank.min(1).mul(ramp(BROOK, RIVER, valley.course.halfWidth))),
        ),
      };
    },
    ({ left }) => hasAny(left),
  );
  const refined = repeat(
    level.finer ? LIST_LENGTH : 0,
    {
      ...noValley(ceiling),
      bit: selectInt(hasAny(pictured.likeliest), pictured.likeliest, lowestBit(pictured.waiting)),
      left: pictured.waiting,
    },
    (state) => {
      const valley = valleyAt(state.bit);
      const left = state.left.xor(state.bit);
      return {
        ...withValley(state, valley.cut(level.finer), valley.least.lt(state.first)),
        left,
        bit: lowestBit(left),
      };
    },
    ({ bit }) => hasAny(bit),
  );
  const found = (key: keyof Lowest): Float =>
    level.finer ? when(isClose, refined[key], pictured[key]) : pictured[key];
  const room = found('first').sub(found('rounded'));
  // Here and there another valley cuts under a stream. A levee carries it across, unless a lower stream captures it.
  const clear = room.min(pictured.channel.sub(pictured.levee).max(0).mul(0.05));
  const ground = smoothMin(found('first'), found('second'), room.add(1e-12));
  return {
    height: smoothMax(ground, pictured.levee.min(pictured.channel), clear.add(1e-12)),
    room: clear,
    slopeX: found('slopeX'),
    slopeY: found('slopeY'),
    spur: found('spur'),
    floor: found('floor'),
    water: found('water').max(pictured.ownWater),
    bank: found('bank').max(pictured.ownBank),
    trunk: pictured.trunk,
    farSpur: pictured.spur,
    farFloor: pictured.floor,
  };
}

/** Half the width of a valley's floor, for a stream that drains one cell of soft ground. */
const PLAIN = 0.008;

/** One of the library's reaches, on a tilted hillside. Heights count from the plane of that tilt, under the sample. */
function tiltedReach({ library, steepest }: Level, on: OnHillside, index: Int): Reach {
  const { x, y, tiltX, tiltY, streams } = on;
  const read = (key: keyof StripReach): Float => readReach(library, index, key);
  const toSample: Reach['toSample'] = [narrow(x.sub(read('footX'))), narrow(y.sub(read('footY')))];
  const toHead: Reach['toHead'] = [read('headX').sub(read('footX')), read('headY').sub(read('footY'))];
  const tilt = ([dx, dy]: Float[]): Float => dx.mul(tiltX).add(dy.mul(tiltY));
  const [foot, head] = (['foot', 'head'] as const).map((end) =>
    read(`${end}Bed`)
      .mul(streams)
      .add(read(`${end}Detour`).mul(tiltX)),
  );
  const perLength = float(1).div(toHead[0].squared().add(toHead[1].squared()).max(1e-6).sqrt());
  const leftward = tilt([toHead[1].neg(), toHead[0]]).mul(perLength);
  const fall = head.sub(foot).add(tilt(toHead));
  const least = fall.abs().mul(perLength).mul(0.4);
  const area = read('area');
  const softness = float(0.05 * steepest).div(least.add(0.05 * steepest));
  // Toward a reach's ends other valleys take over, so a stream that strays there might end in a dry one.
  const runoff = select(read('fromX').gt(on.wetFrom).and(read('toX').lt(on.wetTo)), on.runoff, 0);
  return {
    toSample,
    toHead,
    seed: index,
    foot: foot.sub(tilt(toSample)),
    fall,
    sag: select(area.gt(0), ramp(4, 1, area).mul(0.25), 0),
    left: read('left').mul(streams).add(leftward).max(least),
    right: read('right').mul(streams).sub(leftward).max(least),
    relief: on.gullies,
    discharge: area.mul(runoff),
    runoff,
    plain: area
      .sqrt()
      .mul(softness.add(on.glacial.mul(2)))
      .mul(PLAIN),
    isBorrowed: area.le(0),
    unlisted: 0,
  };
}

export function cutHillside(level: Level, on: OnHillside): Cut {
  const { lists } = level.library;
  const list = listAt(on.x, on.y);
  return lowestValley(level, on, {
    count: lookUp(lists, list),
    at: (place) => tiltedReach(level, on, lookUp(lists, list.add(place), 1).toInt()),
  });
}

/** Gives a level this many finer ones. */
export function withFinerLevels(level: Level, count: number): Level {
  if (count === 0) return level;
  const finer = withFinerLevels(
    {
      ...level,
      leastDischarge: level.leastDischarge * NODES_IN_CELL * NODES_IN_CELL,
      highestBank: level.highestBank * NODES_IN_CELL,
      shallows: level.shallows * NODES_IN_CELL,
      finest: level.finest * NODES_IN_CELL,
    },
    count - 1,
  );
  return { ...level, finer: defineFunction('hillside', (on: OnHillside) => cutHillside(finer, on)) };
}
