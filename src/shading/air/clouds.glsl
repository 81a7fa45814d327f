// The cloud layer: the map's cover, continued below its texel with billows, and lit as a thick scattering sheet where it
// is too far to show volume. Places are in the map's frame. A footprint is the width of a pixel at the cloud.

uniform samplerCube cloudsCube;
uniform vec3 cloudColor;
// From the planet's frame to the map's.
uniform mat3 cloudDrift;
// The sheet's. Heaps reach from a little under it to the layer's thickness over their base.
uniform float cloudRadius;
uniform float cloudThickness;
uniform float cloudOpacity;

// The sheet's height over the base, in thicknesses.
const float CLOUD_SHEET = 0.2, CLOUD_BASE = 0.11;
// The width of the largest heaps, in thicknesses, and the least width of the eddies that group them, in radii.
const float CLOUD_HEAP = 1.3, CLOUD_EDDY = 0.012;
// Billowing cover above this is a heap. Less is a veil.
const float CLOUD_SOLID = 0.44;
// Each octave is turned, so that the block's tiling does not show.
const mat3 CLOUD_TURN = mat3(0.0, 0.8, 0.6, -0.8, 0.36, -0.48, -0.6, -0.48, 0.64);

float cloudMap(vec3 at, float footprint) {
  return textureLod(cloudsCube, at, log2(footprint * 0.6 * float(textureSize(cloudsCube, 0).x) + 1e-6)).r;
}

// The slope of the billows in xyz and their height in w, each about 0. A puff is 1 wide.
vec4 billowsAt(vec3 place) {
  return textureLod(planetBillows, place / BILLOW_CELLS, 0.0) - 0.5;
}

// 0 at the base of the layer and 1 at its top.
float cloudHeight(float radius) {
  return (radius - cloudRadius) / cloudThickness + CLOUD_SHEET;
}

// How far inside a heap a point is, in x: below 0 outside, and changing by about 1 across the layer's thickness. The
// cover there, from 0 to 1, is in y. The volume, the sheet and the shadows all read this, and so they agree.
vec4 cloudAt(vec3 point, float footprint) {
  float radius = length(point), height = cloudHeight(radius);
  footprint += 0.02 * pow2(planetDetail.z);
  // Eddies, drawn out along the wind, tear the map's round edges.
  float eddyWidth = max(CLOUD_EDDY, 3.0 * cloudThickness);
  vec4 eddy = billowsAt(CLOUD_TURN * (point * vec3(0.6, 1.0, 0.6)) / eddyWidth) * fadeOut(0.25, 0.8, footprint / eddyWidth);
  float cover = cloudMap(point + 0.5 * CLOUD_EDDY * eddy.xyz, footprint - 0.02 * pow2(planetDetail.z));
  // Partial cover is separate clouds. Overcast is nearly level, and clear sky stays clear.
  float weight = smoothstep(0.02, 0.3, cover) * (1.15 - 0.62 * cover);
  cover += 0.4 * weight * eddy.w;
  float shape = min(cover, 0.45 + 0.45 * cover) - CLOUD_SOLID - (height - CLOUD_SHEET) * (0.55 + 0.55 * height * height);
  float inside = min(shape, 4.5 * (height - CLOUD_BASE)), broad = 0.0, bulge = 0.0;
  float octaves = min(0.75 * log2(CLOUD_HEAP * cloudThickness / (1.3 * footprint + 1e-9)), 6.0);
  vec3 place = point / (CLOUD_HEAP * cloudThickness) + eddy.zxy;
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
    bulge += puff.w * min(1.0, octaves - i) * min(0.5 * i, 1.0);
    place = 2.52 * place + drag * puff.zxy;
    weight *= 0.52 + 0.1 * drag;
  }
  return vec4(inside, saturate(cover), max(-0.5 * (shape + broad), CLOUD_BASE - height - 0.2 * broad), bulge);
}

// The cover that a place on the sheet shows: of heaps and veil together in x, and of the veil alone in y.
vec2 cloudCover(vec3 point, float footprint) {
  if (IS_FAR) return vec2(cloudMap(point, footprint), 0.0);
  vec4 cloud = cloudAt(point, footprint);
  float resolved = fadeOut(0.15, 1.0, (footprint + 0.02 * pow2(planetDetail.z)) / cloudThickness);
  float veil = min(cloud.y, 0.3) * (1.0 - 0.6 * resolved);
  return vec2(mix(cloud.y, mix(veil, 1.0, smoothstep(-0.06, 0.2, cloud.x)), resolved), veil);
}

// Multiplies a veil's cover, to comb it into fibres along the wind. Its mean is near 1.
float cloudFibres(vec3 at, float footprint) {
  float octaves = min(0.75 * log2(1.2 * cloudThickness / (footprint + 0.02 * pow2(planetDetail.z) + 1e-9)), 5.0);
  vec3 place = at * vec3(0.6, 0.8, 0.6) / cloudThickness;
  float sum = 0.0;
  for (float i = 0.0; i < octaves; i++) {
    place = CLOUD_TURN * place;
    vec4 puff = billowsAt(place) * min(1.0, octaves - i);
    sum += puff.w * (2.3 - 0.45 * i);
    place = 2.6 * place + 1.2 * puff.zxy;
  }
  return pow2(max(0.0, 1.0 + sum - 0.05 * max(octaves, 0.0)));
}

// Light times opacity, and opacity. 'slant' is the cosine of the view's angle to the vertical, and 'below' is 1 from under
// the layer. 'solid' is the share of the heaps that the volume draws instead.
vec4 cloudSheet(vec3 up, vec3 direction, float slant, float footprint, float below, float solid) {
  float rise = dot(up, planetSun);
  vec3 at = cloudDrift * up * cloudRadius;
  vec3 sunward = cloudDrift * (planetSun - up * rise);
  footprint *= inversesqrt(max(slant, 0.02));
  vec2 covers = cloudCover(at, footprint);
  float cover = covers.x;

  // Thicker cloud stands taller, so it shades what lies behind it from the sun.
  float lean = 0.55 * (cover - cloudMap(at + sunward * max(0.003, 1.3 * footprint), max(footprint, 0.002))) * length(sunward);
  if (!IS_FAR) {
    float veil = covers.y * cloudFibres(at, footprint);
    cover = saturate(veil + (1.0 - solid) * (cover - covers.y));
    lean *= 1.0 - solid;
  }
  float level = max(rise + 0.07, 0.0) / 1.07;
  float top = max(0.35 * level, level + lean * 0.6 * sqrt(level));
  // From below, thick cloud is grey and thin edges shine toward the sun.
  float lining = 2.0 * airLobe(dot(direction, planetSun), 0.65) * (1.0 - cover);
  float base = (0.15 + 0.85 * level) * (1.05 - 0.6 * cover) * (1.0 + 0.8 * lean) + lining;
  vec3 sun = airSunlight(cloudRadius + 0.2 * cloudThickness, rise) * airDaylight(cloudRadius, rise);
  vec3 irradiance = sun * mix(top * (0.74 + 0.26 * max(cover, solid)), base, below) + 0.8 * airSkylight(cloudRadius, rise);
  // A slanting ray passes through more of it.
  float opacity = 1.0 - pow(1.0 - 0.995 * cover, 1.25 * inversesqrt(max(slant, 0.12)));
  return opacity * vec4(cloudColor * irradiance / PI, 1.0);
}

// The share of the sun's beam that cloud keeps from a point.
float cloudShadow(vec3 point, float footprint) {
  float along = dot(point, planetSun), height = cloudHeight(length(point));
  // From within the layer, only what is higher casts a shadow.
  float radius = cloudRadius + cloudThickness * max(0.0, height + 0.15 - CLOUD_SHEET);
  vec3 at = point + planetSun * (sqrt(max(0.0, along * along + radius * radius - dot(point, point))) - along);
  float cover = cloudCover(cloudDrift * at, max(0.7 * footprint, 0.03 * cloudThickness)).x;
  return 0.9 * cloudOpacity * cover * fadeOut(0.0, mix(0.8, CLOUD_SHEET, planetDetail.z), height);
}
