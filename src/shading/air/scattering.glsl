// Single scattering by gas (Rayleigh) and haze (Mie), each thinning out with its own scale height, and an even term for
// light scattered more often. The path to the sun is a closed form of Chapman's function, so there is no table to build.
// A column is an amount of gas (x) and of haze (y), where 1 lies above the datum. Light is per unit of the sun's irradiance.

// Optical thickness straight up from the datum: scattering by gas, by haze, and all that haze takes from a beam.
uniform vec3 rayleighScattering;
uniform vec3 mieScattering;
uniform float mieExtinction;
uniform vec3 airAbsorption;
uniform vec2 airScaleHeights;
// The air's depth as seen from afar, over its depth now. Night falls on it as it would at that depth.
uniform float airShadowSquash;
uniform float airTop;
// Exposure for scattered light.
uniform float airGain;
// Air so deep has a near horizon, with too little of it in the way. So air counts for more the further along a ray it
// lies: from the first of these at the eye to the second at the horizon, sooner above the eye and later below.
uniform float nearDepthScale, skyDepthScale;

// A line of sight. Positions along it are measured from its closest approach to the centre, to stay precise from afar.
struct AirRay {
  vec3 nearest;
  vec3 direction;
  // The squared radius of the closest approach.
  float nearestSquared;
  // Where it starts in the air.
  float start;
  // Multiplies the density all along it.
  float share;
  // What a unit column of gas, and of haze, scatters from the sun's beam toward the eye.
  vec3 byGas;
  vec3 byHaze;
  // The light scattered into the ray so far, and the share of light from behind that still gets through.
  vec3 inscatter;
  vec3 transmittance;
};

vec2 airDensity(float radius) {
  return exp(clamp((1.0 - radius) / airScaleHeights, -60.0, 6.0));
}

// The share of sunlight that reaches a radius, where the sine of the sun's elevation is 'rise'.
vec3 airSunlight(float radius, float rise) {
  // However deep the air, a low sun shines through as much of it as on Earth, and so turns as red.
  float grazing = 2.546 * min(airScaleHeights.x, 0.0012);
  vec2 column = airDensity(radius) * (2.0 / (abs(rise) + sqrt(rise * rise + grazing)));
  // A ray from below the horizontal has passed its lowest point: twice the way from there, less the way onward.
  if (rise < 0.0) column = 4.0 * airDensity(radius - 0.5 * rise * rise / airShadowSquash) * inversesqrt(grazing) - column;
  // It also runs far along the absorbing layer.
  float absorbing = inversesqrt(pow2(max(rise, 0.0)) + 2.0 * grazing) * (1.0 + 2.2 * saturate(0.3 - 9.0 * rise));
  vec3 share = exp(-rayleighScattering * column.x - mieExtinction * column.y - airAbsorption * absorbing);
  if (HAS_SMOG) share *= exp(-smogTowardSun(radius, rise));
  return share;
}

// 0 in the body's shadow.
float airDaylight(float radius, float rise) {
  float dip = sqrt(max(0.0, 2.0 * airShadowSquash * (radius - 1.0)));
  return smoothstep(-0.025, 0.025, rise + dip);
}

// How bright the sky is over a place, from 1 under a high sun to 0 when twilight ends.
float airTwilight(float rise) {
  float dusk = 2.6 * sqrt(airScaleHeights.x * airShadowSquash);
  float lit = smoothstep(-dusk, 1.5 * dusk, rise);
  return lit * (0.4 + 0.6 * max(rise, 0.0));
}

// The irradiance of level ground by the sky.
vec3 airSkylight(float radius, float rise) {
  vec2 density = airDensity(radius);
  vec3 scattered = 0.55 * rayleighScattering * density.x + 0.75 * mieScattering * density.y;
  vec3 sky = scattered / (1.0 + scattered) * airTwilight(rise);
  if (HAS_SMOG) sky = mix(sky, SMOG_SKYLIGHT / airGain * smogGlow(radius, rise), smogShade(radius));
  return sky;
}

// Henyey and Greenstein's phase function.
float airLobe(float cosine, float g) {
  float spread = inversesqrt(1.0 + g * g - 2.0 * g * cosine);
  return (1.0 - g * g) * spread * spread * spread / (4.0 * PI);
}

// The ray through a point, before any of the air is crossed.
AirRay airRay(vec3 point, vec3 direction) {
  vec3 nearest = point - direction * dot(point, direction);
  float cosine = dot(direction, planetSun);
  vec3 byGas = rayleighScattering * (1.0 + cosine * cosine) * 3.0 / (16.0 * PI);
  // Grains diffract a narrow lobe whatever their colour, and the bluer the light the brighter it is.
  vec3 byHaze = mieScattering * 0.8 * airLobe(cosine, 0.35) + mieExtinction * vec3(0.11, 0.13, 0.165) * airLobe(cosine, 0.85) * inversesqrt(skyDepthScale);
  return AirRay(nearest, direction, dot(nearest, nearest), 0.0, 1.0, byGas, byHaze, vec3(0.0), vec3(1.0));
}

// Integrates along a ray between two positions. Density is taken as exponential within a step, so a steep ray needs few.
void airMarch(inout AirRay ray, float from, float to) {
  float startRadius = sqrt(ray.nearestSquared + ray.start * ray.start);
  float climb = max(0.0, sqrt(ray.nearestSquared + to * to) - startRadius) / airScaleHeights.x;
  // The count is fractional, and the last step short: a whole count would draw rings where it changes.
  float steps = clamp(0.5 + 1.4 * (to - from) * inversesqrt(airScaleHeights.x) + 0.8 * climb, 1.0, 10.0);
  float stride = (to - from) / steps;
  if (HAS_SMOG) steps = SMOG_STEPS;
  vec2 sunward = vec2(dot(ray.nearest, planetSun), dot(ray.direction, planetSun));
  vec3 diffuse = 0.025 + 0.17 * rayleighScattering / (1.0 + rayleighScattering)
    + 0.2 * airGain * mieScattering / (1.0 / skyDepthScale + 2.0 * mieScattering);
  float before = sqrt(ray.nearestSquared + from * from);
  vec2 density = airDensity(before);
  for (float i = 0.0; i < steps; i++) {
    float span = stride * min(1.0, steps - i);
    if (HAS_SMOG) span = i + 1.0 < steps ? min(to - from, smogStride(from, before)) : to - from;
    float end = from + span;
    float after = sqrt(ray.nearestSquared + end * end);
    vec2 next = airDensity(after);
    vec2 fall = (after - before) / airScaleHeights;
    // The mean of an exponential is the sum of its ends times tanh(fall / 2) / fall. This is within 1% of that.
    vec2 mean = (density + next) * inversesqrt(4.0 + fall * fall * (1.0 - 6.0 / (fall * fall + 18.0)));
    vec2 column = span * ray.share * mean / airScaleHeights;
    // The step is lit as at the middle of the air that the eye sees in it.
    float bias = fall.x + column.x * rayleighScattering.g + column.y * mieExtinction;
    if (HAS_SMOG) bias += span * smogMurk;
    float middle = from + span * (0.5 - 0.45 * bias * inversesqrt(bias * bias + 25.0));
    float radius = sqrt(ray.nearestSquared + middle * middle);
    float rise = (sunward.x + sunward.y * middle) / radius;
    float over = (radius - startRadius) / airScaleHeights.x;
    float overhead = clamp(max(1.2 * over, 0.13 * over), -0.35, 0.5);
    vec2 away = 0.3 * (middle - ray.start) * inversesqrt(airScaleHeights) + overhead;
    column *= nearDepthScale + (skyDepthScale - nearDepthScale) * smoothstep(vec2(0.0), vec2(1.0), away);

    // An eye under the sky adapts as the sun sinks, and sees the blue of twilight.
    float adapted = (airGain - 1.0) * fadeOut(0.0, 0.45, rise);
    float dusk = airTwilight(rise + 0.05 * adapted) * (1.0 + 1.4 * adapted);
    vec3 depth = rayleighScattering * column.x + mieExtinction * column.y + 1e-12;
    vec3 sun = airSunlight(radius, rise) * airDaylight(radius, rise);
    vec3 source = (ray.byGas * column.x + ray.byHaze * column.y) * sun
      + (rayleighScattering * column.x + mieScattering * column.y) * diffuse * dusk;
    if (HAS_SMOG) {
      float smog = span * ray.share * smogExtinction(radius), shade = smogShade(radius);
      source = source * (1.0 - shade) + (smog + shade * depth) * smogLight(ray, ray.nearest + ray.direction * middle, sun);
      depth += smog;
      if (span >= to - from || ray.transmittance.r < SMOG_OPAQUE) steps = 0.0;
    }
    source *= sunAlongStep(ray.nearest + ray.direction * middle, span);
    vec3 transmittance = ray.transmittance * exp(-depth);
    ray.inscatter += airGain * source / depth * (ray.transmittance - transmittance);
    ray.transmittance = transmittance;
    density = next;
    before = after;
    from = end;
    if (i + 1.0 >= steps) break;
  }
}
