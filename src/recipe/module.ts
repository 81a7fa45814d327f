/** A body is a recipe of modules. Each holds the keys that a preset may set, its phase, and the function that builds it. */

import { z } from 'zod';
import type { Body } from './body.js';
import { type FeatureKind, featuresKey, isFeatureKind } from './feature.js';
import { BODY_KEYS, type Keys, type Layer, type SettingsOf, settingsIn } from './layer.js';
import { LAYER_SEED } from './seed.js';
import { group } from './values.js';

/** In geological order. What comes before `water` is eroded and diverts rivers, and the sea is levelled after it. */
export const PHASES = ['shape', 'crust', 'landforms', 'water', 'laterLandforms', 'cover', 'weather'] as const;
export type Phase = (typeof PHASES)[number];

export const LANDFORM_PHASES = ['crust', 'landforms', 'laterLandforms'] as const satisfies Phase[];

/** Work that every body with ground needs, whatever its preset holds. */
export interface GroundStep {
  phase: Phase;
  /** As a module's. */
  isDetail?: boolean;
  /** The layer whose own seed it follows. */
  seededBy?: Layer;
  build(body: Body): void;
}

/** Several may share one layer, to act at different times: `{ ...first, phase, build }`. */
export interface Module<Name extends string = string, K extends Keys = Keys> extends Layer<Name, K> {
  phase: Phase;
  /**
   * It works below the pixels of a user's height map, so it may raise that ground too. Otherwise a height map stands
   * for all that came before the water, and later landforms give it only their colours.
   */
  isDetail?: boolean;
  /** Runs only for a preset that has the layer. It builds expressions, and may run several times for one world. */
  build(body: Body, settings: SettingsOf<K>): void;
}

export interface Landform<Name extends string = string, K extends Keys = Keys> extends Module<Name, K> {
  phase: (typeof LANDFORM_PHASES)[number];
}

/** A layer with no function of its own is read by others: by the simulation, the runtime or another module. */
export type Ingredient = Module | GroundStep | Layer | FeatureKind;

export const defineModule = <const Name extends string, K extends Keys>(module: Module<Name, K>): Module<Name, K> =>
  module;

const defined = new WeakSet<object>();

/**
 * Makes a landform. A plug-in's default export is one of these, or a list of them.
 *
 * @example
 * export default defineLandform({
 *   name: 'swells',
 *   description: 'Low, round hills.',
 *   keys: { height: fraction(0.05, 'Elevation of the highest.') },
 *   phase: 'landforms',
 *   build(body, { height }) {
 *     body.raise(fractal(body.at, body.random.fork('swells'), { frequency: 30 }).mul(height));
 *   },
 * });
 */
export function defineLandform<const Name extends string, K extends Keys>(
  landform: Landform<Name, K>,
): Landform<Name, K> {
  defined.add(landform);
  return landform;
}

/** False too for one from another copy of planetgen, whose expressions cannot be mixed with this one's. */
export const isLandform = (value: unknown): value is Landform => defined.has(value as object);

export const layersOf = (recipe: readonly Ingredient[]): Layer[] => [
  ...new Map(recipe.flatMap((part) => ('keys' in part ? [[part.name, part]] : []))).values(),
];

export const schemaOf = (recipe: readonly Ingredient[]): z.ZodObject =>
  z.strictObject({
    ...BODY_KEYS,
    ...Object.fromEntries(
      layersOf(recipe).map(({ name, description, keys: own, isAlways }) => {
        const keys = { ...own, seed: LAYER_SEED };
        return [
          name,
          isAlways ? group(description, keys) : z.strictObject(keys).nullable().default(null).describe(description),
        ];
      }),
    ),
    features: featuresKey(recipe.filter(isFeatureKind)),
  });

/** The layer that leaves a preset's body with no ground, if it has one. */
export const groundlessLayer = (preset: object, recipe: readonly Ingredient[]): Layer | undefined =>
  layersOf(recipe).find((layer) => layer.ground === 'replaced' && settingsIn(preset, layer));
