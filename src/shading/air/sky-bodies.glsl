// Other bodies in a planet's sky. Daylight drowns the background, but it only adds to a body. One blend cannot do both,
// so around each body the sky is drawn as three layers: a veil behind the bodies, which drowns the background; a filter
// before them, which dims each colour as the air does; and the sky's own light.

// 0 for the sky's light, or one of these. All three are one program, so a body that rises links nothing.
uniform int skyLayer;
const int SKY_FILTER = 1;
const int SKY_VEIL = 2;

// The centre and the radius of each, the nearest first.
uniform vec4 skyBodies[8];
// In x, the radius that holds its air and its rings too.
uniform vec4 skyBodyReaches[8];
uniform int skyBodyCount;
// How far the veil is from the eye.
uniform float veilDistance;
// 1 if depth is too coarse there to tell the veil from the bodies.
uniform float veilIsBlind;
// 0 for a layer on the sky's own mesh. A body inside that mesh would hide it, so 1 draws a disc before each of those.
uniform float isSkyPatch;

// In a body's radii, with room for its mountains.
const float BODY_BOUND = 1.08;

struct BodiesSeen {
  // How much of the sky's work on what lies behind it is left to the veil and the filter.
  float layered;
  // The share of the pixel that the bodies' globes cover.
  float cover;
};

BodiesSeen bodiesAlong(vec3 point, vec3 direction, vec2 pixel) {
  BodiesSeen seen = BodiesSeen(0.0, 0.0);
  for (int i = 0; i < skyBodyCount; i++) {
    vec4 body = skyBodies[i];
    vec3 offset = body.xyz - mix(planetEye, point, planetParallel.w);
    float along = dot(body.xyz - planetEye, direction), reach = skyBodyReaches[i].x;
    float aside = along > 0.0 ? length(cross(offset, direction)) : length(offset);
    float blur = pixel.x * abs(along) + pixel.y + 1e-9;
    seen.layered = max(seen.layered, saturate(2.0 - (aside - reach) / (0.1 * reach + blur)));
    seen.cover = max(seen.cover, saturate(0.5 - (aside - body.w) / blur));
  }
  return seen;
}

bool isInBody(vec3 point) {
  bool isInside = false;
  for (int i = 0; i < skyBodyCount; i++) isInside = isInside || distance(point, skyBodies[i].xyz) < BODY_BOUND * skyBodies[i].w;
  return isInside;
}

// A part of a dimming. Parts that sum to 1 multiply to the whole of it.
vec3 partOf(vec3 dimming, float part) {
  return part == 1.0 ? dimming : pow(max(dimming, 1e-6), vec3(part));
}

// From the circle around the tube of skyVertex, to the same about any axis.
vec3 aroundAxis(vec3 axis, vec2 circle) {
  vec3 side = normalize(cross(axis, abs(axis.y) < 0.9 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0)));
  return side * circle.x + cross(side, axis) * circle.y;
}

// Three rows of the tube go from a disc's middle to its rim and back, so that one of the two bands faces the eye.
vec3 patchPoint(vec2 circle, int row) {
  vec4 body = skyBodies[min(row / 3, 7)];
  vec3 sight = sightAlong(body.xyz - planetEye + 1e-12);
  float away = dot(body.xyz - planetEye, sight), radius = BODY_BOUND * body.w;
  bool isRim = row % 3 == 1 && away > radius && length(body.xyz) - radius < skyRadius();
  float rim = isRim ? radius * mix(sqrt(max(0.0, (away - radius) / (away + radius))), 1.0, planetParallel.w) : 0.0;
  return body.xyz - sight * radius + aroundAxis(sight, circle) * rim;
}
