import { ShaderChunk } from 'three';
import { STATE_GLSL } from '../planet-state.js';

/** The kinds of light differ between versions of three, and GLSL rejects a count that is not defined. */
const LIGHT_COUNTS = new Set(ShaderChunk.lights_fragment_begin.match(/\bNUM_(\w+_LIGHTS|LIGHT_PROBE_GRIDS)\b/g));

/**
 * GLSL to add after the named chunks of three's standard fragment shader. The cube maps are read with the direction
 * as it is: they follow the GPU's convention, not the mirrored one of three's environment maps.
 */
export const SURFACE_FRAGMENT: Record<string, string> = {
  common: /* glsl */ `
varying vec3 vSurfaceDirection;
varying vec3 vPlanetPosition;
uniform mat3 normalMatrix;
uniform samplerCube albedoCube;
uniform samplerCube roughnessCube;
uniform samplerCube normalCube;
${STATE_GLSL}

// What the parts worked out for this fragment, for the diagnostic views. Each stays 0 on a world without that part.
// Elevation that the material adds to the maps'.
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

// A texel of sea holds many waves, which spread even a mirror's glint.
const float MIN_MAP_ROUGHNESS = 0.36;
// The most that rounding to eight bits moves a unit normal.
const float NORMAL_ROUNDING = 0.007;
`,
  lights_physical_pars_fragment: /* glsl */ `
// The sine of the angle below the horizon at which a light no longer reaches even a slope that faces it.
const float TWILIGHT = 0.12;

// Without the body's own shadow, mountains would shine far into the night side.
void RE_Direct_Planet(
  const in IncidentLight light, const in vec3 position, const in vec3 normal, const in vec3 viewDir,
  const in vec3 clearcoatNormal, const in PhysicalMaterial material, inout ReflectedLight reflectedLight
) {
  vec3 up = normalize(normalMatrix * vSurfaceDirection);
  IncidentLight shaded = light;
  shaded.color *= smoothstep(-TWILIGHT, 0.0, dot(up, light.direction));
  RE_Direct(shaded, position, normal, viewDir, clearcoatNormal, material, reflectedLight);
}
#undef RE_Direct
#define RE_Direct RE_Direct_Planet
`,
  map_fragment: /* glsl */ `
#ifdef USE_ALBEDO_CUBE
  diffuseColor.rgb *= texture(albedoCube, vSurfaceDirection).rgb;
#endif
`,
  roughnessmap_fragment: /* glsl */ `
#ifdef USE_ROUGHNESS_CUBE
  roughnessFactor *= max(MIN_MAP_ROUGHNESS, texture(roughnessCube, vSurfaceDirection).r);
#endif
`,
  normal_fragment_maps: /* glsl */ `
#ifdef USE_NORMAL_CUBE
  // A lean no larger than rounding is level ground. Left in, it would break the sea's glint into facets.
  vec3 radial = normalize(vSurfaceDirection);
  vec3 lean = texture(normalCube, vSurfaceDirection).xyz * 2.0 - 1.0 - radial;
  normal = normalize(normalMatrix * (radial + lean * smoothstep(NORMAL_ROUNDING, 2.0 * NORMAL_ROUNDING, length(lean))));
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
