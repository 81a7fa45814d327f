// Other bodies as spheres before the sun's disc, and so with an umbra and a penumbra.

// The centre and the radius of each. The radius is negative for one that the sun's shadow map holds too.
uniform vec4 eclipseBodies[4];
uniform int eclipseCount;
// For a sun at a place: 1 / its distance, and the power by which its light falls off. Both are 0 for parallel light.
uniform vec2 sunFalloff;
// How far a shadow in the sun's shadow map may spread beyond its body. It is 0 unless the map holds one of them.
uniform float sunShadowBlur;
// The share of the sun's light that the host has taken from it, for the sake of the application's objects.
uniform vec3 sunTaken;

// Radians.
const float SUN_RADIUS = 0.008;

// Its length is 1 at the planet's centre.
vec3 towardSun(vec3 point) {
  return planetSun - point * sunFalloff.x;
}

// The share of the sun's disc that shows past a sphere, whose centre is at an offset from the eye.
float sunPastSphere(vec3 toSun, vec3 offset, float radius) {
  float away = max(length(offset), 1e-9), size = min(radius / away, 1.0), along = dot(offset, toSun) / away;
  if (along < -0.5) return 1.0;
  // The sine of the angle from the sphere's edge to the middle of the sun.
  float clear = length(cross(offset, toSun)) / away * sqrt(max(0.0, 1.0 - size * size)) - along * size;
  float smaller = max(min(size, SUN_RADIUS), 1e-9), ratio = smaller / max(size, SUN_RADIUS);
  float depth = saturate((SUN_RADIUS - clear) / (2.0 * smaller));
  // A fit to the area that two discs share, to within 0.03 of the smaller one.
  float overlap = depth * sqrt(depth) * (1.0 + mix(0.83, 0.2, ratio) * (1.0 - depth));
  return 1.0 - pow2(smaller / SUN_RADIUS) * min(overlap, 1.0);
}

// The share of sunlight that other bodies leave to a step along a ray, judged by one point of it. A shadow that is
// narrower than the step fades out, or it would be drawn in the air wherever that point fell into it.
float sunAlongStep(vec3 point, float span) {
  if (IS_ALONE) return 1.0;
  float share = 1.0;
  for (int i = 0; i < eclipseCount; i++) {
    float radius = abs(eclipseBodies[i].w);
    float hidden = 1.0 - sunPastSphere(normalize(towardSun(point)), eclipseBodies[i].xyz - point, radius);
    share *= 1.0 - hidden * pow2(radius / max(radius, span));
  }
  return share;
}

float sunPastBodies(vec3 point) {
  return sunAlongStep(point, 0.0);
}

// A host's light as it is in space. If it is the sun, it may already have been dimmed for the air, or by another body's
// shadow in a shadow map. The shading does both itself, so they are undone.
vec3 lightInSpace(vec3 point, vec3 toLight, vec3 irradiance) {
  if (IS_ALONE) return irradiance;
  if (sunShadowBlur == 0.0 && sunTaken == vec3(0.0)) return irradiance;
  vec3 toSun = towardSun(point), restored = irradiance / (1.0 - sunTaken);
  vec3 whole = planetSunColor * pow(max(length(toSun), 1e-6), -sunFalloff.y);
  if (dot(toLight, normalize(toSun)) < 0.9999 || length(restored) > 1.5 * length(whole)) return irradiance;
  for (int i = 0; i < eclipseCount; i++) {
    vec4 body = eclipseBodies[i];
    if (body.w < 0.0 && length(cross(body.xyz - point, toLight)) < sunShadowBlur - 1.05 * body.w) restored = whole;
  }
  return restored;
}
