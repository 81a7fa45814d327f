/** A preset's type and schema, assembled from the modules. */

import type { Feature } from '../recipe/feature.js';
import type { BodyValues, SettingsOf } from '../recipe/layer.js';
import { groundlessLayer, schemaOf } from '../recipe/module.js';
import { complete, shapeOf } from '../recipe/shape.js';
import { BUILT_IN } from './recipe.js';

type BuiltInLayer = Extract<(typeof BUILT_IN)[number], { keys: unknown }>;
type Layers = { [L in BuiltInLayer as L['name']]: SettingsOf<L['keys']> | (L['name'] extends 'colors' ? never : null) };

/** Every value of a planet but its seed. A layer that the planet lacks is `null`. */
export type Preset = BodyValues & Layers & { features: Feature[] };

export const presetSchema = schemaOf(BUILT_IN);

export const hasGround = (preset: Preset): boolean => !groundlessLayer(preset, BUILT_IN);

/**
 * A manifest's preset with this version's keys: those added since the bake take their defaults, and those that it does
 * not know are dropped. Ranges are not checked, since they were the baker's.
 */
export const completePreset = (stored: object): Preset => complete(shapeOf(presetSchema), stored) as Preset;
