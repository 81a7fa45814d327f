// Water that runs downhill: eddies that drift with it, and the foam of rapids. All follows from the fall of its surface,
// so one model serves a brook and a great river, and a lake is still.

// For each size of eddy: where the eye is in its noise, and how far it is through its cycle.
uniform vec4 seaEddies[17];

// Those that water has.
const int EDDY_SIZES = 10;
// The smallest, in metres. Each of the rest is three times the last. As in sea.ts.
const float LEAST_EDDY_M = 0.033;
// An eddy lasts this many seconds for each metre of its size, and the smallest as long as one of 20 cm. As in sea.ts.
const float EDDY_LIFE = 2.5;
const int EDDIES_IN_A_PIXEL = 4;
// Water flows from the first of these slopes, and in full from the second. Less may be rounding.
const vec2 LEAST_FALLS = vec2(2e-5, 8e-5);
// It begins to break at the first of these slopes, and is a torrent at the second.
const vec2 RAPID_FALLS = vec2(0.015, 0.45);

float eddySizeM(int size) {
  return LEAST_EDDY_M * pow(3.0, float(size));
}

// Noise that is fixed to the planet, with the size of that eddy. 'shift' is in cells.
vec4 eddyNoise(int size, vec3 fromEyeM, vec3 shift) {
  return seaSwirl(seaEddies[size].xyz + seaLattice * fromEyeM / eddySizeM(size) + shift);
}

// In metres a second. A gentler river is a deeper one, so it is only a little slower: 0.6 at 1e-4, and 2.8 at 0.3.
vec3 streamVelocity(vec3 fall) {
  float steepness = max(length(fall), 1e-9);
  return fall / steepness * 3.5 * pow(min(steepness, 1.0), 0.19) * smoothstep(LEAST_FALLS.x, LEAST_FALLS.y, steepness);
}

// From 0 for a smooth river to 1 for a torrent.
float streamRapids(vec3 fall) {
  return sqrt(saturate((length(fall) - RAPID_FALLS.x) / (RAPID_FALLS.y - RAPID_FALLS.x)));
}

// Eddies from the pixel's size up, which drift at that velocity and are drawn out along it: a value of about -1 to 1 in x,
// and the slope of those that ruffle the surface in yzw. A pattern that drifted for ever would be torn apart where the
// stream bends, so two take turns, and each goes back to its start while it is unseen (Max and Becker 1995).
vec4 driftingEddies(vec3 fromEyeM, float pixelM, vec3 velocity, vec3 up) {
  float finest = max(log2(2.0 * pixelM / LEAST_EDDY_M) / log2(3.0), -1.0), speed = length(velocity);
  vec3 drift = seaLattice * velocity, along = 0.5 * drift / max(speed, 0.4), bent = vec3(0.0);
  vec4 sum = vec4(0.0);
  vec3 across = cross(along, seaLattice * up);
  float flowing = 2.0 * length(along);
  for (int size = min(int(floor(finest)) + EDDIES_IN_A_PIXEL, EDDY_SIZES - 1); float(size) > finest; size--) {
    vec4 eddy = vec4(0.0);
    float life = EDDY_LIFE * max(1.0, 0.2 / eddySizeM(size));
    for (int tap = 0; tap < 8; tap++) {
      float turn = float(tap & 1), age = fract(seaEddies[size].w + 0.5 * turn);
      vec3 shift = bent + 3.3 * turn + 0.8 * along * float(tap >> 1) - drift * life * (age - 0.5);
      eddy += sin(PI * age) * eddyNoise(size, fromEyeM, shift);
    }
    // Four taps in one place add up to more than four that are apart.
    eddy *= mix(0.25, 0.45, flowing);
    float above = float(size) - finest;
    eddy *= min(1.0, above) * min(1.0, float(EDDIES_IN_A_PIXEL) - above);
    // Each bends the next, which hides the period of the noise.
    bent = eddy.x * mix(vec3(0.8), 2.0 * across, flowing);
    // Noise's slope in one direction is drawn out in the other.
    sum += vec4(mix(0.7, 0.15, flowing) * eddy.x + 0.7 * dot(eddy.yzw, across), eddy.yzw * fadeOut(2.0, 6.0, float(size)) * min(1.0, 0.15 * speed + 0.5 * float(size)));
  }
  return vec4(sum.x, sum.yzw * seaLattice);
}

// The share of the pixel that is white water. Foam is born in patches that stay, as behind rocks, and is carried off.
float streamFoam(vec3 fromEyeM, float pixelM, float rapids, float froth) {
  float patches = eddyNoise(4, fromEyeM, vec3(0.0)).x * fadeOut(0.5, 2.0, pixelM);
  patches += eddyNoise(6, fromEyeM, vec3(0.0)).x * fadeOut(4.0, 16.0, pixelM);
  float thick = rapids * saturate(0.5 + 0.35 * rapids + 1.4 * patches);
  float streaks = smoothstep(-0.15, 0.7, 0.8 * froth + 1.5 * thick - 0.75);
  return saturate(4.0 * rapids) * mix(streaks, 0.8 * thick * thick, smoothstep(0.3, 5.0, pixelM));
}

// What to multiply the albedo by for the stones of a bed, which waver under the ripples. A gentle river is too deep for it.
float streamBed(vec3 fromEyeM, float pixelM, vec3 fall, vec3 slope) {
  float shown = smoothstep(3e-4, 0.005, length(fall)) * fadeOut(0.02, 0.1, pixelM);
  if (shown == 0.0) return 1.0;
  return exp(0.9 * shown * (eddyNoise(1, fromEyeM, 1.5 * slope).x + 0.8 * eddyNoise(2, fromEyeM, 0.5 * slope).x));
}
