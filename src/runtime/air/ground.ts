import type { ShaderAdditions } from '../surface-material.js';

/** What the air and clouds add to the surface's fragment shader: the light that reaches the ground, and aerial perspective. */
export const groundFragment = (aerialPerspective: string): ShaderAdditions => ({
  common: /* glsl */ `
${aerialPerspective}
uniform float airClipRadius;
uniform float airPassMix;
uniform bool airLeftToPass;
vec3 airSunShare = vec3(1.0);
`,
  lights_physical_pars_fragment: /* glsl */ `
// Only the sun shines through the air. A lamp on the ground keeps its colour.
void RE_Direct_Air(
  const in IncidentLight light, const in vec3 position, const in vec3 normal, const in vec3 viewDir,
  const in vec3 clearcoatNormal, const in PhysicalMaterial material, inout ReflectedLight reflectedLight
) {
  IncidentLight shaded = light;
  float isSun = smoothstep(0.9, 0.98, dot(light.direction, normalize(normalMatrix * planetSun)));
  shaded.color *= mix(vec3(1.0), airSunShare, isSun);
  RE_Direct(shaded, position, normal, viewDir, clearcoatNormal, material, reflectedLight);
}
#undef RE_Direct
#define RE_Direct RE_Direct_Air
`,
  logdepthbuf_fragment: /* glsl */ `
vec3 airDirection = airSight(vPlanetPosition);
vec2 airPixelSize = airPixel(vPlanetPosition, airDirection);
// The sine of the ray's angle to the vertical, times the radius: how far it passes from the centre.
planetLimbClip = step(airClipRadius, length(cross(vPlanetPosition, airDirection)));
planetPassMix = airPassMix;
float airRadius = length(vPlanetPosition);
float airRise = dot(vPlanetPosition, planetSun) / airRadius;
airSunShare = airSunlight(airRadius, max(airRise, 0.0));
vec3 airSky = airSkylight(airRadius, airRise) * airGain;
// Near the ground, shade is also lit by the sunlit land around it.
// Both are scaled up where a thin sky is drawn deeper than it is.
airSky = airSky * sqrt(skyDepthScale) + planetDetail.x * 0.9 * airSky.g * skyDepthScale * airSunShare;
#ifdef PLANET_CLOUDS
  float airShade = cloudShadow(vPlanetPosition, length(fwidth(vPlanetPosition)));
  // Some of what a cloud takes from the beam comes down as grey light. An eye under it adapts, and sees more.
  airSky += mix(0.22, 0.5, planetDetail.x) * airShade * max(airRise, 0.0) * airSunShare;
  airSunShare *= 1.0 - airShade;
#endif
`,
  lights_fragment_begin: /* glsl */ `
irradiance += airSky * planetSunColor * (1.0 - planetEclipse);
`,
  opaque_fragment: /* glsl */ `
#ifndef PLANET_DIAGNOSTIC
  if (!airLeftToPass) {
    AirRay airSeen = aerialPerspective(vPlanetPosition, airDirection, airPixelSize, 0.0, false);
    gl_FragColor.rgb = gl_FragColor.rgb * airSeen.transmittance + airSeen.inscatter * (1.0 - planetEclipse);
  }
  if (planetLimbClip > 0.5) discard;
#endif
`,
});
