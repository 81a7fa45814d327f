// The sky and the limb: the far side of a sphere around the air, so it serves from within as from without.

// 1 for an eye in the air and 0 in space, where the sun is the application's to draw.
uniform float airSunShown;

// The share of the glare that is left in a total eclipse, where it stands for the corona.
const float CORONA = 0.4;

// The sun's disc and the glare around it, as a ray to the sky sees them. Bodies hide 'cover' of the pixel.
vec3 airSunDisc(AirRay ray, vec2 pixel, float cover) {
  float angle = length(ray.direction - normalize(towardSun(planetEye)));
  float blur = 0.7 * pixel.x + 1e-6;
  float uneclipsed = sunPastBodies(planetEye);
  // Two blurred edges would leave a bright rim around a body that just covers it.
  float disc = (1.0 - cover) * fadeOut(SUN_RADIUS - blur, SUN_RADIUS + blur, angle) * min(1.0, 10.0 * uneclipsed);
  float glare = SUN_RADIUS * SUN_RADIUS / (angle * angle + SUN_RADIUS * SUN_RADIUS);
  glare *= max(uneclipsed * (1.0 - cover * fadeOut(0.5 * SUN_RADIUS, 2.0 * SUN_RADIUS, angle)), CORONA * glare * (1.0 - cover));
  return airSunShown * (14.0 * disc + 0.9 * glare) * ray.transmittance * planetSunColor;
}

// What is left of the background, beside what the air takes from any light. A bright sky drowns the stars.
vec3 undrowned(AirRay ray) {
  return vec3(exp(-14.0 * max(ray.inscatter.r, ray.inscatter.b)));
}

// The transmittance for what lies beyond the air. A sky that is drawn deeper than it is would turn all of that yellow.
vec3 skyTransmittance(AirRay ray) {
  float most = max(max(ray.transmittance.r, ray.transmittance.g), max(ray.transmittance.b, 1e-9));
  return most * partOf(ray.transmittance / most, 1.0 / max(skyDepthScale, 1.0));
}

// The margin keeps the mesh's flat faces outside the air.
float skyRadius() {
  return airTop * 1.005;
}

struct SkyVertex {
  vec3 placed;
  vec3 position;
};

// The mesh is an open tube of radius 1, with 24 rows.
SkyVertex skyVertex(vec3 position, vec2 uv) {
  if (isSkyPatch > 0.0) {
    vec3 onPatch = patchPoint(position.xz, int(24.0 * uv.y + 0.5));
    return SkyVertex(onPatch, onPatch);
  }
  float radius = skyRadius();
  // The tube is bent into a sphere whose pole faces the eye. Its rows stop where the body hides them, to save shading.
  vec3 pole = normalize(mix(planetEye, -planetParallel.xyz, planetParallel.w));
  vec3 around = aroundAxis(pole, position.xz);
  if (skyLayer == SKY_VEIL && planetParallel.w == 0.0) {
    vec3 sight = around * sin(PI * uv.y) - pole * cos(PI * uv.y);
    return SkyVertex(planetEye + sight * veilDistance, planetEye + sight);
  }
  float solid = airFloor * 0.997;
  float hidden = acos(min(1.0, solid / length(planetEye)) * (1.0 - planetParallel.w)) + acos(solid / radius);
  // From afar one row is enough, from the outline inward: thin rows would shade the same pixels many times.
  float reach = length(planetEye) / radius;
  float outline = acos(min(1.0, 1.0 / reach) * (1.0 - planetParallel.w));
  float polar = reach > 1.2 ? mix(hidden, outline, step(0.5, uv.y)) : (1.0 - uv.y) * hidden;
  vec3 point = radius * (around * sin(polar) + pole * cos(polar));
  return SkyVertex(skyLayer == SKY_VEIL ? point - pole * (veilDistance + dot(point - planetEye, pole)) : point, point);
}

// The air along a ray that meets no ground.
struct SkyRay {
  vec3 light;
  vec3 transmittance;
  vec3 undrowned;
  // As in BodiesSeen.
  float layered;
};

SkyRay skyRay(SkyVertex vertex) {
  vec3 point = vertex.position, direction = sightAlong(point - planetEye);
  vec2 width = rayWidthOf(point, direction);
  SkyRay clear = SkyRay(vec3(0.0), vec3(1.0), vec3(1.0), 0.0);
  // The ground draws its own air. From afar, the depth test alone could not keep the sky off it.
  if (length(cross(point, direction)) < airFloor - 0.002 && dot(planetEye, direction) < 0.0) return clear;
  BodiesSeen bodies = bodiesAlong(point, direction, width);
  if (skyLayer == SKY_VEIL) bodies.layered *= 1.0 - veilIsBlind * floor(bodies.cover);
  if (skyLayer > 0 && bodies.layered == 0.0) return clear;
  AirRay ray = aerialPerspective(point, direction, width, 1e3);
  return SkyRay(ray.inscatter + airSunDisc(ray, width, bodies.cover), skyTransmittance(ray), undrowned(ray), bodies.layered);
}

// The filter leaves 'kept' of what lies behind it, and its colour is its opacity for each of red, green and blue.
// The veil multiplies by twice its colour, and so gives the background what the sky alone would have left of it.
vec4 skyLayerColor(SkyRay ray, vec3 kept) {
  float passed = dot(ray.transmittance, vec3(1.0 / 3.0));
  if (skyLayer == 0) return vec4(ray.light, 1.0 - partOf(passed * ray.undrowned, 1.0 - ray.layered).g);
  if (ray.layered == 0.0) return vec4(0.0);
  vec3 opacity = 1.0 - partOf(skyLayer == SKY_VEIL ? ray.undrowned : kept, ray.layered);
  vec3 left = ray.undrowned * mix(passed / max(kept, 0.01), vec3(1.0), airLeftToPass);
  return vec4(skyLayer == SKY_VEIL ? 0.5 * partOf(left, ray.layered) : opacity, dot(opacity, vec3(1.0 / 3.0)));
}

vec4 skyFragment(SkyVertex vertex, vec2 pixel) {
  SkyRay ray = skyRay(vertex);
  return skyLayerColor(ray, ray.transmittance);
}
