// The cloud layer: the map's cover, continued below its texel with billows, lit as a thick scattering sheet.
// A footprint is the width of a pixel at the cloud.

uniform samplerCube cloudsCube;
uniform vec3 cloudColor;
// From the planet's frame to the map's.
uniform mat3 cloudDrift;
uniform float cloudRadius;
uniform float cloudDepth;
uniform float cloudOpacity;

// The width of the largest billows.
const float CLOUD_BILLOW = 0.006;
// Each octave is turned, so that the block's tiling does not show.
const mat3 CLOUD_TURN = mat3(0.0, 0.8, 0.6, -0.8, 0.36, -0.48, -0.6, -0.48, 0.64);

float cloudMap(vec3 at, float footprint) {
  return textureLod(cloudsCube, at, log2(footprint * 0.6 * float(textureSize(cloudsCube, 0).x) + 1e-6)).r;
}

// The cover from 0 to 1, and the slope of the billows along the unit vector 'toward'. Both are in the map's frame.
vec2 cloudCover(vec3 at, vec3 toward, float footprint, float mostOctaves) {
  if (IS_FAR) return vec2(cloudMap(at, footprint), 0.0);
  else return billowingCover(at, toward, footprint, mostOctaves);
}

vec2 billowingCover(vec3 at, vec3 toward, float footprint, float mostOctaves) {
  float octaves = min(log2(CLOUD_BILLOW / (0.9 * footprint + 1e-9)) / log2(2.4), mostOctaves) * (1.0 - pow2(planetDetail.z));
  // The largest are drawn out along the wind.
  vec3 place = at * vec3(0.55, 1.0, 0.55) / (CLOUD_BILLOW * BILLOW_CELLS);
  vec2 billows = vec2(0.0);
  vec3 frayed = vec3(0.0);
  for (float i = 0.0; i < octaves; i++) {
    place = CLOUD_TURN * place;
    toward = CLOUD_TURN * toward;
    vec4 puff = (textureLod(planetBillows, place, 0.0) - 0.5) * min(1.0, octaves - i);
    // Separate clouds are far smaller than a texel, so the third octave is the strongest, and larger ones only group them.
    float weight = min(0.42 + 0.14 * i, 0.7 * pow(0.68, i - 2.0));
    billows += vec2(puff.a, dot(puff.xyz, toward) * min(0.8 + 0.3 * i, 1.2)) * weight;
    frayed += puff.xyz * pow(0.55, i);
    place = 2.4 * place + puff.zxy * 1.1 / BILLOW_CELLS;
    if (i == 0.0) place += CLOUD_TURN * (at * vec3(1.08, 0.0, 1.08)) / (CLOUD_BILLOW * BILLOW_CELLS);
  }
  // Eddies tear the map's round edges into wisps.
  float cover = cloudMap(at + 0.55 * CLOUD_BILLOW * frayed, footprint);
  // Partial cover in a texel is separate clouds when seen closer. Thin veils stay smooth, and clear sky stays clear.
  float broken = smoothstep(0.0, 0.25, cover);
  float resolved = clamp(octaves / 3.0, 0.0, 1.0);
  float heaped = cover + billows.x * broken * (0.95 - 0.68 * cover);
  float crisp = 0.5 * heaped + 0.5 * smoothstep(0.26, 0.72, heaped);
  return vec2(clamp(mix(heaped, crisp, resolved), 0.0, 1.0), billows.y * broken);
}

// Light and opacity. 'slant' is the cosine of the view's angle to the vertical; 'below' is 1 from under the layer.
vec4 cloudSeen(vec3 up, vec3 direction, float slant, float footprint, float below) {
  float rise = dot(up, planetSun);
  vec3 at = cloudDrift * up;
  vec3 sunward = cloudDrift * (planetSun - up * rise);
  footprint *= inversesqrt(max(slant, 0.02));
  vec2 cover = cloudCover(at, sunward, footprint, 7.0);

  // Thicker cloud stands taller, so it shades what lies behind it from the sun.
  float reach = max(0.003, 1.3 * footprint);
  float lean = 0.55 * (cover.x - cloudMap(at + sunward * reach, max(footprint, 0.002))) * length(sunward);
  lean -= 0.75 * cover.y;
  float level = max(rise + 0.07, 0.0) / 1.07;
  float top = max(0.35 * level, level + lean * 0.6 * sqrt(level));
  // From below, thick cloud is grey and thin edges shine toward the sun.
  float lining = 2.0 * airLobe(dot(direction, planetSun), 0.65) * (1.0 - cover.x);
  float base = (0.15 + 0.85 * level) * (1.05 - 0.6 * cover.x) * (1.0 + 0.8 * lean) + lining;
  vec3 sun = airSunlight(cloudRadius + cloudDepth, rise) * airDaylight(cloudRadius, rise);
  vec3 irradiance = sun * mix(top * (0.74 + 0.26 * cover.x), base, below) + 0.8 * airSkylight(cloudRadius, rise);
  // A slanting ray passes through more of it.
  float opacity = 1.0 - pow(1.0 - 0.995 * cover.x, 1.25 * inversesqrt(max(slant, 0.12)));
  return vec4(cloudColor * irradiance / PI, opacity);
}

// The share of the sun's beam that cloud keeps from a point.
float cloudShadow(vec3 point, float footprint) {
  float along = dot(point, planetSun);
  float under = cloudRadius * cloudRadius - dot(point, point);
  vec3 at = normalize(point + planetSun * (sqrt(max(0.0, along * along + under)) - along));
  float cover = cloudCover(cloudDrift * at, planetSun, 0.7 * footprint, 3.0).x;
  return 0.9 * cloudOpacity * cover * smoothstep(0.0, 2.0 * cloudDepth, under);
}
