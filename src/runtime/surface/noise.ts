/** The noise repeats after this many cells, so an offset can be wrapped without loss of precision. */
export const NOISE_PERIOD = 256;

/** Gradient noise for what lives in the material alone. Its value is in x, and its slope per cell in yzw. */
export const NOISE_GLSL = /* glsl */ `
vec4 surfaceNoiseCorner(uvec3 cell, vec3 within, uvec3 corner) {
  uvec3 at = (cell + corner) & ${NOISE_PERIOD - 1}u;
  uint hash = (at.x + (at.y << 8) + (at.z << 16)) * 0x9e3779b1u;
  hash = (hash ^ (hash >> 15)) * 0x85ebca6bu;
  hash = (hash ^ (hash >> 13)) * 0xc2b2ae35u;
  vec3 gradient = vec3(ivec3(uvec3(hash >> 24, hash >> 16, hash >> 8) & 255u)) / 127.5 - 1.0;
  vec3 offset = within - vec3(corner);
  float reach = max(0.0, 1.0 - dot(offset, offset)), along = dot(gradient, offset);
  return reach * reach * vec4(reach * along, reach * gradient - 6.0 * along * offset);
}

// Standard deviations are near 0.3 for the value, and 0.9 for each component of the slope.
vec4 surfaceNoise(vec3 at) {
  uvec3 cell = uvec3(ivec3(floor(at)) + ${NOISE_PERIOD * 256});
  vec3 within = fract(at);
  return 2.7 * (${Array.from({ length: 8 }, (_, i) => `surfaceNoiseCorner(cell, within, uvec3(${i & 1}, ${(i >> 1) & 1}, ${i >> 2}))`).join(' + ')});
}
`;
