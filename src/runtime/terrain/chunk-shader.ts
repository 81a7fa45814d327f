/** What the surface's material needs to draw chunks in place of the whole-body meshes. */
import { type Texture, Vector3, Vector4 } from 'three';
import { CELLS, cellAt, FINEST_LEVEL } from '../../sampling/chunks/address.js';
import { ELEVATION_SCALE } from '../../sampling/chunks/build-chunk.js';
import { MESH_SIDE } from '../../sampling/chunks/chunk-mesh.js';
import { NOISE_PERIOD } from '../noise.js';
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
  terrainColors: texture(),
  terrainRelief: texture(),
  terrainParentColors: texture(),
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

export const CHUNK_SHADER: Pick<SurfaceExtension, 'vertex' | 'fragment'> = {
  vertex: {
    common: /* glsl */ `
${SHARED}
attribute vec3 terrainHeights;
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
uniform sampler2D terrainColors, terrainRelief, terrainParentColors, terrainParentRelief;
`,
    lights_pars_begin: /* glsl */ `
// The diagnostic view of levels shows the chunks'.
#define viewLevel terrainLevel

// From near by, a shore would be a blur as wide as a sample. This parts the four nearest into land and water again.
void sharpenShore(inout vec4 color, inout float water) {
  float sharp = 1.0 - smoothstep(0.2, 0.7, planetFootprint / ${cellAt(FINEST_LEVEL)});
  if (sharp == 0.0 || vTerrainPlace.z > 0.0 || water < 0.01 || water > 0.99) return;
  vec3 at = mod(terrainOrigin * ${SHORE_FREQUENCY}.0, ${NOISE_PERIOD}.0) + vTerrainLocal * ${SHORE_FREQUENCY}.0;
  float ragged = water + 1.6 * water * (1.0 - water) * (surfaceNoise(at).x + 0.4 * surfaceNoise(4.0 * at).x);
  float width = 0.02 + 0.5 * planetFootprint / ${cellAt(FINEST_LEVEL)};
  float wet = smoothstep(0.5 - width, 0.5 + width, ragged);
  vec2 place = saturate(vTerrainPlace.xy) * (terrainPlace.z - 1.0), first = min(floor(place), terrainPlace.z - 2.0);
  vec4 sum = vec4(0.0);
  float total = 0.0;
  for (int corner = 0; corner < 4; corner++) {
    ivec2 texel = ivec2(first) + ivec2(corner & 1, corner >> 1);
    vec2 near = max(1.0 - abs(place - vec2(texel)), 0.0);
    float weight = near.x * near.y * (pow4(1.0 - abs(texelFetch(terrainRelief, texel, 0).w - wet)) + 1e-4);
    sum += weight * texelFetch(terrainColors, texel, 0);
    total += weight;
  }
  color = mix(color, sum / total, sharp);
  water = mix(water, wet, sharp);
}

Ground chunkGround(vec3 up) {
  vec2 own = (vTerrainPlace.xy * (terrainPlace.z - 1.0) + 0.5) / terrainPlace.z;
  vec2 parent = ((terrainPlace.xy + 0.5 * vTerrainPlace.xy) * (terrainPlace.w - 1.0) + 0.5) / terrainPlace.w;
  float morph = saturate(vTerrainPlace.z);
  vec4 color = mix(texture(terrainColors, own), texture(terrainParentColors, parent), morph);
  vec4 relief = mix(texture(terrainRelief, own), texture(terrainParentRelief, parent), morph);
  vec3 right = normalize(terrainRight - up * dot(up, terrainRight));
  vec3 normal = normalize(up - relief.x * right - relief.y * cross(right, up));
  float elevation = relief.z / ${ELEVATION_SCALE}.0;
  #ifdef USE_SEA
    sharpenShore(color, relief.w);
    planetBump = terrainShare * (max(elevation, 0.0) - vMeshElevation);
  #else
    planetBump = terrainShare * (elevation - vMeshElevation);
  #endif
  return Ground(color.rgb, color.a, normal, elevation, relief.w, 1.0);
}

Ground terrainGround(vec3 up) {
  Ground ground = chunkGround(up);
  if (terrainShare < 1.0) {
    Ground mapped = mappedGround(up);
    #ifdef USE_ALBEDO_CUBE
      ground.albedo = mix(mapped.albedo, ground.albedo, terrainShare);
    #endif
    ground.roughness = mix(mapped.roughness, ground.roughness, terrainShare);
    ground.normal = normalize(mix(mapped.normal, ground.normal, terrainShare));
    ground.water = mix(mapped.water, ground.water, terrainShare);
    ground.resolved = terrainShare;
  }
  return ground;
}
`,
  },
};
