// Open liquid: what waves, streams, shallows and surf make of a surface, and how it reflects the sun and the sky.

struct Water {
  // The share of the pixel that is water with no foam on it.
  float share;
  vec3 normal;
  // The mean square slope of the waves too small to draw.
  float slopes;
  // False where the host has a sky of its own to reflect.
  bool mirrorsSky;
};

uniform vec3 seaSkyColor;
// The depth, in elevation, to which the albedo shows the floor.
uniform float seaClarity;
// The liquid's waves, foam and gloss, where water's are 1, and 1 if it is molten.
uniform vec4 seaLiquid;
// Wet sand as it shows through the shallows, and the most of it that shows.
uniform vec4 seaBed;

// The mean square slope of all waves under a light breeze.
const float BREEZE_SLOPES = 0.016;
// The longest wave, in metres, on inland water and at the sea's edge, and what each metre of depth adds to it.
const vec2 LONGEST_WAVE_M = vec2(1.2, 14.0);
// Cameras expose for the dark sea, and the light has twice crossed the air: both make a glint bright and warm.
const vec3 GLINT_COLOR = vec3(1.9, 1.72, 1.45);
// The change of the water's brightness for a unit of slope away from the eye, and toward the sun.
const vec2 FACET_SHADING = vec2(2.4, 1.2);
const vec3 FOAM_COLOR = vec3(0.88);

float waterFresnel(float cosine) {
  float grazing = 1.0 - saturate(cosine);
  return seaLiquid.z * (0.02 + 0.98 * pow4(grazing) * grazing);
}

// Radiance for unit irradiance from water whose facets have this mean square slope (Cox and Munk 1954).
// A sea has more very steep and very flat facets than a Gaussian would, so the tail is a power law.
float waterGlint(vec3 normal, vec3 toLight, vec3 toEye, float slopes) {
  vec3 facet = halfway(toLight, toEye);
  float level = max(pow2(saturate(dot(normal, facet))), 1e-3);
  float spread = 1.0 + (1.0 - level) / (3.0 * level * slopes);
  float facets = 1.0 / (PI * slopes * pow4(spread) * pow2(level));
  float lit = saturate(dot(normal, toLight)), hidden = 0.6 * sqrt(slopes);
  return waterFresnel(dot(facet, toEye)) * facets * lit / (4.0 * (lit + hidden) * (abs(dot(normal, toEye)) + hidden));
}

// Radiance for unit irradiance.
vec3 waterReflection(Surface surface, vec3 toLight) {
  Water water = surface.water;
  float entering = saturate(dot(water.normal, toLight)) * (1.0 - 0.5 * waterFresnel(dot(water.normal, surface.toEye)));
  // Rolls off like film, so that a bright grazing glint keeps its texture.
  float glint = waterGlint(water.normal, toLight, surface.toEye, water.slopes);
  vec3 light = entering * matteReflection(surface) + GLINT_COLOR * glint / (1.0 + 2.5 * glint);
  return light * smoothstep(-0.01, 0.02, dot(surface.up, toLight));
}

// Per unit of the sun's irradiance.
vec3 mirroredSky(Surface surface) {
  Water water = surface.water;
  // Rough water turns its facets toward a low eye, and so never becomes a perfect mirror.
  vec3 lean = water.normal - surface.up;
  float facing = max(dot(water.normal, surface.toEye), 0.0) + 0.8 * sqrt(water.slopes + 0.6 * dot(lean, lean));
  float low = pow2(1.0 - abs(dot(reflect(-surface.toEye, water.normal), surface.up)));
  vec3 sky = mix(0.07 * seaSkyColor, 0.1 * sqrt(seaSkyColor), low * low);
  // From near the water, the low sky is pale and bright.
  if (!IS_FAR) sky = mix(sky, mix(0.1 * seaSkyColor, 0.2 * sqrt(sqrt(seaSkyColor)), low), planetDetail.x);
  float daylight = smoothstep(-0.08, 0.4, dot(surface.up, planetSun)) * (1.0 - surface.daylight.eclipse);
  return water.share * waterFresnel(facing) * sky * daylight;
}

// Roughens and tints the water by the wind. Returns the slope of its waves.
vec3 blowOnWater(inout Surface surface, vec3 fromEyeM, float pixelM) {
  vec3 up = surface.up, slope = vec3(0.0);
  surface.water.slopes *= max(0.1, seaLiquid.x);
  float closeness = 1.0 - planetDetail.z;
  // From orbit the state of the sea shows only in the glint, so it is worked out nowhere else.
  float shown = max(closeness, smoothstep(0.93, 0.975, dot(up, halfway(planetSun, surface.toEye))));
  if (shown == 0.0) return slope;
  float wind = shown * seaCurrents(up, surface.footprint), open = 1.0 - surface.ground.inland;
  // Only the waves that are too small to draw count as roughness.
  float slopes = surface.water.slopes * clamp(log2(pixelM / 0.01) / 12.0, 0.15, 1.0);
  if (!IS_FAR) {
    float streaks = closeness * windStreaks(up, surface.footprint);
    float depthM = max(0.0, -surface.ground.elevation) * planetAmplitude * seaRadiusM;
    // A sea whose floor is not known, or is not drawn to any depth, is deep.
    if (surface.ground.resolved == 0.0 || planetAmplitude == 0.0) depthM = 1e3;
    slope = waveSlope(fromEyeM, pixelM, LONGEST_WAVE_M.x + open * (2.0 + LONGEST_WAVE_M.y * depthM));
    slope *= seaLiquid.x * closeness * mix(0.3, 1.0, open) * exp(mix(2.0, 0.5, open) * streaks);
    slopes *= mix(0.35, 1.0, open) * exp(0.8 * streaks);
    surface.albedo *= 1.0 + 0.1 * seaLiquid.x * surface.water.share * streaks;
  }
  surface.water.slopes = slopes * exp(0.55 * wind);
  surface.albedo *= 1.0 + seaLiquid.x * surface.water.share * open * closeness * wind * vec3(0.05, 0.16, 0.08);
  return slope;
}

// Tilts and shades the water.
void tiltWater(inout Surface surface, vec3 slope) {
  slope -= surface.up * dot(slope, surface.up);
  surface.water.normal = normalize(surface.up - slope + surface.ground.fall * planetExaggeration);
  // A face turned to the eye shows the dark deep, and one turned to the sun lets more light in.
  surface.albedo *= exp(-surface.water.share * dot(slope, FACET_SHADING.y * planetSun - FACET_SHADING.x * surface.toEye));
}

// Lakes and rivers have no bed to show.
void showSeaBed(inout Surface surface, vec3 fromEyeM, float pixelM, vec3 slope) {
  float depth = max(0.0, -surface.ground.elevation);
  float coastal = surface.ground.resolved * surface.water.share * (1.0 - surface.ground.inland);
  if (seaClarity > 0.0) {
    // The albedo holds the floor already.
    float lit = coastal * smoothstep(0.0, 0.3 * seaSurfDepth, depth) * exp(-3.0 * depth / seaClarity);
    if (lit > 0.02) surface.albedo *= 1.0 + 0.8 * seaLiquid.x * (lit - 0.02) * seaCaustics(fromEyeM, pixelM, slope);
  } else {
    // Red is the first light that water takes.
    vec3 clarity = exp(-depth / min(coastWidths.x, 25.0 * seaSurfDepth) * vec3(40.0, 11.0, 9.0));
    surface.albedo = mix(surface.albedo, seaBed.rgb, seaBed.a * coastal * clarity);
  }
}

// It takes derivatives, so call it before any branch.
void coverWithWater(inout Surface surface, vec3 fromEye) {
  float elevation = surface.ground.elevation, coastal = surface.ground.resolved * (1.0 - surface.ground.inland);
  float depth = -elevation / seaSurfDepth, depthBlur = fwidth(depth);
  if (HAS_EMISSION && seaLiquid.w > 0.0) {
    stirMelt(surface, fromEye * seaRadiusM, surface.footprint * seaRadiusM);
    return;
  }
  surface.water.share = surface.ground.liquid;
  // Shore that the waves can run up. What lies under sea level and is not water is ice.
  float strand = 0.0;
  if (HAS_SEA && !IS_FAR) {
    strand = coastal * step(abs(depth), 2.0 * seaRunUp);
    strand *= max(step(0.0, elevation), step(0.01, surface.water.share)) / max(1.0, 4.0 * depthBlur);
  }
  if (surface.water.share + strand <= 0.0) return;
  vec3 fromEyeM = fromEye * seaRadiusM;
  float pixelM = surface.footprint * seaRadiusM, foam = 0.0;
  vec3 slope = blowOnWater(surface, fromEyeM, pixelM);

  if (!IS_FAR) {
    vec3 velocity = streamVelocity(surface.ground.fall);
    float flowing = saturate(2.0 * length(velocity)), rapids = streamRapids(surface.ground.fall);
    bool isInSurf = HAS_SEA && coastal > 0.0 && depth > -2.0 * seaRunUp && depth < 1.5 * max(1.0, depthBlur);
    vec4 eddies = vec4(0.0);
    if (flowing > 0.0 || isInSurf) eddies = driftingEddies(fromEyeM, pixelM, velocity, surface.up);
    if (flowing > 0.0) {
      slope = mix(slope, 0.3 * slope + (0.03 + 0.09 * length(velocity)) * eddies.yzw, flowing);
      surface.albedo *= 1.0 + surface.water.share * flowing * (0.3 * smoothstep(0.02, 0.5, pixelM) + 0.5 * rapids) * eddies.x;
      surface.albedo *= mix(1.0, streamBed(fromEyeM, pixelM, surface.ground.fall, slope), surface.water.share);
      surface.water.slopes *= 1.0 + 3.0 * rapids;
      foam = surface.water.share * streamFoam(fromEyeM, pixelM, rapids, eddies.x);
    }
    if (HAS_SEA) showSeaBed(surface, fromEyeM, pixelM, slope);
    tiltWater(surface, slope);
    if (HAS_SEA && isInSurf) {
      Surf surf = seaSurf(fromEyeM, pixelM, depth, depthBlur, eddies.x);
      surface.water.share = max(surface.water.share, strand * surf.sheet);
      foam = max(foam, coastal * surface.water.share * saturate(surf.foam));
    }
    foam *= seaLiquid.y;
    surface.albedo = mix(surface.albedo, FOAM_COLOR, foam);
    surface.normal = normalize(mix(surface.normal, normalize(surface.water.normal + surface.up), foam));
    surface.roughness = mix(surface.roughness, 0.9, foam);
    surface.water.share *= 1.0 - foam;
  }

  // The sea's own curve across a pixel spreads the glint of a far planet.
  surface.water.slopes += 2.0 * pow2(surface.footprint);
  surface.normal = normalize(mix(surface.normal, surface.water.normal, surface.water.share));
  surface.roughness = mix(surface.roughness, sqrt(sqrt(surface.water.slopes)), surface.water.share);
}
