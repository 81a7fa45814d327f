/** What follows from a view's altitude, in the viewer and in a render alike: the camera's height, and its tilt. */
import { irregularityOf } from '../../format/irregularity.js';
import { fadeOut, mix, smoothstep } from '../../shading/curves.js';
import type { Triple } from '../../sphere/cube.js';
import { RADIANS_PER_DEGREE } from '../../sphere/directions.js';
import { along, tangentsAt, unit } from '../place.js';
import type { Sampler } from '../sampler.js';

/** In radii. */
export const MAX_ALTITUDE = 99;
/** The view rises between these altitudes, to this tilt. */
export const RISE = { from: 0.6, to: 0.002, tiltDeg: 80 };
/** Altitude counts from the ground below the first, and from the sphere above the second, in heights of the relief. */
export const FOLLOWING = [2, 6] as const;
/** The same over an irregular body, whose relief is so great that a camera in orbit would rise and fall with its ends. */
const FOLLOWING_FIGURE = [0.8, 3] as const;
/** The camera keeps this share of its altitude above all ground within that share of it. */
export const CLEARANCE = 0.4;

/** In altitudes. Finer valleys open over a short range of footprints, into which a camera on only one would drop. */
const FOOTPRINTS = [0.7, 1, 1.4];

/**
 * Over an irregular body, a camera turns level with the ground as it sinks from the second altitude to the first. Over
 * a shorter range, a zoom could not hold its aim: each correction would change the altitude, and so the turn.
 */
const LEVELLING = [0.004, 0.4] as const;
/** That ground is the mean over this many radians more than its altitude to each side, so no boulder or small crater tips the camera. */
const LEVEL_REACH = 0.05;

/** The ground under a camera, in radii and with any exaggeration. */
export interface GroundBelow {
  /** No ground is higher. Where `heightAt` is unknown, all of it is taken to be this high. */
  relief: number;
  /** As `irregularityOf` gives it. */
  irregularity?: number;
  /** Smoothed to a footprint in radians, or else at its finest. */
  heightAt?(place: Triple, footprint?: number): number;
}

/** `amplitude` is the height of an elevation of 1. */
export function groundBelow(amplitude: number, exaggeration: number, sampler?: Sampler): GroundBelow {
  const relief = amplitude * exaggeration;
  const irregularity = irregularityOf(amplitude);
  if (!sampler) return { relief, irregularity };
  const { radiusKm } = sampler.manifest;
  const heightAt: GroundBelow['heightAt'] = (place, footprint) =>
    (exaggeration * sampler.sample(place, { footprintKm: footprint && footprint * radiusKm }).surfaceKm) / radiusKm;
  return { relief, irregularity, heightAt };
}

/** Degrees up from straight down, for a view that names no tilt. It rises toward the horizon as the camera sinks. */
export function naturalTilt(altitude: number): number {
  const risen = RISE.tiltDeg * smoothstep(0, Math.log(RISE.from / RISE.to), Math.log(RISE.from / altitude));
  const belowHorizon = Math.asin(1 / (1 + altitude)) / RADIANS_PER_DEGREE - (90 - RISE.tiltDeg);
  return mix(risen, belowHorizon, Math.sqrt(risen / RISE.tiltDeg));
}

/** The share of the ground's height that the altitude counts from. */
export function following({ relief, irregularity = 0 }: GroundBelow, altitude: number): number {
  const [full, none] = FOLLOWING.map((heights, end) => relief * mix(heights, FOLLOWING_FIGURE[end], irregularity));
  return fadeOut(full, none, altitude);
}

/** The distance from the centre that the altitude counts from. */
export function baseRadius(ground: GroundBelow, up: Triple, altitude: number): number {
  const share = following(ground, altitude);
  if (share === 0) return 1;
  const heights = FOOTPRINTS.map((times) => ground.heightAt?.(up, times * altitude) ?? ground.relief);
  return 1 + (share * heights.reduce((sum, height) => sum + height)) / heights.length;
}

/** The camera's distance from the centre. It rides on ground smoothed to its altitude, so that it does not bob. */
export function restingRadius(ground: GroundBelow, up: Triple, altitude: number): number {
  const { heightAt } = ground;
  const radius = baseRadius(ground, up, altitude) + altitude;
  if (!heightAt || following(ground, altitude) === 0) return radius;
  const reach = CLEARANCE * altitude;
  const around = tangentsAt(up).flatMap((tangent) => [reach, -reach].map((step) => along(up, tangent, step)));
  return Math.max(radius, ...[up, ...around].map((place) => 1 + heightAt(place) + reach));
}

/** The unit normal of ground whose distance from the centre `radiusAt` gives, over `reach` radians to each side. */
export function broadNormal(up: Triple, reach: number, radiusAt: (place: Triple) => number): Triple {
  const normal = tangentsAt(up).reduce((sum, tangent) => {
    const [ahead, behind] = [reach, -reach].map((step) => radiusAt(along(up, tangent, step)));
    return along(sum, tangent, (behind - ahead) / (reach * (ahead + behind)));
  }, up);
  return unit(normal);
}

/** The vertical that a camera's tilt counts from, if it is not the radius. A flank would fill the picture or leave it. */
export function verticalAt(
  { heightAt, irregularity = 0 }: GroundBelow,
  up: Triple,
  altitude: number,
): Triple | undefined {
  const share = irregularity * fadeOut(Math.log(LEVELLING[0]), Math.log(LEVELLING[1]), Math.log(altitude));
  if (!heightAt || !(share > 0)) return undefined;
  const level = broadNormal(up, LEVEL_REACH + altitude, (place) => 1 + heightAt(place, LEVEL_REACH));
  return unit(along(up, along(level, up, -1), share));
}
