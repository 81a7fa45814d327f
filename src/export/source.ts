/** The world that an export reads. Everything comes from its stored field, so it matters not how its maps are stored. */

import { compileStoredField } from '../files/load-sampler.js';
import { StoredWorld } from '../files/stored-world.js';
import { ALBEDO } from '../format/channels.js';
import type { FieldEntry } from '../format/manifest.js';
import type { CompiledKernel } from '../graph/kernel.js';
import { InputError } from '../recipe/input-error.js';

export interface Source {
  world: StoredWorld;
  field: FieldEntry;
  kernel: CompiledKernel;
  hasGround: boolean;
  /** Displacement at elevation 1, as a share of the radius and in metres. */
  amplitude: number;
  peakM: number;
}

const SURFACE_OUTPUTS = [...ALBEDO, 'roughness'];

export async function openSource(location: string): Promise<Source> {
  const world = await StoredWorld.open(location);
  const { field, preset, radiusKm } = world.manifest;
  if (!field) {
    throw new InputError(`${location} has no field to export from; bake it again with no "--without field"`);
  }
  const damaged = (what: string) => new InputError(`${location} is damaged: ${what}; bake the world again`);
  const { outputs } = field;
  // Biomes and causes give their names to files.
  if (!outputs.every((name) => /^[\w-]+(\.[\w-]+)*$/.test(name))) throw damaged('an output of its field is misnamed');
  if (!SURFACE_OUTPUTS.every((name) => outputs.includes(name))) throw damaged('its field has no colour');
  const hasGround = outputs.includes('elevation');
  const amplitude = hasGround ? preset.terrainAmplitude : 0;
  if (typeof amplitude !== 'number' || amplitude < 0) throw damaged('its preset has no terrainAmplitude');

  const kernel = await compileStoredField(world, field);
  return { world, field, kernel, hasGround, amplitude, peakM: 1000 * amplitude * radiusKm };
}
