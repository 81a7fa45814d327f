// Single scattering by gas (Rayleigh) and haze (Mie) that thin out with one scale height, and an even term for light
// scattered more often. The path to the sun is a closed form of Chapman's function, so there is no table to build.
// A column is an amount of air, where 1 lies above the datum. Light is per unit of the sun's irradiance.

// Optical thickness straight up from the datum: scattering by gas, by haze, and all that is lost from a beam.
uniform vec3 rayleighScattering;
uniform vec3 mieScattering;
uniform vec3 airExtinction;
uniform vec3 airAbsorption;
uniform float airScaleHeight;
uniform float airTop;
// Exposure for scattered light.
uniform float airGain;
// Multiplies the optical depth along a ray to the sky. It is 1 or more.
uniform float skyDepthScale;
// Transmittance along a ray to the ground is raised to this power. Below 1, the air is clearer.
uniform float transmittanceExponent;

// A line of sight. Positions along it are measured from its closest approach to the centre, to stay precise from afar.
struct AirRay {
  vec3 nearest;
  vec3 direction;
  // The squared radius of the closest approach.
  float nearestSquared;
  // Scattering toward the eye divided by extinction, for direct and for diffuse light.
  vec3 direct;
  vec3 diffuse;
  vec3 extinction;
  // The light scattered into the ray so far, and the share of light from behind that still gets through.
  vec3 inscatter;
  vec3 transmittance;
};

float airDensity(float radius) {
  return exp(min((1.0 - radius) / airScaleHeight, 6.0));
}

// The share of sunlight that reaches a radius, where the sine of the sun's elevation is 'rise'.
vec3 airSunlight(float radius, float rise) {
  // However deep the air, a low sun shines through as much of it as on Earth, and so turns as red.
  float grazing = 2.546 * min(airScaleHeight, 0.0012);
  float column = 2.0 * airDensity(radius) / (abs(rise) + sqrt(rise * rise + grazing));
  // A ray from below the horizontal has passed its lowest point: twice the way from there, less the way onward.
  if (rise < 0.0) column = 4.0 * airDensity(radius * sqrt(max(0.0, 1.0 - rise * rise))) * inversesqrt(grazing) - column;
  return exp(-airExtinction * column - airAbsorption * inversesqrt(rise * rise + 2.0 * grazing));
}

// 0 in the body's shadow.
float airDaylight(float radius, float rise) {
  float dip = sqrt(max(0.0, 1.0 - 1.0 / (radius * radius)));
  return smoothstep(-0.025, 0.025, rise + dip);
}

// How bright the sky is over a place, from 1 under a high sun to 0 when twilight ends.
float airTwilight(float rise) {
  float dusk = 2.6 * sqrt(airScaleHeight);
  float lit = smoothstep(-dusk, 1.5 * dusk, rise);
  return lit * (0.4 + 0.6 * max(rise, 0.0));
}

// The irradiance of level ground by the sky.
vec3 airSkylight(float radius, float rise) {
  vec3 scattered = (0.55 * rayleighScattering + 0.75 * mieScattering) * airDensity(radius);
  return scattered / (1.0 + scattered) * airTwilight(rise);
}

// Henyey and Greenstein's phase function.
float airLobe(float cosine, float g) {
  float spread = inversesqrt(1.0 + g * g - 2.0 * g * cosine);
  return (1.0 - g * g) * spread * spread * spread / (4.0 * PI);
}

AirRay airRay(vec3 point, vec3 direction) {
  vec3 nearest = point - direction * dot(point, direction);
  float cosine = dot(direction, planetSun);
  // Grains diffract a narrow lobe whatever their colour, and the bluer the light the brighter it is.
  vec3 aureole = (airExtinction - rayleighScattering) * vec3(0.11, 0.13, 0.165) * airLobe(cosine, 0.85);
  vec3 direct = rayleighScattering * (1.0 + cosine * cosine) * 3.0 / (16.0 * PI) + mieScattering * 0.8 * airLobe(cosine, 0.35) + aureole;
  vec3 albedo = airGain / max(airExtinction, 1e-9);
  vec3 diffuse = (rayleighScattering + mieScattering) * (0.025 + 0.17 * rayleighScattering / (1.0 + rayleighScattering) + 0.1 * mieScattering / (1.0 + mieScattering));
  return AirRay(
    nearest, direction, dot(nearest, nearest), direct * albedo, diffuse * albedo, airExtinction, vec3(0.0), vec3(1.0)
  );
}

// Integrates along a ray between two positions. Density is taken as exponential within a step, so a steep ray needs few.
void airMarch(inout AirRay ray, float from, float to) {
  // The count is fractional, and the last step short: a whole count would draw rings where it changes.
  float steps = clamp(0.5 + 1.4 * (to - from) * inversesqrt(airScaleHeight), 1.0, 10.0);
  float stride = (to - from) / steps;
  vec2 sunward = vec2(dot(ray.nearest, planetSun), dot(ray.direction, planetSun));
  float density = airDensity(sqrt(ray.nearestSquared + from * from));
  for (float i = 0.0; i < steps; i++) {
    float span = stride * min(1.0, steps - i);
    float end = from + span;
    float next = airDensity(sqrt(ray.nearestSquared + end * end)) + 1e-20;
    float fall = log(density / next + 1e-20);
    float column = span / airScaleHeight * (abs(fall) < 0.02 ? 0.5 * (density + next) : (density - next) / fall);
    // The step is lit as at the middle of the air that the eye sees in it.
    float bias = fall + column * ray.extinction.g;
    float middle = from + span * (0.5 - 0.45 * bias * inversesqrt(bias * bias + 25.0));
    float radius = sqrt(ray.nearestSquared + middle * middle);
    float rise = (sunward.x + sunward.y * middle) / radius;
    vec3 source = ray.direct * airSunlight(radius, rise) * airDaylight(radius, rise) + ray.diffuse * airTwilight(rise);
    source *= sunPastBodies(ray.nearest + ray.direction * middle);
    vec3 transmittance = ray.transmittance * exp(-ray.extinction * column);
    ray.inscatter += source * (ray.transmittance - transmittance);
    ray.transmittance = transmittance;
    density = next;
    from = end;
  }
}
