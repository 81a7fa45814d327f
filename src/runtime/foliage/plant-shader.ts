/** GLSL to add after the named chunks of three's standard shaders. Lengths are in radii. */
import { STATE_GLSL } from '../planet-state.js';
import { SURFACE_FRAGMENT } from '../surface/surface-shader.js';
import type { ShaderAdditions } from '../surface-material.js';

/** A plant shrinks away, and its near form gives way to its far one, from this share of the distance for each. */
const FADE_FROM = 0.8;

const SHARED = /* glsl */ `
${STATE_GLSL}
varying vec3 vPlanetPosition;
varying vec3 vPlantTint;
// How far the far form has taken over.
varying float vPlantFar;
`;

export const PLANT_VERTEX: ShaderAdditions = {
  common: /* glsl */ `
${SHARED}
// The foot from the chunk's origin, and its altitude.
attribute vec4 plantFoot;
// Height, turn, range and tone.
attribute vec4 plantShape;
attribute vec3 plantGround, plantSlope;
uniform mat4 plantModel;
// The chunk's origin, and how far its plants have grown since it arrived.
uniform vec4 plantChunk;
// The kind's reach, the distance to which its near form is drawn, and the share of the ground's colour in it.
uniform vec3 plantKind;

const float MAX_LEAN = 0.09, SINK_PIXELS = 2.5;
// The ground of this colour leaves a plant as it is.
const vec3 LEAF_COLOR = vec3(0.14, 0.24, 0.045);
`,
  beginnormal_vertex: /* glsl */ `
vec3 plantUp = normalize(plantChunk.xyz + plantFoot.xyz);
vec3 plantEast = normalize(cross(vec3(1e-4, 1.0, 0.0), plantUp));
vec3 plantFront = cos(PI2 * plantShape.y) * plantEast + sin(PI2 * plantShape.y) * cross(plantUp, plantEast);
vec4 plantChance = fract(plantShape.w * vec4(1.0, 17.0, 131.0, 977.0)) * 2.0 - 1.0;
mat3 plantFrame = mat3(plantFront, plantUp, cross(plantFront, plantUp));
objectNormal = plantFrame * normalize(mat3(plantModel) * objectNormal);
`,
  begin_vertex: /* glsl */ `
{
  vec3 foot = plantFoot.xyz + plantUp * plantFoot.w * (planetExaggeration - 1.0);
  float away = distance(foot, planetEye - plantChunk.xyz);
  float size = plantShape.x * plantChunk.w * (1.0 - smoothstep(${FADE_FROM}, 1.0, away / (plantKind.x * plantShape.z)));
  vPlantFar = smoothstep(${FADE_FROM}, 1.0, away / plantKind.y);
  #ifdef PLANT_FAR
    if (vPlantFar == 0.0) size = 0.0;
  #endif
  vec3 local = (plantModel * vec4(transformed, 1.0)).xyz;
  local.xz = local.xz * (1.0 + 0.15 * plantChance.y) + MAX_LEAN * plantChance.zw * abs(plantChance.zw) * local.y;
  vec3 offset = plantFrame * local;
  offset += plantEast * 0.008 * local.y * local.y * sin(1.3 * planetTime + 40.0 * plantShape.w + 5.0 * local.x);
  vec3 slope = planetExaggeration * plantSlope;
  #ifdef PLANT_SHADOW
    // Along the sunlight onto the plane of the ground, then toward the eye to clear the ground's bumps.
    vec3 level = plantUp - slope;
    float sun = dot(level, planetSun);
    offset -= planetSun * max(0.0, dot(offset, level)) / max(sun, 0.25);
    vec3 toEye = planetEye - plantChunk.xyz - foot - size * offset;
    transformed = foot + size * offset + toEye * min(0.35, (0.3 + 0.4 * length(offset)) * size / length(toEye));
    // The strength of the sun, and the height of what casts the shadow: roots cast none.
    vPlantTint = vec3(smoothstep(0.05, 0.3, min(sun, dot(plantUp, planetSun))), local.y, 0.0);
  #else
    // Coarse chunks blunt the crests, so a far plant sinks a little to stay rooted.
    foot -= plantUp * min(0.3 * size, SINK_PIXELS * (planetPixel.x * away + planetPixel.y));
    // What is near the ground follows its slope.
    transformed = foot + size * (offset + plantUp * dot(offset, slope) * (1.0 - smoothstep(0.0, 0.2, local.y)));
    vec3 ground = pow(max(plantGround, 0.0), vec3(2.2)) / LEAF_COLOR;
    vPlantTint = mix(vec3(1.0), min(ground, 3.0), plantKind.z) * (1.0 + 0.22 * plantChance.x);
    vPlantTint *= 1.0 + plantChance.y * vec3(0.18, 0.03, -0.1);
  #endif
  vPlanetPosition = plantChunk.xyz + transformed;
}
`,
};

/** Mipmaps average leaves with the gaps between them, which would leave a far crown bare. */
const KEEP_COVERAGE = /* glsl */ `
#ifdef USE_MAP
{
  vec2 texel = vMapUv * vec2(textureSize(map, 0));
  diffuseColor.a *= 1.0 + 0.13 * max(0.0, log2(min(length(dFdx(texel)), length(dFdy(texel))) + 1e-6));
}
#endif
`;

export const PLANT_FRAGMENT: ShaderAdditions = {
  common: /* glsl */ `
${SHARED}
uniform mat3 normalMatrix;
// The air's code shares these with the ground's.
float planetLimbClip = 0.0, planetPassMix = 0.0, planetEclipse = 0.0;
`,
  lights_physical_pars_fragment: /* glsl */ `
// Leaves are matte, and pass some light on to their far side.
void RE_Direct_Plant(
  const in IncidentLight light, const in vec3 position, const in vec3 normal, const in vec3 viewDir,
  const in vec3 clearcoatNormal, const in PhysicalMaterial material, inout ReflectedLight reflectedLight
) {
  float day = smoothstep(-0.12, 0.0, dot(normalize(normalMatrix * vPlanetPosition), light.direction));
  float lit = saturate(0.8 * dot(normal, light.direction) + 0.2) + 0.08;
  float through = 0.3 * pow2(saturate(-dot(viewDir, light.direction)));
  reflectedLight.directDiffuse += day * (lit + through) * light.color * BRDF_Lambert(material.diffuseColor);
}
#undef RE_Direct
#define RE_Direct RE_Direct_Plant
`,
  map_fragment: /* glsl */ `
${KEEP_COVERAGE}
diffuseColor.rgb *= vPlantTint;
// The two forms share the pixels out between them.
bool isFarPixel = fract(dot(floor(gl_FragCoord.xy), vec2(0.7548777, 0.5698403))) < vPlantFar;
#ifdef PLANT_FAR
  if (!isFarPixel) discard;
#else
  if (isFarPixel) discard;
#endif
`,
  normal_fragment_begin: /* glsl */ `
#ifdef PLANT_CROWN
  normal = normalize(vNormal);
#endif
`,
  lights_fragment_begin: SURFACE_FRAGMENT.lights_fragment_begin,
};

export const SHADOW_FRAGMENT: ShaderAdditions = {
  common: SHARED,
  // Leaving here spares it the lights.
  map_fragment: /* glsl */ `
gl_FragColor = vec4(0.0, 0.0, 0.0, 0.36 * diffuseColor.a * vPlantTint.x * step(0.0, vPlantTint.y) * (1.0 - vPlantFar));
return;
`,
};
