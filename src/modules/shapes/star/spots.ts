/**
 * Groups of starspots, in two belts. Each is a large leading spot, a following one a little nearer the pole (Joy's
 * law), and a litter of small ones. Groups keep apart, so a sample finds the nearest and reads only its spots.
 */
import { lookUp, repeat, table } from '../../../graph/control.js';
import { bell, smoothstep } from '../../../graph/functions.js';
import { type Float, float, type Int, int, select, selectInt, when } from '../../../graph/scalar.js';
import { type Vec3, vec3 } from '../../../graph/vector.js';
import { fractal } from '../../../noise/fractal.js';
import type { Random } from '../../../noise/random.js';
import { warp } from '../../../noise/warp.js';
import type { Body } from '../../../recipe/body.js';
import type { Triple } from '../../../sphere/cube.js';
import { directionAt, dot, RADIANS_PER_DEGREE } from '../../../sphere/directions.js';
import type { Star } from './keys.js';

const SPOTS_IN_GROUP = 12;
/** In radii of its leading spot: from a group's middle to that spot, and to the end of its faculae. */
const [HALF_LENGTH, REACH] = [1.9, 5];
/** In radii of the star. */
const WIDEST = 0.4;
/** Half the width of a belt, as a share of its latitude. */
const BELT_SPREAD = 0.4;
/** The umbra's radius, as a share of its spot's. */
const UMBRA = 0.46;
/** Filaments to a radian, around a spot. */
const FILAMENTS = 10;

/** A direction and a radius in radians. */
type Disc = [...Triple, number];

export interface Spots {
  /** Shares of the sample. The penumbra's includes the umbra. */
  umbra: Float;
  penumbra: Float;
  /** About 0: the light and dark threads that run out from the umbra. */
  filaments: Float;
  /** 1 in the middle of a group, and 0 beyond its reach. */
  activity: Float;
}

function spotsOfGroup(latitude: number, longitude: number, radius: number, random: Random): Disc[] {
  const tilt = 0.6 * latitude + random.between(-0.2, 0.2);
  return Array.from({ length: SPOTS_IN_GROUP }, (_, index) => {
    // The first two are the ends. The next cling to them, and the rest lie between.
    const end = index % 2 === 0 ? 1 : -1;
    const along = HALF_LENGTH * end * (index < 2 ? 1 : random.between(index < 5 ? 0.55 : 0, 1.25));
    const aside = index < 2 ? 0 : random.between(-1, 1) * (index < 5 ? 0.8 : 1.3);
    const size = [1, random.between(0.45, 0.8)][index] ?? random.between(0.4, 1) * (index < 5 ? 0.55 : 0.24);
    const [east, north] = [along * radius, (aside - along * tilt) * radius];
    return [...directionAt(latitude + north, longitude + east / Math.cos(latitude)), size * radius];
  });
}

function placeGroups(star: Star, largest: number, random: Random): { disc: Disc; spots: Disc[] }[] {
  const groups: { disc: Disc; spots: Disc[] }[] = [];
  for (let attempt = 0; attempt < 20 * star.spotGroups && groups.length < star.spotGroups; attempt++) {
    const side = groups.length % 2 === 0 ? 1 : -1;
    const latitude = side * star.spotLatitudeDeg * RADIANS_PER_DEGREE * (1 + BELT_SPREAD * random.between(-1, 1));
    const longitude = random.between(-Math.PI, Math.PI);
    const radius = largest * (1 - 0.7 * Math.sqrt(groups.length / star.spotGroups));
    const centre = directionAt(Math.max(-1.2, Math.min(1.2, latitude)), longitude);
    const isClear = groups.every(
      ({ disc: [x, y, z, reach] }) => Math.sqrt(2 - 2 * dot(centre, [x, y, z])) > 0.85 * (reach + REACH * radius),
    );
    if (!isClear) continue;
    const spots = spotsOfGroup(Math.asin(centre[1]), longitude, radius, random);
    groups.push({ disc: [...centre, REACH * radius], spots });
  }
  return groups;
}

export function starspots({ at, random, radiusKm }: Body, star: Star): Spots {
  const stream = random.fork('starspots');
  const largest = Math.max(1e-4, Math.min(WIDEST, star.spotKm / radiusKm) / 2);
  const groups = placeGroups(star, largest, stream.fork('groups'));
  if (groups.length === 0) return { umbra: float(0), penumbra: float(0), filaments: float(0), activity: float(0) };

  const discs = table(Float32Array.from(groups.flatMap(({ disc, spots }) => [disc, ...spots].flat())));
  const stride = 4 * (SPOTS_IN_GROUP + 1);
  /** From a disc's middle to a direction, in its radii. */
  const offsetFrom = (index: Int, direction: Vec3): { offset: Vec3; radius: Float } => {
    const [x, y, z, radius] = [0, 1, 2, 3].map((part) => lookUp(discs, index, part));
    return { offset: direction.sub(vec3(x, y, z)).scale(float(1).div(radius)), radius };
  };
  const group = repeat(groups.length, { index: int(0), found: int(0), least: float(1) }, ({ index, found, least }) => {
    const distance = offsetFrom(index, at.direction).offset.length();
    return { index: index.add(stride), found: selectInt(distance.lt(least), index, found), least: least.min(distance) };
  });

  // Each spot pulls by the eighth power of its nearness, so close ones share a penumbra and their filaments bend.
  const { direction } = warp(
    at,
    stream.fork('outline'),
    { frequency: 0.9 / largest, octaves: 4, gain: 0.4 },
    0.34 * largest,
  );
  const start = { index: group.found.add(4), pull: float(0), outward: vec3(0, 0, 0), size: float(0), core: float(9) };
  const sums = repeat(SPOTS_IN_GROUP, start, ({ index, pull, outward, size, core }) => {
    const { offset, radius } = offsetFrom(index, direction);
    const squared = offset.dot(offset).add(1e-3);
    const own = float(1).div(squared.squared().squared());
    return {
      index: index.add(4),
      pull: pull.add(own),
      outward: outward.add(offset.scale(own.div(squared.sqrt()))),
      size: size.add(radius.mul(own)),
      core: core.min(squared),
    };
  });
  const pull = sums.pull.max(1e-30);
  const [distance, radius] = [float(1).div(pull.sqrt().sqrt().sqrt()), sums.size.div(pull).max(1e-9)];
  const blur = at.footprint.div(radius);
  // Noise that changes around a spot, and hardly at all along its radius. A small spot has fewer threads.
  const threads = radius.div(largest).sqrt().mul(0.8).add(0.2);
  const around = sums.outward.scale(threads.div(pull)).add(direction.scale(0.1 / largest));
  const combed = { ...at, direction: around, footprint: blur.mul(threads) };
  const filaments = when(
    distance.lt(1.4),
    fractal(combed, stream.fork('filaments'), { frequency: FILAMENTS, octaves: 5, gain: 0.8 }),
  );
  const within = (edge: number, softness: number, from: Float): Float =>
    smoothstep(blur.add(edge + softness), blur.neg().add(edge - softness), from).mul(smoothstep(3, 0.5, blur));
  const isNear = group.least.lt(1);
  // Nothing may be left at the border with another group.
  const inGroup = (value: Float): Float => when(isNear, value.mul(smoothstep(0.85, 0.75, group.least)));
  return {
    umbra: inGroup(within(UMBRA, 0.07, sums.core.sqrt().add(filaments.mul(0.09)))),
    penumbra: inGroup(within(1, 0.05, distance.add(filaments.mul(0.1)))),
    filaments: inGroup(filaments),
    activity: select(isNear, bell(group.least.div(0.85)), 0),
  };
}
