// Aerial perspective: the air and cloud between the eye and a point, in order. The ground, the sky and the post pass
// call this one function. Clouds are intersected by the ray, not drawn as a mesh, so they cannot z-fight.

// No ground lies below this radius.
uniform float airFloor;
// 1 while the post pass renders the scene: the pass adds aerial perspective, so surfaces must not.
uniform float airLeftToPass;

// A pixel's width is x * distance + y. This takes derivatives, so call it before any branch or loop.
vec2 rayWidthOf(vec3 point, vec3 direction) {
  return vec2(length(dFdx(direction)), planetParallel.w * length(dFdx(point - direction * dot(point, direction))));
}

// The ray ends 'beyond' past the point. What lies there is seen as: colour * transmittance + inscatter.
AirRay aerialPerspective(vec3 point, vec3 direction, vec2 pixel, float beyond) {
  AirRay ray = airRay(point, direction);
  float eye = dot(planetEye, direction);
  float chord = sqrt(max(0.0, airTop * airTop - ray.nearestSquared));
  float from = clamp(eye, -chord, chord);
  float end = dot(point, direction) + beyond;
  if (beyond > 0.0 && eye < 0.0 && ray.nearestSquared < airFloor * airFloor) end = min(end, -sqrt(airFloor * airFloor - ray.nearestSquared));
  float to = clamp(end, from, chord);
  // An exponential has no top, so rays that stay high are faded out.
  float lowest = clamp(0.0, from, to);
  ray.start = from;
  ray.share = smoothstep(0.0, 0.45 * (airTop - 1.0), airTop - sqrt(ray.nearestSquared + lowest * lowest));

  // Ambient light reflected by clouds. It is kept apart so that the air, which scatters only sunlight, does not redden it.
  vec3 glow = vec3(0.0);
  if (HAS_CLOUDS) {
    float crossing = sqrt(max(0.0, cloudRadius * cloudRadius - ray.nearestSquared));
    // Cloud is met on the way down through the layer (-1) and on the way up (1). From afar, ground lies behind the first.
    float first = -1.0, last = -1.0;
    // Where the ray passes the top and the base of the layer.
    vec2 slab = vec2(0.0);
    // A plant is near the eye, so little cloud lies before it. The plain sheet keeps its many programs quick to link.
    if (!IS_FAR && !IS_PLANT) {
      slab = cloudRadius + cloudThickness * (vec2(1.0, 0.0) - CLOUD_SHEET);
      slab = sqrt(max(vec2(0.0), slab * slab - ray.nearestSquared));
      first = eye < -slab.y ? -1.0 : 1.0;
      last = end > slab.y ? 1.0 : -1.0;
    }
    for (float side = first; side <= last && ray.transmittance.r > 0.0; side += 2.0) {
      float at = side * crossing;
      float slant = crossing / cloudRadius;
      float enters = max(eye, side < 0.0 ? -slab.x : slab.y), exits = side < 0.0 ? -slab.y : slab.x;
      // The share of the heaps that have volume.
      float solid = 0.0;
      if (!IS_FAR && !IS_PLANT && !HAS_CLOUD_DECK) solid = cloudOpacity * (1.0 - planetDetail.z) * fadeOut(VOLUME_REACH.x, VOLUME_REACH.y, (enters - eye) / cloudThickness);
      // The sheet has depth: it thins toward its own limb, against a slope and as the eye comes into it.
      float depth = 0.2 * cloudThickness;
      float share = smoothstep(0.0, depth, crossing * slant) * smoothstep(0.0, depth, (end - at) * slant)
        * smoothstep(0.0, 2.0 * depth, (at - eye) * slant);
      float footprint = pixel.x * abs(at - eye) + pixel.y;
      vec4 cloud = vec4(0.0);
      if (share > 0.0) cloud = share * cloudSheet(normalize(ray.nearest + direction * at), direction, slant, footprint, max(side, 0.0), solid * solid);
      if (!IS_FAR && !IS_PLANT && !HAS_CLOUD_DECK && solid > 0.0 && min(end, exits) > enters) {
        CloudVolume heaps = cloudVolume(ray, eye, enters, min(end, exits), exits, at, pixel);
        // The two overlap as one gives way to the other, or the ground would show through both.
        solid *= 2.0 - solid;
        heaps.seen *= solid;
        // How much of the sheet, and of the heaps, the other leaves in sight.
        vec2 shown = 1.0 - vec2(solid * heaps.ahead, cloud.a * (1.0 - solid * heaps.ahead / (heaps.seen.a + 1e-9)));
        at = mix(at, heaps.at, heaps.seen.a * shown.y / (heaps.seen.a * shown.y + cloud.a * shown.x + 1e-6));
        cloud = cloud * shown.x + heaps.seen * shown.y;
      }
      float reached = clamp(at, from, to);
      airMarch(ray, from, reached);
      from = reached;
      cloud *= cloudOpacity;
      // A GPU's division is not exact, and an opacity just over 1 would leave less than no light.
      cloud.a = min(cloud.a, 1.0);
      ray.inscatter += ray.transmittance * cloud.rgb * sunPastBodies(ray.nearest + direction * at);
      glow += ray.transmittance.g * cloud.a * cloudColor / PI;
      ray.transmittance *= 1.0 - cloud.a;
      if (side == last) break;
    }
  }

  airMarch(ray, from, to);
  if (HAS_HAZE_LAYERS) ray.inscatter += hazeLayersLight(ray, ray.start, to, pixel.x * abs(eye) + pixel.y);
  if (HAS_RINGS) {
    // Most of the light comes from about where the ray is lowest.
    float width = pixel.x * abs(lowest - eye) + pixel.y;
    ray.inscatter *= 1.0 - ringShadowAt(ray.nearest + direction * lowest, vec3(width, 0.0, 0.0), vec3(0.0, width, 0.0), planetSun);
  }
  ray.inscatter = ray.inscatter * planetSunColor + glow * planetAmbient;
  // A corona is far too faint to show before the surface.
  if (HAS_CORONA && beyond > 100.0) {
    float footprint = pixel.x * abs(lowest - eye) + pixel.y;
    ray.inscatter += coronaLight(ray.nearest + direction * lowest, footprint, fadeOut(-0.35, 0.0, eye));
  }
  return ray;
}
