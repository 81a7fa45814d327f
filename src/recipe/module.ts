/** A body is a recipe of modules. Each holds the keys that a preset may set, its phase, and the function that builds it. */
import { z } from 'zod';
import type { Body } from './body.js';
import { group, number, whole } from './values.js';

/** In geological order. What comes before `water` is eroded and diverts rivers, and the sea is levelled after it. */
export const PHASES = ['shape', 'crust', 'landforms', 'water', 'laterLandforms', 'cover', 'weather'] as const;
export type Phase = (typeof PHASES)[number];

export const LANDFORM_PHASES = ['crust', 'landforms', 'laterLandforms'] as const satisfies Phase[];

/** Made by `number`, `whole`, `fraction` and `color`. */
export type Keys = Record<string, z.ZodType>;
/** The values of some keys, checked and with their defaults filled in. */
export type SettingsOf<K extends Keys> = z.output<z.ZodObject<K, z.core.$strict>>;

/** A section of a preset. `null`, the default, leaves it out, and `{}` adds it with its defaults. */
export interface Layer<Name extends string = string, K extends Keys = Keys> {
  /** Its key in a preset. */
  name: Name;
  /** One sentence, for editors and the reference. */
  description: string;
  keys: K;
  /** @internal Every preset has it, so it cannot be `null`. */
  isAlways?: true;
  /** @internal `replaced` leaves the body with no ground, and `optional` suits a body with or without. */
  ground?: 'replaced' | 'optional';
}

/** Work that every body with ground needs, whatever its preset holds. */
export interface Step {
  phase: Phase;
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
export type Ingredient = Module | Step | Layer;

export const defineLayer = <const Name extends string, K extends Keys>(layer: Layer<Name, K>): Layer<Name, K> => layer;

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

/** The keys that belong to no module. */
export const BODY_KEYS = {
  name: z.string().describe('Names the world and its folder. Defaults to the name of the file.'),
  description: z.string().default('').describe('One line for lists of presets.'),
  radiusKm: number(6000, 0.1, 1e6, 'Radius at sea level, or at the datum of a dry body.'),
  terrainAmplitude: number(0.01, 0, 0.25, 'Displacement at elevation 1, as a share of the radius.'),
  peakHeightKm: number(9, 0.001, 1000, 'The height that climate and `--heightmap` read as elevation 1.'),
  worldCells: whole(384, 96, 1024, "Cells along a face's edge of the grid that terrain is simulated on."),
  lod: group('The four whole-body meshes.', {
    class: z.enum(['terrestrial', 'rocky', 'generic']).default('generic').describe('Sets segments and altitudes.'),
    referenceRadiusKm: number(6000, 0.1, 1e6, "The radius at which the class's switch altitudes hold unscaled."),
  }),
};

export type BodyValues = SettingsOf<typeof BODY_KEYS>;

export const layersOf = (recipe: readonly Ingredient[]): Layer[] => [
  ...new Map(recipe.flatMap((part) => ('keys' in part ? [[part.name, part]] : []))).values(),
];

/** A preset's values for a layer, or null if it leaves that out. */
export const settingsIn = <K extends Keys>(preset: object, { name }: Layer<string, K>): SettingsOf<K> | null =>
  (preset as Record<string, SettingsOf<K> | undefined>)[name] ?? null;

export const schemaOf = (recipe: readonly Ingredient[]): z.ZodObject =>
  z.strictObject({
    ...BODY_KEYS,
    ...Object.fromEntries(
      layersOf(recipe).map(({ name, description, keys, isAlways }) => [
        name,
        isAlways ? group(description, keys) : z.strictObject(keys).nullable().default(null).describe(description),
      ]),
    ),
  });

/** The layer that leaves a preset's body with no ground, if it has one. */
export const groundlessLayer = (preset: object, recipe: readonly Ingredient[]): Layer | undefined =>
  layersOf(recipe).find((layer) => layer.ground === 'replaced' && settingsIn(preset, layer));
