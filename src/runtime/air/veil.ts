import { CLOUD_GLSL } from '../clouds/cloud-shading.js';
import { STATE_GLSL } from '../planet-state.js';
import { SCATTERING_GLSL } from './scattering.js';

/**
 * All that lies between the eye and a point: air and cloud, in their true order. The ground, the shell and the post
 * pass call this one function. The clouds are met by the ray, not drawn as a mesh, so they have no depth to fight over.
 */
export const veilGlsl = (hasClouds: boolean): string => /* glsl */ `
${STATE_GLSL}
${SCATTERING_GLSL}
${hasClouds ? `#define PLANET_CLOUDS\n${CLOUD_GLSL}` : ''}
// The way that an orthographic camera looks, and 1; or all 0.
uniform vec4 airParallel;
// No ground lies below this radius.
uniform float airFloor;

vec3 airSight(vec3 point) {
  return normalize(mix(point - planetEye, airParallel.xyz, airParallel.w));
}

// The ray ends 'beyond' past the point. What lies there is seen as: colour * through + light.
AirRay airVeil(vec3 point, vec3 direction, float beyond) {
  AirRay ray = airRay(point, direction);
  float eye = dot(planetEye, direction);
  float chord = sqrt(max(0.0, airTop * airTop - ray.miss));
  float from = clamp(eye, -chord, chord);
  float end = dot(point, direction) + beyond;
  if (beyond > 0.0 && eye < 0.0 && ray.miss < airFloor * airFloor) end = min(end, -sqrt(airFloor * airFloor - ray.miss));
  float to = clamp(end, from, chord);
  // An exponential has no top, so rays that stay high are faded out.
  float lowest = clamp(0.0, from, to);
  ray.extinction *= smoothstep(0.0, 0.45 * (airTop - 1.0), airTop - sqrt(ray.miss + lowest * lowest));

#ifdef PLANET_CLOUDS
  vec2 pixel = vec2(length(dFdx(direction)), airParallel.w * length(dFdx(ray.nearest)));
  float crossing = sqrt(max(0.0, cloudRadius * cloudRadius - ray.miss));
  // Cloud is met around the eye (0), on the way down through the layer (1) and on the way up (2).
  int first = cloudAround > 0.0 ? 0 : eye < -crossing ? 1 : 2;
  int last = end > crossing ? 2 : 1;
#ifdef PLANET_FAR
  // Ground seen from afar lies behind one crossing of the layer.
  first = last = 1;
#endif
  for (int meeting = first; meeting <= last; meeting++) {
    float at = meeting == 0 ? eye : meeting == 1 ? -crossing : crossing;
    float slant = meeting == 0 ? 1.0 : crossing / cloudRadius;
    // The layer has depth: it thins toward its own limb, against a slope and as the eye comes into it.
    float share = meeting == 0
      ? cloudAround * (1.0 - exp(-max(0.0, end - eye) / cloudDepth))
      : smoothstep(0.0, cloudDepth, crossing * slant) * smoothstep(0.0, cloudDepth, (end - at) * slant)
        * smoothstep(0.0, cloudDepth, at - eye);
    float reached = clamp(at, from, to);
    airMarch(ray, from, reached);
    from = reached;
    float below = meeting == 0 ? 0.5 : float(meeting - 1);
    float footprint = pixel.x * abs(at - eye) + pixel.y;
    vec4 cloud = cloudSeen(normalize(ray.nearest + direction * at), direction, slant, footprint, below);
    cloud.a *= share * cloudOpacity;
    ray.light += ray.through * cloud.rgb * cloud.a;
    ray.through *= 1.0 - cloud.a;
  }
#endif

  airMarch(ray, from, to);
  ray.light *= planetSunColor;
  return ray;
}

// The share of the background that shows through the sky. A bright sky drowns the stars.
float airBackground(AirRay ray) {
  return dot(ray.through, vec3(1.0 / 3.0)) * exp(-14.0 * max(ray.light.r, ray.light.b));
}
`;
