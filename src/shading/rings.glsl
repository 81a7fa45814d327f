// Rings as a thin slab of particles that scatter once (Chandrasekhar 1960). So dense rings are the brightest on the lit
// face and the darkest on the other, where thin ones glow. They shade the planet as it shades them.

uniform sampler2D ringColor, ringOpacity;
// The inner radius and the width.
uniform vec2 ringSpan;
// 1 while the rings are shown.
uniform float ringsShown;
// 1 to draw what lies before the planet along each ray, -1 for what lies beyond it.
uniform float ringHalf;

// Light scattered many times: what leaks through dense rings, and what the planet's day side sheds on them.
const float RING_LEAK = 0.08;
const float PLANETSHINE = 0.05;
// The least width of the edge of the planet's shadow.
const float RING_PENUMBRA = 0.004;
// Light that the rings scatter onward keeps their shadow from being black.
const float RING_GLOW = 0.025;
const float RINGSHINE = 0.2;
const float UNLIT_FACE = 0.35;

struct RingSample {
  vec2 uv;
  float level;
  // The share of the pixel that lies between the rings' edges.
  float cover;
  // Optical depth, face on.
  float depth;
};

// 'change' is how the radius differs in the next pixel, across and up the picture.
RingSample sampleRings(float radius, vec2 change) {
  float u = (radius - ringSpan.x) / ringSpan.y;
  // Somewhat wider than a pixel, or ringlets would make moire patterns.
  float blur = clamp(1.3 * length(change) / ringSpan.y, 1e-5, 1e3);
  float level = log2(blur * float(textureSize(ringOpacity, 0).x));
  float opacity = textureLod(ringOpacity, vec2(u, 0.5), level).r;
  float cover = saturate((min(u + 0.5 * blur, 1.0) - max(u - 0.5 * blur, 0.0)) / blur);
  return RingSample(vec2(u, 0.5), level, cover, -log(1.0 - min(opacity, 0.998)));
}

// The share of a light that the rings keep from a point. 'right' and 'above' are how the point moves in a pixel.
float ringShadowAt(vec3 point, vec3 right, vec3 above, vec3 toLight) {
  float sine = max(abs(toLight.y), 1e-3);
  // How far along the light a ray moves for each unit that it climbs toward the north.
  vec2 run = toLight.xz / (toLight.y < 0.0 ? -sine : sine);
  if (point.y * toLight.y >= 0.0) return 0.0;
  vec2 crossing = point.xz - run * point.y;
  float radius = max(length(crossing), 1e-6);
  vec2 change = vec2(dot(crossing, right.xz - run * right.y), dot(crossing, above.xz - run * above.y)) / radius;
  RingSample ring = sampleRings(radius, change);
  return ringsShown * (1.0 - RING_GLOW) * ring.cover * (1.0 - exp(-ring.depth / sine));
}

// Sunlit rings light the planet's night, most at middle latitudes: from the equator they are seen edge on.
float ringshine(vec3 up) {
  float meanOpacity = textureLod(ringOpacity, vec2(0.5), 16.0).r;
  float skyShare = 2.6 * abs(up.y) * (1.0 - up.y * up.y) * ringSpan.y / pow2(ringSpan.x) / (0.5 + ringSpan.y);
  float face = abs(planetSun.y) * (up.y * planetSun.y > 0.0 ? 1.0 : UNLIT_FACE);
  // At midnight the planet's shadow covers the nearest part of them.
  float unshaded = 0.7 + 0.3 * dot(up, planetSun);
  return ringsShown * RINGSHINE * meanOpacity * skyShare * face * unshaded * sunPastBodies(vec3(0.0));
}

// The light from a point in the rings' plane, and its opacity. It takes derivatives, so call it before any branch.
vec4 ringLight(vec3 point) {
  float radius = max(length(point), 1e-6);
  RingSample ring = sampleRings(radius, vec2(dFdx(radius), dFdy(radius)));
  float offAxis = length(point - planetSun * min(0.0, dot(point, planetSun)));
  float edge = RING_PENUMBRA + fwidth(offAxis);
  if (ring.cover == 0.0) return vec4(0.0);
  vec3 toEye = -sightAlong(point - planetEye);

  // Rings are never so flat that a sun in their plane leaves them black.
  float sunSine = max(abs(planetSun.y), 0.03), eyeSine = max(abs(toEye.y), 1e-3);
  float sunPasses = exp(-ring.depth / sunSine), eyePasses = exp(-ring.depth / eyeSine);
  float reflected = sunSine / (sunSine + eyeSine) * (1.0 - sunPasses * eyePasses);
  float passed = ring.depth / eyeSine * eyePasses;
  if (abs(eyeSine - sunSine) > 1e-3) passed = sunSine / (eyeSine - sunSine) * (eyePasses - sunPasses);
  passed += RING_LEAK * sunSine * (1.0 - eyePasses);
  float litFace = smoothstep(-0.01, 0.01, planetSun.y * sign(toEye.y));
  // Lumps of ice are brightest with the sun behind the eye.
  float phase = 1.35 + 0.55 * dot(toEye, planetSun);
  float light = mix(passed, reflected, litFace) * phase * smoothstep(1.0 - edge, 1.0 + edge, offAxis);
  light += PLANETSHINE * (1.0 - eyePasses) * pow2((0.6 + 0.4 * dot(point, planetSun) / radius) / radius);
  light *= sunPastBodies(point);
  vec3 color = textureLod(ringColor, ring.uv, ring.level).rgb * planetSunColor * light / PI;
  return ring.cover * vec4(color, 1.0 - eyePasses);
}

struct RingVertex {
  vec3 placed;
  vec3 position;
};

RingVertex ringVertex(vec3 position) {
  return RingVertex(position, position);
}

vec4 ringFragment(RingVertex vertex, vec2 pixel) {
  vec4 light = ringLight(vertex.position);
  vec3 sight = sightAlong(vertex.position - planetEye);
  bool isBeyond = dot(vertex.position, sight) > 0.0;
  // From afar, the depth test alone could not keep them off the globe.
  bool isHidden = isBeyond && dot(planetEye, sight) < 0.0 && length(cross(vertex.position, sight)) < 0.995 - planetAmplitude * planetExaggeration;
  return isHidden || isBeyond == (ringHalf > 0.0) ? vec4(0.0) : light;
}
