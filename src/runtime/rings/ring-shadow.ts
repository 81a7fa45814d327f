import { RING_STRIP_GLSL } from './ring-strip.js';

/** GLSL for the surface: each light is dimmed by the rings that it crosses on its way. */
export const RING_SHADOW_GLSL = /* glsl */ `
#ifndef PLANET_DIAGNOSTIC
${RING_STRIP_GLSL}
// 1 while the rings are shown.
uniform float ringShadow;

// Light that the rings scatter onward keeps their shadow from being black.
const float RING_GLOW = 0.025;

void RE_Direct_Ringed(
  const in IncidentLight light, const in vec3 position, const in vec3 normal, const in vec3 viewDir,
  const in vec3 clearcoatNormal, const in PhysicalMaterial material, inout ReflectedLight reflectedLight
) {
  vec3 toward = normalize(light.direction * normalMatrix);
  float sine = max(abs(toward.y), 1e-3);
  float reach = -vPlanetPosition.y / (toward.y < 0.0 ? -sine : sine);
  RingSample ring = sampleRings(length(vPlanetPosition.xz + toward.xz * max(reach, 0.0)));
  IncidentLight shaded = light;
  float stopped = ringShadow * (1.0 - RING_GLOW) * ring.cover * (1.0 - exp(-ring.depth / sine));
  shaded.color *= 1.0 - stopped;
  if (dot(toward, planetSun) > 0.98) planetEclipse = stopped;
  RE_Direct(shaded, position, normal, viewDir, clearcoatNormal, material, reflectedLight);
}
#undef RE_Direct
#define RE_Direct RE_Direct_Ringed
#endif
`;

/** Sunlit rings light the planet's night, most at middle latitudes: from the equator they are seen edge on. */
export const RINGSHINE_GLSL = /* glsl */ `
#ifndef PLANET_DIAGNOSTIC
{
  const float RINGSHINE = 0.2, UNLIT_FACE = 0.35;
  vec3 up = normalize(vPlanetPosition);
  float meanOpacity = textureLod(ringOpacity, vec2(0.5), 16.0).r;
  float skyShare = 2.6 * abs(up.y) * (1.0 - up.y * up.y) * ringSpan.y / pow2(ringSpan.x) / (0.5 + ringSpan.y);
  float face = abs(planetSun.y) * (up.y * planetSun.y > 0.0 ? 1.0 : UNLIT_FACE);
  // At midnight the planet's shadow covers the nearest part of them.
  float unshaded = 0.7 + 0.3 * dot(up, planetSun);
  float shine = ringShadow * RINGSHINE * meanOpacity * skyShare * face * unshaded;
  reflectedLight.indirectDiffuse += shine * planetSunColor * BRDF_Lambert(material.diffuseColor);
}
#endif
`;
