/**
 * Pins are hashes of what a few frozen presets bake, one for each map and for each output of the stored field.
 * The presets hold every value, so only a change to the generator can move a pin.
 */
import { createHash } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { join, parse } from 'node:path';
import { decode } from 'fast-png';
import { loadPreset } from '../../src/files/presets/load.js';
import { directionOf, mean, openWorld, sampleField, texelsOf } from '../bake/baked-world.js';
import { everyCause, quickBake } from '../worlds.js';

export const PINS_FILE = join(import.meta.dirname, 'pins.json');
const PRESETS = join(import.meta.dirname, 'presets');

export const FROZEN_PRESETS = readdirSync(PRESETS).map((file) => ({
  name: parse(file).name,
  file: join(PRESETS, file),
}));

/** With every default filled in. The layers that it lacks are left out, so a new layer changes no file. */
export const writtenOut = async (file: string) =>
  Object.fromEntries(Object.entries(await loadPreset(file)).filter(([, value]) => value !== null));

/** The mean tells a change in rounding from a change in the planet. */
function pinOf(parts: (Uint8Array | Uint16Array | Float32Array)[]): string {
  const hash = createHash('sha256');
  for (const part of parts) hash.update(part);
  return `${hash.digest('hex').slice(0, 16)}, mean ${mean(parts.map(mean)).toPrecision(5)}`;
}

/** Bakes a preset into `out`, and gives the pins of that world by name. Pixels are hashed, not their compression. */
export async function bakePins(file: string, out: string): Promise<Record<string, string>> {
  const options = { preset: file, seed: 42, size: 64, with: await everyCause(file), without: ['meshes', 'preview'] };
  const world = openWorld((await quickBake({ ...options, out })).folder);
  const { maps, rings } = world.manifest;
  const pins: Record<string, string> = {};
  for (const [name, { channels }] of Object.entries(maps)) {
    const faces = world.map(name).images.map(({ data }) => data);
    if (!channels) pins[`map ${name}`] = pinOf(faces);
    // Biomes are packed three to a map, so a new one may shift the others to another place.
    for (const [index, channel] of channels?.entries() ?? []) {
      if (channel) pins[`map channel ${channel}`] = pinOf(faces.map((face) => face.filter((_, i) => i % 3 === index)));
    }
  }
  for (const name of rings ? ['color', 'opacity'] : [])
    pins[`rings ${name}`] = pinOf([decode(world.read(rings[name])).data]);
  // A footprint of 0 reaches the detail that no map is fine enough to hold.
  const directions = [...texelsOf(13)].flatMap((texel) => directionOf(texel, 13));
  for (const [name, values] of Object.entries(sampleField(world, directions, 0)))
    pins[`field ${name}`] = pinOf([values]);
  return Object.fromEntries(Object.entries(pins).sort());
}
