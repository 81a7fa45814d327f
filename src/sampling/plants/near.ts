/** The queries that list what stands near a place. */

import type { Triple } from '../../sphere/cube.js';
import { angleBetween } from '../../sphere/directions.js';
import { checkKeys, checkNames, checkNumber, checkSampler } from '../check.js';
import { CELLS, cellAt, finestLevelOf } from '../chunks/address.js';
import { along, directionOf, type GlobePoint, type LatLon, latLonOf } from '../place.js';
import type { Sampler } from '../sampler.js';
import { kindsOf } from './kinds.js';
import { findBoulders, findPlants, type Precinct, type Upright } from './standing.js';

/** A plant, a loose stone or a boulder. */
export interface StandingObject extends LatLon {
  /** A key of the manifest's `foliage`, such as `pine` or `stone`, or else `boulder`. */
  kind: string;
  /** Its foot, in the world's frame and in radii. */
  point: Triple;
  heightM: number;
  /** Only of a boulder. */
  widthM?: number;
  /** Anticlockwise, seen from above. */
  turnDeg: number;
  /** From the place that was asked about, along the sphere. */
  distanceKm: number;
}

export interface PlantOptions {
  /** Default: every key of the manifest's `foliage`. */
  kinds?: readonly string[];
}

/** A world may lack some of these, and then has none to list. */
const PLANT_NAMES = ['pine', 'broadleaf', 'palm', 'cactus', 'grass', 'shrub', 'fern', 'stone'];
/** The most spots that one query tries, and the most samples along the side of a search for boulders. */
const [MOST_SPOTS, MOST_SAMPLES] = [1e6, 1200];

function precinctOf({ manifest }: Sampler, place: GlobePoint, radiusKm: number, widest: number): Precinct {
  const mostKm = Number((Math.min(0.5, widest) * manifest.radiusKm).toPrecision(2));
  return { centre: directionOf(place), angle: checkNumber('radiusKm', radiusKm, 0, mostKm) / manifest.radiusKm };
}

function describe({ manifest: { radiusKm } }: Sampler, { centre }: Precinct, found: Upright[]): StandingObject[] {
  const objects = found.map(({ kind, up, altitude, height, width, turn }) => ({
    kind,
    ...latLonOf(up),
    point: along(up, up, altitude),
    heightM: 1000 * radiusKm * height,
    ...(width && { widthM: 1000 * radiusKm * width }),
    turnDeg: 360 * turn,
    distanceKm: radiusKm * angleBetween(centre, up),
  }));
  return objects.sort((a, b) => a.distanceKm - b.distanceKm);
}

/**
 * The plants and loose stones that a `Terrain` draws within a distance of a place, nearest first. The denser the kinds,
 * the less that distance may be.
 *
 * @example const trees = plantsNear(sampler, site, 0.2, { kinds: ['pine', 'broadleaf'] });
 */
export function plantsNear(
  sampler: Sampler,
  place: GlobePoint,
  radiusKm: number,
  options: PlantOptions = {},
): StandingObject[] {
  checkSampler('plantsNear', sampler);
  checkKeys('the options', options, ['kinds']);
  const { field, manifest } = sampler;
  const known = Object.keys(manifest.foliage ?? {});
  const { kinds: names = known } = options;
  checkNames('kinds', names, [...known, ...PLANT_NAMES], known);
  const kinds = kindsOf(manifest).filter(({ name }) => names.includes(name));
  const density = kinds.reduce((sum, kind) => sum + kind.density, 0);
  const precinct = precinctOf(sampler, place, radiusKm, Math.sqrt(MOST_SPOTS / (Math.PI * density)));
  return describe(
    sampler,
    precinct,
    kinds.flatMap((kind) => findPlants(field, manifest, kind, precinct)),
  );
}

/**
 * The boulders within a distance of a place, nearest first. They are part of the ground's heights.
 *
 * @example const [nearest] = bouldersNear(sampler, site, 0.1);
 */
export function bouldersNear(sampler: Sampler, place: GlobePoint, radiusKm: number): StandingObject[] {
  checkSampler('bouldersNear', sampler);
  const level = finestLevelOf(sampler.manifest);
  const precinct = precinctOf(sampler, place, radiusKm, (MOST_SAMPLES / 2) * cellAt(level));
  return describe(sampler, precinct, findBoulders(sampler.field, sampler.manifest, precinct, CELLS * (1 << level)));
}
