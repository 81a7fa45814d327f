// How the ground scatters a light. Each function gives radiance for unit irradiance.

// How far regolith departs from a matte surface, from 0 to 1.
uniform float groundBackscatter;

// The height of the opposition surge, and its half-width as the tangent of half the phase angle.
const vec2 SURGE = vec2(0.35, 0.06);
// The mean square slope of a film of water on the ground.
const float FILM_SLOPES = 0.06;
// What rock and soil reflect straight back from their surface.
const float GROUND_REFLECTANCE = 0.04;

// The share of a light that the facets mirror toward the eye and so keep from the ground (Schlick 1994).
vec3 groundFresnel(Surface surface, vec3 toLight) {
  float grazing = 1.0 - saturate(dot(halfway(toLight, surface.toEye), surface.toEye));
  return mix(mix(vec3(GROUND_REFLECTANCE), surface.albedo, surface.metalness), vec3(1.0), pow4(grazing) * grazing);
}

// The highlight of glTF's material, before that share: Trowbridge and Reitz's facets with Smith's masking.
float groundHighlight(Surface surface, vec3 toLight) {
  vec3 facet = halfway(toLight, surface.toEye);
  float spread = pow4(clamp(surface.roughness, 0.05, 1.0));
  float lit = saturate(dot(surface.normal, toLight)), seen = saturate(dot(surface.normal, surface.toEye));
  float facets = spread / (PI * pow2(pow2(saturate(dot(surface.normal, facet))) * (spread - 1.0) + 1.0));
  float hidden = lit * sqrt(mix(seen * seen, 1.0, spread)) + seen * sqrt(mix(lit * lit, 1.0, spread));
  return facets * lit * 0.5 / max(hidden, 1e-6);
}

// Regolith's brightness over a matte surface's. It follows Lommel and Seeliger's law when lit from behind the eye,
// so a full disc is flat to its edge, and turns to Lambert's toward a crescent (after McEwen 1991).
float regolithGain(vec3 normal, vec3 toLight, vec3 toEye) {
  float phase = dot(toLight, toEye);
  float seeliger = 2.0 / (saturate(dot(normal, toLight)) + saturate(dot(normal, toEye)) + 0.02);
  float surge = SURGE.x / (1.0 + sqrt(max(0.0, 1.0 - phase) / max(1e-4, 1.0 + phase)) / SURGE.y);
  return mix(1.0, seeliger, 0.2 + 0.75 * pow2(saturate(0.5 + 0.5 * phase))) * (0.9 + surge);
}

vec3 groundReflection(Surface surface, vec3 toLight) {
  vec3 fresnel = groundFresnel(surface, toLight);
  vec3 matte = (1.0 - fresnel) * saturate(dot(surface.normal, toLight)) * matteReflection(surface);
  vec3 highlight = fresnel * groundHighlight(surface, toLight);
  if (HAS_REGOLITH) {
    matte *= mix(1.0, regolithGain(surface.normal, toLight, surface.toEye), groundBackscatter * surface.ground.regolith);
    highlight *= 1.0 - surface.ground.regolith;
  }
  // Soil and leaves shade their own highlights until water fills the gaps.
  if (HAS_WETNESS) highlight *= 0.15 + 0.45 * surface.wetness;
  if (HAS_SEA && surface.film > 0.0) {
    highlight += surface.film * waterGlint(surface.normal, toLight, surface.toEye, FILM_SLOPES + surface.sparkle);
  }
  return matte + highlight;
}
