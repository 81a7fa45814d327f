// Diagnostic views: each replaces the surface's colour with one of the things that went into it. One switch is on, or
// none while the view's data is on its way. runtime/diagnostics/catalogue.ts gives each its palette and legend.

const bool SHOWS_SILHOUETTE = false, SHOWS_SLOPE = false, SHOWS_NORMALS = false, SHOWS_ALBEDO = false;
const bool SHOWS_ROUGHNESS = false, SHOWS_EMISSION = false, SHOWS_WETNESS = false, SHOWS_LEVEL = false;
const bool SHOWS_DETAIL = false, SHOWS_COAST_WIDTHS = false, SHOWS_BUMP = false, SHOWS_SPARKLE = false;
const bool SHOWS_LIMB_CLIP = false, SHOWS_AIR_MIX = false;
// These read the survey of the WebAssembly field, or the field's own shader, or both.
const bool SHOWS_SURVEY = false, SHOWS_FIELD = false, SHOWS_DIFFERENCE = false, SHOWS_DEPTH = false;
const bool SHOWS_SHARE = false, SHOWS_SCALAR = false, SHOWS_VECTOR = false, SHOWS_CLASS = false, SHOWS_NAMED_CLASS = false;

// sRGB.
uniform vec4 viewPalette[40];
// The least and the most of a scale, or the four depths that part the classes of water.
uniform vec4 viewRange;
uniform float viewFootprint;
// The mesh on show.
uniform float viewLevel;
// The share of the air that the post pass draws, the rest being the sky's own.
uniform float airPassMix;

vec3 viewBetween(int first, float share) {
  return mix(viewPalette[first].rgb, viewPalette[first + 1].rgb, share);
}

// Through four colours of the palette.
vec3 viewRamp(int first, float share) {
  float along = 3.0 * saturate(share), stop = min(floor(along), 2.0);
  return viewBetween(first + int(stop), along - stop);
}

// The golden ratio keeps the hues of neighbouring indices far apart.
vec3 viewClass(float index) {
  vec3 hue = cos(2.0 * PI * (0.618034 * index + vec3(0.0, 0.333, 0.667)));
  return (0.6 + 0.38 * hue) * (1.0 - 0.18 * float(int(index + 0.5) % 3));
}

// What the two forms of the field are compared by: the elevation three times over, or else sRGB albedo.
vec3 viewField(vec3 direction) {
  if (HAS_GROUND) return vec3(sampleElevation(direction, viewFootprint));
  else return sampleField(direction, viewFootprint).albedo;
}

vec3 viewFieldColor(vec3 value) {
  if (!HAS_GROUND) return value;
  float share = sqrt(abs(value.x));
  return value.x < 0.0 ? viewBetween(0, share) : viewRamp(2, share);
}

// A gap that is not a number fails both comparisons, and takes the last colour.
vec3 viewDifference(vec3 up) {
  ivec3 node = surveyNode(up);
  vec3 gaps = abs(surveyAt(node) - viewField(surveyDirection(node)));
  float gap = HAS_GROUND ? gaps.x : max(max(gaps.x, gaps.y), gaps.z);
  if (gap < 1e-4) return viewBetween(0, log2(max(gap, 1e-8) / 1e-8) / log2(1e4));
  return viewPalette[gap < 1e-2 ? 2 : 3].rgb;
}

vec3 viewDepth(float elevation) {
  return elevation >= 0.0 ? viewPalette[2].rgb : viewBetween(0, dot(step(viewRange, vec4(-elevation)), vec4(0.25)));
}

vec3 surveyInRange(vec3 up) {
  return (surveyBetween(up) - viewRange.x) / max(viewRange.y - viewRange.x, 1e-30);
}

// Linear. A host shows it as it is, with no light, fog or tone mapping.
vec3 viewColor(Surface surface) {
  vec3 up = surface.up, albedo = srgbFromLinear(surface.albedo);
  // A grey that shows the ground through a colour that is the same everywhere.
  float shade = 0.6 + 0.4 * albedo.g;
  vec3 color = vec3(0.3 * shade);
  if (SHOWS_SILHOUETTE) color = vec3(0.0);
  if (SHOWS_SLOPE) color = viewRamp(0, asin(min(1.0, length(cross(surface.normal, up)))) / (0.25 * PI));
  if (SHOWS_NORMALS) color = surface.normal * 0.5 + 0.5;
  if (SHOWS_ALBEDO) color = albedo;
  if (SHOWS_ROUGHNESS) color = vec3(surface.roughness);
  if (SHOWS_EMISSION) color = srgbFromLinear(surface.ground.emission / emissionIntensity);
  if (SHOWS_WETNESS) color = viewBetween(0, surface.wetness);
  if (SHOWS_LEVEL) color = viewClass(IS_CHUNK ? terrainLevel : viewLevel) * shade;
  if (SHOWS_DETAIL) color = planetDetail * shade;
  if (SHOWS_COAST_WIDTHS) {
    float shore = mix(0.25, 1.0, smoothstep(0.0, 0.25, abs(surface.ground.liquid - 0.5)));
    color = vec3(coastWidths / viewRange.xy, 0.25) * shore;
  }
  if (SHOWS_BUMP) {
    vec3 extreme = viewPalette[surface.ground.bump < 0.0 ? 0 : 2].rgb;
    color = mix(viewPalette[1].rgb, extreme, min(1.0, sqrt(abs(surface.ground.bump) / 0.01)));
  }
  if (SHOWS_SPARKLE) color = viewRamp(0, sqrt(surface.sparkle));
  if (SHOWS_LIMB_CLIP) color = length(cross(surface.position, surface.toEye)) >= 1.0 ? vec3(1.0, 0.0, 0.0) : vec3(0.6 * shade);
  if (SHOWS_AIR_MIX) color = viewBetween(0, airPassMix) * shade;
  if (SHOWS_SURVEY) color = viewFieldColor(surveyBetween(up));
  if (SHOWS_FIELD) color = viewFieldColor(viewField(up));
  if (SHOWS_DIFFERENCE) color = viewDifference(up) * shade;
  if (SHOWS_DEPTH) color = viewDepth(surveyBetween(up).x);
  if (SHOWS_SHARE) color = surveyBetween(up).xxx;
  if (SHOWS_SCALAR) color = viewRamp(0, surveyInRange(up).x);
  if (SHOWS_VECTOR) color = surveyInRange(up);
  if (SHOWS_CLASS) color = viewClass(surveyAt(surveyNode(up)).x);
  if (SHOWS_NAMED_CLASS) color = viewPalette[clamp(int(surveyAt(surveyNode(up)).x + 0.5), 0, 39)].rgb;
  return linearFromSrgb(clamp(color, 0.0, 1.0));
}
