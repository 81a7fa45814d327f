// A GPU's heights for a SunRay. From afar they are the normal map's slopes, summed along the ray. Near the camera they
// come from nested square windows, each half as wide as the last, which runtime/height-windows.ts fills from the field.

uniform sampler2DArray windowHeights;
// The eye's unit direction, and its altitude.
uniform vec4 windowEye;
// Three for each window. A direction less the eye's, with w = 1, times the first two, is its place in the window. The
// third holds the elevation of a texel of 0, and what a texel of 1 adds to it.
uniform vec4 windowFrames[51];
// Texels along a side, the distance from the camera to which the widest window is used, and how many windows are ready.
uniform vec3 windowGrid;

// A long stride over slopes misjudges the height for all the rest of the way.
const vec2 SUMMED_PACE = vec2(0.1, 1.0);
// Ground that rises no more than this is level, as far as the map's eight bits can tell.
const float LEVEL_SLOPE = 0.005;

// A point's direction less the eye's, and in w how much higher it is. Unlike a position, both are precise close by.
vec4 besideEye(vec3 fromEye) {
  float radius = 1.0 + windowEye.w;
  float spread = dot(fromEye, 2.0 * radius * windowEye.xyz + fromEye);
  float reach = sqrt(max(radius * radius + spread, 1e-6)), higher = spread / (reach + radius);
  return vec4((fromEye - windowEye.xyz * higher) / reach, higher);
}

// Window k is drawn alone from a depth of k + 0.5 to k + 1, and fades in over the half before that.
float windowDepthAt(vec3 aside) {
  return min(windowGrid.z, log2(windowGrid.y / max(length(aside), 1e-12)));
}

float windowHeight(vec3 aside, float depth) {
  float finer = floor(depth), share = finer > 0.0 ? smoothstep(0.0, 0.5, depth - finer) : 1.0, elevation = 0.0;
  for (float window = share > 0.0 ? finer : finer - 1.0; window >= (share < 1.0 ? finer - 1.0 : finer); window--) {
    int first = 3 * int(window);
    vec2 place = vec2(dot(vec4(aside, 1.0), windowFrames[first]), dot(vec4(aside, 1.0), windowFrames[first + 1]));
    float texel = textureLod(windowHeights, vec3(place, window), 0.0).r;
    elevation += (window == finer ? share : 1.0 - share) * dot(windowFrames[first + 2].xy, vec2(1.0, texel));
  }
  return elevation * planetAmplitude * planetExaggeration;
}

// How far the normal map's ground rises under a stride that ends so far along the ray.
float mappedRise(SunRay ray, float travelled, float stride, float texel) {
  vec3 up = normalize(ray.up * (1.0 + ray.height) + (travelled - 0.5 * stride) * ray.sun);
  // Texels narrow toward a face's edge. Those that are read must be as wide as the stride, or it would skip some ground.
  float facing = max(abs(up.x), max(abs(up.y), abs(up.z)));
  vec3 normal = textureLod(normalCube, up, log2(max(abs(stride), ray.cell) / (1.4 * texel * facing * facing))).xyz * 2.0 - 1.0;
  float level = max(dot(normal, up), 0.2), slope = dot(up, ray.sun) - dot(normal, ray.sun) / level;
  // A mean of normals understates a steep flank's mean slope. How short that mean is tells how widely they are spread.
  slope *= 1.0 + irregularity() * saturate((1.0 - length(normal)) / (level * level));
  return normalHeld * planetExaggeration * slope * stride;
}

// Most rays clear the map's ground with ease, which a few long strides can show. This ends the march of such a ray.
SunMarch skimMap(SunRay ray, SunMarch march, float texel) {
  float growth = clamp(2.0 * ray.rise / max(ray.gain, 1e-4), 0.25, 1.0);
  float room = planetAmplitude * abs(planetExaggeration) - ray.height;
  float away = 0.0, risen = 0.0, nearest = march.clearance * PENUMBRA, closeness = -1.0;
  for (float goesOn = march.detail; goesOn > 0.0;) {
    float stride = max(2.0 * ray.cell, growth * away);
    away += stride;
    risen += mappedRise(ray, away, stride, texel);
    float slope = risen / away, aim = ray.rise + 0.5 * away;
    nearest = min(nearest, aim - slope);
    closeness = min(slope - 0.4 * ray.rise + PENUMBRA, abs(slope) - LEVEL_SLOPE);
    goesOn = min(min(-closeness, nearest + PENUMBRA), max(room - away * aim, -aim));
    if (goesOn <= 0.0) break;
  }
  if (closeness < 0.0) {
    march.clearance = nearest / PENUMBRA;
    march.detail = 0.0;
  }
  return march;
}

// Follows a ray over the windows, for a share of each change in the ground, and over the normal map for the rest.
SunMarch marchOverGround(SunRay ray, vec3 fromEye, float share, float texel) {
  SunMarch march = startMarch(ray);
  if (HAS_NORMAL_MAP && (IS_FAR || share == 0.0) && irregularity() == 0.0) march = skimMap(ray, march, texel);
  float height = ray.height, windowed = 0.0;
  for (; march.detail > 0.0;) {
    if (!IS_FAR && share > 0.0) {
      vec3 under = besideEye(fromEye + ray.sun * march.travelled).xyz;
      float depth = min(windowDepthAt(under), max(0.5, 0.75 - log2(march.detail * windowGrid.x)));
      float last = windowed;
      windowed = windowHeight(under, max(depth, 0.0));
      share = min(share, smoothstep(0.0, 0.5, depth));
      height = march.turns == 0.0 ? windowed : height + share * (windowed - last);
    }
    if (HAS_NORMAL_MAP && (IS_FAR || share < 1.0)) {
      // Ground that lies far under the ray passes more slowly than the ray does. Both are taken halfway along the stride.
      float rise = mappedRise(ray, march.travelled, march.stride, texel);
      float over = length(marchedPlace(ray, march) - 0.5 * march.stride * ray.sun);
      height += (1.0 - share) * rise * mix(1.0, (1.0 + height) / max(over - 0.5 * rise, 0.1), irregularity());
    }
    // Slopes are summed over great heights on an irregular body, so its strides are shorter.
    march = marchOver(ray, march, height, mix(SUMMED_PACE * vec2(1.0 - 0.35 * irregularity(), 1.0), FREE_PACE, share));
    if (march.detail <= 0.0) break;
  }
  return march;
}

// The share of the sun that the ground leaves to a point on it, or on a plant.
float groundSunlit(Ground ground, vec3 position, vec3 fromEye, vec3 up) {
  float footprint = footprintAt(fromEye, up), texel = 1.0, height = length(position) - 1.0;
  if (HAS_NORMAL_MAP) texel = 0.5 * PI / float(textureSize(normalCube, 0).x);
  // The ray counts in angles, and a pixel spans a wider one on ground that is nearer the centre.
  footprint *= mix(1.0, 1.25 / (1.0 + height), irregularity());
  float cell = max(footprint, texel), share = 0.0;
  if (!IS_FAR && windowGrid.z > 0.0) {
    vec4 beside = besideEye(fromEye);
    if (windowEye.w < 1.0) height = windowEye.w + beside.w;
    float depth = windowDepthAt(beside.xyz), fine = max(footprint, exp2(0.75 - max(depth, 0.0)) / windowGrid.x);
    share = smoothstep(0.0, 0.5, depth) * fieldShare * smoothstep(fieldTexelPixels.x, fieldTexelPixels.y, mapTexel / footprint);
    share *= fadeOut(1.0, 2.0, fine / cell);
    cell *= pow(fine / cell, share);
  }

  // A chunk's elevation is a half float, so the least of a bump may be rounding.
  float bump = sign(ground.bump) * max(0.0, abs(ground.bump) - 0.001 * abs(ground.elevation));
  height += bump * planetAmplitude * planetExaggeration;
  SunRay ray = sunRayFrom(up, height, cell, share * (IS_PLANT ? 1.0 : 0.5 * cell * ground.resolved));
  return mix(twilightAt(up, ray.sun), sunlitShare(ray, marchOverGround(ray, fromEye, share, texel)), max(share, normalHeld));
}
