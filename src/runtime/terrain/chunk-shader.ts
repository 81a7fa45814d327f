/** What the surface's material needs to draw chunks in place of the whole-body meshes. */
import { type Texture, Vector3, Vector4 } from 'three';
import type { SurfaceExtension } from '../surface-material.js';
import { CELLS } from './address.js';
import { ELEVATION_SCALE } from './build-chunk.js';
import { MESH_SIDE } from './chunk-mesh.js';

/** A vertex morphs onto its parent as the grain grows through these multiples of that at which its own level splits. */
const MORPH_GRAINS = [1.6, 1.97];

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
// Across the chunk from 0 to 1, and how far it has morphed into its parent.
varying vec3 vTerrainPlace;
`;

export const CHUNK_SHADER: Pick<SurfaceExtension, 'vertex' | 'fragment'> = {
  vertex: {
    common: /* glsl */ `
${SHARED}
attribute vec3 terrainHeights;
// From the origin.
uniform vec3 terrainEye;
// The grain per distance and at no distance, the least morph, and the skirt's depth.
uniform vec4 terrainMorph;
`,
    begin_vertex: /* glsl */ `
{
  ivec2 vertex = ivec2(gl_VertexID % ${MESH_SIDE}, gl_VertexID / ${MESH_SIDE}) - 1;
  ivec2 onChunk = clamp(vertex, 0, ${CELLS});
  vec3 up = normalize(terrainOrigin + position);
  float stretch = planetExaggeration - 1.0;
  float grain = terrainMorph.x * distance(position + up * stretch * terrainHeights.x, terrainEye) + terrainMorph.y;
  float morph = max(terrainMorph.z, smoothstep(${MORPH_GRAINS.join(', ')}, grain));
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

Ground chunkGround(vec3 up) {
  vec2 own = (vTerrainPlace.xy * (terrainPlace.z - 1.0) + 0.5) / terrainPlace.z;
  vec2 parent = ((terrainPlace.xy + 0.5 * vTerrainPlace.xy) * (terrainPlace.w - 1.0) + 0.5) / terrainPlace.w;
  vec4 color = mix(texture(terrainColors, own), texture(terrainParentColors, parent), vTerrainPlace.z);
  vec4 relief = mix(texture(terrainRelief, own), texture(terrainParentRelief, parent), vTerrainPlace.z);
  vec3 right = normalize(terrainRight - up * dot(up, terrainRight));
  vec3 normal = normalize(up - relief.x * right - relief.y * cross(right, up));
  float elevation = relief.z / ${ELEVATION_SCALE}.0;
  #ifdef USE_SEA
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
