// Smog: a high haze so thick that light diffuses through it, and the murk beneath it. Its glow stands for all the light
// that is scattered more than once. It is fitted to photographs, and does not conserve energy.

// Its optical thickness straight up, the altitude of its top, and the extinction of the murk in a radius.
uniform float smogThickness, smogHeight, smogMurk;
// As seen from above, and of the light that comes through.
uniform vec3 smogColor, smogLightColor;

// The height of its thickest part, and the scale on which it thins to either side, as shares of its top.
const float SMOG_MIDDLE = 0.6, SMOG_SCALE = 0.09;
// The most steps along a ray, and the transmittance at which it ends sooner.
const float SMOG_STEPS = 32.0, SMOG_OPAQUE = 1e-4;
// The irradiance of the ground, over the glow's radiance. It is more than pi, as if an eye adapted.
const float SMOG_SKYLIGHT = 9.0;
// It hides the sun this many times better than the ground, so a haze that shows some ground still casts no hard shadows.
const float SMOG_DIFFUSION = 3.0;

// The share of it that lies over a radius.
float smogAbove(float radius) {
  return 1.0 / (1.0 + exp(min(((radius - 1.0) / smogHeight - SMOG_MIDDLE) / SMOG_SCALE, 40.0)));
}

// How far its glow has replaced the sun and the clear sky there, from 0 to 1.
float smogShade(float radius) {
  return 1.0 - exp(-SMOG_DIFFUSION * smogThickness * smogAbove(radius));
}

// In a radius of travel.
float smogExtinction(float radius) {
  float above = smogAbove(radius);
  return above * (smogThickness * (1.0 - above) / (SMOG_SCALE * smogHeight) + smogMurk);
}

// The optical depth toward the sun. Blue is lost first, so the ring of a backlit body is redder within.
vec3 smogTowardSun(float radius, float rise) {
  float lowest = rise < 0.0 ? radius * sqrt(max(0.0, 1.0 - rise * rise)) : radius;
  return (1.4 - smogColor) * SMOG_DIFFUSION * smogThickness * smogAbove(lowest) / (max(rise, 0.0) + sqrt(SMOG_SCALE * smogHeight));
}

// The radiance of its glow. Light soaks past the terminator, and further in a taller haze.
vec3 smogGlow(float radius, float rise) {
  float wrap = 0.1 + 0.5 * sqrt(smogHeight), deep = smoothstep(0.4, 1.0, smogAbove(radius));
  float lit = pow2(smoothstep(-wrap, 1.2 * wrap, rise)) * mix(0.25 + 0.75 * max(rise, 0.0), 0.4 + 0.2 * rise, deep);
  return mix(smogColor, smogLightColor, deep) * lit * 0.8 / PI;
}

// What it sends toward the eye from a point, for a unit of optical depth. 'sun' is the share of the beam that is left.
vec3 smogLight(AirRay ray, vec3 point, vec3 sun) {
  float radius = length(point), cosine = dot(ray.direction, planetSun), above = smogAbove(radius);
  float rise = dot(point, planetSun) / radius, forward = saturate(cosine + 0.3) * airLobe(cosine, 0.65);
  // From beneath, the glow is brightest overhead and toward the sun, and dim toward the ground.
  float lean = 0.8 + 0.45 * dot(ray.direction, point) + 0.12 * cosine + airLobe(cosine, 0.5);
  // From above, one hemisphere is darker, and wears a hood at its pole.
  float season = 1.0 - 0.1 * smoothstep(-0.3, 0.3, point.y) - 0.25 * smoothstep(0.75, 0.95, point.y / radius);
  // Light that is thrown forward a few times gets well round the limb, and closes a crescent into a ring.
  float shade = smogShade(radius);
  sun = 0.6 * sun + 0.4 * smoothstep(-0.6, 0.2, rise) * (1.0 - shade);
  vec3 light = sun * smogColor * (1.0 - above) * (0.012 * saturate(4.0 * rise) + forward) + smogGlow(radius, rise) * mix(season, lean, pow4(above));
  // The grains at its very top are so fine that they scatter as the gas does.
  return mix(light.r * hazeLayerColor, light, smoothstep(0.0, 0.1, shade));
}

// The length of a step from a position on a ray, over which the smog changes little.
float smogStride(float along, float radius) {
  float climb = 0.15 * smogHeight + 0.5 * max(0.0, radius - 1.0 - smogHeight);
  return climb / (abs(along) + sqrt(climb));
}
