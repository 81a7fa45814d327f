// A corona and its prominences. They are drawn where a ray passes lowest, from noise that is fixed to the body, so
// they turn with it and need no march. They give light, and take none.

uniform vec3 coronaColor;
// The strengths of streamers and of prominences, and an offset into the noise.
uniform vec3 coronaForm;

// The red of hydrogen.
const vec3 PROMINENCE_COLOR = vec3(1.0, 0.13, 0.06);
// None stands higher, in radii.
const float PROMINENCE_TOP = 0.2;

// Four octaves, of which the first is given apart, in x. 'footprint' is in cells of the first.
vec2 coronaNoise(vec3 at, float footprint) {
  vec2 sum = vec2(0.0);
  for (float i = 0.0; i < 4.0; i++) {
    float noise = surfaceNoise(at + coronaForm.z).x * fadeOut(0.3, 0.7, footprint);
    sum += i == 0.0 ? vec2(noise, 0.0) : vec2(0.0, noise * (1.0 - 0.2 * i));
    at = 2.7 * at.yzx;
    footprint *= 2.7;
  }
  return sum;
}

// 'lowest' is the point where the ray is nearest the centre, and 'footprint' is a pixel's width there. 'ahead' falls
// from 1 to 0 as that point comes to the eye: such a ray crosses less gas, and a prominence would fill the whole sky.
vec3 coronaLight(vec3 lowest, float footprint, float ahead) {
  float radius = max(length(lowest), 1.0), height = radius - 1.0, share = height / (airTop - 1.0);
  vec3 up = lowest / radius;
  // Rays bend toward the equator as they rise, along the magnetic field.
  vec2 rays = coronaNoise(2.3 * normalize(up * vec3(1.0, 1.0 + 0.5 * share, 1.0) + 1e-6), 2.3 * footprint);
  // Where the gas is dense it thins more slowly, so a streamer tapers to a point. The poles have few.
  float dense = coronaForm.x * (2.1 * rays.x + 0.65 * rays.y + 0.15 - 0.6 * up.y * up.y);
  float glow = 0.3 * exp(-4.6 * share * exp(-dense)) + 0.14 * exp(-height / 0.04);
  vec3 light = coronaColor * glow * pow2(saturate(1.0 - share * share));

  if (coronaForm.y > 0.0 && height < PROMINENCE_TOP) {
    vec2 wisps = coronaNoise(20.0 * lowest - up * (9.0 * height + 0.01 * mod(planetTime, 25600.0)), 20.0 * footprint);
    // An arch follows the outline of a hump in the noise, and lesser strands nest under it.
    float hump = surfaceNoise(3.6 * up - coronaForm.z).x - 0.55 + 0.4 * coronaForm.y;
    float arch = 0.17 * sqrt(max(hump, 0.0)) + 1e-4;
    float level = height * (1.0 + 0.22 * wisps.x + 0.05 * wisps.y) / arch;
    float strands = 1.0 + 0.6 * sin(26.0 * level + 3.0 * wisps.x) * fadeOut(0.05, 0.15, footprint / arch);
    float gas = (0.15 + smoothstep(0.3, 0.85, level)) * fadeOut(0.8, 1.15, level) * smoothstep(0.0, 0.06, hump);
    // Spicules fringe the whole limb.
    gas = gas * strands * saturate(0.45 + 0.7 * wisps.x + 0.7 * wisps.y) + 0.35 * exp(-height * (260.0 - 150.0 * clamp(wisps.y, -1.0, 1.0)));
    light += mix(PROMINENCE_COLOR, coronaColor, 0.4) * gas * ahead * fadeOut(0.6, 1.0, max(share, height / PROMINENCE_TOP));
  }
  return light * (0.4 + 0.6 * ahead);
}
