/** Lays out a figure's facets and hollows. Each set is placed on a survey of the shape that the last one left. */

import { compileKernel } from '../../../graph/compile.js';
import { smoothMin } from '../../../graph/functions.js';
import { evaluateAt, Kernel } from '../../../graph/kernel.js';
import type { Float } from '../../../graph/scalar.js';
import type { Vec3 } from '../../../graph/vector.js';
import { inputPlace } from '../../../noise/place.js';
import type { Random } from '../../../noise/random.js';
import type { Triple } from '../../../sphere/cube.js';
import { dot, evenDirections } from '../../../sphere/directions.js';
import { type Cut, cutRadius, facetedRadius } from './cuts.js';
import type { Hollow } from './hollows.js';
import type { FigureSettings } from './keys.js';
import { lobedRadius } from './lobes.js';

const SURVEYED = 1500;
/** How deep a facet cuts, as a share of the body's reach that way. */
const FACET = { least: 0.04, most: 0.15 };
/** This many of the widest hollows are cut out of the figure. The rest are only dents in it. */
const CUT_HOLLOWS = 4;
/** Each is put at the best of this many places. */
const TRIED_SITES = 8;
/** A hollow's depth over its radius, when it is old and when it is fresh. */
const [SHALLOW, DEEP] = [0.17, 0.36];
/** No hollow's floor comes nearer to the centre than this share of the mean radius, nor takes over half of the way. */
const CORE = 0.46;
/** Cuts that meet leave spikes. The farthest is worn back to this share of its reach, with an edge of that width. */
const TIP = { reach: 0.95, rounding: 0.16 };
/** The elevations of the farthest point and of the nearest, at most. They leave room for other landforms. */
const ROOM = 0.85;

/** The radius of the figure is `base + scale * shape`. */
export interface FigurePlan {
  shapeAt(direction: Vec3): Float;
  base: number;
  scale: number;
  /** In radii, widest first. */
  hollows: Hollow[];
}

const lengthOf = (point: Triple): number => Math.sqrt(dot(point, point));
const scaled = (point: Triple, factor: number): Triple => point.map((part) => part * factor) as Triple;
const plus = (a: Triple, b: Triple, times = 1): Triple => a.map((part, axis) => part + times * b[axis]) as Triple;
const apart = (a: Triple, b: Triple): number => lengthOf(plus(a, b, -1));
const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;

/** Points of the surface, evenly spread by direction. */
function survey(shapeAt: FigurePlan['shapeAt']): Triple[] {
  const directions = evenDirections(SURVEYED);
  const { radius } = evaluateAt(new Kernel(compileKernel({ radius: shapeAt(inputPlace().direction) })), directions, 0);
  return Array.from(radius, (reach, i) => scaled([...directions.subarray(3 * i, 3 * i + 3)] as Triple, reach));
}

/** That of a ball of the same volume. The root is found by Newton's method, which gives the same bits everywhere. */
function meanRadiusOf(points: Triple[]): number {
  const cubed = mean(points.map((point) => dot(point, point) * lengthOf(point)));
  let radius = 1;
  for (let round = 0; round < 12; round++) radius = (2 * radius + cubed / (radius * radius)) / 3;
  return radius;
}

/** Far ground has fewer points for its area, so it is picked more often. */
function pick(points: Triple[], random: Random): Triple {
  const farthest = Math.max(...points.map((point) => dot(point, point)));
  for (;;) {
    const point = points[Math.floor(random.next() * points.length)];
    if (random.next() * farthest < dot(point, point)) return point;
  }
}

function facetOn(points: Triple[], random: Random): Triple {
  const normal = random.direction();
  const distance =
    Math.max(...points.map((point) => dot(point, normal))) * (1 - random.between(FACET.least, FACET.most));
  return scaled(normal, 1 / distance);
}

/** Its rim lies in the plane that best fits the ground at that distance from `site`. */
function bowlAt(points: Triple[], site: Triple, radius: number, depth: number, core: number): Cut {
  const byNearness = points.map((point) => ({ point, off: Math.abs(apart(point, site) - radius) }));
  const ring = byNearness.sort((a, b) => a.off - b.off).slice(0, SURVEYED / 30);
  const up = scaled(site, 1 / lengthOf(site));
  // Ground that rises on one side tilts the plane away from that side.
  const level = mean(ring.map(({ point }) => dot(point, up)));
  const tilt = ring.reduce<Triple>(
    (sum, { point }) => plus(sum, plus(point, up, -dot(point, up)), dot(point, up) - level),
    [0, 0, 0],
  );
  const steep = scaled(tilt, 2 / (ring.length * radius * radius));
  const leaning = plus(up, steep, -1 / Math.max(1, 1.4 * lengthOf(steep)));
  const normal = scaled(leaning, 1 / lengthOf(leaning));
  const distance = Math.max(core, mean(ring.map(({ point }) => dot(point, normal))));
  const centre = plus(site, normal, distance - dot(site, normal));
  return {
    normal,
    distance,
    centre,
    radius,
    depth: Math.min(depth, distance / 2),
    rounding: (0.2 * radius * lengthOf(centre)) / distance,
  };
}

export function planFigure(random: Random, settings: FigureSettings, amplitude: number): FigurePlan {
  // `shapeAt` is the shape as far as it has been laid out.
  const [facets, cuts]: [Triple[], Cut[]] = [[], []];
  let tip = 0;
  const shapeAt = (direction: Vec3): Float => {
    const { radius, rough } = lobedRadius(direction, random, settings);
    const cut = cutRadius(direction, facetedRadius(direction, radius, facets), rough, cuts);
    return tip ? smoothMin(cut, tip, TIP.rounding) : cut;
  };
  const [breaks, impacts] = [random.fork('facets'), random.fork('hollows')];
  const whole = survey(shapeAt);
  facets.push(...Array.from({ length: settings.facets }, () => facetOn(whole, breaks)));

  const faceted = survey(shapeAt);
  const meanRadius = meanRadiusOf(faceted);
  // The count above a width falls as its square, as it does for smaller craters.
  const radiusOf = (rank: number): number => (settings.hollowSize * meanRadius) / Math.sqrt(1 + 0.8 * rank);
  const bowls: Cut[] = [];
  for (let rank = 0; rank < Math.min(CUT_HOLLOWS, settings.hollows); rank++) {
    const [radius, core] = [radiusOf(rank), CORE * meanRadius];
    const depth = radius * (rank === 0 ? DEEP : impacts.between(SHALLOW, DEEP));
    const tries = Array.from({ length: TRIED_SITES }, () =>
      bowlAt(faceted, faceted[Math.floor(impacts.next() * SURVEYED)], radius, depth, core),
    );
    // It needs a broad face that is clear of the others, with rock enough beneath.
    const merit = ({ centre, normal, distance }: Cut): number =>
      Math.min(
        dot(centre, normal) / lengthOf(centre),
        (distance - depth) / core,
        // Near an end it would slice that off.
        1.75 - lengthOf(centre) / meanRadius,
        ...bowls.map((other) => apart(centre, other.centre) / (radius + other.radius)),
      );
    bowls.push(tries.reduce((best, cut) => (merit(cut) > merit(best) ? cut : best)));
  }
  cuts.push(...bowls);
  tip = TIP.reach * Math.max(...survey(shapeAt).map(lengthOf));

  const finished = survey(shapeAt);
  const [nearest, farthest] = [Math.min, Math.max].map((most) => most(...finished.map(lengthOf)));
  const summit = 1 + ROOM * amplitude;
  // A figure that the amplitude cannot hold is made rounder.
  const scale = Math.min(summit / farthest, (2 * ROOM * amplitude) / (farthest - nearest));
  const base = summit - scale * farthest;
  const placed = (point: Triple): Triple => scaled(point, scale + base / lengthOf(point));
  const hollows = Array.from({ length: settings.hollows }, (_, rank): Hollow => {
    const [radius, wear, bowl] = [radiusOf(rank) * (scale + base / meanRadius), impacts.next(), bowls.at(rank)];
    if (bowl) return { centre: placed(bowl.centre), radius, depth: 0, wear: 0.5 * wear * Math.min(1, rank) };
    const depth = (radius * (DEEP - (DEEP - 0.5 * SHALLOW) * wear) * scale * farthest) / summit;
    return { centre: placed(pick(finished, impacts)), radius, depth, wear };
  });
  return { shapeAt, base, scale, hollows };
}
