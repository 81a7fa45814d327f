// The sky and the limb: the far side of a sphere around the air, so it serves from within as from without.

// 1 for an eye in the air and 0 in space, where the sun is the application's to draw.
uniform float airSunShown;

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

// The light and the opacity of the air along a ray that meets no ground. 'point' is where it leaves the air, or beyond.
vec4 skyLight(vec3 point, vec3 direction, vec2 pixel) {
  AirRay ray = aerialPerspective(point, direction, pixel, 1.0);
  return vec4(ray.inscatter + airSunDisc(ray, pixel), 1.0 - airBackground(ray));
}

struct SkyVertex {
  vec3 placed;
  vec3 position;
};

// The mesh is an open tube of radius 1.
SkyVertex skyVertex(vec3 position, vec2 uv) {
  // The margin keeps the flat faces outside the air.
  float radius = airTop * 1.005;
  // The tube is bent into a sphere whose pole faces the eye. Its rows stop where the body hides them, to save shading.
  vec3 pole = normalize(mix(planetEye, -planetParallel.xyz, planetParallel.w));
  vec3 side = normalize(cross(pole, abs(pole.y) < 0.9 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0)));
  float solid = airFloor * 0.997;
  float hidden = acos(min(1.0, solid / length(planetEye)) * (1.0 - planetParallel.w)) + acos(solid / radius);
  // From afar one row is enough, from the outline inward: thin rows would shade the same pixels many times.
  float reach = length(planetEye) / radius;
  float outline = acos(min(1.0, 1.0 / reach) * (1.0 - planetParallel.w));
  float polar = reach > 1.2 ? mix(hidden, outline, step(0.5, uv.y)) : (1.0 - uv.y) * hidden;
  vec2 around = position.xz * sin(polar);
  vec3 point = radius * (side * around.x + pole * cos(polar) + cross(side, pole) * around.y);
  return SkyVertex(point, point);
}

vec4 skyFragment(SkyVertex vertex, vec2 pixel) {
  vec3 direction = sightAlong(vertex.position - planetEye);
  vec2 width = rayWidthOf(vertex.position, direction);
  // The ground draws its own air. From afar, the depth test alone could not keep the sky off it.
  if (length(cross(vertex.position, direction)) < airFloor - 0.002 && dot(planetEye, direction) < 0.0) return vec4(0.0);
  return skyLight(vertex.position, direction, width);
}
