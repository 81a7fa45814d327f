// Where there is cloud: the map's cover, continued below its texel with billows into heaps and veils. The volume, the
// sheet and the shadows all read this, and so they agree. Places are in the map's frame, heights are in thicknesses of
// the layer, and a footprint is the width of a pixel at the cloud.

uniform samplerCube cloudsCube;
// The sheet's, which lies within the layer.
uniform float cloudRadius;
uniform float cloudThickness;
// The width of the largest heaps.
uniform float cloudHeapWidth;

// The heights of the sheet and of the heaps' bases.
const float CLOUD_SHEET = 0.2, CLOUD_BASE = 0.11;
// The width of the eddies that group heaps.
const float CLOUD_EDDY = 0.012;
// Billowing cover above this is a heap. Less is a veil.
const float CLOUD_SOLID = 0.44;
// Each octave is turned, so that the block's tiling does not show.
const mat3 CLOUD_TURN = mat3(0.0, 0.8, 0.6, -0.8, 0.36, -0.48, -0.6, -0.48, 0.64);

struct Cloud {
  // How far inside a heap the point is. It is below 0 outside, and changes by about 1 across the layer.
  float inside;
  // From 0 to 1, with no heaps in it.
  float cover;
  // A guess at the distance to the nearest heap, in thicknesses.
  float clearance;
  // Above 0 on a puff, and below 0 in a crease.
  float bulge;
};

float cloudMap(vec3 at, float footprint) {
  return textureLod(cloudsCube, at, log2(footprint * 0.6 * float(textureSize(cloudsCube, 0).x) + 1e-6)).r;
}

// The slope of the billows in xyz and their height in w, each about 0. A puff is 1 wide.
vec4 billowsAt(vec3 place) {
  return textureLod(planetBillows, place / BILLOW_CELLS, 0.0) - 0.5;
}

// How much shows of detail that is this wide. None does by the time that IS_FAR takes over.
float cloudResolved(float footprint, float width) {
  return fadeOut(0.15, 0.9, footprint / width) * (1.0 - planetDetail.z);
}

// 0 at the bottom of the layer and 1 at its top.
float cloudHeight(float radius) {
  return (radius - cloudRadius) / cloudThickness + CLOUD_SHEET;
}

Cloud cloudAt(vec3 point, float footprint) {
  float height = cloudHeight(length(point));
  // Eddies, drawn out along the wind, tear the map's round edges.
  float eddyWidth = max(CLOUD_EDDY, 3.0 * cloudHeapWidth);
  vec4 eddy = billowsAt(CLOUD_TURN * (point * vec3(0.6, 1.0, 0.6)) / eddyWidth) * cloudResolved(footprint, eddyWidth);
  float cover = cloudMap(point + 0.5 * CLOUD_EDDY * eddy.xyz, footprint);
  // Partial cover is separate clouds. Overcast is nearly level, and clear sky stays clear.
  float weight = smoothstep(0.02, 0.3, cover) * (1.15 - 0.62 * cover);
  cover += 0.3 * weight * eddy.w;
  float dome = min(cover, 0.45 + 0.45 * cover) - CLOUD_SOLID - (height - CLOUD_SHEET) * (0.65 + 0.45 * height * height);
  // The base is cut steeply, so billows barely move it.
  float inside = min(dome, 4.5 * (height - CLOUD_BASE)), broad = 0.0, bulge = 0.0;

  float octaves = min(0.75 * log2(cloudHeapWidth / (footprint + 1e-9)), 6.0);
  vec3 place = point / cloudHeapWidth + eddy.zxy;
  // Tops boil up in round puffs. Lower down, each octave's slope drags the next out into shreds.
  float drag = mix(1.3, 0.45, smoothstep(0.1, 0.6, height));
  for (float i = 0.0; i < octaves; i++) {
    // Far from a heap's surface, finer octaves change nothing that is seen.
    weight *= min(1.0, octaves - i) * saturate(2.2 - 1.5 * abs(inside) / (weight + 1e-6));
    if (weight <= 0.0) break;
    place = CLOUD_TURN * place;
    vec4 puff = billowsAt(place);
    inside += weight * puff.w;
    if (i < 2.0) broad += weight * puff.w;
    bulge += puff.w * min(1.0, octaves - i) * min(0.5 * i, 1.0) * saturate(40.0 * weight);
    place = 2.52 * place + drag * puff.zxy;
    weight *= 0.52 + 0.1 * drag;
  }
  return Cloud(inside, saturate(cover), max(-0.5 * (dome + broad), CLOUD_BASE - height - 0.2 * broad), bulge);
}

// The cover that shows at a place on the sheet: all of it in x, and the veil alone in y.
vec2 cloudCover(Cloud cloud, float footprint) {
  float resolved = cloudResolved(footprint, cloudHeapWidth);
  float veil = min(cloud.cover, 0.3) * (1.0 - resolved * mix(0.45, 0.78, planetDetail.x));
  return vec2(mix(cloud.cover, mix(veil, 1.0, smoothstep(-0.14, 0.22, cloud.inside)), resolved), veil);
}

// Multiplies a veil's cover, to comb it into fibres along the wind. Its mean is near 1.
float cloudFibres(vec3 at, float footprint) {
  float octaves = clamp(0.75 * log2(1.15 * cloudHeapWidth / (footprint + 1e-9)), 0.0, 5.0) * (1.0 - planetDetail.z);
  vec3 place = at * vec3(0.63, 0.84, 0.63) / cloudHeapWidth;
  float sum = 0.0;
  for (float i = 0.0; i < octaves; i++) {
    place = CLOUD_TURN * place;
    vec4 puff = billowsAt(place) * min(1.0, octaves - i);
    sum += puff.w * (2.3 - 0.45 * i);
    place = 2.6 * place + 1.2 * puff.zxy;
  }
  return pow2(max(0.0, 1.0 + sum - 0.05 * octaves));
}
