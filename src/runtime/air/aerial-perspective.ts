import { CLOUD_GLSL } from '../clouds/cloud-shading.js';
import { CLOUD_VOLUME_GLSL, SLAB, VOLUME_REACH } from '../clouds/cloud-volume.js';
import { STATE_GLSL } from '../planet-state.js';
import { SCATTERING_GLSL } from './scattering.js';

/**
 * Aerial perspective: the air and cloud between the eye and a point, in order. The ground, the shell and the post
 * pass call this one function. Clouds are intersected by the ray, not drawn as a mesh, so they cannot z-fight.
 */
export const aerialPerspectiveGlsl = (hasClouds: boolean): string => /* glsl */ `
${STATE_GLSL}
${SCATTERING_GLSL}
${hasClouds ? `#define PLANET_CLOUDS\n${CLOUD_GLSL}${CLOUD_VOLUME_GLSL}` : ''}
// For an orthographic camera, its direction with w = 1. Otherwise 0.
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

// A pixel's width is x * distance + y. This takes derivatives, so call it before any discard, branch or loop.
vec2 airPixel(vec3 point, vec3 direction) {
  return vec2(length(dFdx(direction)), airParallel.w * length(dFdx(point - direction * dot(point, direction))));
}

// The ray ends 'beyond' past the point. What lies there is seen as: colour * transmittance + inscatter.
AirRay aerialPerspective(vec3 point, vec3 direction, vec2 pixel, float beyond, bool isSky) {
  AirRay ray = airRay(point, direction);
  float eye = dot(planetEye, direction);
  float chord = sqrt(max(0.0, airTop * airTop - ray.nearestSquared));
  float from = clamp(eye, -chord, chord);
  float end = dot(point, direction) + beyond;
  if (beyond > 0.0 && eye < 0.0 && ray.nearestSquared < airFloor * airFloor) end = min(end, -sqrt(airFloor * airFloor - ray.nearestSquared));
  float to = clamp(end, from, chord);
  // An exponential has no top, so rays that stay high are faded out.
  float lowest = clamp(0.0, from, to);
  ray.extinction *= (isSky ? skyDepthScale : transmittanceExponent) * smoothstep(0.0, 0.45 * (airTop - 1.0), airTop - sqrt(ray.nearestSquared + lowest * lowest));

  // Ambient light reflected by clouds. It is kept apart so that the air, which scatters only sunlight, does not redden it.
  vec3 glow = vec3(0.0);
#ifdef PLANET_CLOUDS
  float crossing = sqrt(max(0.0, cloudRadius * cloudRadius - ray.nearestSquared));
#ifdef PLANET_FAR
  // Ground seen from afar lies behind one crossing of the layer.
  const float first = -1.0, last = -1.0;
#else
  // Where the ray passes the top and the base of the volumetric clouds.
  vec2 slab = cloudRadius + cloudDepth * min(cloudSteps, 1.0) * vec2(${SLAB.top}, ${SLAB.base});
  slab = sqrt(max(vec2(0.0), slab * slab - ray.nearestSquared));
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
    ray.inscatter += ray.transmittance * cloud.rgb;
    glow += ray.transmittance.g * cloud.a * cloudColor / PI;
    ray.transmittance *= 1.0 - cloud.a;
  }
#endif

  airMarch(ray, from, to);
  ray.inscatter = ray.inscatter * planetSunColor + glow * planetAmbient;
  return ray;
}

// The sun's disc and the glare around it, as a ray to the sky sees them.
vec3 airSunDisc(AirRay ray, vec2 pixel) {
  float angle = length(ray.direction - planetSun);
  float blur = 0.7 * pixel.x + 1e-6;
  float disc = 1.0 - smoothstep(SUN_RADIUS - blur, SUN_RADIUS + blur, angle);
  float glare = SUN_RADIUS * SUN_RADIUS / (angle * angle + SUN_RADIUS * SUN_RADIUS);
  return airSunShown * (14.0 * disc + 0.9 * glare) * ray.transmittance * sqrt(max(ray.transmittance, 0.0)) * planetSunColor;
}

// The share of the background that shows through the sky. A bright sky drowns the stars.
float airBackground(AirRay ray) {
  return dot(ray.transmittance, vec3(1.0 / 3.0)) * exp(-14.0 * max(ray.inscatter.r, ray.inscatter.b));
}
`;
