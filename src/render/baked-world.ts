import { join } from 'node:path';
import sharp from 'sharp';
import { readInside } from '../files/read-inside.js';
import { StoredWorld } from '../files/stored-world.js';
import type { ChannelName } from '../format/channels.js';
import { hasGround, type Manifest, mapsOf } from '../format/manifest.js';
import { completePreset } from '../modules/preset.js';
import type { RingStrip } from '../modules/skies/rings.js';
import { InputError } from '../recipe/input-error.js';
import { airOf } from '../shading/sunlight.js';
import { unreadableImage } from './baked-face.js';
import { bakedSource } from './baked-source.js';
import { SHEET_CHANNELS, type Subject } from './contact-sheet.js';

/** Any one of these is enough to draw. */
const DRAWN: ChannelName[] = ['albedo', 'normal', 'height', 'biomes', 'emission'];

/** A baked world as a contact sheet's subject. Only its manifest and its rings are read here. */
export async function openWorld(location: string): Promise<Subject> {
  const { folder, manifest } = await StoredWorld.open(location);
  const { preset, seed, radiusKm } = manifest;
  const [drawn] = DRAWN.flatMap((name) => mapsOf(name, manifest));
  if (!drawn) {
    throw new InputError(
      `${folder} has no albedo, height, normal or biome map to draw; bake it with one, or use --preset and --seed`,
    );
  }
  return {
    title: `${preset.name}, seed ${seed}, baked at ${drawn.size}`,
    source: bakedSource(folder, manifest, SHEET_CHANNELS),
    radiusKm,
    air: airOf({ ...completePreset(preset), radiusKm }, hasGround(manifest)),
    rings: await readRings(folder, manifest),
  };
}

/** A baked world's rings as its files hold them. */
export async function readRings(folder: string, { rings, radiusKm }: Manifest): Promise<RingStrip | null> {
  if (!rings) return null;
  const read = (path: string, colorSpace: string): Promise<Buffer> =>
    readInside(folder, path)
      .then((bytes) =>
        sharp(bytes).resize(rings.size, 1, { fit: 'fill' }).removeAlpha().toColourspace(colorSpace).raw().toBuffer(),
      )
      .catch((cause) => {
        throw unreadableImage(join(folder, path), cause);
      });
  return {
    inner: rings.innerRadiusKm / radiusKm,
    outer: rings.outerRadiusKm / radiusKm,
    color: await read(rings.color, 'srgb'),
    opacity: await read(rings.opacity, 'b-w'),
  };
}
