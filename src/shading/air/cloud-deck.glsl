// An unbroken deck of cloud. Its map holds a tone, not a cover, and billows continue that below the map's texel.

const bool HAS_CLOUD_DECK = false;
// The colour where the map is 0. Where it is 1 the deck has cloudColor.
uniform vec3 cloudShadeColor;

// The width of the largest billows, and the sine of the angle past the terminator that light soaks through to.
const float DECK_BILLOW = 0.014, DECK_WRAP = 0.12;

// As cloudSheet, and always opaque.
vec4 cloudDeck(vec3 up, float slant, float footprint, float below) {
  float rise = dot(up, planetSun);
  vec3 at = cloudDrift * up * cloudRadius, sunward = cloudDrift * (planetSun - up * rise);
  footprint *= inversesqrt(max(slant, 0.02));
  float tone = cloudMap(at, footprint);
  // Pale cloud stands higher.
  float lean = 0.5 * (tone - cloudMap(at + sunward * max(0.004, footprint), max(footprint, 0.002)));
  if (!IS_FAR && !IS_PLANT) {
    // The wind draws billows out from east to west, and they boil most where the cloud is dark.
    vec3 stretch = vec3(0.7, 1.0, 0.7), place = at * stretch / DECK_BILLOW;
    float octaves = min(0.75 * log2(0.5 * DECK_BILLOW / (footprint + 1e-9)), 7.0), weight = (1.0 - 0.6 * tone) * (1.0 - planetDetail.z);
    sunward *= stretch;
    for (float i = 0.0; i < octaves; i++) {
      place = CLOUD_TURN * place;
      sunward = CLOUD_TURN * sunward;
      vec4 puff = billowsAt(place) * min(1.0, octaves - i);
      tone += 0.3 * weight * puff.w;
      lean -= 0.42 * weight * dot(puff.xyz, sunward);
      place = 2.52 * place + 0.7 * puff.zxy;
      weight *= 0.88;
    }
  }
  float level = pow2(saturate(0.5 + 0.5 * rise / DECK_WRAP)) * DECK_WRAP + max(rise - DECK_WRAP, 0.0);
  // A deep cloud is more evenly bright than a matt surface.
  float lit = max(0.4 * level, 1.75 * level / (1.0 + 0.9 * level) + lean * sqrt(level)) * mix(1.0, 0.3, below);
  vec3 irradiance = lit * airSunlight(cloudRadius + 0.2 * cloudThickness, max(rise, 0.0) + 0.05) + 0.5 * airSkylight(cloudRadius, rise);
  // Mixed about as sRGB, in which the map's steps look even.
  vec3 color = mix(sqrt(cloudShadeColor), sqrt(cloudColor), saturate(tone));
  return vec4(color * color * irradiance / PI, 1.0);
}
