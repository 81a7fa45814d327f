// The post pass: lays one planet's air over a rendered scene, by its depth.

uniform sampler2D sceneColor, sceneDepth;
uniform mat4 clipToView, viewToPlanet;
// The depth of the far plane: 1, or 0 where depth is reversed.
uniform float skyDepth;
// A depth's clip coordinate is depth * x + y.
uniform vec2 depthToClip;
// With a logarithmic depth buffer, log2(far + 1). Otherwise 0.
uniform float logDepthRange;

// The host has added this to the alpha of each sample that shows the sky. A quarter of it is well above any true alpha.
const float SKY_MARK = 8.0;

struct PassVertex {
  // In clip coordinates.
  vec3 placed;
  vec2 clip;
  // Where the scene's textures show that place.
  vec2 uv;
};

PassVertex passVertex(vec3 position, vec2 uv) {
  return PassVertex(position, position.xy, uv);
}

vec3 unproject(vec2 clip, float depth) {
  vec4 view = clipToView * vec4(clip, depth * depthToClip.x + depthToClip.y, 1.0);
  return view.xyz / view.w;
}

// One of the four neighbouring pixels.
vec2 besideUv(vec2 uv, int side) {
  vec2 offset = (side < 2 ? vec2(1.0, 0.0) : vec2(0.0, 1.0)) * float(2 * (side & 1) - 1);
  return uv + offset / vec2(textureSize(sceneColor, 0));
}

float depthAt(vec2 uv) {
  ivec2 size = textureSize(sceneColor, 0);
  return texelFetch(sceneDepth, clamp(ivec2(uv * vec2(size)), ivec2(0), size - 1), 0).r;
}

// From the near plane to what lies at a depth, in radii.
float reachOf(vec2 clip, float depth, vec3 near) {
  vec3 seen = unproject(clip, depth);
  if (logDepthRange > 0.0 && planetParallel.w == 0.0) seen = near / -near.z * (exp2(depth * logDepthRange) - 1.0);
  return length(mat3(viewToPlanet) * (seen - near));
}

vec4 passFragment(PassVertex vertex, vec2 pixel) {
  vec4 color = textureLod(sceneColor, vertex.uv, 0.0);
  float depth = depthAt(vertex.uv);
  // A pixel on the skyline is part solid and part sky, but has one depth. The solid's depth is taken from a neighbour.
  bool isSky = depth == skyDepth, isSkyline = false;
  float solidDepth = depth;
  for (int side = 0; side < 4; side++) {
    float other = depthAt(besideUv(vertex.uv, side));
    if (solidDepth == skyDepth) solidDepth = other;
    isSkyline = isSkyline || (other == skyDepth) != isSky;
  }
  float marked = min(1.0, floor(color.a * 4.0 / SKY_MARK + 0.25) / 4.0);
  float skyShare = isSkyline ? marked : isSky ? 1.0 : 0.0;
  color.a = saturate(color.a - SKY_MARK * min(marked, skyShare));
  // The part of its colour that is the background's is taken from a neighbour that is all sky.
  vec3 behind = skyShare == 1.0 ? color.rgb : vec3(0.0);
  for (int side = 0; side < 4 && fract(skyShare) > 0.0; side++) {
    vec4 other = textureLod(sceneColor, besideUv(vertex.uv, side), 0.0);
    if (other.a > SKY_MARK - 0.5) behind = min(color.rgb, skyShare * other.rgb);
  }

  vec3 near = unproject(vertex.clip, 1.0 - skyDepth);
  vec3 direction = sightAlong(normalize(mat3(viewToPlanet) * near));
  vec3 point = (viewToPlanet * vec4(near, 1.0)).xyz;
  vec3 raised = direction + normalize(planetEye) * 0.75 * length(fwidth(direction));
  vec2 width = rayWidthOf(point, direction);
  BodiesSeen bodies = bodiesAlong(point, direction, width);
  float reach = reachOf(vertex.clip, solidDepth, near);
  // What lies behind all the bodies is background, though it has a depth. A body has the whole sky before it.
  bool isBackdrop = skyBodyCount > 0 && reach > veilDistance;
  bool isInSky = isBackdrop || isInBody(point + direction * reach) || (bodies.cover > 0.0 && length(point + direction * reach) > airTop);
  vec3 light = vec3(0.0);
  float background = 0.0;
  for (float turn = 0.0; turn < 1.0 + ceil(fract(skyShare)); turn++) {
    bool toSky = skyShare > 0.0 && turn == 0.0;
    float share = toSky ? skyShare : 1.0 - skyShare;
    // The middle of a skyline's pixel may lie under the horizon, where a ray to the sky would end on the ground.
    vec3 sight = toSky && isSkyline && !isInSky ? normalize(raised) : direction;
    AirRay ray = aerialPerspective(point, sight, width, toSky || isInSky ? 1e3 : reach);
    vec3 transmittance = toSky || isInSky ? skyTransmittance(ray) : ray.transmittance;
    // Around the bodies, the veil has drowned the background already.
    vec3 passed = transmittance * (toSky || isBackdrop ? partOf(undrowned(ray), 1.0 - bodies.layered) : vec3(1.0));
    light += passed * (toSky ? behind : color.rgb - behind) + share * ray.inscatter;
    if (toSky || isInSky) light += share * airSunDisc(ray, width, bodies.cover);
    background += share * dot(transmittance * undrowned(ray), vec3(1.0 / 3.0));
  }
  return vec4(light, 1.0 - (1.0 - color.a) * background);
}
