/** The colours of the diagnostic views, in sRGB. docs/diagnostics.md is their key. */
export const PALETTES_GLSL = /* glsl */ `
vec3 viewThrough(float share, vec3 a, vec3 b, vec3 c, vec3 d) {
  vec3 steps = clamp(3.0 * share - vec3(0.0, 1.0, 2.0), 0.0, 1.0);
  return mix(mix(mix(a, b, steps.x), c, steps.y), d, steps.z);
}

// It grows lighter all the way, so it can be read without telling hues apart.
vec3 viewRamp(float share) {
  return viewThrough(share, vec3(0.14, 0.07, 0.3), vec3(0.16, 0.42, 0.6), vec3(0.3, 0.75, 0.45), vec3(1.0, 0.93, 0.3));
}

vec3 viewSigned(float share) {
  return mix(vec3(0.5), share < 0.0 ? vec3(0.0, 0.2, 0.8) : vec3(1.0, 0.75, 0.1), min(1.0, abs(share)));
}

vec3 viewHeight(float elevation) {
  float share = sqrt(abs(elevation));
  return elevation < 0.0
    ? mix(vec3(0.5, 0.75, 0.9), vec3(0.02, 0.05, 0.25), share)
    : viewThrough(share, vec3(0.15, 0.42, 0.22), vec3(0.75, 0.72, 0.4), vec3(0.55, 0.35, 0.22), vec3(1.0));
}

// The golden ratio keeps the hues of neighbouring indices far apart.
vec3 viewClass(float index) {
  vec3 hue = cos(PI2 * (0.618034 * index + vec3(0.0, 0.333, 0.667)));
  return (0.6 + 0.38 * hue) * (1.0 - 0.18 * mod(index, 3.0));
}

// A gap that is not a number fails both comparisons, and is red.
vec3 viewGap(float gap) {
  float share = log2(max(gap, 1e-8) / 1e-8) / log2(1e4);
  if (gap < 1e-4) return mix(vec3(0.0, 0.08, 0.25), vec3(0.0, 0.8, 0.5), share);
  return gap < 1e-2 ? vec3(1.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0);
}

vec3 viewDepth(float elevation) {
  float depthClass = dot(step(vec4(0.02, 0.1, 0.35, 0.7), vec4(-elevation)), vec4(0.25));
  return elevation >= 0.0 ? vec3(0.35) : mix(vec3(0.65, 1.0, 0.95), vec3(0.03, 0.05, 0.4), depthClass);
}
`;
