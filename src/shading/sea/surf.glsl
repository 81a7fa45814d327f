// Where the sea meets the ground: breakers, the sheet of water that each sends up the beach, and the net of light on a
// shallow floor. All follow the depth, so they fit any coast. Each fades to its mean as a pixel outgrows it.

// The depth, in elevation, at which waves break.
uniform float seaSurfDepth;

const float SECONDS_PER_BREAKER = 7.0;
// How many are on their way in at once.
const float BREAKERS = 2.2;
// The mean height that they run up a beach, in surf depths. None reaches twice that.
uniform float seaRunUp;

struct Surf {
  float foam;
  // 1 under the sheet of water on the beach.
  float sheet;
};

// Depth and blur (its change across a pixel) are in surf depths. Froth is noise from the pixel's size up.
Surf seaSurf(vec3 fromEyeM, float pixelM, float depth, float blur, float froth) {
  float near = fadeOut(3.0, 20.0, pixelM);
  vec4 broad = near * eddyNoise(7, fromEyeM, vec3(0.01 * planetTime));
  float ragged = near * eddyNoise(5, fromEyeM, 0.3 * broad.yzw).x;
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
  float under = depth + reach + 0.05 * seaRunUp * froth;
  float sheet = smoothstep(0.0, 0.004 + blur, under);
  density = max(density, sheet * (1.0 - 0.5 * since) * exp(-max(under, 0.0) / (0.09 + blur)));

  // Thin foam is a lace along the lines where the froth is 0, and thick foam closes its holes.
  float lace = smoothstep(0.0, 0.3, 1.15 * density - 1.5 * abs(froth) - 0.06);
  return Surf(mix(density, lace * (0.55 + 0.45 * min(density, 1.0)), 0.85 * near) / max(1.0, blur), sheet);
}

// Ripples focus sunlight into a moving net. Returns the change of brightness, with a mean near 0.
float seaCaustics(vec3 fromEyeM, float pixelM, vec3 slope) {
  float shown = fadeOut(0.03, 0.15, pixelM);
  if (shown == 0.0) return 0.0;
  float focus = eddyNoise(3, fromEyeM, vec3(0.3 * planetTime) + slope).x + 0.7 * eddyNoise(2, fromEyeM, 2.0 * slope).x;
  return shown * (exp(-9.0 * abs(focus)) - 0.25);
}
