import { CLOUD_GLSL } from '../clouds/cloud-shading.js';
import { CLOUD_VOLUME_GLSL, SLAB, VOLUME_REACH } from '../clouds/cloud-volume.js';
import { STATE_GLSL } from '../planet-state.js';
import { SCATTERING_GLSL } from './scattering.js';

/**
 * All that lies between the eye and a point: air and cloud, in their true order. The ground, the shell and the post
 * pass call this one function. The clouds are met by the ray, not drawn as a mesh, so they have no depth to fight over.
 */
export const veilGlsl = (hasClouds: boolean): string => /* glsl */ `
${STATE_GLSL}
${SCATTERING_GLSL}
${hasClouds ? `#define PLANET_CLOUDS\n${CLOUD_GLSL}${CLOUD_VOLUME_GLSL}` : ''}
// The way that an orthographic camera looks, and 1; or all 0.
uniform vec4 airParallel;
// No ground lies below this radius.
uniform float airFloor;
// 1 for an eye in the air and 0 in space, where the sun is the application's to draw.
uniform float airSunShown;
// Radians.
const float SUN_RADIUS = 0.008;

vec3 airSight(vec3 point) {
  return normalize(mix(point - planetEye, airParallel.xyz, airParallel.w));
}

// A pixel is x times its distance plus y wide. This takes derivatives, so call it before any discard, branch or loop.
vec2 airPixel(vec3 point, vec3 direction) {
  return vec2(length(dFdx(direction)), airParallel.w * length(dFdx(point - direction * dot(point, direction))));
}

// The ray ends 'beyond' past the point. What lies there is seen as: colour * through + light.
AirRay airVeil(vec3 point, vec3 direction, vec2 pixel, float beyond, bool isSky) {
  AirRay ray = airRay(point, direction);
  float eye = dot(planetEye, direction);
  float chord = sqrt(max(0.0, airTop * airTop - ray.miss));
  float from = clamp(eye, -chord, chord);
  float end = dot(point, direction) + beyond;
  if (beyond > 0.0 && eye < 0.0 && ray.miss < airFloor * airFloor) end = min(end, -sqrt(airFloor * airFloor - ray.miss));
  float to = clamp(end, from, chord);
  // An exponential has no top, so rays that stay high are faded out.
  float lowest = clamp(0.0, from, to);
  ray.extinction *= (isSky ? airSkyDepth : airClearness) * smoothstep(0.0, 0.45 * (airTop - 1.0), airTop - sqrt(ray.miss + lowest * lowest));

  // What the clouds return of the scene's ambient light. Air that adds none of it must not redden it either.
  vec3 glow = vec3(0.0);
#ifdef PLANET_CLOUDS
  float crossing = sqrt(max(0.0, cloudRadius * cloudRadius - ray.miss));
#ifdef PLANET_FAR
  // Ground seen from afar lies behind one crossing of the layer.
  const float first = -1.0, last = -1.0;
#else
  // Where the ray passes the top and the base of the clouds that have bodies.
  vec2 slab = cloudRadius + cloudDepth * min(cloudSteps, 1.0) * vec2(${SLAB.top}, ${SLAB.base});
  slab = sqrt(max(vec2(0.0), slab * slab - ray.miss));
  // Cloud is met on the way down through the layer (-1) and on the way up (1).
  float first = eye < -slab.y ? -1.0 : 1.0, last = end > slab.y ? 1.0 : -1.0;
#endif
  for (float side = first; side <= last; side += 2.0) {
    float at = side * crossing;
    float slant = crossing / cloudRadius;
    // The sheet has depth: it thins toward its own limb, against a slope and as the eye comes into it.
    float share = smoothstep(0.0, cloudDepth, crossing * slant) * smoothstep(0.0, cloudDepth, (end - at) * slant)
      * smoothstep(0.0, cloudDepth, at - eye);
    float footprint = pixel.x * abs(at - eye) + pixel.y;
    vec4 cloud = cloudSeen(normalize(ray.nearest + direction * at), direction, slant, footprint, max(side, 0.0));
    cloud.a *= share;
    cloud.rgb *= cloud.a;
#ifndef PLANET_FAR
    float enters = max(eye, side < 0.0 ? -slab.x : slab.y), leaves = min(end, side < 0.0 ? -slab.y : slab.x);
    float solid = min(cloudSteps, 1.0) * (1.0 - smoothstep(${VOLUME_REACH.map((reach) => `${reach}.0`).join(', ')}, (enters - eye) / cloudDepth));
    if (solid > 0.0 && leaves > enters) {
      cloud = mix(cloud, cloudVolume(ray.nearest, direction, eye, enters, leaves, pixel.x), solid);
      at = mix(at, min(enters + cloudDepth, leaves), solid);
    }
#endif
    float reached = clamp(at, from, to);
    airMarch(ray, from, reached);
    from = reached;
    cloud *= cloudOpacity;
    // A GPU's division is not exact, and an opacity just over 1 would leave less than no light.
    cloud.a = min(cloud.a, 1.0);
    ray.light += ray.through * cloud.rgb;
    glow += ray.through.g * cloud.a * cloudColor / PI;
    ray.through *= 1.0 - cloud.a;
  }
#endif

  airMarch(ray, from, to);
  ray.light = ray.light * planetSunColor + glow * planetAmbient;
  return ray;
}

// The sun's disc and the glare around it, as a ray to the sky sees them.
vec3 airSunDisc(AirRay ray, vec2 pixel) {
  float angle = length(ray.direction - planetSun);
  float blur = 0.7 * pixel.x + 1e-6;
  float disc = 1.0 - smoothstep(SUN_RADIUS - blur, SUN_RADIUS + blur, angle);
  float glare = SUN_RADIUS * SUN_RADIUS / (angle * angle + SUN_RADIUS * SUN_RADIUS);
  return airSunShown * (14.0 * disc + 0.9 * glare) * ray.through * sqrt(max(ray.through, 0.0)) * planetSunColor;
}

// The share of the background that shows through the sky. A bright sky drowns the stars.
float airBackground(AirRay ray) {
  return dot(ray.through, vec3(1.0 / 3.0)) * exp(-14.0 * max(ray.light.r, ray.light.b));
}
`;
