/**
 * The adapter for stored worlds whose manifests list no channels. It guesses liquid, wetness, cover and regolith from
 * their presets, roughness and colours, by how the versions that baked them painted each. No other code may guess.
 */
import type { Manifest } from '../../format/manifest.js';
import { appearanceOf } from '../appearance.js';
import type { SurfaceExtension } from '../surface-material.js';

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

/** The surface's shader calls these functions where `USE_GUESSED_CHANNELS` is defined. */
export const GUESSED_CHANNELS: SurfaceExtension = {
  fragment: {
    common: '#define USE_GUESSED_CHANNELS',
    color_pars_fragment: /* glsl */ `
// Water is baked smoother than anything else, so a texel's roughness tells how much of it is water.
float guessLiquid(Ground ground) {
  const float WATER_ROUGHNESS = 0.31;
  float smoothest = 1.0 - smoothstep(0.0, 0.16 + 5.0 * planetCoastWidths.y, ground.roughness - WATER_ROUGHNESS);
  // With no roughness to go by, water is what is dark and blue.
  float blue = step(1.6 * ground.albedo.r, ground.albedo.b) * step(ground.albedo.r, 0.1);
  return mix(blue, smoothest, roughnessHeld);
}

// Damp ground is baked smoother than dry, and snow and ice smoother still.
float guessWetness(Ground ground) {
  return smoothstep(0.6, 0.66, ground.roughness) * (1.0 - smoothstep(0.66, 0.92, ground.roughness));
}

// The share that is neither water nor ice.
float guessSoil(Ground ground) {
  return smoothstep(0.55, 0.65, ground.roughness);
}

// Plants are green, trees are dark green, sand is pale and snow is white.
vec4 guessCover(Ground ground) {
  #ifdef USE_SEA
    vec3 albedo = max(ground.albedo, 1e-3);
    float plants = (1.0 - smoothstep(1.05, 1.45, albedo.r / albedo.g)) * (1.0 - smoothstep(0.4, 0.6, albedo.b / albedo.g));
    float grass = plants * smoothstep(0.045, 0.1, albedo.g);
    float snow = saturate((albedo.b - 0.12) / 0.65) * smoothstep(0.75, 0.9, albedo.b / albedo.r);
    return vec4(grass, plants - grass, smoothstep(0.3, 0.42, albedo.g), snow * step(0.0, ground.elevation));
  #else
    return vec4(0.0);
  #endif
}

// What to multiply the albedo by when the shares of trees (x) and snow (y) are sharpened. It takes snow to be white on
// dark ground, and woods to be half as bright as the land around them.
vec3 guessEdgeGain(Ground ground, vec2 blurred, vec2 sharp) {
  vec3 albedo = max(ground.albedo, 1e-3);
  vec3 bare = mix(albedo, min(albedo, 0.11), smoothstep(0.0, 0.1, blurred.y));
  return mix(bare, max(albedo, 0.77), sharp.y) / albedo * exp(0.7 * (blurred.x - sharp.x));
}
`,
  },
};
