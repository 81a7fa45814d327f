/** From a preset's features to what is built: arcs on the unit sphere, in the order of work. */

import { vec3 } from 'gl-matrix';
import { Random } from '../../noise/random.js';
import { DEFAULT_REACH, type Feature, type FeatureKind, MAX_PATH_POINTS, radiusOf } from '../../recipe/feature.js';
import type { Triple } from '../../sphere/cube.js';
import { angleBetween, directionAt, RADIANS_PER_DEGREE } from '../../sphere/directions.js';
import { stepFrom } from '../patterns/sites.js';

export interface Placed {
  kind: FeatureKind;
  /** One for a feature at a place. A great circle joins each to the next. */
  points: Triple[];
  /** In radians. */
  radius: number;
  strength: number;
  chance: number;
  /** The mean elevation of the ground under it, once that has been measured. */
  level: number;
  /** Given if the simulation has a copy, which the rivers answer to: the radians by which that may pass its reach. */
  spill?: number;
}

export const reachOf = ({ kind, radius }: Placed): number => Math.min(Math.PI, (kind.reach ?? DEFAULT_REACH) * radius);

const lengthOf = (points: Triple[]): number =>
  points.reduce((total, point, index) => total + (index && angleBetween(points[index - 1], point)), 0);

/** Radians. A sample this near to a path measures its distance from it, however thin the path is. */
export const PATH_MARGIN = 0.04;

/** About the steradians in which samples pay for it. */
export function areaOf(placed: Placed): number {
  const reach = reachOf(placed);
  return 2 * Math.PI * (1 - Math.cos(reach)) + 2 * lengthOf(placed.points) * Math.min(1, reach + PATH_MARGIN);
}

/** The axis of the shortest way between two points. Opposite points have none, and are joined along a meridian. */
export function axisBetween(from: Triple, to: Triple): Triple {
  const axis = vec3.cross([0, 0, 0], from, to);
  if (vec3.length(axis) < 1e-9) vec3.cross(axis, from, stepFrom(from, Math.PI / 2, 1));
  return vec3.normalize(axis, axis) as Triple;
}

/** A `share` of the way from one point to the other, and `aside` radians to the left. */
function between(from: Triple, to: Triple, share: number, aside = 0): Triple {
  const [axis, angle] = [axisBetween(from, to), share * angleBetween(from, to)];
  const ahead = vec3.cross([0, 0, 0], axis, from);
  const point = from.map((part, i) => part * Math.cos(angle) + ahead[i] * Math.sin(angle) + axis[i] * aside) as Triple;
  return vec3.normalize(point, point) as Triple;
}

/** The same path with points at most `step` radians apart. Those that are added move `aside`. */
export const divide = (points: Triple[], step: number, aside = (): number => 0): Triple[] => [
  points[0],
  ...points.slice(1).flatMap((to, index) => {
    const parts = Math.ceil(angleBetween(points[index], to) / step);
    return Array.from({ length: parts }, (_, part) =>
      part === parts - 1 ? to : between(points[index], to, (part + 1) / parts, aside()),
    );
  }),
];

/** As a share of the radius that was asked for. */
const SMALLEST_IN_ROW = 0.7;
/** Radii between the bends of a winding path. */
const BEND_LENGTH = 2.6;
/** Radians. A longer arc could not tell its own side of the body from the other. */
const LONGEST_ARC = 1;

function layOut(feature: Feature, kind: FeatureKind, bodyRadiusKm: number, seed: number | string): Placed[] {
  const places = feature.path ?? [feature.at ?? [0, 0]];
  const given = places.map(([lat, lon]) => directionAt(lat * RADIANS_PER_DEGREE, lon * RADIANS_PER_DEGREE));
  const radius = radiusOf(feature, bodyRadiusKm);
  // By where it starts, and not by its place in the list, so that adding one feature changes no other.
  const random = new Random(seed).fork(`features/${kind.name}/${given[0].map((part) => Math.round(1e6 * part))}`);
  const placed = (points: Triple[]): Placed => ({
    kind,
    points,
    radius,
    strength: feature.strength,
    chance: random.next(),
    level: 0,
  });
  const stepFor = (radii: number): number => Math.max(radii * radius, lengthOf(given) / MAX_PATH_POINTS);
  if (kind.spacing && given.length > 1) {
    const row = divide(given, stepFor(kind.spacing), () => random.between(-0.2, 0.2) * radius);
    return row.map((point) => ({ ...placed([point]), radius: radius * random.between(SMALLEST_IN_ROW, 1.1) }));
  }
  const { winding = 0 } = kind;
  const step = Math.min(LONGEST_ARC, winding ? stepFor(BEND_LENGTH) : Infinity);
  return [placed(divide(given, step, () => random.between(-winding, winding) * Math.min(radius, step)))];
}

/** The broad kinds come first, and otherwise the preset's order holds. */
export function planFeatures(
  { features, radiusKm }: { features: readonly Feature[]; radiusKm: number },
  kinds: readonly FeatureKind[],
  seed: number | string,
): Placed[] {
  const placed = features.flatMap((feature) => {
    const kind = kinds.find(({ name }) => name === feature.kind);
    return kind && feature.strength !== 0 ? layOut(feature, kind, radiusKm, seed) : [];
  });
  return [...placed.filter(({ kind }) => kind.isBroad), ...placed.filter(({ kind }) => !kind.isBroad)];
}
