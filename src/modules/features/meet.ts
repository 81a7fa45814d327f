/** Finds the features near a sample, and how each looks from there. */

import { lookUp, repeat, table } from '../../graph/control.js';
import type { Table } from '../../graph/node.js';
import { type Float, float } from '../../graph/scalar.js';
import { selectVec3, type Vec3, vec3 } from '../../graph/vector.js';
import type { Place } from '../../noise/place.js';
import type { FeatureKind, FeatureSite } from '../../recipe/feature.js';
import type { World } from '../../simulation/world.js';
import { angleBetween } from '../../sphere/directions.js';
import { type Site as Disc, type Met, visitSites } from '../patterns/sites.js';
import { axisBetween, divide, PATH_MARGIN, type Placed, reachOf } from './plan.js';
import { functionOf, type KindFunction } from './shape.js';

/** Lengths are chords, which need no arc sine. */
const chordOf = (angle: number): number => 2 * Math.sin(Math.min(Math.PI, angle) / 2);

type Row = Disc &
  Record<
    'kind' | 'order' | 'radius' | 'chord' | 'strength' | 'chance' | 'level' | 'isSimulated' | 'arc' | 'arcs',
    number
  >;

/** Features as tables. It is made once for a list, however many times the recipe runs. */
export interface FeatureList {
  placed: readonly Placed[];
  /** Of the kinds that it holds. */
  shapes: Map<FeatureKind, KindFunction>;
  rows: Row[];
  /** Nine numbers each: its two ends and its axis. A feature at a place has one, with no length and no axis. */
  arcs: Table;
}

const arcsOf = ({ points }: Placed): number[][] =>
  points.length === 1
    ? [[...points[0], ...points[0], 0, 0, 0]]
    : points.slice(1).map((to, index) => [...points[index], ...to, ...axisBetween(points[index], to)]);

/** `known` are shapes that have been made for this world already. */
export function listFeatures(blank: World, placed: readonly Placed[], known?: FeatureList['shapes']): FeatureList {
  const kinds = [...new Set(placed.map(({ kind }) => kind))];
  const shapes = new Map(kinds.map((kind) => [kind, known?.get(kind) ?? functionOf(blank, kind)]));
  const arcs: number[][] = [];
  const rows = placed.map((feature, order): Row => {
    const { kind, points, radius, strength, chance, level, spill = 0 } = feature;
    const reach = reachOf(feature) + spill;
    const centre = points[points.length >> 1];
    const furthest = points.reduce((most, point) => Math.max(most, angleBetween(centre, point)), 0);
    const [arc, own] = [arcs.length, arcsOf(feature)];
    arcs.push(...own);
    // A row of discs stands for a path, where it is listed by place.
    const step = Math.max(PATH_MARGIN, reach / 2);
    const discs = divide(points, step).map((point) => ({ centre: point, reach: chordOf(reach + step / 2) }));
    return {
      centre,
      // An arc bulges out of a cap that is more than a hemisphere.
      reach: furthest < Math.PI / 2 ? 1.001 * chordOf(furthest + reach) : 2.1,
      ...(points.length > 1 && { discs }),
      kind: kinds.indexOf(kind),
      order,
      radius,
      chord: chordOf(radius),
      strength,
      chance,
      level,
      isSimulated: Number(spill > 0),
      arc,
      arcs: own.length,
    };
  });
  return { placed, shapes, rows, arcs: table(Float32Array.from(arcs.flat())) };
}

/** From the nearest point of an arc to the sample. */
function offsetFromArc(direction: Vec3, [from, to, axis]: Vec3[]): Vec3 {
  const [fromStart, fromEnd] = [direction.sub(from), direction.sub(to)];
  const isBeside = fromStart
    .dot(axis.cross(from))
    .gt(0)
    .and(fromEnd.dot(axis.cross(to)).lt(0));
  const fromEnds = selectVec3(fromStart.dot(fromStart).lt(fromEnd.dot(fromEnd)), fromStart, fromEnd);
  return selectVec3(isBeside, direction.sub(direction.tangentTo(axis).normalize()), fromEnds);
}

/** `outward` is a mean over the nearer arcs, since gullies that followed the nearest alone would tear at each bend. */
function measure(
  { direction }: Place,
  { arcs, rows }: FeatureList,
  row: Met<Row>,
): Pick<FeatureSite, 'distance' | 'outward'> {
  const longest = rows.reduce((most, { arcs }) => Math.max(most, arcs), 0);
  const { distance, ways, weights } = repeat(
    longest,
    { arc: row.arc, distance: float(1e9), ways: vec3(0, 0, 0), weights: float(1e-30) },
    (state) => {
      const first = state.arc.toInt().mul(9);
      const read = (at: number): Vec3 => vec3(0, 0, 0).map((_, axis) => lookUp(arcs, first, at + axis));
      const offset = offsetFromArc(direction, [0, 3, 6].map(read)).scale(float(1).div(row.chord));
      const distance = offset.length();
      const weight = float(1).div(distance.squared().add(0.05)).squared().squared();
      return {
        arc: state.arc.add(1),
        distance: state.distance.min(distance),
        ways: state.ways.add(offset.scale(weight.div(distance.add(1e-9)))),
        weights: state.weights.add(weight),
      };
    },
    ({ arc }) => arc.lt(row.arc.add(row.arcs)),
  );
  return { distance, outward: ways.scale(float(1).div(weights)).tangentTo(direction) };
}

/** A feature as a sample meets it. `kind` counts in the list's `shapes`, and `order` in `placed`. */
export type MetFeature = Omit<FeatureSite, 'at'> & Record<'kind' | 'order' | 'isSimulated', Float>;

/** A feature's first point alone, as seen from outside any loop, and from no further than its reach. */
export function meetAlone({ direction }: Place, placed: Placed): Omit<FeatureSite, 'at'> {
  const offset = direction.sub(placed.points[0]);
  const distance = offset
    .length()
    .div(chordOf(placed.radius))
    .min(reachOf(placed) / placed.radius);
  const [radius, strength, level, chance] = [placed.radius, placed.strength, placed.level, placed.chance].map(float);
  return { distance, outward: offset.tangentTo(direction).normalize(), radius, strength, level, chance };
}

/** Passes `start` through `visit` for each feature that may reach the sample, in order. */
export const visitFeatures = <State extends Record<string, Float>>(
  at: Place,
  list: FeatureList,
  start: State,
  visit: (state: State, met: MetFeature) => State,
): State =>
  visitSites(at, list.rows, start, (state, row) => {
    const { kind, order, isSimulated, radius, strength, level, chance } = row;
    return visit(state, { ...measure(at, list, row), kind, order, isSimulated, radius, strength, level, chance });
  });
