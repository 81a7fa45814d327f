/** The sections of a preset, from which its schema is assembled. */

import { z } from 'zod';
import { group, number, whole } from './values.js';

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

export const defineLayer = <const Name extends string, K extends Keys>(layer: Layer<Name, K>): Layer<Name, K> => layer;

/** The keys that belong to no module. */
export const BODY_KEYS = {
  name: z.string().describe('Names the world and its folder. Defaults to the name of the file.'),
  description: z.string().default('').describe('One line for lists of presets.'),
  radiusKm: number(6000, 0.1, 1e6, 'Radius at sea level, or at the datum of a dry body.'),
  terrainAmplitude: number(0.01, 0, 0.8, 'Displacement at elevation 1, as a share of the radius.'),
  peakHeightKm: number(9, 0.001, 1000, 'The height that climate and `--heightmap` read as elevation 1.'),
  worldCells: whole(384, 96, 1024, "Cells along a face's edge of the grid that terrain is simulated on."),
  lod: group('The four whole-body meshes.', {
    class: z.enum(['terrestrial', 'rocky', 'generic']).default('generic').describe('Sets segments and altitudes.'),
    referenceRadiusKm: number(6000, 0.1, 1e6, "The radius at which the class's switch altitudes hold unscaled."),
  }),
};

export type BodyValues = SettingsOf<typeof BODY_KEYS>;

/** A preset's values for a layer, or null if it leaves that out. */
export const settingsIn = <K extends Keys>(preset: object, { name }: Layer<string, K>): SettingsOf<K> | null =>
  (preset as Record<string, SettingsOf<K> | undefined>)[name] ?? null;
