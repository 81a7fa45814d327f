// Waves as octaves of drifting noise, fixed to the planet. A pixel sums the few octaves just above its own size, and
// the finer ones become roughness. Each is placed relative to the eye in double precision (sea.ts), so float32
// directions do not limit how small a wave can be.

// For each octave: where the eye is in its noise, and its slope.
uniform vec4 seaOctaves[22];
const int LAST_WAVE_OCTAVE = 21;
// From the planet's frame to that of the noise.
uniform mat3 seaLattice;
// Cells per radius in the longest octave. Each of the rest has twice as many.
uniform float seaFrequency;

const int OCTAVES_IN_A_PIXEL = 6;

float seaCellsIn(int octave) {
  return seaFrequency * float(1 << octave);
}

// Returns the local change in wind strength (about -1 to 1) in x, and the water's slope in yzw.
vec4 seaWaves(vec3 fromEye, float footprint) {
  float finest = min(-log2(2.5 * seaFrequency * footprint), float(LAST_WAVE_OCTAVE));
  vec3 at = seaLattice * fromEye;
  vec4 sum = vec4(0.0);
  for (int i = 0; i < OCTAVES_IN_A_PIXEL; i++) {
    int index = int(floor(finest)) - i;
    if (index < 0) break;
    float above = finest - float(index);
    float weight = min(1.0, above) * min(1.0, (float(OCTAVES_IN_A_PIXEL) - above) / 2.0);
    vec4 octave = seaOctaves[index];
    vec4 wave = surfaceNoise(octave.xyz + at * seaCellsIn(index));
    sum += weight * vec4(0.5 * wave.x, octave.w * wave.yzw);
  }
  return vec4(sum.x, sum.yzw * seaLattice);
}

// Cheaper than gradient noise, with about its range: the value in x and the slope in yzw.
vec4 seaSwirl(vec3 at) {
  return (textureLod(planetBillows, at / BILLOW_CELLS, 0.0).wxyz - 0.5) * vec4(1.2, 2.5, 2.5, 2.5);
}

// Belts of wind and calm, drawn out into streaks by the eddies of the currents. About -1 to 1.
float seaCurrents(vec3 up, float footprint) {
  float drift = 0.004 * planetTime;
  vec4 gyre = seaSwirl(up * vec3(4.0, 8.0, 4.0) + 0.2 * drift);
  vec4 eddy = seaSwirl(up * vec3(13.0, 24.0, 13.0) + 0.3 * cross(up, gyre.yzw) - drift);
  float streaks = seaSwirl(up * vec3(30.0, 70.0, 30.0) + cross(up, 0.9 * gyre.yzw + 0.45 * eddy.yzw) + drift).x;
  return gyre.x + 0.6 * eddy.x + 0.5 * streaks * fadeOut(0.002, 0.008, footprint);
}
