import { Color, MathUtils, Vector3 } from 'three';
import type { Look } from '../look.js';

/** Vertical optical thickness at density 1: of gas in the colour it scatters most, and of haze. */
const GAS_THICKNESS = 0.23;
const HAZE_THICKNESS = 0.7;
/** What a high layer of the gas absorbs, as ozone does. It keeps twilight blue. */
const ABSORPTION = new Vector3(0.014, 0.028, 0.001);
/** Scale heights from the datum to the top of the air, and at most from the datum to the lowest possible ground. */
const SCALE_HEIGHTS = { above: 5.5, below: 4 };
/** A camera under the sky is exposed for it, so scattered light is drawn this much brighter from the ground. */
const GROUND_GAIN = 1.7;
/** Photographs from orbit are printed with less haze than the camera saw. */
const ORBIT_GAIN = 0.68;
/** Air is drawn far deeper than it is. From within, the haze over the ground is this share of what that would give. */
const CLEARNESS = 0.5;
/** The scale height, in radii, above which the haze is thinned further: a small world is not a foggy one. */
const CLEAR_SCALE_HEIGHT = 0.003;
/** Thinner air than this overhead, as on a summit or a small world, is deepened up to so many times to make a sky. */
const SKY = { thickness: 0.17, mostDeepening: 4 };

/** A preset's air as the uniforms of `SCATTERING_GLSL`. Lengths are in radii. */
export class Scattering {
  readonly uniforms = {
    airGas: { value: new Vector3() },
    airHaze: { value: new Vector3() },
    airExtinction: { value: new Vector3() },
    airAbsorption: { value: new Vector3() },
    airScaleHeight: { value: 1 },
    airTop: { value: 1 },
    airGain: { value: 1 },
    airSkyDepth: { value: 1 },
    airClearness: { value: 1 },
  };
  private readonly gasColor: Color;
  private readonly hazeColor: Color;

  constructor(private readonly layer: Look['atmosphere']) {
    this.gasColor = new Color(layer?.color ?? 0);
    this.hazeColor = new Color(layer?.hazeColor ?? 0);
  }

  /** `height` is the air's above the datum, `depth` the lowest ground's below it and `altitude` the camera's. */
  update(isShown: boolean, height: number, depth: number, altitude: number): void {
    const { airGas, airHaze, airExtinction, airAbsorption, airScaleHeight, airTop, airGain } = this.uniforms;
    const { density = 0, haze = 0 } = (isShown && this.layer) || {};
    const [gas, dust] = [density * (1 - haze), density * haze * HAZE_THICKNESS];
    airGas.value.setFromColor(this.gasColor).multiplyScalar(gas * GAS_THICKNESS);
    airHaze.value.setFromColor(this.hazeColor).multiplyScalar(dust);
    airExtinction.value.copy(airGas.value).addScalar(dust);
    airAbsorption.value.copy(ABSORPTION).multiplyScalar(gas);
    airScaleHeight.value = Math.max(height / SCALE_HEIGHTS.above, depth / SCALE_HEIGHTS.below);
    airTop.value = 1 + height;
    const outside = MathUtils.smoothstep(altitude, 0, height);
    airGain.value = MathUtils.lerp(GROUND_GAIN, ORBIT_GAIN, outside);
    const overhead = airExtinction.value.y * Math.exp(-altitude / airScaleHeight.value);
    const deepening = MathUtils.clamp(SKY.thickness / (overhead + 1e-9), 1, SKY.mostDeepening);
    const underSky =
      MathUtils.smoothstep(density, 0.03, 0.15) * (1 - MathUtils.smoothstep(altitude, 0.5 * height, height));
    this.uniforms.airSkyDepth.value = MathUtils.lerp(1, deepening, underSky);
    const clearness = CLEARNESS * Math.min(1, Math.sqrt(CLEAR_SCALE_HEIGHT / airScaleHeight.value));
    this.uniforms.airClearness.value = MathUtils.lerp(
      clearness,
      1,
      MathUtils.smoothstep(altitude, 0.3 * height, 3 * height),
    );
  }
}

/**
 * Single scattering by gas (Rayleigh) and haze (Mie) that thin out with one scale height, and an even term for light
 * scattered more often. The path to the sun is a closed form of Chapman's function, so there is no table to build.
 * A column is an amount of air, where 1 lies above the datum. Light is per unit of the sun's irradiance.
 */
export const SCATTERING_GLSL = /* glsl */ `
uniform vec3 airGas;
uniform vec3 airHaze;
uniform vec3 airExtinction;
uniform vec3 airAbsorption;
uniform float airScaleHeight;
uniform float airTop;
uniform float airGain;
uniform float airSkyDepth;
uniform float airClearness;

// A line of sight. Places on it are distances from its nearest point to the centre, which stay exact from afar.
struct AirRay {
  vec3 nearest;
  vec3 direction;
  // The square of the nearest point's radius.
  float miss;
  // What a column scatters toward the eye, of direct and of diffuse light, over what it takes from the ray.
  vec3 direct;
  vec3 diffuse;
  vec3 extinction;
  // Gathered so far: the light added, and the share that is left of what lies behind.
  vec3 light;
  vec3 through;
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
  vec3 scattered = (0.55 * airGas + 0.75 * airHaze) * airDensity(radius);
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
  vec3 aureole = (airExtinction - airGas) * vec3(0.11, 0.13, 0.165) * airLobe(cosine, 0.85);
  vec3 direct = airGas * (1.0 + cosine * cosine) * 3.0 / (16.0 * PI) + airHaze * 0.8 * airLobe(cosine, 0.35) + aureole;
  vec3 albedo = airGain / max(airExtinction, 1e-9);
  vec3 diffuse = (airGas + airHaze) * (0.025 + 0.17 * airGas / (1.0 + airGas) + 0.1 * airHaze / (1.0 + airHaze));
  return AirRay(
    nearest, direction, dot(nearest, nearest), direct * albedo, diffuse * albedo, airExtinction, vec3(0.0), vec3(1.0)
  );
}

// Carries a ray on between two places. Density is taken as exponential within a step, so a steep ray needs few.
void airMarch(inout AirRay ray, float from, float to) {
  // The count is fractional, and the last step short: a whole count would draw rings where it changes.
  float steps = clamp(0.5 + 1.4 * (to - from) * inversesqrt(airScaleHeight), 1.0, 10.0);
  float stride = (to - from) / steps;
  vec2 sunward = vec2(dot(ray.nearest, planetSun), dot(ray.direction, planetSun));
  float density = airDensity(sqrt(ray.miss + from * from));
  for (float i = 0.0; i < steps; i++) {
    float span = stride * min(1.0, steps - i);
    float end = from + span;
    float next = airDensity(sqrt(ray.miss + end * end)) + 1e-20;
    float fall = log(density / next + 1e-20);
    float column = span / airScaleHeight * (abs(fall) < 0.02 ? 0.5 * (density + next) : (density - next) / fall);
    // The step is lit as at the middle of the air that the eye sees in it.
    float bias = fall + column * ray.extinction.g;
    float middle = from + span * (0.5 - 0.45 * bias * inversesqrt(bias * bias + 25.0));
    float radius = sqrt(ray.miss + middle * middle);
    float rise = (sunward.x + sunward.y * middle) / radius;
    vec3 source = ray.direct * airSunlight(radius, rise) * airDaylight(radius, rise) + ray.diffuse * airTwilight(rise);
    vec3 through = ray.through * exp(-ray.extinction * column);
    ray.light += source * (ray.through - through);
    ray.through = through;
    density = next;
    from = end;
  }
}
`;
