// The light on an application's own object. The runtime runs this as JavaScript, with every switch off but HAS_AIR and HAS_SMOG.

// Of the ground under it.
const float MEAN_ALBEDO = 0.2;

// Each is per unit of the sun's irradiance in space.
struct PlaceLight {
  // The share of the sun's beam that arrives.
  vec3 sun;
  // The irradiance of a face that looks up, by the sky, and of one that looks down, by the ground.
  vec3 sky;
  vec3 ground;
};

PlaceLight placeLight(vec3 point) {
  float radius = length(point), rise = dot(point, planetSun) / radius;
  Daylight here = daylightAt(point, vec3(0.0), vec3(0.0)), below = daylightAt(point / max(radius, 1.0), vec3(0.0), vec3(0.0));
  vec3 sun = here.sunShare;
  if (HAS_AIR) {
    // From a height the sun can be seen below the horizontal, and its beam may pass over all the air.
    float lowest = rise < 0.0 ? length(cross(point, planetSun)) : radius;
    if (rise < 0.0) sun = airSunlight(radius, rise) * (1.0 - here.eclipse);
    sun = mix(sun, vec3(1.0 - here.eclipse), smoothstep(0.5 + 0.5 * airTop, airTop, lowest));
  }
  sun *= sunPastSphere(normalize(towardSun(point)), -point, 1.0);
  return PlaceLight(sun, here.sky, MEAN_ALBEDO * (below.sunShare * max(rise, 0.0) + below.sky) / max(radius * radius, 1.0));
}
