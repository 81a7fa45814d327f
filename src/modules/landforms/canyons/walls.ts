/** Where the canyon systems lie, and how far a place is inside their rims. */

import { defineFunction, lookUp, repeat, table } from '../../../graph/control.js';
import { ramp, smoothMax } from '../../../graph/functions.js';
import type { Table } from '../../../graph/node.js';
import { type Bool, type Float, type FloatLike, float, type Int, int, when } from '../../../graph/scalar.js';
import { type Vec3, vec3, whenVec3 } from '../../../graph/vector.js';
import { warp } from '../../../noise/warp.js';
import type { Body } from '../../../recipe/body.js';
import { directionAt } from '../../../sphere/directions.js';
import { layoutOf, travel } from '../../patterns/layout.js';
import type { CanyonSettings } from './keys.js';
import { type Course, canyonNetwork, type Reach } from './network.js';

const COLUMNS = 9;
/** Reaches are measured this many at a time, and only near them. The network lists a branch's reaches together. */
const GROUP = 4;
/** Pads the last group: a reach that no place is inside. */
const NO_REACH = [0, 0, 0, 0, 0, 0, 0, -1, 0];
/** Where two walls meet, the ridge is rounded over this share of the trunk's half-width. */
const ROUNDING = 0.08;

function courses(body: Body, { systems, length, width, branches }: CanyonSettings): Course[] {
  const random = body.random.fork('courses');
  const { province } = layoutOf(body);
  const side = random.next() < 0.5 ? 1 : -1;
  const first = {
    latitude: -Math.sign(province.latitude) * random.between(0.08, 0.25),
    longitude: province.longitude + side * (0.55 + length / 2),
    bearing: random.between(-0.25, 0.25) + (side > 0 ? 0 : Math.PI),
  };
  return Array.from({ length: systems }, (_, i) => {
    const other = {
      latitude: Math.asin(random.between(-0.9, 0.9)),
      longitude: first.longitude + 2.4 * i,
      bearing: random.between(0, 2 * Math.PI),
    };
    return { ...(i === 0 ? first : other), length, width, branches };
  });
}

/** From 1 along a system's trunk to 0 a few of its widths away: the plateau of lava that the rift has opened. */
export function plateauOf(body: Body, settings: CanyonSettings): Float {
  const plateaus = courses(body, settings).map(({ latitude, longitude, bearing, length, width }) => {
    const [along, across] = [0, Math.PI / 2].map((turn) =>
      body.at.direction.dot(travel(latitude, longitude, bearing + turn, Math.PI / 2)),
    );
    const reach = along
      .div(0.75 * length)
      .squared()
      .add(across.div(8 * width).squared());
    return ramp(1, 0.3, reach).mul(ramp(0, 0.3, body.at.direction.dot(directionAt(latitude, longitude))));
  });
  return plateaus.reduce((most, plateau) => most.max(plateau));
}

function rowOf({ from, to, fromWidth, toWidth }: Reach): number[] {
  const span = to.map((part, axis) => part - from[axis]);
  return [...from, ...span, 1 / span.reduce((total, part) => total + part * part, 0), fromWidth, toWidth - fromWidth];
}

export interface Walls {
  /** Radians inside the nearest rim, never under `-width`. */
  inside: Float;
  /** The sum of the ways up the nearby walls, and of their weights. */
  uphill: Vec3;
  weight: Float;
}

const noWalls = (width: number): Walls => ({ inside: float(-width), uphill: vec3(0, 0, 0), weight: float(0) });

function wallsWhere(near: Bool, { inside, uphill, weight }: Walls, width: number): Walls {
  return { inside: when(near, inside, -width), uphill: whenVec3(near, uphill), weight: when(near, weight) };
}

/** The greater of two distances inside a rim. The rounding dies away outside it, so that far reaches add nothing. */
function deeper(a: Float, b: Float, width: number): Float {
  const rounding = ramp(-0.6 * width, 0, a.min(b)).mul(ROUNDING * width);
  return smoothMax(a, b, rounding.add(1e-9));
}

function measureGroup(direction: Vec3, rows: Table, row: Int, width: number): Walls {
  return repeat(GROUP, { row, ...noWalls(width) }, (state) => {
    const [x, y, z, dx, dy, dz, scale, from, change] = Array.from({ length: COLUMNS }, (_, column) =>
      lookUp(rows, state.row, column),
    );
    const fromStart = direction.sub([x, y, z]);
    const along = fromStart.dot([dx, dy, dz]).mul(scale).saturate();
    const offset = fromStart.sub(vec3(dx, dy, dz).scale(along)).tangentTo(direction);
    const distance = offset.length();
    const inside = from.add(change.mul(along)).sub(distance).sub(fromStart.dot(fromStart).sub(1).max(0));
    const weight = inside.div(width).add(0.6).max(0).squared().squared();
    return {
      row: state.row.add(COLUMNS),
      inside: deeper(state.inside, inside, width),
      uphill: state.uphill.add(offset.scale(weight.div(distance.add(0.05 * width)))),
      weight: state.weight.add(weight),
    };
  });
}

/** The box that holds some reaches, with room for their walls and the bends: three axes, each with its two ends. */
function boxAround(reaches: Reach[], course: Course): number[] {
  const { latitude, longitude, bearing, width } = course;
  const margin = 1.7 * width + Math.max(...reaches.flatMap(({ fromWidth, toWidth }) => [fromWidth, toWidth]));
  const ends = reaches.flatMap(({ from, to }) => [from, to]);
  const sideways = [0, Math.PI / 2].map((turn) => travel(latitude, longitude, bearing + turn, Math.PI / 2));
  return [directionAt(latitude, longitude), ...sideways].flatMap((axis) => {
    const extent = ends.map((end) => end[0] * axis[0] + end[1] * axis[1] + end[2] * axis[2]);
    return [...axis, Math.min(...extent) - margin, Math.max(...extent) + margin];
  });
}

const BOX_COLUMNS = 15;

const isInBox = (direction: Vec3, box: (column: number) => FloatLike): Bool =>
  [0, 5, 10]
    .map((first) => {
      const along = direction.dot([box(first), box(first + 1), box(first + 2)]);
      return along.gt(box(first + 3)).and(along.lt(box(first + 4)));
    })
    .reduce((all, within) => all.and(within));

/** Joins the walls of `count` parts from number `first`, measuring each only in its box. A loop keeps the code small. */
function joinParts(
  direction: Vec3,
  boxes: Table,
  first: Int,
  count: number,
  width: number,
  measure: (part: Int) => Walls,
): Walls {
  return repeat(count, { box: int(0), part: first, ...noWalls(width) }, ({ box, part, inside, uphill, weight }) => {
    const near = isInBox(direction, (column) => lookUp(boxes, box.add(first.mul(BOX_COLUMNS)), column));
    const more = measure(part);
    return {
      box: box.add(BOX_COLUMNS),
      part: part.add(1),
      inside: when(near, deeper(inside, more.inside, width), inside),
      uphill: whenVec3(near, uphill.add(more.uphill), uphill),
      weight: when(near, weight.add(more.weight), weight),
    };
  });
}

export function measureWalls(body: Body, settings: CanyonSettings): Walls {
  const { at } = body;
  const { width } = settings;
  const random = body.random.fork('canyons');
  const bent = warp(at, random.fork('bends'), { frequency: 0.4 / width, octaves: 1 }, 0.6 * width).direction;
  const systems = courses(body, settings).map((course, i) => {
    const reaches = canyonNetwork(random.fork(i), course);
    const groups = Array.from({ length: Math.ceil(reaches.length / GROUP) }, (_, k) =>
      reaches.slice(GROUP * k, GROUP * (k + 1)),
    );
    return { groups, box: boxAround(reaches, course), boxes: groups.flatMap((group) => boxAround(group, course)) };
  });
  const groups = systems.flatMap((system) => system.groups);
  if (groups.length === 0) return noWalls(width);
  const padded = groups.flatMap((group) =>
    Array.from({ length: GROUP }, (_, i) => (group[i] ? rowOf(group[i]) : NO_REACH)),
  );
  const [rows, systemBoxes, groupBoxes] = [
    padded,
    systems.map(({ box }) => box),
    systems.map(({ boxes }) => boxes),
  ].map((numbers) => table(Float32Array.from(numbers.flat())));
  const measure = defineFunction('canyonWalls', ({ direction, row }: { direction: Vec3; row: Int }) => {
    const { inside, uphill, weight } = measureGroup(direction, rows, row, width);
    return { inside, uphill, weight };
  });
  // Every system has as many branches, and so as many groups.
  const count = groups.length / systems.length;
  const walls = joinParts(at.direction, systemBoxes, int(0), systems.length, width, (system) =>
    joinParts(at.direction, groupBoxes, system.mul(count), count, width, (group) =>
      measure({ direction: bent, row: group.mul(GROUP * COLUMNS) }),
    ),
  );
  const nearAny = systems
    .map(({ box }) => isInBox(at.direction, (column) => box[column]))
    .reduce((any, near) => any.or(near));
  return wallsWhere(nearAny, walls, width);
}
