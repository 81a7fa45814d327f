/**
 * The adapter for stored worlds whose manifests list no channels. It tells from their presets which channels they
 * would have, and guessed-channels.glsl guesses the values. No other code may guess.
 */
import type { Manifest } from '../../format/manifest.js';
import { appearanceOf } from '../appearance.js';

/** The manifest as it would be with channels, for everything that draws. One that has them is returned as it is. */
export function withChannels(manifest: Manifest): Manifest {
  if (manifest.channels) return manifest;
  const { field, preset } = manifest;
  const { ocean, terrainAmplitude } = appearanceOf(manifest);
  const names = ['albedo', 'roughness'];
  if (!preset.giant) names.push('normal', 'height', 'surface');
  if (ocean) names.push('liquid', 'wetness');
  else if (terrainAmplitude > 0 && !preset.giant) names.push('regolith');
  // A map named `wetness` is a cause's here, which those versions did not draw by.
  const { wetness: _, ...maps } = manifest.maps;
  return {
    ...manifest,
    channels: Object.fromEntries(names.map((name) => [name, {}])),
    maps,
    field: field && { ...field, outputs: field.outputs.map((name) => (name === 'biome.water' ? 'liquid' : name)) },
  };
}
