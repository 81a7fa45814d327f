// The two kinds of noise that shading adds below the field's finest detail: gradient noise, and a block of billows.

// The noise repeats after this many cells, so an offset can be wrapped without loss of precision.
const float NOISE_PERIOD = 256.0;

// Overlapping round puffs that tile: the slope in RGB and the height in alpha, each about a mean of half.
uniform sampler3D planetBillows;
// Puffs along its edge. As in noise.ts.
const float BILLOW_CELLS = 8.0;

// One number for each cell of a period.
uint noiseCell(vec3 cell) {
  uvec3 at = uvec3(ivec3(cell) + 65536) & 255u;
  return at.x + (at.y << 8) + (at.z << 16);
}

vec4 noiseCorner(vec3 cell, vec3 within, vec3 corner) {
  uint hash = noiseCell(cell + corner) * 0x9e3779b1u;
  hash = (hash ^ (hash >> 15)) * 0x85ebca6bu;
  hash = (hash ^ (hash >> 13)) * 0xc2b2ae35u;
  vec3 gradient = vec3(ivec3(uvec3(hash >> 24, hash >> 16, hash >> 8) & 255u)) / 127.5 - 1.0;
  vec3 offset = within - corner;
  float reach = max(0.0, 1.0 - dot(offset, offset)), along = dot(gradient, offset);
  return reach * reach * vec4(reach * along, reach * gradient - 6.0 * along * offset);
}

// The value is in x, with a standard deviation near 0.3. The slope per cell is in yzw, each near 0.9.
vec4 surfaceNoise(vec3 at) {
  vec3 cell = floor(at), within = at - cell;
  vec4 sum = vec4(0.0);
  // As a loop, it adds an eighth as much to a program for each place that calls it.
  for (int corner = 0; corner < 8; corner++) {
    sum += noiseCorner(cell, within, vec3(ivec3(corner, corner >> 1, corner >> 2) & 1));
  }
  return 2.7 * sum;
}
