// What the wind does to water: waves, which have the same sizes in metres on any planet, and the belts, streaks and
// slicks that are all that shows of them from high up. Each wave is placed relative to the eye in double precision
// (sea.ts), so float32 directions do not limit how small it can be.

// For each wave: where the eye is in the noise that breaks up its crests, and its phase there, in turns.
uniform vec4 seaWaves[20];
// The first wave's heading, and in w its length in metres. The matrix gives each heading over its length from the last.
uniform vec4 seaLongestWave;
uniform mat3 seaNextWave;
// From the planet's frame to that of the noise.
uniform mat3 seaLattice;
uniform float seaRadiusM;

const int WAVE_COUNT = 20;
// Wavelengths in a cell of that noise. As in sea.ts.
const float WAVES_IN_A_GROUP = 2.5;
// Short waves are equally steep. One of this length, in metres, is half as steep, and longer swells are ever gentler.
const float WIND_WAVE_M = 45.0;
const float WIND_WAVE_SLOPE = 0.16;
// The narrowest streaks of wind, in metres.
const float LEAST_STREAK_M = 25.0;

// Cheaper than gradient noise, with about its range: the value in x and the slope in yzw.
vec4 seaSwirl(vec3 at) {
  return (textureLod(planetBillows, at / BILLOW_CELLS, 0.0).wxyz - 0.5) * vec4(1.2, 2.5, 2.5, 2.5);
}

// The slope of the waves that are longer than a pixel and shorter than 'longestM'. Each is a train of sharp crests and
// round troughs, which runs at deep water's speed through groups that bend it, raise it and let it die away.
vec3 waveSlope(vec3 fromEyeM, float pixelM, float longestM) {
  vec3 at = seaLattice * fromEyeM / WAVES_IN_A_GROUP, perMetre = seaLongestWave.xyz / seaLongestWave.w, slope = vec3(0.0);
  for (int index = 0; index < WAVE_COUNT; index++) {
    float lengthM = 1.0 / length(perMetre);
    if (lengthM < 2.5 * pixelM) break;
    if (lengthM < longestM) {
      vec4 wave = seaWaves[index], group = seaSwirl(wave.xyz + at / lengthM);
      float phase = 2.0 * PI * fract(wave.w + dot(perMetre, fromEyeM) + 1.1 * group.x);
      float shown = smoothstep(2.5, 5.0, lengthM / pixelM) * fadeOut(0.3, 1.0, lengthM / longestM);
      shown /= 1.0 + lengthM / WIND_WAVE_M;
      slope += shown * (perMetre * lengthM * max(0.0, 0.8 + group.y) * cos(phase) * exp(sin(phase) - 1.0) + 0.1 * group.yzw);
    }
    perMetre = seaNextWave * perMetre;
  }
  return WIND_WAVE_SLOPE * slope;
}

// Belts of wind and calm, drawn out into streaks by the eddies of the currents. About -1 to 1.
float seaCurrents(vec3 up, float footprint) {
  float drift = 0.004 * planetTime;
  vec4 gyre = seaSwirl(up * vec3(4.0, 8.0, 4.0) + 0.2 * drift);
  vec4 eddy = seaSwirl(up * vec3(13.0, 24.0, 13.0) + 0.3 * cross(up, gyre.yzw) - drift);
  float streaks = seaSwirl(up * vec3(30.0, 70.0, 30.0) + cross(up, 0.9 * gyre.yzw + 0.45 * eddy.yzw) + drift).x;
  return gyre.x + 0.6 * eddy.x + 0.5 * streaks * fadeOut(0.002, 0.008, footprint);
}

// The same on a smaller scale: streaks along the wind, and winding slicks where a film on the water stills the ripples.
float windStreaks(vec3 up, float footprint) {
  vec3 at = seaLattice * (up * vec3(0.3, 1.0, 0.3));
  vec4 last = vec4(0.0);
  float sum = 0.0, finest = max(4.0 * footprint, LEAST_STREAK_M / seaRadiusM);
  for (float cells = 240.0; cells * finest < 1.0; cells *= 3.7) {
    vec4 streak = seaSwirl(at * cells + 0.9 * last.x);
    float slick = fadeOut(0.0, 0.07 + cells * finest, abs(streak.x)) * saturate(-4.0 * last.x);
    sum += fadeOut(0.15, 1.0, cells * finest) * (0.35 * streak.x - 0.45 * slick);
    last = streak;
  }
  return sum;
}
