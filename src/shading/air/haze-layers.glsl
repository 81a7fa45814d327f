// Thin shells of haze, high in the air. They show only at the limb, where a ray runs far along one.

// The radius of the lowest, the gap between two, and their number.
uniform vec3 hazeLayers;
uniform vec3 hazeLayerColor;

// The light that they add to a ray between two positions. 'footprint' is a pixel's width where the ray is lowest.
vec3 hazeLayersLight(AirRay ray, float from, float to, float footprint) {
  float radius = sqrt(ray.nearestSquared) + 1e-6, own = 0.09 * hazeLayers.y, width = own + 0.5 * footprint, depth = 0.0;
  vec3 up = ray.nearest / radius;
  for (float i = 0.0; i < hazeLayers.z; i++) {
    // Each sags and thins with latitude, and a higher one is fainter.
    float wave = sin((4.0 + i) * up.y + 2.0 * i);
    float below = (hazeLayers.x + hazeLayers.y * (i + 0.1 * wave) - radius) / width;
    depth += smoothstep(-1.5, 0.5, below) * (1.0 + 0.3 * wave) / ((1.0 + 0.5 * max(below, 0.0)) * (1.0 + 0.6 * i));
  }
  float crossed = smoothstep(0.0, sqrt(hazeLayers.y), min(-from, to));
  float lit = smoothstep(-0.5, 0.2, dot(up, planetSun)) * (0.05 + 0.3 * airLobe(dot(ray.direction, planetSun), 0.6));
  // Where the air below is opaque, they are lost in its own light.
  return hazeLayerColor * ray.transmittance * depth * crossed * lit * own / width * sunPastBodies(ray.nearest);
}
