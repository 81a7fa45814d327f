import { SURF_GLSL } from './surf.js';
import { WAVES_GLSL } from './waves.js';

/** GLSL to add after the named chunks of three's standard fragment shader. */
export const SEA_FRAGMENT: Record<string, string> = {
  lights_physical_pars_fragment: /* glsl */ `
uniform mat3 seaViewToPlanet;
uniform vec3 seaSkyColor;
uniform vec3 seaBedColor;
// The depth, in elevation, to which the albedo shows the floor.
uniform float seaClarity;
uniform float seaRadiusM;
${WAVES_GLSL}
${SURF_GLSL}

// The mean square slope of all waves under a light breeze.
const float BREEZE_SLOPES = 0.016;
// Cameras expose for the dark sea, and the light has twice crossed the air: both make a glint bright and warm.
const vec3 GLINT_COLOR = vec3(1.9, 1.72, 1.45);
// The change of the water's brightness for a unit of slope away from the eye, and toward the sun.
const vec2 FACET_SHADING = vec2(2.4, 1.2);
const vec3 FOAM_COLOR = vec3(0.88);

// In the camera's frame.
vec3 seaNormal;
// The mean square slope of the waves too small to draw.
float seaSlopes = BREEZE_SLOPES;
// The share of the pixel that is water with no foam on it.
float seaShare = 0.0;

void RE_Direct_Sea(
  const in IncidentLight light, const in vec3 position, const in vec3 normal, const in vec3 viewDir,
  const in vec3 clearcoatNormal, const in PhysicalMaterial material, inout ReflectedLight reflectedLight
) {
  if (seaShare < 1.0) {
    IncidentLight onLand = light;
    onLand.color *= 1.0 - seaShare;
    RE_Direct(onLand, position, normal, viewDir, clearcoatNormal, material, reflectedLight);
  }
  if (seaShare > 0.0) {
    float height = dot(planetViewUp, light.direction);
    vec3 color = light.color * seaShare * smoothstep(-0.01, 0.02, height);
    float entering = saturate(dot(seaNormal, light.direction)) * (1.0 - 0.5 * waterFresnel(dot(seaNormal, viewDir)));
    reflectedLight.directDiffuse += color * entering * BRDF_Lambert(material.diffuseColor);
    // Rolls off like film, so that a bright grazing glint keeps its texture.
    float glint = waterGlint(seaNormal, light.direction, viewDir, seaSlopes);
    reflectedLight.directSpecular += color * GLINT_COLOR * glint / (1.0 + 2.5 * glint);
  }
}
#undef RE_Direct
#define RE_Direct RE_Direct_Sea
`,
  normal_fragment_maps: /* glsl */ `
seaNormal = planetViewUp;
seaShare = planetGround.liquid;
float seaDepthBlur = fwidth(planetGround.elevation) / seaSurfDepth;
// Shore that the waves can run up. What lies under sea level and is not water is ice.
float seaStrand = 0.0;
#ifdef USE_SEA
  seaStrand = planetGround.resolved * step(abs(planetGround.elevation), 2.0 * RUN_UP * seaSurfDepth);
  seaStrand *= max(step(0.0, planetGround.elevation), step(0.01, seaShare)) / max(1.0, 4.0 * seaDepthBlur);
#endif
if (seaShare + seaStrand > 0.0) {
  vec3 fromEye = seaViewToPlanet * -vViewPosition;
  float closeness = 1.0 - planetDetail.z;
  // From orbit the state of the sea shows only in the glint, so it is worked out nowhere else.
  float shown = max(closeness, smoothstep(0.93, 0.975, dot(planetUp, halfway(planetSun, -normalize(fromEye)))));
  float depth = max(0.0, -planetGround.elevation);
  vec4 waves = vec4(0.0);
  if (shown > 0.0) {
    float currents = shown * seaCurrents(planetUp, planetFootprint);
    #ifndef PLANET_FAR
      waves = closeness * seaWaves(fromEye, planetFootprint);
    #endif
    // Only the octaves of waves that are too small to draw count as roughness.
    float undrawn = clamp(log2(planetFootprint * seaRadiusM / 0.01) / 12.0, 0.2, 1.0);
    seaSlopes = BREEZE_SLOPES * undrawn * exp(0.55 * currents + 0.3 * waves.x);
    vec3 slope = waves.yzw - planetUp * dot(waves.yzw, planetUp);
    seaNormal = normalize(normalMatrix * (planetUp - slope));
    diffuseColor.rgb *= 1.0 + seaShare * (closeness * currents * vec3(0.05, 0.16, 0.08) + 0.08 * waves.x);
    // A face turned to the eye shows the dark deep, and one turned to the sun lets more light in.
    diffuseColor.rgb *= exp(-seaShare * dot(slope, FACET_SHADING.x * normalize(fromEye) + FACET_SHADING.y * planetSun));
  }

  #if defined(USE_SEA) && !defined(PLANET_FAR)
  // Lakes and rivers lie above sea level, and have neither a bed to show nor surf.
  float coastal = planetGround.resolved * seaShare * step(planetGround.elevation, 0.0);
  if (seaClarity > 0.0) {
    // The albedo holds the floor already.
    float lit = coastal * smoothstep(0.0, 0.3 * seaSurfDepth, depth) * exp(-3.0 * depth / seaClarity);
    if (lit > 0.02) diffuseColor.rgb *= 1.0 + 0.8 * (lit - 0.02) * seaCaustics(fromEye, planetFootprint);
  } else {
    // Red is the first light that water takes.
    vec3 clarity = exp(-depth / planetCoastWidths.x * vec3(40.0, 11.0, 9.0) * (1.0 + 0.5 * waves.x));
    diffuseColor.rgb = mix(diffuseColor.rgb, seaBedColor, 0.55 * coastal * clarity);
  }

  float surfDepths = -planetGround.elevation / seaSurfDepth;
  if (planetGround.resolved > 0.0 && surfDepths > -2.0 * RUN_UP && surfDepths < 1.5 * max(1.0, seaDepthBlur)) {
    Surf surf = seaSurf(planetUp, surfDepths, seaDepthBlur, waves.x);
    seaShare = max(seaShare, seaStrand * surf.sheet);
    float foam = planetGround.resolved * seaShare * saturate(surf.foam);
    diffuseColor.rgb = mix(diffuseColor.rgb, FOAM_COLOR, foam);
    normal = normalize(mix(normal, seaNormal, seaShare));
    roughnessFactor = mix(roughnessFactor, 0.9, foam);
    seaShare *= 1.0 - foam;
  }
  #endif

  // The sea's own curve across a pixel spreads the glint of a far planet.
  seaSlopes += 2.0 * pow2(planetFootprint);
  normal = normalize(mix(normal, seaNormal, seaShare));
  roughnessFactor = mix(roughnessFactor, sqrt(sqrt(seaSlopes)), seaShare);
}
`,
  lights_fragment_end: /* glsl */ `
// A scene's environment map is the sky, where it has one.
#ifndef USE_ENVMAP
if (seaShare > 0.0) {
  // Rough water turns its facets toward a low eye, and so never becomes a perfect mirror.
  float facing = max(dot(seaNormal, geometryViewDir), 0.0) + 0.8 * sqrt(seaSlopes);
  float low = pow4(1.0 - abs(dot(reflect(-geometryViewDir, seaNormal), planetViewUp)));
  vec3 sky = mix(0.07 * seaSkyColor, 0.1 * sqrt(seaSkyColor), low);
  float daylight = smoothstep(-0.08, 0.4, dot(planetUp, planetSun));
  reflectedLight.indirectSpecular += seaShare * waterFresnel(facing) * sky * daylight * planetSunColor;
}
#endif
`,
};
