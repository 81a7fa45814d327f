// The cloud layer as a thick scattering sheet, which draws all veils, and the heaps that are too far to show volume.

uniform vec3 cloudColor;
// From the planet's frame to the map's.
uniform mat3 cloudDrift;
uniform float cloudOpacity;

// Light times opacity, and opacity. 'slant' is the cosine of the view's angle to the vertical, and 'below' is 1 from under
// the layer. 'solid' is the share of the heaps that the volume draws instead.
vec4 cloudSheet(vec3 up, vec3 direction, float slant, float footprint, float below, float solid) {
  if (HAS_CLOUD_DECK) return cloudDeck(up, slant, footprint, below);
  float rise = dot(up, planetSun);
  vec3 at = cloudDrift * up * cloudRadius;
  vec3 sunward = cloudDrift * (planetSun - up * rise);
  footprint *= inversesqrt(max(slant, 0.02));
  // Thicker cloud stands taller, so it shades what lies behind it from the sun.
  float beside = cloudMap(at + sunward * max(0.003, 1.3 * footprint), max(footprint, 0.002));
  float cover = 0.0, lean = 0.0;
  if (IS_FAR || IS_PLANT) {
    cover = cloudMap(at, footprint);
    lean = 0.55 * (cover - beside) * length(sunward);
  } else {
    Cloud cloud = cloudAt(at, footprint);
    vec2 covers = cloudCover(cloud, footprint);
    cover = saturate(covers.y * cloudFibres(at, footprint) + (1.0 - solid) * (covers.x - covers.y));
    // One look toward the sun gives the slope of the sheet's own heaps, or the shadow on the veil of those with volume.
    vec3 near = sunward * max(0.15 * cloudHeapWidth, footprint), over = cloudDrift * planetSun * 0.2 * cloudThickness / max(rise, 0.15);
    float inside = cloudAt(at + mix(near, over, solid), max(footprint, 0.04 * solid * cloudThickness)).inside;
    float relief = (2.2 * (cloud.inside - inside) + 0.3 * cloud.bulge - 0.22) * cloudResolved(footprint, cloudHeapWidth);
    lean = mix(0.55 * (cloud.cover - beside) * length(sunward) + relief, -smoothstep(-0.12, 0.1, inside), solid);
  }
  float level = max(rise + 0.07, 0.0) / 1.07;
  float top = max(0.35 * level, level + lean * 0.6 * sqrt(level));
  // From below, thick cloud is grey and thin edges shine toward the sun.
  float lining = 2.0 * airLobe(dot(direction, planetSun), 0.65) * (1.0 - cover);
  float base = (0.15 + 0.85 * level) * (1.05 - 0.6 * cover) * max(0.3, 1.0 + 0.8 * lean) + lining;
  vec3 sun = airSunlight(cloudRadius + 0.2 * cloudThickness, rise) * airDaylight(cloudRadius, rise);
  vec3 irradiance = sun * mix(top * (0.74 + 0.26 * max(cover, solid)), base, below) + 0.8 * airSkylight(cloudRadius, rise);
  // A slanting ray passes through more of it.
  float opacity = 1.0 - pow(1.0 - 0.995 * cover, 1.25 * inversesqrt(max(slant, 0.12)));
  return opacity * vec4(cloudColor * irradiance / PI, 1.0);
}

// Where the way from a point to the sun passes a height in the layer, in the map's frame.
vec3 cloudOver(vec3 point, float height) {
  float along = dot(point, planetSun), radius = cloudRadius + cloudThickness * (height - CLOUD_SHEET);
  return cloudDrift * (point + planetSun * (sqrt(max(0.0, along * along + radius * radius - dot(point, point))) - along));
}

// The share of the sun's beam that cloud keeps from a point.
float cloudShadow(vec3 point, float footprint) {
  if (HAS_CLOUD_DECK) return 0.9 * cloudOpacity * fadeOut(0.0, CLOUD_SHEET, cloudHeight(length(point)));
  // From within the layer, only what is higher casts a shadow.
  float height = cloudHeight(length(point)), lowest = max(CLOUD_SHEET, height + 0.15);
  float cover = 0.0;
  if (IS_FAR) {
    cover = cloudMap(cloudOver(point, lowest), 0.7 * footprint);
  } else {
    // A heap is cut at two heights, since its top overhangs its base, and throws further under a low sun.
    for (float cut = 0.0; cut < 2.0; cut++) {
      vec3 at = cloudOver(point, lowest + 0.3 * cut * (1.0 - planetDetail.z));
      Cloud cloud = cloudAt(at, max(0.7 * footprint, 0.04 * cloudThickness));
      cloud.inside = 2.0 * cloud.inside + 0.06;
      cover = max(cover, cloudCover(cloud, footprint).x);
    }
  }
  return 0.9 * cloudOpacity * cover * fadeOut(0.0, mix(0.8, CLOUD_SHEET, planetDetail.z), height);
}
