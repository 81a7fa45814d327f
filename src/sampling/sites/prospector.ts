/** Proposes places for sites. Where one must be near water, it starts from the water's edge. */

import { POINT_FLOATS, type RiverCourse } from '../../format/rivers.js';
import type { Random } from '../../noise/random.js';
import { appearanceOf } from '../../shading/appearance.js';
import type { Triple } from '../../sphere/cube.js';
import { angleBetween } from '../../sphere/directions.js';
import { finestFootprintOf } from '../chunks/address.js';
import { riverId } from '../geography/stored-rivers.js';
import { along, unit } from '../place.js';
import type { Sampler } from '../sampler.js';
import { ringAbout, stepFrom, tripleAt } from '../surroundings.js';
import type { Search } from './limits.js';

/** A place, and water that is near enough to it. */
export interface Prospect {
  up: Triple;
  sea?: Triple;
  river?: { id: string; at: Triple };
}

/** Places proposed at a time, and for each point of the water's edge that has been found. */
const [BATCH, TRIES] = [192, 4];
/** No river is wider than this, in radians. */
const WIDEST_RIVER = 2e-3;
/** The `shoreDistance` cause may be this far out, in radians. */
const SHORE_SLACK = 0.006;
/** A sample this wide, in radians, costs a quarter of the finest. The ground in it strays by up to this elevation. */
const [BROAD, HEIGHT_SLACK] = [1e-3, 0.05];
/** Further than this from the sea, in radians, enough random places are near enough. */
const WIDEST_COAST = 0.04;

export class Prospector {
  /** How many samples of the field have been taken. */
  effort = 0;
  private readonly finest: number;
  private readonly hasSea: boolean;
  /** The points of rivers that are close enough to where sites are wanted. */
  private readonly banks: [course: RiverCourse, at: number][] = [];

  constructor(
    private readonly sampler: Sampler,
    private readonly search: Search,
    private readonly random: Random,
    courses: RiverCourse[],
  ) {
    this.finest = finestFootprintOf(sampler.manifest);
    this.hasSea = Boolean(appearanceOf(sampler.manifest).ocean);
    const reach = search.within + search.river + WIDEST_RIVER;
    for (const course of courses) {
      for (let at = 0; at < course.points.length; at += POINT_FLOATS) {
        if (reach >= Math.PI || angleBetween(search.centre, tripleAt(course.points, at)) < reach)
          this.banks.push([course, at]);
      }
    }
  }

  /** False if there is none of the water that is asked for. */
  get isHopeful(): boolean {
    return (this.search.river === Infinity || this.banks.length > 0) && (this.search.coast === Infinity || this.hasSea);
  }

  read(places: Triple[], output: string, footprint = this.finest): Float64Array {
    this.effort += footprint < BROAD ? places.length : places.length / 4;
    return this.sampler.field.samplePrecisely(places.flat(), [output], footprint)[0];
  }

  /** Those of the places whose height and biome allow a site there, or with a `footprint`, somewhere about there. */
  sift<Place extends { up: Triple }>(places: Place[], footprint = this.finest): Place[] {
    const { field, manifest } = this.sampler;
    const { biomes = [], minHeightKm, maxHeightKm } = this.search;
    const outputs = [
      'elevation',
      ...biomes.map((name) => `biome.${name}`).filter((name) => field.outputNames.includes(name)),
    ];
    const isExact = footprint === this.finest;
    this.effort += isExact ? places.length : places.length / 4;
    const [elevations, ...weights] = field.samplePrecisely(
      places.flatMap(({ up }) => up),
      outputs,
      footprint,
    );
    const peakKm = appearanceOf(manifest).terrainAmplitude * manifest.radiusKm;
    const slackKm = isExact ? 0 : HEIGHT_SLACK * peakKm;
    return places.filter((_, at) => {
      const heightKm = peakKm * elevations[at];
      const isInRange =
        heightKm + slackKm >= Math.max(minHeightKm, this.hasSea ? 0 : -peakKm) && heightKm - slackKm <= maxHeightKm;
      return isInRange && (weights.length === 0 || weights.some((weight) => weight[at] > (isExact ? 0.2 : 0.03)));
    });
  }

  propose(): Prospect[] {
    const { river, coast, centre, within } = this.search;
    const prospects =
      river < Infinity
        ? this.byRivers()
        : coast < Math.min(WIDEST_COAST, within)
          ? this.byCoasts()
          : Array.from({ length: BATCH }, () => ({ up: this.within(centre, within) }));
    const inside = prospects.filter(({ up }) => angleBetween(centre, up) <= within);
    return this.sift(river < Infinity || within < 10 * BROAD ? inside : this.sift(inside, BROAD));
  }

  /** A point of the sea within the limit, from rings about a place. A narrow inlet may be missed. */
  findSea(up: Triple, limit: number): Triple | undefined {
    for (const share of [0.999, 0.5]) {
      const ring = ringAbout(up, share * Math.min(Math.PI, limit), Math.ceil(16 * share));
      const found = this.read(ring, 'elevation').findIndex((elevation) => elevation < 0);
      if (found >= 0) return ring[found];
    }
    return undefined;
  }

  /** Evenly by area. */
  private within(centre: Triple, angle: number): Triple {
    const half = Math.sin(Math.min(Math.PI, angle) / 2) * Math.sqrt(this.random.next());
    return stepFrom(centre, this.random.next(), 2 * Math.asin(half));
  }

  private about(edge: Triple, angle: number, water: Omit<Prospect, 'up'>): Prospect[] {
    const { centre, within } = this.search;
    // Where sites are wanted in a smaller circle than the limit's, that is the one to draw from.
    const places = Array.from({ length: TRIES }, () =>
      within < angle ? this.within(centre, within) : this.within(edge, angle),
    );
    return places.filter((up) => angleBetween(edge, up) < angle).map((up) => ({ up, ...water }));
  }

  /** Moves each wet place toward a dry one, until it is within `gap` of the water's edge. */
  private edgesOf(wet: Triple[], dry: Triple[], gap: number, areWet: (places: Triple[]) => boolean[]): Triple[] {
    for (
      let apart = Math.max(...wet.map((up, at) => angleBetween(up, dry[at])));
      apart > Math.max(gap, this.finest);
      apart /= 2
    ) {
      const middles = wet.map((up, at) => unit(along(up, dry[at], 1)));
      for (const [at, isWet] of areWet(middles).entries()) (isWet ? wet : dry)[at] = middles[at];
    }
    return wet;
  }

  private byCoasts(): Prospect[] {
    const { centre, within, coast } = this.search;
    const areSea = (places: Triple[]): boolean[] =>
      Array.from(this.read(places, 'elevation'), (elevation) => elevation < 0);
    const places = Array.from({ length: BATCH }, () => this.within(centre, within + coast));
    const isSea = areSea(places);
    const [sea, land] = [true, false].map((wanted) => places.filter((_, at) => isSea[at] === wanted));
    const count = Math.min(sea.length, land.length, BATCH / TRIES);
    const edges = this.edgesOf(sea.slice(0, count), land.slice(0, count), coast / 4, areSea);
    return edges.flatMap((edge) => this.about(edge, coast, { sea: edge }));
  }

  private byRivers(): Prospect[] {
    const { river, coast } = this.search;
    const areRiver = (places: Triple[]): boolean[] =>
      Array.from(this.read(places, 'cause.rivers'), (share) => share > 0.5);
    let points = Array.from({ length: coast < Infinity ? BATCH : BATCH / TRIES }, () => {
      const [course, at] = this.banks[Math.floor(this.random.next() * this.banks.length)];
      return { id: riverId(course), up: unit(tripleAt(course.points, at)) };
    });
    if (coast < Infinity) {
      const inland = this.read(
        points.map(({ up }) => up),
        'cause.shoreDistance',
        BROAD,
      );
      const isNear = (at: number): boolean => inland[at] / this.sampler.manifest.radiusKm < coast + river + SHORE_SLACK;
      points = points.filter((_, at) => isNear(at));
    }
    if (river < BROAD) points = this.sift(points, BROAD);
    // A river may be dry, frozen, or under a lake.
    const isWet = areRiver(points.map(({ up }) => up));
    points = points.filter((_, at) => isWet[at]);
    if (coast < Infinity) points = points.filter(({ up }) => this.findSea(up, coast + river));
    const ashore = points.map(({ up }) => stepFrom(up, this.random.next(), WIDEST_RIVER));
    const edges = this.edgesOf(
      points.map(({ up }) => up),
      ashore,
      river / 4,
      areRiver,
    );
    return edges.flatMap((edge, at) => this.about(edge, river, { river: { id: points[at].id, at: edge } }));
  }
}
