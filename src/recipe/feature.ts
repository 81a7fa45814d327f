/** Features: landforms that a preset places one by one. This is their key, and the interface of a kind. */

import { z } from 'zod';
import type { Float } from '../graph/scalar.js';
import type { Vec3 } from '../graph/vector.js';
import type { Place } from '../noise/place.js';
import type { Body } from './body.js';

/** One feature, as a sample near it sees it. */
export interface FeatureSite {
  /** From its centre or its path, in its own radii: 0 in the middle and 1 at `radiusKm`. */
  distance: Float;
  /** The way in which that distance grows. It is shorter than 1 where several ways meet. */
  outward: Vec3;
  /** `radiusKm`, in radians. */
  radius: Float;
  strength: Float;
  /** The mean elevation of the ground that it is built on. Beside a sea, that of the land. */
  level: Float;
  /** From 0 to 1, and different for each feature. */
  chance: Float;
  /** The place in the feature's radii, so that noise of frequency 3 has three cells to a radius. */
  at: Place;
}

export interface FeatureKind {
  /** What a feature's `kind` calls it. */
  name: string;
  description: string;
  /** The distance, in the feature's radii, at which its effect has faded out. The default is 2. */
  reach?: number;
  /** Builds one feature with `body.raise`, `body.deposit` and `body.cause`. The sea's level is 0. */
  build(body: Body, site: FeatureSite): void;
  /** @internal Its values must be checked. */
  isPlugin?: true;
  /** @internal It is older than the other kinds, and is eroded. */
  isBroad?: true;
  /** @internal It changes no ground. */
  isWeather?: true;
  /** @internal A strength under 0 is refused. */
  isUnsigned?: true;
  /** @internal A path gives a row of them, this many radii apart. */
  spacing?: number;
  /** @internal A path winds between its points by up to this many radii. */
  winding?: number;
}

export const DEFAULT_REACH = 2;

const defined = new WeakSet<object>();

/**
 * Makes a kind of feature. A plug-in may export these beside its landforms.
 *
 * @example
 * export default defineFeature({
 *   name: 'mound',
 *   description: 'A round hill.',
 *   build(body, { distance, strength }) {
 *     body.raise(bell(distance).mul(strength).mul(0.1));
 *   },
 * });
 */
export function defineFeature(kind: FeatureKind): FeatureKind {
  defined.add(kind);
  return kind;
}

export const isFeatureKind = (value: unknown): value is FeatureKind => defined.has(value as object);

type LatLon = [latitudeDeg: number, longitudeDeg: number];

/** An item of a preset's `features`. It has either `at` or `path`. */
export interface Feature {
  kind: string;
  at?: LatLon;
  path?: LatLon[];
  radiusKm?: number;
  strength: number;
}

const MAX_FEATURES = 2000;
export const MAX_PATH_POINTS = 200;
/** A share of the body's radius. */
const DEFAULT_RADIUS = 0.04;

/** In radians. */
export const radiusOf = ({ radiusKm }: Feature, bodyRadiusKm: number): number =>
  radiusKm === undefined ? DEFAULT_RADIUS : radiusKm / bodyRadiusKm;

const place = z.tuple(
  [
    z.number().min(-90).max(90).meta({ title: 'the latitude comes first' }),
    z.number().min(-360).max(360).meta({ title: 'the longitude is in degrees east' }),
  ],
  'use [latitude, longitude] in degrees, such as [10, 20]',
);

export const featuresKey = (kinds: readonly FeatureKind[]): z.ZodType =>
  z
    .array(
      z.strictObject({
        kind: z
          .enum(kinds.map(({ name }) => name))
          .meta({ title: "a plug-in's kind needs --plugin" })
          .describe(kinds.map(({ name, description }) => `\`${name}\`: ${description}`).join(' ')),
        at: place
          .meta({ title: 'give [latitude, longitude]' })
          .optional()
          .describe('Latitude and longitude in degrees.'),
        path: z
          .array(place.meta({ title: 'give [latitude, longitude] for each point' }))
          .min(1, 'give its points, such as [[0, 0], [20, 10]]')
          .max(MAX_PATH_POINTS, `a path has at most ${MAX_PATH_POINTS} points, so split it`)
          .optional()
          .describe('In place of `at`: places, joined by the shortest way round.'),
        radiusKm: z
          .number()
          .positive()
          .optional()
          .describe(`From its centre or path to its edge. The default is ${DEFAULT_RADIUS} of the body's radius.`),
        strength: z.number().min(-1).max(4).default(1).describe('Multiplies its height, its depth or its rain.'),
      }),
    )
    .max(MAX_FEATURES, `a preset holds at most ${MAX_FEATURES} features, so leave some out`)
    .nullable()
    .overwrite((features) => features ?? [])
    .default([])
    .describe('Landforms and rain, each at a place or along a path.');
