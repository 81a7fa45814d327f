import { StoredWorld } from '../files/stored-world.js';
import { completePreset } from '../modules/preset.js';
import { InputError } from '../recipe/input-error.js';
import { airOf } from '../shading/sunlight.js';
import { readRings } from './baked-rings.js';
import { bakedSource, isBiomeMap } from './baked-source.js';
import type { Subject } from './contact-sheet.js';

const DRAWN_MAPS = ['albedo', 'height', 'normal'];

/** A baked world as a contact sheet's subject. Only its manifest is read here. */
export async function openWorld(location: string): Promise<Subject> {
  const { folder, manifest } = await StoredWorld.open(location);
  const { preset, seed, radiusKm, maps } = manifest;
  const drawn = Object.keys(maps).find((name) => DRAWN_MAPS.includes(name) || isBiomeMap(name));
  if (!drawn) {
    throw new InputError(
      `${folder} has no albedo, height, normal or biome map to draw; bake it with one, or use --preset and --seed`,
    );
  }
  return {
    title: `${preset.name}, seed ${seed}, baked at ${maps[drawn].size}`,
    source: bakedSource(folder, manifest),
    radiusKm,
    air: airOf({ ...completePreset(preset), radiusKm }),
    rings: await readRings(folder, manifest),
  };
}
