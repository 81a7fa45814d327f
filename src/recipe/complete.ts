import type { Preset } from '../modules/preset.js';
import { keysOf, presetShape, type Shape } from './shape.js';
import { isValues } from './source.js';

function complete(shape: Shape, stored: unknown): unknown {
  const value = stored === undefined ? shape.default : stored;
  if (!isValues(value)) return value;
  return Object.fromEntries(Object.entries(keysOf(shape)).map(([key, child]) => [key, complete(child, value[key])]));
}

/**
 * A manifest's preset with this version's keys: those added since the bake take their defaults, and those that it does
 * not know are dropped. Ranges are not checked, since they were the baker's.
 */
export const completePreset = (stored: object): Preset => complete(presetShape(), stored) as Preset;
