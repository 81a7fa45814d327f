import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { MANIFEST_FILE, type Manifest } from '../../manifest/manifest.js';
import { parseManifest } from '../../manifest/read.js';
import { InputError } from '../../preset/input-error.js';
import type { Preset } from '../../preset/schema.js';
import { systemReason } from '../../preset/system-error.js';
import { readRings } from './baked-rings.js';
import { bakedSource, isBiomeMap } from './baked-source.js';
import type { Subject } from './contact-sheet.js';
import { airOf } from './sunlight.js';

const DRAWN_MAPS = ['albedo', 'height', 'normal'];

async function readManifest(folder: string): Promise<Manifest> {
  const file = join(folder, MANIFEST_FILE);
  const text = await readFile(file, 'utf8').catch((error) => {
    throw new InputError(
      `cannot read ${file}: ${systemReason(error)}; name a folder that "planetgen bake" wrote, or use --preset and --seed`,
    );
  });
  try {
    return parseManifest(JSON.parse(text));
  } catch (cause) {
    const reason = cause instanceof SyntaxError ? 'broken JSON; bake the world again' : (cause as Error).message;
    throw new InputError(`${file}: ${reason}`, { cause });
  }
}

/** A baked world as a contact sheet's subject. Only its manifest is read here. */
export async function openWorld(folder: string): Promise<Subject> {
  const manifest = await readManifest(folder);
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
    air: airOf({ ...(preset as Preset), radiusKm }),
    rings: await readRings(folder, manifest),
  };
}
