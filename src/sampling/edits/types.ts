import type { GlobePoint, LatLon } from '../place.js';

/** A change to the ground, as plain JSON. Heights and depths are as drawn, like a `Sample`'s `heightKm`. */
export type Edit = { at: LatLon; radiusKm: number } & (
  | { kind: 'level'; heightKm: number; edgeKm: number }
  | { kind: 'crater'; depthKm: number }
  | { kind: 'clear' }
);

/** An edit to make. What is left out is worked out from the ground. */
export type NewEdit = { at: GlobePoint; radiusKm: number } & (
  | { kind: 'level'; heightKm?: number; edgeKm?: number }
  | { kind: 'crater'; depthKm?: number }
  | { kind: 'clear' }
);
