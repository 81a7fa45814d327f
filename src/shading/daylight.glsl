// The light that reaches a point on or near the ground, per unit of the sun's irradiance in space.

struct Daylight {
  // The share of the sun's beam that gets past other bodies and through the air and the clouds.
  vec3 sunShare;
  // The irradiance by the sky.
  vec3 sky;
  // The share of sunlight that rings and other bodies keep from the point, and so from the sky over it.
  float eclipse;
};

// 'right' and 'above' are how the point moves from one pixel to the next.
Daylight daylightAt(vec3 point, vec3 right, vec3 above) {
  Daylight light = Daylight(vec3(1.0), vec3(0.0), 0.0);
  if (HAS_AIR) {
    float radius = length(point), rise = dot(point, planetSun) / radius;
    light.sunShare = airSunlight(radius, max(rise, 0.0));
    vec3 sky = airSkylight(radius, rise) * airGain;
    // Near the ground, shade is also lit by the sunlit land around it.
    // Both are scaled up where a thin sky is drawn deeper than it is.
    light.sky = sqrt(0.7 + 0.3 * skyDepthScale) * (sky + planetDetail.x * 0.9 * sky.g * light.sunShare);
    // Under a low sun whole valleys lie in shadow, and an eye among them adapts.
    light.sky *= 1.0 + planetDetail.x * smoothstep(-0.1, 0.05, rise) * fadeOut(0.25, 0.7, rise);
    if (HAS_CLOUDS) {
      float shade = cloudShadow(point, length(abs(right) + abs(above)));
      // Some of what a cloud takes from the beam comes down as grey light.
      light.sky += 0.16 * shade * max(rise, 0.0) * light.sunShare;
      light.sunShare *= 1.0 - shade;
    }
  }
  float uneclipsed = sunPastBodies(point);
  light.sunShare *= uneclipsed;
  if (HAS_RINGS) uneclipsed *= 1.0 - ringShadowAt(point, right, above, planetSun);
  light.eclipse = 1.0 - uneclipsed;
  light.sky *= 1.0 - light.eclipse;
  return light;
}
