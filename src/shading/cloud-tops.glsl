// The surface of a world with no ground: baked cloud tops that move along their flow, lit as a deep layer of cloud.

uniform samplerCube flowCube;
// Radians that the flow map's 0 and 1 carry a cloud in one cycle.
uniform vec2 flowTravel;
// The cycles so far: their fraction, and their number held between -1 and 1.
uniform vec2 flowCycle;

// The least footprint that float32 directions resolve.
const float CLOUD_TOPS_FINEST = 1e-5;
// Eddies squeeze filaments thinner than their footprint, so it is this many pixels wide.
const float CLOUD_TOPS_BLUR = 1.6;
// The sine of the angle past the terminator that light scattered in the cloud reaches.
const float CLOUD_TOPS_WRAP = 0.09;
// Minnaert's exponent: 1 is a matte ball, and more darkens the limb. Blue comes from higher haze, and darkens least.
const vec3 CLOUD_TOPS_MINNAERT = vec3(1.16, 1.13, 1.07);
// Glowing gas dims as this power of the cosine of the view's angle. A slanting ray ends higher, where it is cooler.
const vec3 LIMB_DARKENING = vec3(0.6, 0.68, 0.8);

// Where the cloud at a place was at time 0, for two copies, and the share of the second in the picture.
struct Drift {
  vec3 first;
  vec3 second;
  float share;
};

// Two copies ride the wind half a cycle apart, each put back while the other shows. They trade places briefly, so most
// of the planet shows one sharp copy, and at a different moment in each region, so there is no pulse.
Drift cloudTopsDrift(vec3 up) {
  vec3 travel = vec3(0.0);
  if (HAS_FLOW_MAP) travel = mix(flowTravel.xxx, flowTravel.yyy, texture(flowCube, up).rgb);
  float lag = 0.3 * dot(sin(7.0 * up + 2.0 * sin(5.0 * up.yzx)), vec3(1.0));
  vec2 ages = fract(flowCycle.x + lag + vec2(0.0, 0.5)) - 0.5;
  float share = smoothstep(0.18, 0.32, abs(ages.x));
  // Until it is first put back, a copy has come from its place at time 0, so that time is the bake.
  ages = mix(flowCycle.yy, ages, step(0.5, abs(ages - flowCycle.y)));
  return Drift(up - travel * ages.x, up - travel * ages.y, share);
}

// Blends the field in where a texel is larger than a pixel.
void sharpenCloudTops(inout Ground ground, vec3 up, Drift drift) {
  vec3 right = dFdx(up), above = dFdy(up);
  float pixel = max(CLOUD_TOPS_FINEST, sqrt(0.5 * (dot(right, right) + dot(above, above))));
  float magnified = fieldShare * fadeOut(0.5, 0.9, pixel / mapTexel);
  if (magnified > 0.0) {
    vec3 albedo = vec3(0.0), emission = vec3(0.0);
    // A loop that cannot be unrolled holds the field once.
    for (int copy = drift.share < 1.0 ? 0 : 1; copy <= (drift.share > 0.0 ? 1 : 0); copy++) {
      FieldSample field = sampleField(copy == 0 ? drift.first : drift.second, CLOUD_TOPS_BLUR * pixel);
      float weight = copy == 0 ? 1.0 - drift.share : drift.share;
      albedo += weight * field.albedo;
      emission += weight * field.emission;
    }
    if (HAS_ALBEDO_MAP) ground.albedo = mix(ground.albedo, linearFromSrgb(clamp(albedo, 0.0, 1.0)), magnified);
    if (HAS_EMISSION) ground.emission = mix(ground.emission, emission, magnified);
  }
}

void moveCloudTops(inout Ground ground, vec3 up) {
  Drift drift = cloudTopsDrift(up);
  if (HAS_ALBEDO_MAP) {
    ground.albedo = mix(texture(albedoCube, drift.first).rgb, texture(albedoCube, drift.second).rgb, drift.share);
  }
  if (HAS_EMISSION_MAP) {
    vec3 texel = mix(texture(emissionCube, drift.first).rgb, texture(emissionCube, drift.second).rgb, drift.share);
    ground.emission = emissionIntensity * texel;
  }
  if (USES_FIELD) sharpenCloudTops(ground, up, drift);
}

// Radiance for unit irradiance.
vec3 cloudTopsReflection(Surface surface, vec3 toLight) {
  float height = dot(surface.up, toLight);
  // A parabola joins the cosine to the night with no crease.
  float dusk = max(0.0, height + CLOUD_TOPS_WRAP);
  float lit = height > CLOUD_TOPS_WRAP ? height : dusk * dusk / (4.0 * CLOUD_TOPS_WRAP);
  vec3 darkening = pow(vec3(max(lit, 0.05) * max(dot(surface.up, surface.toEye), 0.02)), CLOUD_TOPS_MINNAERT - 1.0);
  return lit * darkening * matteReflection(surface);
}

// The emission toward the eye. Its weaker colours fade soonest, so the limb is deeper in hue as well as redder.
vec3 glowOfGas(Surface surface) {
  vec3 light = surface.emission, weakness = 1.0 - light / (max(light.r, light.b) + 1e-6);
  return light * pow(vec3(0.14 + 0.86 * saturate(dot(surface.up, surface.toEye))), LIMB_DARKENING + 0.55 * weakness);
}
