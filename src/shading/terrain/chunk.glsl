// The ground from a streamed chunk. sampling/chunks says what a chunk holds.
//
// A float32 position in the planet's frame steps by 0.7 m on a body of 12,000 km. Nothing seen from eye height may be
// made from one, or from planetEye. These are precise instead:
// - For a pattern that is fixed to the ground, chunkPatternPlace(vertex, frequency).
// - For distances and sight lines, fragment.fromEye, or in a vertex shader a place from the origin less terrainEye.
// - For the elevation, vertex.soil.z. That of a Ground comes from a half float, which is precise only near sea level.

// How far the chunks have taken over from the maps.
uniform float terrainShare;
// Cells along a chunk's side, the width of the finest, the first level with a layer of cover, and what elevation is stored times.
uniform vec4 terrainGrid;
// Cells per radius in the noise that frays a shore: a power of two, finer than the finest sample.
uniform float terrainShoreFrequency;

// The rest are set for each chunk. Its origin is exact, so times a power of two it can be wrapped without loss.
uniform vec3 terrainOrigin;
// From the origin.
uniform vec3 terrainEye;
// Along the face's s.
uniform vec3 terrainRight;
// The tolerance per distance and at no distance, the least morph, and the skirt's depth.
uniform vec4 terrainMorph;
// The corner of the chunk within its parent, and the samples along the side of each.
uniform vec4 terrainPlace;
uniform float terrainLevel;
uniform sampler2DArray terrainLayers, terrainParentLayers;
uniform sampler2D terrainRelief, terrainParentRelief;

// A vertex morphs onto its parent as the tolerance grows through these multiples of that at which its own level splits.
const vec2 MORPH_TOLERANCES = vec2(1.6, 1.97);

struct ChunkVertex {
  vec3 placed;
  vec3 position;
  vec3 up;
  // From the origin, before exaggeration. It stays precise where the position does not.
  vec3 local;
  // Across the chunk from 0 to 1, and how far it has morphed into its parent. With antialiasing, a sliver is shaded at
  // the pixel's middle, which may lie far outside it, so a fragment must clamp what it relies on.
  vec3 place;
  // Wetness, regolith and elevation.
  vec3 soil;
  vec4 cover;
};

// Where a point lies in a pattern that repeats after NOISE_PERIOD cells. The cells per radius must be a power of two.
vec3 chunkPatternPlace(ChunkVertex vertex, float frequency) {
  return mod(terrainOrigin * frequency, NOISE_PERIOD) + vertex.local * frequency;
}

// Two shares, each as the chunk and as its parent have it.
vec2 morphShares(vec4 shares, float morph) {
  return mix(shares.xz, shares.yw, morph);
}

ChunkVertex chunkVertex(
  int vertexIndex, vec3 position, vec3 terrainHeights, vec4 terrainShares0, vec4 terrainShares1, vec4 terrainShares2
) {
  // A ring of vertices around the chunk hangs down as a skirt.
  int cells = int(terrainGrid.x);
  ivec2 vertex = ivec2(vertexIndex % (cells + 3), vertexIndex / (cells + 3)) - 1;
  ivec2 onChunk = clamp(vertex, ivec2(0), ivec2(cells));
  vec3 up = normalize(terrainOrigin + position);
  float stretch = planetExaggeration - 1.0;
  float tolerance = terrainMorph.x * distance(position + up * stretch * terrainHeights.x, terrainEye) + terrainMorph.y;
  float morph = max(terrainMorph.z, smoothstep(MORPH_TOLERANCES.x, MORPH_TOLERANCES.y, tolerance));
  float height = terrainHeights.x + morph * terrainHeights.y;
  vec3 local = position + up * morph * (terrainHeights.y - terrainHeights.z);
  vec3 placed = local + up * (stretch * height - (vertex == onChunk ? 0.0 : terrainMorph.w));
  return ChunkVertex(
    placed, terrainOrigin + placed, up, local, vec3(vec2(onChunk) / terrainGrid.x, morph),
    vec3(morphShares(terrainShares0, morph), planetAmplitude > 0.0 ? height / planetAmplitude : 0.0),
    vec4(morphShares(terrainShares1, morph), morphShares(terrainShares2, morph))
  );
}

vec2 placeInTexels(vec3 place) {
  return clamp(place.xy, 0.0, 1.0) * (terrainPlace.z - 1.0);
}

// One of the four texels around a place.
ivec2 nearTexel(vec3 place, int corner) {
  return ivec2(min(floor(placeInTexels(place)), terrainPlace.z - 2.0)) + ivec2(corner & 1, corner >> 1);
}

// Their bilinear weights, favouring those that have about this share of liquid. They sum to 1.
vec4 texelWeights(vec3 place, float liquid) {
  vec4 weights = vec4(0.0);
  for (int corner = 0; corner < 4; corner++) {
    ivec2 texel = nearTexel(place, corner);
    vec2 near = max(1.0 - abs(placeInTexels(place) - vec2(texel)), 0.0);
    float likeness = pow4(1.0 - abs(texelFetch(terrainRelief, texel, 0).w - liquid));
    weights[corner] = near.x * near.y * (likeness + 1e-4);
  }
  return weights / dot(weights, vec4(1.0));
}

// From near by, a shore would be a blur as wide as a sample. This parts the four nearest into land and water again.
void sharpenShore(ChunkVertex vertex, float footprint, float inland, inout vec4 color, inout float water) {
  float sharp = fadeOut(0.2, 0.7, footprint / terrainGrid.y);
  // A coarser chunk, which stands in until the finest arrive, has a shore so wide that it would break into spots.
  bool isCoarse = 1.5 * exp2(terrainLevel) * (terrainPlace.z - 1.0) < terrainShoreFrequency;
  if (sharp == 0.0 || isCoarse || vertex.place.z > 0.0 || water < 0.01 || water > 0.99) return;
  vec3 at = chunkPatternPlace(vertex, terrainShoreFrequency);
  float ragged = water + 1.6 * water * (1.0 - water) * (surfaceNoise(at).x + 0.4 * surfaceNoise(4.0 * at).x);
  float width = 0.02 + 0.5 * footprint / terrainGrid.y;
  float wet = smoothstep(0.5 - width, 0.5 + width, ragged);
  // A stream or a lake is clear at its edge, where the bank shows through it, dark with the wet.
  float deep = mix(wet, smoothstep(0.5, 1.1, ragged), inland);
  vec4 weights = texelWeights(vertex.place, deep), sum = vec4(0.0);
  for (int corner = 0; corner < 4; corner++) {
    sum += weights[corner] * texelFetch(terrainLayers, ivec3(nearTexel(vertex.place, corner), 0), 0);
  }
  sum.rgb *= 1.0 - 0.45 * inland * smoothstep(0.1, 0.55, ragged) * (1.0 - deep);
  color = mix(color, sum, sharp);
  water = mix(water, wet, sharp);
}

// Of the four texels around a place in the chunk or its parent, only those that are mostly water: their slope in xy, and
// in z whether they lie above the sea. Filtering would mix in the banks, which are far steeper.
vec3 wetRelief(vec3 place) {
  vec4 sum = vec4(0.0);
  for (int tap = 0; tap < 8; tap++) {
    vec2 own = placeInTexels(place), parent = (terrainPlace.xy + 0.5 * own / (terrainPlace.z - 1.0)) * (terrainPlace.w - 1.0);
    vec2 at = tap < 4 ? own : parent;
    ivec2 texel = ivec2(min(floor(at), (tap < 4 ? terrainPlace.z : terrainPlace.w) - 2.0)) + (ivec2(tap, tap >> 1) & 1);
    vec4 relief = tap < 4 ? texelFetch(terrainRelief, texel, 0) : texelFetch(terrainParentRelief, texel, 0);
    vec2 near = max(1.0 - abs(at - vec2(texel)), 0.0);
    float weight = near.x * near.y * (tap < 4 ? 1.0 - saturate(place.z) : saturate(place.z)) * pow4(relief.w);
    sum += weight * vec4(relief.w > 0.5 ? relief.xy : vec2(0.0), HAS_SEA && relief.z <= 0.0 ? 0.0 : 1.0, 1.0);
  }
  return sum.xyz / max(sum.w, 1e-12);
}

// 1 where the cover is known at every texel, and 0 where it is known only at the vertices.
float chunkFineness(vec3 place) {
  return saturate(terrainLevel - terrainGrid.z + 1.0 - saturate(place.z));
}

vec4 chunkLayer(vec2 own, vec2 parent, float morph, float layer) {
  return mix(texture(terrainLayers, vec3(own, layer)), texture(terrainParentLayers, vec3(parent, layer)), morph);
}

Ground chunkGround(ChunkVertex vertex, vec3 fromEye, vec3 up) {
  vec2 own = (vertex.place.xy * (terrainPlace.z - 1.0) + 0.5) / terrainPlace.z;
  vec2 parent = ((terrainPlace.xy + 0.5 * vertex.place.xy) * (terrainPlace.w - 1.0) + 0.5) / terrainPlace.w;
  float morph = saturate(vertex.place.z);
  vec4 color = chunkLayer(own, parent, morph, 0.0);
  vec4 relief = mix(texture(terrainRelief, own), texture(terrainParentRelief, parent), morph);
  vec3 right = normalize(terrainRight - up * dot(up, terrainRight));
  Ground ground = plainGround(normalize(up - relief.x * right - relief.y * cross(right, up)), relief.z / terrainGrid.w);
  ground.wetness = saturate(vertex.soil.x);
  if (!IS_GUESSED) ground.regolith = saturate(vertex.soil.y);
  if (HAS_EMISSION) ground.emission = emissionIntensity * chunkLayer(own, parent, morph, 1.0).rgb;
  ground.cover = clamp(vertex.cover, 0.0, 1.0);
  if (HAS_COVER_LAYER && terrainLevel >= terrainGrid.z) {
    // The first fine level's parent has no such layer.
    vec4 fine = chunkLayer(own, parent, terrainLevel > terrainGrid.z ? morph : 0.0, HAS_EMISSION ? 2.0 : 1.0);
    ground.cover = mix(ground.cover, fine, chunkFineness(vertex.place));
  }
  // From here on the cover is a share of the dry ground, so that it keeps its strength up to a sharpened shore.
  ground.cover /= max(max(1.0 - relief.w, 0.05), dot(ground.cover, vec4(1.0)));
  float liquid = relief.w;
  if (HAS_LIQUID && liquid > 0.0) {
    vec3 wet = terrainShare * wetRelief(vertex.place);
    ground.fall = -wet.x * right - wet.y * cross(right, up);
    ground.inland = wet.z;
    sharpenShore(vertex, footprintAt(fromEye, up), wet.z, color, liquid);
  }
  ground.bump = terrainShare * ((HAS_SEA ? max(ground.elevation, 0.0) : ground.elevation) - vertex.soil.z);
  ground.albedo = color.rgb;
  ground.roughness = color.a;
  ground.liquid = liquid;
  ground.resolved = terrainShare;
  return ground;
}

Surface chunkSurface(ChunkVertex vertex, Fragment fragment) {
  vec3 up = normalize(vertex.up);
  Ground ground = chunkGround(vertex, fragment.fromEye, up);
  if (terrainShare < 1.0) {
    Ground mapped = mappedGround(plainGround(up, vertex.soil.z), up);
    if (HAS_ALBEDO_MAP) ground.albedo = mix(mapped.albedo, ground.albedo, terrainShare);
    ground.roughness = mix(mapped.roughness, ground.roughness, terrainShare);
    ground.emission = mix(mapped.emission, ground.emission, terrainShare);
    ground.liquid = mix(mapped.liquid, ground.liquid, terrainShare);
    ground.regolith = mix(mapped.regolith, ground.regolith, terrainShare);
    ground.cover *= terrainShare;
    ground.normal = normalize(mix(mapped.normal, ground.normal, terrainShare));
  }
  if (!IS_DIAGNOSTIC) ground.sunlit = groundSunlit(ground, vertex.position, fragment.fromEye, up);
  Surface surface = bareSurface(ground, vertex.position, up, fragment);
  if (!IS_DIAGNOSTIC) addGrain(surface, vertex, fragment.fromEye);
  finishSurface(surface, fragment);
  return surface;
}
