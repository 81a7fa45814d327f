import { type Preset, presetSchema } from '../modules/preset.js';
import { InputError } from './input-error.js';

const GIANT_LAYERS = ['giant', 'atmosphere', 'rings'];

/** Refuses a giant that has any layer of a solid body. `where` names the source of its `giant` key. */
export function checkGiant(preset: Preset, where: string): void {
  if (!preset.giant) return;
  const solid = Object.entries(presetSchema.shape)
    .filter(([key, schema]) => !GIANT_LAYERS.includes(key) && schema.safeParse(null).success)
    .map(([key]) => key)
    .filter((key) => preset[key as keyof Preset] !== null);
  if (solid.length === 0) return;
  throw new InputError(
    `${where}: a giant has no ground, so it cannot have ${solid.join(', ')}; set ${solid.length > 1 ? 'those' : 'that'} to null, or giant to null`,
  );
}
