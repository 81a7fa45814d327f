// The adapter for stored worlds whose manifests list no channels. It guesses them from roughness and colour, by how
// the versions that baked those worlds painted each. No other shading may guess.

const float WATER_ROUGHNESS = 0.31;

// Water is baked smoother than anything else, so a texel's roughness tells how much of it is water.
float guessLiquid(Ground ground) {
  float smoothest = fadeOut(0.0, 0.16 + 5.0 * coastWidths.y, ground.roughness - WATER_ROUGHNESS);
  // With no roughness to go by, water is what is dark and blue.
  float blue = step(1.6 * ground.albedo.r, ground.albedo.b) * step(ground.albedo.r, 0.1);
  return mix(blue, smoothest, roughnessHeld);
}

// Damp ground is baked smoother than dry, and snow and ice smoother still.
float guessWetness(Ground ground) {
  return smoothstep(0.6, 0.66, ground.roughness) * fadeOut(0.66, 0.92, ground.roughness);
}

// The share that is neither water nor ice.
float guessSoil(Ground ground) {
  return smoothstep(0.55, 0.65, ground.roughness);
}

// Plants are green, trees are dark green, sand is pale and snow is white.
vec4 guessCover(Ground ground) {
  if (!HAS_SEA) return vec4(0.0);
  vec3 albedo = max(ground.albedo, 1e-3);
  float plants = fadeOut(1.05, 1.45, albedo.r / albedo.g) * fadeOut(0.4, 0.6, albedo.b / albedo.g);
  float grass = plants * smoothstep(0.045, 0.1, albedo.g);
  float snow = saturate((albedo.b - 0.12) / 0.65) * smoothstep(0.75, 0.9, albedo.b / albedo.r);
  return vec4(grass, plants - grass, smoothstep(0.3, 0.42, albedo.g), snow * step(0.0, ground.elevation));
}

// What to multiply the albedo by when the shares of trees (x) and snow (y) are sharpened. It takes snow to be white on
// dark ground, and woods to be half as bright as the land around them.
vec3 guessEdgeGain(Ground ground, vec2 blurred, vec2 sharp) {
  vec3 albedo = max(ground.albedo, 1e-3);
  vec3 bare = mix(albedo, min(albedo, 0.11), smoothstep(0.0, 0.1, blurred.y));
  return mix(bare, max(albedo, 0.77), sharp.y) / albedo * exp(0.7 * (blurred.x - sharp.x));
}
