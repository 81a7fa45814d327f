/**
 * What the ground is at a fragment. The shader's `Ground` has a member for each shaded channel of the table, and
 * `readGround` fills it from the maps, the near field or a chunk. All other shading reads only that.
 */
import { CHANNELS, type ChannelName, ORBIT_MAPS } from '../../format/channels.js';
import { partsOf, SHADED_CHANNELS } from '../../sampling/chunks/chunk-channels.js';

/** What a channel is where nothing supplies it, if not 0. A world that has regolith is taken to be covered in it. */
const DEFAULTS: Partial<Record<ChannelName, string>> = {
  albedo: 'vec3(PLAIN_ALBEDO)',
  roughness: 'PLAIN_ROUGHNESS',
  regolith: 'PLAIN_REGOLITH',
};

const typeOf = (name: ChannelName): string => (partsOf(name).length > 1 ? `vec${partsOf(name).length}` : 'float');

/** GLSL for each shaded channel. */
export const forEachChannel = (glslOf: (name: ChannelName) => string | undefined): string =>
  SHADED_CHANNELS.flatMap((name) => glslOf(name) ?? []).join('\n');

/** GLSL for a channel's value, from GLSL for each of its outputs. Nothing, if `read` has none of them. */
export function channelGlsl(name: ChannelName, read: (output: string) => string | undefined): string | undefined {
  const parts = partsOf(name).map(read);
  if (!parts.some(Boolean)) return undefined;
  const value = `${typeOf(name)}(${parts.map((part) => part ?? '0.0').join(', ')})`;
  return CHANNELS[name].kind === 'color' ? `sRGBTransferEOTF(vec4(saturate(${value}), 1.0)).rgb` : value;
}

/** GLSL for a channel's value, from a texel of its map or of its layer of a chunk. */
export function texelGlsl(name: ChannelName, texel: string): string {
  const value = `${texel}.${'rgba'.slice(0, partsOf(name).length)}`;
  return CHANNELS[name].kind === 'light' ? `${name}Intensity * ${value}` : value;
}

/** The shaded channels that can have a map to draw from. */
export const MAPPED_CHANNELS = SHADED_CHANNELS.filter((name) => ORBIT_MAPS.has(name));

/** Such a channel's map is small, and says no more than the coarsest chunks. Terrain skips it, to spare a texture unit. */
export const isBroad = (name: ChannelName): boolean => CHANNELS[name].maxSize !== undefined;

const readMap = (name: ChannelName): string => /* glsl */ `
  #if defined(USE_${name.toUpperCase()}_CUBE)${isBroad(name) ? ' && !defined(USE_TERRAIN)' : ''}
    ground.${name} = mix(ground.${name}, ${texelGlsl(name, `texture(${name}Cube, up)`)}, ${name}Held);
  #endif`;

export const GROUND_GLSL = /* glsl */ `
// Each map, and 1 once it has arrived.
${[...MAPPED_CHANNELS, 'normal'].map((name) => `uniform samplerCube ${name}Cube;\nuniform float ${name}Held;`).join('\n')}
// What a texel of 1 stands for.
${forEachChannel((name) => (CHANNELS[name].kind === 'light' ? `uniform float ${name}Intensity;` : undefined))}
uniform float planetAmplitude;

struct Ground {
  // Colours are linear. The cover is grass, trees, sand and snow.
  ${forEachChannel((name) => `${typeOf(name)} ${name};`)}
  // In the planet's own frame, before exaggeration.
  vec3 normal;
  // From -1 to 1. Under the sea it is the floor's.
  float elevation;
  // How far the elevation is known to the pixel: 0 where it is only the mesh's, which has no sea floor.
  float resolved;
};

#ifdef USE_ALBEDO_CUBE
  const float PLAIN_ALBEDO = 0.216;
#else
  // It multiplies the mesh's colours.
  const float PLAIN_ALBEDO = 1.0;
#endif
const float PLAIN_ROUGHNESS = 0.9;
#ifdef USE_REGOLITH
  const float PLAIN_REGOLITH = 1.0;
#else
  const float PLAIN_REGOLITH = 0.0;
#endif
// The most that rounding to eight bits moves a unit normal.
const float NORMAL_ROUNDING = 0.007;

// Replaces a share of the ground with the field's, where there is one and the maps are too coarse.
void sharpenGround(inout Ground ground, vec3 up, float footprint);

// The streamed chunk's, where one is drawn.
Ground terrainGround(vec3 up);

float guessLiquid(Ground ground);

Ground plainGround() {
  return Ground(${SHADED_CHANNELS.map((name) => DEFAULTS[name] ?? `${typeOf(name)}(0.0)`).join(', ')}, normalize(vMeshNormal), vMeshElevation, 0.0);
}

Ground mappedGround(vec3 up) {
  Ground ground = plainGround();
  ${MAPPED_CHANNELS.map(readMap).join('')}
  #ifdef USE_NORMAL_CUBE
    // A lean no larger than rounding is level ground. Left in, it would break a glint into facets.
    vec3 lean = texture(normalCube, up).xyz * 2.0 - 1.0 - up;
    lean *= smoothstep(NORMAL_ROUNDING, 2.0 * NORMAL_ROUNDING, length(lean));
    ground.normal = normalize(mix(ground.normal, up + lean, normalHeld));
  #endif
  #if defined(USE_GUESSED_CHANNELS) && defined(USE_LIQUID)
    ground.liquid = guessLiquid(ground);
  #endif
  return ground;
}

// The footprint is the pixel's size on the ground, in radii.
Ground readGround(vec3 up, float footprint) {
  #ifdef USE_TERRAIN
    Ground ground = terrainGround(up);
  #else
    Ground ground = mappedGround(up);
  #endif
  #ifdef USE_NEAR_FIELD
    sharpenGround(ground, up, footprint);
  #endif
  return ground;
}
`;
