// What the ground is at a point, and the Surface that it makes. Maps, the field and chunks all come this way.

struct Ground {
  // Colours are linear.
  vec3 albedo;
  float roughness;
  vec3 emission;
  float liquid;
  float wetness;
  float regolith;
  // Grass, trees, sand and snow.
  vec4 cover;
  // Before exaggeration.
  vec3 normal;
  // From -1 to 1. Under the sea it is the floor's.
  float elevation;
  // How far the elevation is known to the pixel: 0 where it is only the mesh's, which has no sea floor.
  float resolved;
  // The elevation that shading has added to the mesh's.
  float bump;
  // The share of the sun that other ground leaves to it. It is negative where that is not known.
  float sunlit;
  // 1 where the liquid is a lake or a river. 'fall' points down its surface, and is as long as that slope.
  float inland;
  vec3 fall;
};

// The widths of a coast's colour edge and material edge, in elevation: as seen now, and from close by.
uniform vec2 coastWidths;
uniform vec2 nearCoastWidths;

// A texel holds many facets, which spread even a mirror's glint.
const float LEAST_ROUGHNESS = 0.36;

// Ground of which only the shape is known. A world that has regolith is taken to be covered in it.
Ground plainGround(vec3 normal, float elevation) {
  // With no map, the albedo multiplies the mesh's colours.
  vec3 albedo = vec3(HAS_ALBEDO_MAP ? 0.216 : 1.0);
  float regolith = HAS_REGOLITH ? 1.0 : 0.0;
  return Ground(albedo, 0.9, vec3(0.0), 0.0, 0.0, regolith, vec4(0.0), normal, elevation, 0.0, 0.0, -1.0, 0.0, vec3(0.0));
}

// A pixel's size on the ground. It comes from the distance and not from a triangle, so it is the same on every mesh.
float footprintAt(vec3 fromEye, vec3 up) {
  float away = max(length(fromEye), 1e-15);
  // On an irregular body, ground may face an eye that looks across the radius.
  return pixelWidthAt(away) * inversesqrt(max(mix(0.06, 0.4, irregularity()), abs(dot(up, fromEye)) / away));
}

// 1 where the solid part of a sample lies below sea level, and so is ice.
float frozenSea(Ground ground) {
  return HAS_SEA ? fadeOut(-0.1, -0.02, ground.elevation / nearCoastWidths.y) : 0.0;
}

// Waves keep the soil just above sea level wet.
void washShore(inout Surface surface) {
  Ground ground = surface.ground;
  float washed = ground.resolved * fadeOut(0.0, min(coastWidths.y, 2.0 * seaSurfDepth), ground.elevation);
  if (IS_GUESSED) washed *= guessSoil(ground);
  else washed *= fadeOut(0.1, 0.4, ground.liquid + ground.cover.w) * (1.0 - frozenSea(ground));
  surface.wetness = max(surface.wetness, washed);
  surface.film = pow4(washed) * dot(planetDetail, vec3(0.5, 0.25, 0.0));
  surface.ground.albedo *= 1.0 - 0.25 * pow4(washed);
  surface.ground.roughness *= 1.0 - 0.2 * washed;
}

// The first half of groundSurface: what the ground's channels give. Finer detail may follow it.
Surface bareSurface(Ground ground, vec3 position, vec3 up, Fragment fragment) {
  if (IS_GUESSED && HAS_WETNESS) ground.wetness = guessWetness(ground);
  Surface surface = plainSurface(position, up, footprintAt(fragment.fromEye, up), ground, fragment);
  surface.wetness = max(ground.liquid, 0.6 * ground.wetness);
  if (HAS_SEA) washShore(surface);
  // Glowing gas outshines all that it reflects.
  surface.albedo *= HAS_EMISSION && !HAS_GROUND ? vec3(0.0) : surface.ground.albedo;
  surface.roughness *= max(LEAST_ROUGHNESS, surface.ground.roughness);
  return surface;
}

// The second half: the slope, the glow and the water.
void finishSurface(inout Surface surface, Fragment fragment) {
  // Exaggeration multiplies slopes as it does heights.
  float level = dot(surface.ground.normal, surface.up);
  surface.normal = normalize(mix(surface.up * max(level, 1e-3), surface.ground.normal, planetExaggeration));
  vec3 right = dFdx(surface.normal), above = dFdy(surface.normal);
  surface.sparkle = min(1.0, 2.0 * max(dot(right, right), dot(above, above)));
  surface.roughness = sqrt(pow2(surface.roughness) + surface.sparkle);
  if (HAS_EMISSION) surface.emission = fragment.glow * surface.ground.emission;
  if (HAS_LIQUID) coverWithWater(surface, fragment.fromEye);
}

// 'position' is where the ground is drawn, after exaggeration, and 'up' is its unit direction.
Surface groundSurface(Ground ground, vec3 position, vec3 up, Fragment fragment) {
  Surface surface = bareSurface(ground, position, up, fragment);
  finishSurface(surface, fragment);
  return surface;
}
