/** What `loadGeography` gives. All of it is plain JSON, and every list starts with its largest or highest. */
import type { LatLon } from '../place.js';

export interface Geography {
  landmasses: Landmass[];
  lakes: Lake[];
  peaks: Peak[];
  rivers: River[];
  /** Empty, unless the world has something that it was baked without the record of. */
  lacks: { what: 'rivers'; reason: string }[];
}

/** Land that the sea surrounds, with its lakes. A world with no sea is one landmass. */
export interface Landmass {
  id: string;
  areaKm2: number;
  /** Closed loops, each with the land on its left. None, if the land has no coast. */
  outlines: LatLon[][];
}

export interface Lake {
  id: string;
  landmass: string;
  areaKm2: number;
  /** Of its surface, as in a `Sample`. */
  heightKm: number;
  elevationKm: number;
  /** The reach that leaves it, or null. */
  flowsInto: string | null;
  /** Closed loops, each with the water on its left. */
  outlines: LatLon[][];
}

export interface Peak extends LatLon {
  id: string;
  landmass: string;
  /** As in a `Sample`. */
  heightKm: number;
  elevationKm: number;
  /** The elevation that one must lose to reach higher ground. Nothing lies under the sea. */
  prominenceKm: number;
}

/** From a source, and through any lakes, by way of the larger stream at each confluence. */
export interface River {
  id: string;
  /** At its mouth, in cubic metres a second. */
  dischargeM3S: number;
  lengthKm: number;
  /** A river, a lake or `sea`. */
  flowsInto: string;
  /** In order, from its source. */
  reaches: RiverReach[];
}

/** A stretch of a river between confluences and lakes. */
export interface RiverReach {
  id: string;
  /** At its end. */
  dischargeM3S: number;
  /** A reach, which starts where this one ends, or else a lake or `sea`. */
  flowsInto: string;
  /** Downstream. */
  points: LatLon[];
}

export interface GeographyOptions {
  signal?: AbortSignal;
}
