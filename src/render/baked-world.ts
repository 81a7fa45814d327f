import type { ChannelName } from '../format/channels.js';
import { mapsOf } from '../format/manifest.js';
import { InputError } from '../recipe/input-error.js';
import { mapGround } from '../sampling/pictures/map-ground.js';
import { withChannels } from '../shading/ground/guessed-channels.js';
import { footprintOf } from '../sphere/cube.js';
import type { Subject } from './contact-sheet.js';
import { readGroundMaps } from './ground-maps.js';
import { measureWorld } from './land-figures.js';
import { openToDraw, readShadedWorld } from './shaded-world.js';

/** Any one of these is enough to draw. */
const DRAWN: ChannelName[] = ['albedo', 'normal', 'height', 'biomes', 'emission'];

/** A baked world as a contact sheet's subject: its maps, and never its field. Only its manifest is read here. */
export async function openWorld(location: string): Promise<Subject> {
  const world = await openToDraw(location);
  const manifest = withChannels(world.manifest);
  const { preset, seed, radiusKm, maps } = manifest;
  const [drawn] = DRAWN.flatMap((name) => mapsOf(name, manifest));
  if (!drawn) {
    throw new InputError(
      `${world.folder} has no albedo, height, normal or biome map to draw; bake it with one, or use --preset and --seed`,
    );
  }
  return {
    title: `${preset.name}, seed ${seed}, baked at ${drawn.size}`,
    radiusKm,
    finestFootprint: footprintOf(Math.max(...Object.values(maps).map(({ size }) => size))),
    async ground(channels, footprint, faces) {
      const read = await readGroundMaps(world.folder, manifest, footprint, { channels, faces });
      return mapGround(read.maps, read.amplitude);
    },
    shadedWorld: (pixels) => readShadedWorld(world, pixels),
    measure: async () => ({ preset: preset.name, seed, ...(await measureWorld(world.folder, world.manifest)) }),
    imported: manifest.imported,
  };
}
