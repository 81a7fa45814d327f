import { ShaderChunk } from 'three';
import { NOISE_GLSL } from '../noise.js';
import { STATE_GLSL } from '../planet-state.js';
import { GROUND_GLSL } from './ground.js';
import { GROUND_LIGHT_GLSL } from './ground-light.js';

/** The colour edge and the material edge of a coast, in elevation. */
export const COAST_WIDTHS = { near: [0.004, 0.0014], far: [0.016, 0.006] };

/** The kinds of light differ between versions of three, and GLSL rejects a count that is not defined. */
const LIGHT_COUNTS = new Set(ShaderChunk.lights_fragment_begin.match(/\bNUM_(\w+_LIGHTS|LIGHT_PROBE_GRIDS)\b/g));

/** GLSL to add after the named chunks of three's standard vertex shader. */
export const SURFACE_VERTEX: Record<string, string> = {
  common: /* glsl */ `
attribute vec3 surfaceDirection;
varying vec3 vSurfaceDirection;
// In the planet's own frame, in radii.
varying vec3 vPlanetPosition;
varying vec3 vMeshNormal;
varying float vMeshElevation;
uniform float planetAmplitude;
${STATE_GLSL}
`,
  begin_vertex: /* glsl */ `
vSurfaceDirection = surfaceDirection;
vMeshNormal = normal;
vMeshElevation = planetAmplitude > 0.0 ? (length(transformed) - 1.0) / planetAmplitude : 0.0;
transformed = mix(surfaceDirection, transformed, planetExaggeration);
vPlanetPosition = transformed;
`,
};

/**
 * GLSL to add after the named chunks of three's standard fragment shader. The cube maps are read with the direction
 * as it is: they follow the GPU's convention, not the mirrored one of three's environment maps.
 */
export const SURFACE_FRAGMENT: Record<string, string> = {
  common: /* glsl */ `
varying vec3 vSurfaceDirection;
varying vec3 vPlanetPosition;
varying vec3 vMeshNormal;
varying float vMeshElevation;
uniform mat3 normalMatrix;
// The material's emissiveIntensity.
uniform float planetGlow;
${STATE_GLSL}

// What the parts worked out for this fragment, for the diagnostic views. Each stays 0 on a world without that part.
// Elevation that the material adds to the mesh's.
float planetBump = 0.0;
// What is added to roughness squared against sparkle.
float planetSparkle = 0.0;
// The widths of the coast's colour edge and material edge.
vec2 planetCoastWidths = vec2(0.0);
float planetWetness = 0.0;
// 1 where the limb clip hides the fragment.
float planetLimbClip = 0.0;
// The share of the air that the post pass draws, the rest being the shell's.
float planetPassMix = 0.0;

// The share of sunlight that rings keep from the ground, and so from the air over it.
float planetEclipse = 0.0;

// The vertical, in the planet's frame and in the camera's.
vec3 planetUp, planetViewUp;
// The pixel's size on the ground, in radii.
float planetFootprint;
// The share of the ground under a film of water.
float planetClearcoat = 0.0;
`,
  color_pars_fragment: /* glsl */ `
// A texel holds many facets, which spread even a mirror's glint.
const float MIN_MAP_ROUGHNESS = 0.36;
const vec2 NEAR_COAST_WIDTHS = vec2(${COAST_WIDTHS.near}), FAR_COAST_WIDTHS = vec2(${COAST_WIDTHS.far});

// The gradient of a value along the ground, per radius, from how it changes across the screen.
vec3 groundSlope(float value, vec3 up) {
  #ifdef USE_TERRAIN
    vec3 right = dFdx(vTerrainLocal), above = dFdy(vTerrainLocal);
  #else
    vec3 right = dFdx(up), above = dFdy(up);
  #endif
  vec3 acrossAbove = cross(above, up), acrossRight = cross(up, right);
  float area = dot(right, acrossAbove);
  vec3 change = dFdx(value) * acrossAbove + dFdy(value) * acrossRight;
  return area == 0.0 ? vec3(0.0) : change / area;
}
${NOISE_GLSL}
${GROUND_GLSL}
Ground planetGround;

// 1 where the solid part of a sample lies below sea level, and so is ice.
float frozenSea(Ground ground) {
  #ifdef USE_SEA
    return 1.0 - smoothstep(-0.1 * NEAR_COAST_WIDTHS.y, -0.02 * NEAR_COAST_WIDTHS.y, ground.elevation);
  #else
    return 0.0;
  #endif
}
`,
  lights_physical_pars_fragment: GROUND_LIGHT_GLSL,
  map_fragment: /* glsl */ `
planetUp = normalize(vSurfaceDirection);
planetViewUp = normalize(normalMatrix * planetUp);
{
  // Worked out from the distance and not from the triangle, so that it is the same on every mesh.
  vec3 toEye = planetEye - vPlanetPosition;
  float slant = max(0.06, abs(dot(planetUp, normalize(toEye))));
  planetFootprint = (planetPixel.x * length(toEye) + planetPixel.y) * inversesqrt(slant);
}
#ifdef USE_SEA
  planetCoastWidths = mix(NEAR_COAST_WIDTHS, FAR_COAST_WIDTHS, dot(planetDetail, vec3(0.0, 0.5, 1.0)));
#endif
planetGround = readGround(planetUp, planetFootprint);
#if defined(USE_GUESSED_CHANNELS) && defined(USE_WETNESS)
  planetGround.wetness = guessWetness(planetGround);
#endif
planetWetness = max(planetGround.liquid, 0.6 * planetGround.wetness);
#ifdef USE_SEA
{
  // Waves keep the soil just above sea level wet.
  float washed = planetGround.resolved * (1.0 - smoothstep(0.0, planetCoastWidths.y, planetGround.elevation));
  #ifdef USE_GUESSED_CHANNELS
    washed *= guessSoil(planetGround);
  #else
    washed *= (1.0 - smoothstep(0.1, 0.4, planetGround.liquid + planetGround.cover.w)) * (1.0 - frozenSea(planetGround));
  #endif
  planetWetness = max(planetWetness, washed);
  planetClearcoat = pow4(washed) * dot(planetDetail, vec3(0.5, 0.25, 0.0));
  planetGround.albedo *= 1.0 - 0.25 * pow4(washed);
  planetGround.roughness *= 1.0 - 0.2 * washed;
}
#endif
diffuseColor.rgb *= planetGround.albedo;
`,
  roughnessmap_fragment: /* glsl */ `
roughnessFactor *= max(MIN_MAP_ROUGHNESS, planetGround.roughness);
`,
  normal_fragment_maps: /* glsl */ `
{
  // Exaggeration multiplies slopes as it does heights.
  float level = dot(planetGround.normal, planetUp);
  normal = normalize(normalMatrix * mix(planetUp * max(level, 1e-3), planetGround.normal, planetExaggeration));
  // three roughens by the mesh's own curvature, which would change with the level of detail.
  nonPerturbedNormal = planetViewUp;
  vec3 right = dFdx(normal), above = dFdy(normal);
  planetSparkle = min(1.0, 2.0 * max(dot(right, right), dot(above, above)));
  roughnessFactor = sqrt(pow2(roughnessFactor) + planetSparkle);
}
`,
  emissivemap_fragment: /* glsl */ `
#ifdef USE_EMISSION
  totalEmissiveRadiance += planetGlow * planetGround.emission;
#endif
`,
  lights_fragment_begin: /* glsl */ `
// A scene with no light of any kind would show a black disc, so there the planet has a sun of its own.
#if ${[...LIGHT_COUNTS].join(' + ')} == 0
#if !defined(USE_ENVMAP) && !defined(USE_LIGHT_PROBES)
  if (ambientLightColor == vec3(0.0)) {
    IncidentLight sun = IncidentLight(vec3(PI), normalize(normalMatrix * planetSun), true);
    RE_Direct(sun, geometryPosition, geometryNormal, geometryViewDir, geometryClearcoatNormal, material, reflectedLight);
  }
#endif
#endif
`,
};
