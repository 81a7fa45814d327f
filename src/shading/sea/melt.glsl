// Molten rock in motion. The field holds its rafts still, and this carries a skin of cooler scum between and over them,
// at every scale that a pixel can hold. From orbit it moves far faster than it could, as clouds do, or it would seem still.

// How many of the sizes of eddy it has. As in sea.ts.
const int MELT_SIZES = 17;
// The smallest skin, in pixels. It takes this many sizes from there up.
const float LEAST_SKIN_PIXELS = 3.0;
const int SKINS_IN_A_PIXEL = 3;

// How much scum lies on the pixel: about -1 to 1.
float meltSkin(Surface surface, vec3 fromEyeM, float pixelM) {
  // Downhill where there is a fall, and otherwise round a gyre. From afar the fall is too ragged to follow.
  vec3 heading = cross(surface.up, seaSwirl(5.0 * surface.up).yzw) + fadeOut(3.0, 30.0, pixelM) * streamVelocity(surface.ground.fall);
  heading = seaLattice * heading / (length(heading) + 0.1);
  float finest = max(log2(LEAST_SKIN_PIXELS * pixelM / LEAST_EDDY_M) / log2(3.0), 1.0), skin = 0.0;
  for (int size = min(int(finest) + SKINS_IN_A_PIXEL, MELT_SIZES - 1); float(size) > finest; size--) {
    float above = float(size) - finest, scum = 0.0;
    // Two patterns take turns, as in driftingEddies, and each is smeared along the flow.
    for (int tap = 0; tap < 4; tap++) {
      float turn = float(tap & 1), age = fract(planetTime / (6.0 + float(size)) + 0.5 * turn);
      scum += sin(PI * age) * eddyNoise(size, fromEyeM, 3.3 * turn + 0.7 * skin + heading * (0.4 * float(tap >> 1) - 3.0 * age)).x;
    }
    skin += 0.75 * scum * min(1.0, above) * min(1.0, float(SKINS_IN_A_PIXEL) - above);
  }
  return skin;
}

// The crust of a sea is level in the field, so from close by it gets its clinker here.
void roughenCrust(inout Surface surface, vec3 fromEyeM, float pixelM) {
  float crust = frozenSea(surface.ground) * (1.0 - surface.ground.liquid);
  for (int size = 1; size < 6; size++) {
    vec4 lump = crust * fadeOut(0.1, 0.4, pixelM / eddySizeM(size)) * eddyNoise(size, fromEyeM, vec3(0.0));
    surface.normal = normalize(surface.normal - 0.2 * lump.yzw * seaLattice);
    surface.albedo *= 1.0 + 0.5 * lump.x;
  }
}

void stirMelt(inout Surface surface, vec3 fromEyeM, float pixelM) {
  if (HAS_SEA && !IS_FAR && pixelM < 4.0) roughenCrust(surface, fromEyeM, pixelM);
  vec3 light = surface.ground.emission;
  // Any other glow than that of hot rock is left as it is.
  if (light.r <= max(light.g, light.b)) return;
  // Ground that is only lit by the melt is dim. Where the melt lies is not known here, so slopes are shaded from one side.
  float molten = smoothstep(0.08, 0.5, light.r);
  light *= mix(max(0.15, 1.0 + 3.0 * dot(surface.normal - surface.up, seaLattice[0])), 1.0, molten);
  // Cooler is redder too.
  if (molten > 0.0) light *= exp(-molten * max(meltSkin(surface, fromEyeM, pixelM), -0.2) * vec3(0.9, 2.0, 2.5));
  // Filtering and grain scale all three colours alike, but a dim yellow looks green and a blinding red looks pink.
  light.r = min(light.r, emissionIntensity);
  light.g = min(light.g, light.r * min(0.12 + 0.4 * pow2(light.r), 0.75));
  light.b = min(light.b, 0.3 * light.g);
  surface.emission *= light / max(surface.ground.emission, 1e-9);
}
