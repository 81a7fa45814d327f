// What all shading reads in a frame. Positions and directions are in the planet's own frame, and lengths in radii.

uniform vec3 planetEye;
// For an orthographic camera, its direction with w = 1. Otherwise 0.
uniform vec4 planetParallel;
// A unit vector toward the sun.
uniform vec3 planetSun;
// Its irradiance: pi lights a white surface that faces it to 1.
uniform vec3 planetSunColor;
// The irradiance of the scene's ambient lights.
uniform vec3 planetAmbient;
// The weights of near, mid and far detail, which sum to 1.
uniform vec3 planetDetail;
// A pixel's width is x * distance + y.
uniform vec2 planetPixel;
// Seconds.
uniform float planetTime;
uniform float planetExaggeration;
// The height of an elevation of 1.
uniform float planetAmplitude;

const float PI = 3.14159265;

float saturate(float value) {
  return clamp(value, 0.0, 1.0);
}

float pow2(float value) {
  return value * value;
}

float pow4(float value) {
  return pow2(value * value);
}

// 1 up to 'full', and 0 from 'none'.
float fadeOut(float full, float none, float value) {
  return 1.0 - smoothstep(full, none, value);
}

vec3 linearFromSrgb(vec3 color) {
  return mix(pow(color * 0.9478673 + 0.0521327, vec3(2.4)), color * 0.0773994, step(color, vec3(0.04045)));
}

vec3 srgbFromLinear(vec3 color) {
  return mix(pow(max(color, 1e-6), vec3(0.41666667)) * 1.055 - 0.055, color * 12.92, step(color, vec3(0.0031308)));
}

// Between two unit vectors. It is 0 where they are opposite.
vec3 halfway(vec3 a, vec3 b) {
  return (a + b) / max(length(a + b), 1e-6);
}

// The direction in which the eye looks to see what lies at that offset from it.
vec3 sightAlong(vec3 fromEye) {
  return normalize(mix(fromEye, planetParallel.xyz, planetParallel.w));
}

float pixelWidthAt(float away) {
  return planetPixel.x * away + planetPixel.y;
}
