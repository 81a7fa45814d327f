/** GLSL that wraps three's response to one light with what is particular to a planet's ground. */
export const GROUND_LIGHT_GLSL = /* glsl */ `
// How far regolith departs from a matte surface, from 0 to 1.
uniform float planetBackscatter;

// The sine of the angle below the horizon at which a light no longer reaches even a slope that faces it.
const float TWILIGHT = 0.12;
// The height of the opposition surge, and its half-width as the tangent of half the phase angle.
const vec2 SURGE = vec2(0.35, 0.06);
// The mean square slope of a film of water on the ground.
const float FILM_SLOPES = 0.06;

float waterFresnel(float cosine) {
  float grazing = 1.0 - saturate(cosine);
  return 0.02 + 0.98 * pow4(grazing) * grazing;
}

// Between two unit vectors. It is 0 where they are opposite.
vec3 halfway(vec3 a, vec3 b) {
  return (a + b) / max(length(a + b), 1e-6);
}

// Radiance for unit irradiance from water whose facets have this mean square slope (Cox and Munk 1954).
// A sea has more very steep and very flat facets than a Gaussian would, so the tail is a power law.
float waterGlint(vec3 normal, vec3 toLight, vec3 toEye, float slopes) {
  vec3 facet = halfway(toLight, toEye);
  float level = max(pow2(saturate(dot(normal, facet))), 1e-3);
  float spread = 1.0 + (1.0 - level) / (3.0 * level * slopes);
  float facets = 1.0 / (PI * slopes * pow4(spread) * pow2(level));
  float lit = saturate(dot(normal, toLight)), hidden = 0.6 * sqrt(slopes);
  return waterFresnel(dot(facet, toEye)) * facets * lit / (4.0 * (lit + hidden) * (abs(dot(normal, toEye)) + hidden));
}

// Regolith's brightness over a matte surface's. It follows Lommel and Seeliger's law when lit from behind the eye,
// so a full disc is flat to its edge, and turns to Lambert's toward a crescent (after McEwen 1991).
float regolithGain(vec3 normal, vec3 toLight, vec3 toEye) {
  float phase = dot(toLight, toEye);
  float seeliger = 2.0 / (saturate(dot(normal, toLight)) + saturate(dot(normal, toEye)) + 0.02);
  float surge = SURGE.x / (1.0 + sqrt(max(0.0, 1.0 - phase) / max(1e-4, 1.0 + phase)) / SURGE.y);
  return mix(1.0, seeliger, 0.2 + 0.75 * pow2(saturate(0.5 + 0.5 * phase))) * (0.9 + surge);
}

void RE_Direct_Planet(
  const in IncidentLight light, const in vec3 position, const in vec3 normal, const in vec3 viewDir,
  const in vec3 clearcoatNormal, const in PhysicalMaterial material, inout ReflectedLight reflectedLight
) {
  // Without the body's own shadow, mountains would shine far into the night side.
  IncidentLight shaded = light;
  shaded.color *= smoothstep(-TWILIGHT, 0.0, dot(planetViewUp, light.direction));
  ReflectedLight lit = ReflectedLight(vec3(0.0), vec3(0.0), vec3(0.0), vec3(0.0));
  RE_Direct(shaded, position, normal, viewDir, clearcoatNormal, material, lit);
  #ifdef USE_REGOLITH
    lit.directDiffuse *= mix(1.0, regolithGain(normal, light.direction, viewDir), planetBackscatter * planetGround.regolith);
    lit.directSpecular *= 1.0 - planetGround.regolith;
  #endif
  #ifdef USE_WETNESS
    // Soil and leaves shade their own highlights until water fills the gaps.
    lit.directSpecular *= 0.15 + 0.45 * planetWetness;
  #endif
  #ifdef USE_SEA
    if (planetClearcoat > 0.0) {
      float film = waterGlint(normal, light.direction, viewDir, FILM_SLOPES + planetSparkle);
      lit.directSpecular += shaded.color * planetClearcoat * film;
    }
  #endif
  reflectedLight.directDiffuse += lit.directDiffuse;
  reflectedLight.directSpecular += lit.directSpecular;
}
#undef RE_Direct
#define RE_Direct RE_Direct_Planet
`;
