// Where the sea meets the ground: breakers, the sheet of water that each sends up the beach, and the net of light on a
// shallow floor. All follow the depth, so they fit any coast. Each fades to its mean as a pixel outgrows it.

// The depth, in elevation, at which waves break, and roughly how far out that is, in radii.
uniform float seaSurfDepth;
uniform float seaSurfWidth;

const float SECONDS_PER_BREAKER = 7.0;
// How many are on their way in at once.
const float BREAKERS = 2.2;
// The mean height that they run up a beach, in surf depths. None reaches twice that.
uniform float seaRunUp;
// The size of a mesh of the net of light, in metres.
const float CAUSTIC_M = 0.5;

struct Surf {
  float foam;
  // 1 under the sheet of water on the beach.
  float sheet;
};

// Depth and blur (its change across a pixel) are in surf depths. Froth is noise from the pixel's size up.
Surf seaSurf(vec3 up, float footprint, float depth, float blur, float froth) {
  float near = 1.0 - smoothstep(0.1, 0.6, footprint / seaSurfWidth);
  vec4 broad = near * seaSwirl(up * (0.5 / seaSurfWidth) + 0.01 * planetTime);
  float ragged = near * seaSwirl(up * (5.0 / seaSurfWidth) + 0.3 * broad.yzw).x;
  float beat = planetTime / SECONDS_PER_BREAKER + 0.9 * broad.x + 0.1 * ragged;

  // Waves slow and bunch as the water shoals. Each has a steep front, and trails foam that thins behind it.
  float shoal = sqrt(max(depth, 0.0) + 0.02);
  float age = fract(beat + BREAKERS * shoal + 0.04 * froth);
  float ageBlur = BREAKERS * blur / shoal;
  float trail = smoothstep(0.0, 0.02 + ageBlur, age) * (1.0 - age) * (0.45 + 0.75 * exp(-7.0 * age));
  trail = mix(trail, 0.32, smoothstep(0.15, 0.6, ageBlur));
  float breaking = 1.0 - smoothstep(0.3, 1.0, (depth + 0.5 * broad.y) / max(1.0, blur));
  float density = trail * breaking * smoothstep(-0.08 - blur, 0.0, depth);

  // The last of a breaker rushes up the sand and drains slowly back.
  float since = fract(beat + 0.14 * BREAKERS);
  float reach = seaRunUp * (0.8 + 0.5 * ragged) * smoothstep(0.0, 0.25, since) * (1.0 - smoothstep(0.25, 1.0, since));
  float under = depth + reach + 0.015 * froth;
  float sheet = smoothstep(0.0, 0.004 + blur, under);
  density = max(density, sheet * (1.0 - 0.5 * since) * exp(-max(under, 0.0) / (0.09 + blur)));

  // Thin foam is a lace along the lines where the froth is 0, and thick foam closes its holes.
  float lace = smoothstep(0.0, 0.3, 1.15 * density - 1.5 * abs(froth) - 0.06);
  return Surf(mix(density, lace * (0.55 + 0.45 * min(density, 1.0)), 0.85 * near) / max(1.0, blur), sheet);
}

// Ripples focus sunlight into a moving net. Returns the change of brightness, with a mean near 0.
float seaCaustics(vec3 fromEye, float footprint) {
  int index = clamp(int(log2(seaRadiusM / (CAUSTIC_M * seaCellsIn(0)))), 0, LAST_WAVE_OCTAVE - 1);
  float cells = seaCellsIn(index), shown = 1.0 - smoothstep(0.05, 0.25, footprint * cells);
  if (shown == 0.0) return 0.0;
  vec3 at = seaLattice * fromEye * cells;
  float focus = surfaceNoise(seaOctaves[index].xyz + at).x + 0.6 * surfaceNoise(seaOctaves[index + 1].xyz + 2.0 * at).x;
  return shown * (exp(-9.0 * abs(focus)) - 0.22);
}
