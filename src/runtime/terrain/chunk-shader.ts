/** What the surface's material needs to draw chunks in place of the whole-body meshes. */
import { type Texture, Vector3, Vector4 } from 'three';
import type { ChannelName } from '../../format/channels.js';
import { CELLS, cellAt, FINEST_LEVEL } from '../../sampling/chunks/address.js';
import { ELEVATION_SCALE } from '../../sampling/chunks/build-chunk.js';
import { type ChunkLayout, FIRST_FINE_LEVEL } from '../../sampling/chunks/chunk-channels.js';
import { MESH_SIDE } from '../../sampling/chunks/chunk-mesh.js';
import { NOISE_PERIOD } from '../noise.js';
import { channelGlsl, forEachChannel, isBroad, texelGlsl } from '../surface/ground.js';
import type { SurfaceExtension } from '../surface-material.js';

/** A vertex morphs onto its parent as the tolerance grows through these multiples of that at which its own level splits. */
const MORPH_TOLERANCES = [1.6, 1.97];

/** Cells per radius in the noise that frays a shore: a power of two, finer than the finest sample. */
const SHORE_FREQUENCY = 131072;

const texture = (): { value: Texture | null } => ({ value: null });

/** All but `terrainShare` are set for each chunk as it is drawn. */
export const chunkUniforms = () => ({
  terrainShare: { value: 0 },
  terrainOrigin: { value: new Vector3() },
  terrainEye: { value: new Vector3() },
  terrainRight: { value: new Vector3() },
  terrainMorph: { value: new Vector4() },
  terrainPlace: { value: new Vector4() },
  terrainLevel: { value: 0 },
  terrainLayers: texture(),
  terrainRelief: texture(),
  terrainParentLayers: texture(),
  terrainParentRelief: texture(),
});
export type ChunkUniforms = ReturnType<typeof chunkUniforms>;

const SHARED = /* glsl */ `
#define USE_TERRAIN
// The chunk's origin in the planet's frame. It is exact, so times a power of two it can be wrapped without loss.
uniform vec3 terrainOrigin;
// From that origin, before exaggeration, in radii. It stays precise where vPlanetPosition does not.
varying vec3 vTerrainLocal;
// Across the chunk from 0 to 1, and how far it has morphed into its parent. With antialiasing, a sliver is shaded at
// the pixel's middle, which may lie far outside it, so a fragment must clamp what it relies on.
varying vec3 vTerrainPlace;
`;

/** The attributes that hold a layout's shares. Each has two outputs, as the chunk and as its parent have them. */
export const shareAttributesOf = ({ bytesPerVertex }: ChunkLayout): string[] =>
  Array.from({ length: bytesPerVertex / 4 }, (_, index) => `terrainShares${index}`);

const forEachAttribute = (layout: ChunkLayout, glslOf: (attribute: string, varying: string) => string): string =>
  shareAttributesOf(layout)
    .map((attribute, index) => glslOf(attribute, `vTerrainShares${index}`))
    .join('\n');

/** GLSL that sets one of the ground's channels from the chunk's vertices, from its layer, or from both. */
function readChannel({ layers, coarseLayers, vertexOutputs }: ChunkLayout, name: ChannelName): string | undefined {
  const onVertices = channelGlsl(name, (output) => {
    const index = vertexOutputs.indexOf(output);
    return index < 0 ? undefined : `saturate(vTerrainShares${index >> 1}[${index & 1}])`;
  });
  const layer = layers.indexOf(name);
  // The first layer has been read already.
  if (layer <= 0) return onVertices && `ground.${name} = ${onVertices};`;
  if (layer < coarseLayers) return `ground.${name} = ${texelGlsl(name, `chunkLayer(own, parent, ${layer}.0)`)};`;
  // Fine chunks and their fine parents hold the same samples, so only the first fine level has anything to morph into.
  return /* glsl */ `
  ground.${name} = ${onVertices};
  if (terrainLevel >= ${FIRST_FINE_LEVEL}.0) {
    ground.${name} = mix(ground.${name}, ${texelGlsl(name, `texture(terrainLayers, vec3(own, ${layer}.0))`)}, chunkFineness());
  }`;
}

const blendWithMaps = (name: ChannelName): string | undefined =>
  name === 'albedo' || isBroad(name)
    ? undefined
    : `ground.${name} = mix(mapped.${name}, ground.${name}, terrainShare);`;

export const chunkShader = (layout: ChunkLayout): Pick<SurfaceExtension, 'vertex' | 'fragment'> => ({
  vertex: {
    common: /* glsl */ `
${SHARED}
attribute vec3 terrainHeights;
${forEachAttribute(layout, (attribute, varying) => `attribute vec4 ${attribute};\nvarying vec2 ${varying};`)}
// From the origin.
uniform vec3 terrainEye;
// The tolerance per distance and at no distance, the least morph, and the skirt's depth.
uniform vec4 terrainMorph;
`,
    begin_vertex: /* glsl */ `
{
  ivec2 vertex = ivec2(gl_VertexID % ${MESH_SIDE}, gl_VertexID / ${MESH_SIDE}) - 1;
  ivec2 onChunk = clamp(vertex, 0, ${CELLS});
  vec3 up = normalize(terrainOrigin + position);
  float stretch = planetExaggeration - 1.0;
  float tolerance = terrainMorph.x * distance(position + up * stretch * terrainHeights.x, terrainEye) + terrainMorph.y;
  float morph = max(terrainMorph.z, smoothstep(${MORPH_TOLERANCES.join(', ')}, tolerance));
  float height = terrainHeights.x + morph * terrainHeights.y;
  vTerrainLocal = position + up * morph * (terrainHeights.y - terrainHeights.z);
  vTerrainPlace = vec3(vec2(onChunk) / ${CELLS}.0, morph);
  transformed = vTerrainLocal + up * (stretch * height - (vertex == onChunk ? 0.0 : terrainMorph.w));
  ${forEachAttribute(layout, (attribute, varying) => `${varying} = mix(${attribute}.xz, ${attribute}.yw, morph);`)}
  vSurfaceDirection = up;
  vMeshNormal = up;
  vMeshElevation = planetAmplitude > 0.0 ? height / planetAmplitude : 0.0;
  vPlanetPosition = terrainOrigin + transformed;
  #ifdef USE_COLOR
    vColor.rgb = vec3(1.0);
  #endif
}
`,
  },
  fragment: {
    common: /* glsl */ `
${SHARED}
// How far the chunks have taken over from the maps.
uniform float terrainShare;
// The corner of the chunk within its parent, and the samples along the side of each.
uniform vec4 terrainPlace;
uniform vec3 terrainRight;
uniform float terrainLevel;
uniform highp sampler2DArray terrainLayers, terrainParentLayers;
uniform sampler2D terrainRelief, terrainParentRelief;
${forEachAttribute(layout, (_, varying) => `varying vec2 ${varying};`)}
`,
    lights_pars_begin: /* glsl */ `
// The diagnostic view of levels shows the chunks'.
#define viewLevel terrainLevel

vec2 placeInTexels() {
  return saturate(vTerrainPlace.xy) * (terrainPlace.z - 1.0);
}

// One of the four texels around the fragment.
ivec2 nearTexel(int corner) {
  return ivec2(min(floor(placeInTexels()), terrainPlace.z - 2.0)) + ivec2(corner & 1, corner >> 1);
}

// Their bilinear weights, favouring those that have about this share of liquid. They sum to 1.
vec4 texelWeights(float liquid) {
  vec4 weights;
  for (int corner = 0; corner < 4; corner++) {
    vec2 near = max(1.0 - abs(placeInTexels() - vec2(nearTexel(corner))), 0.0);
    float likeness = pow4(1.0 - abs(texelFetch(terrainRelief, nearTexel(corner), 0).w - liquid));
    weights[corner] = near.x * near.y * (likeness + 1e-4);
  }
  return weights / dot(weights, vec4(1.0));
}

// From near by, a shore would be a blur as wide as a sample. This parts the four nearest into land and water again.
void sharpenShore(inout vec4 color, inout float water) {
  float sharp = 1.0 - smoothstep(0.2, 0.7, planetFootprint / ${cellAt(FINEST_LEVEL)});
  if (sharp == 0.0 || vTerrainPlace.z > 0.0 || water < 0.01 || water > 0.99) return;
  vec3 at = mod(terrainOrigin * ${SHORE_FREQUENCY}.0, ${NOISE_PERIOD}.0) + vTerrainLocal * ${SHORE_FREQUENCY}.0;
  float ragged = water + 1.6 * water * (1.0 - water) * (surfaceNoise(at).x + 0.4 * surfaceNoise(4.0 * at).x);
  float width = 0.02 + 0.5 * planetFootprint / ${cellAt(FINEST_LEVEL)};
  float wet = smoothstep(0.5 - width, 0.5 + width, ragged);
  vec4 weights = texelWeights(wet), sum = vec4(0.0);
  for (int corner = 0; corner < 4; corner++) sum += weights[corner] * texelFetch(terrainLayers, ivec3(nearTexel(corner), 0), 0);
  color = mix(color, sum, sharp);
  water = mix(water, wet, sharp);
}

// 1 where the cover is known at every texel, and 0 where it is known only at the vertices.
float chunkFineness() {
  return saturate(terrainLevel - ${FIRST_FINE_LEVEL - 1}.0 - saturate(vTerrainPlace.z));
}

vec4 chunkLayer(vec2 own, vec2 parent, float layer) {
  vec4 coarse = texture(terrainParentLayers, vec3(parent, layer));
  return mix(texture(terrainLayers, vec3(own, layer)), coarse, saturate(vTerrainPlace.z));
}

Ground chunkGround(vec3 up) {
  vec2 own = (vTerrainPlace.xy * (terrainPlace.z - 1.0) + 0.5) / terrainPlace.z;
  vec2 parent = ((terrainPlace.xy + 0.5 * vTerrainPlace.xy) * (terrainPlace.w - 1.0) + 0.5) / terrainPlace.w;
  vec4 color = chunkLayer(own, parent, 0.0);
  vec4 relief = mix(texture(terrainRelief, own), texture(terrainParentRelief, parent), saturate(vTerrainPlace.z));
  Ground ground = plainGround();
  ${forEachChannel((name) => readChannel(layout, name))}
  // From here on the cover is a share of the dry ground, so that it keeps its strength up to a sharpened shore.
  ground.cover /= max(max(1.0 - relief.w, 0.05), dot(ground.cover, vec4(1.0)));
  vec3 right = normalize(terrainRight - up * dot(up, terrainRight));
  ground.normal = normalize(up - relief.x * right - relief.y * cross(right, up));
  ground.elevation = relief.z / ${ELEVATION_SCALE}.0;
  #ifdef USE_LIQUID
    sharpenShore(color, relief.w);
  #endif
  #ifdef USE_SEA
    planetBump = terrainShare * (max(ground.elevation, 0.0) - vMeshElevation);
  #else
    planetBump = terrainShare * (ground.elevation - vMeshElevation);
  #endif
  ground.albedo = color.rgb;
  ground.roughness = color.a;
  ground.liquid = relief.w;
  ground.resolved = 1.0;
  return ground;
}

Ground terrainGround(vec3 up) {
  Ground ground = chunkGround(up);
  if (terrainShare < 1.0) {
    Ground mapped = mappedGround(up);
    #ifdef USE_ALBEDO_CUBE
      ground.albedo = mix(mapped.albedo, ground.albedo, terrainShare);
    #endif
    ${forEachChannel(blendWithMaps)}
    ground.normal = normalize(mix(mapped.normal, ground.normal, terrainShare));
    ground.resolved = terrainShare;
  }
  return ground;
}
`,
  },
});
