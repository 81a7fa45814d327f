// A lit point, from what it is made of to the light that reaches the eye. A host makes a Surface, sums
// surfaceReflection over its lights, adds surfaceGlow and its own ambient light, and passes the sum through surfaceSeen.

// 1 where the emission is that of lamps, which are out by day.
uniform float emissionNightOnly;
// The most light that thick cloud passes from lamps under it.
const float CLOUD_GLOW = 0.1;

// What a host knows of the pixel and of its material.
struct Fragment {
  // From the eye to the point. It stays precise close by, where the point's own position does not.
  vec3 fromEye;
  // The middle of the pixel, counted in pixels.
  vec2 pixel;
  // 1 on the front of a triangle, and -1 on its back.
  float facing;
  // The material's colour and opacity, with its map and its vertices' colours.
  vec4 color;
  float roughness;
  float metalness;
  // Multiplies the ground's emission.
  float glow;
  // Whether the host has an environment map, which then stands for the sky in reflections.
  bool hasEnvironment;
};

struct Surface {
  vec3 position;
  // How the position changes from this pixel to the next, across and up the picture.
  vec3 right;
  vec3 above;
  // The vertical.
  vec3 up;
  vec3 toEye;
  // The pixel's size on the ground.
  float footprint;
  Ground ground;

  // Hosts read these six.
  vec3 albedo;
  float alpha;
  float roughness;
  float metalness;
  vec3 normal;
  bool isHidden;

  vec3 emission;
  // What was added to roughness squared against sparkle.
  float sparkle;
  float wetness;
  // The share under a film of water.
  float film;
  Water water;
  Daylight daylight;
  // For the air: a pixel's width is x * distance + y.
  vec2 rayWidth;
};

// A matte surface of the material's own colour. It takes derivatives, so call it before any branch.
Surface plainSurface(vec3 position, vec3 up, float footprint, Ground ground, Fragment fragment) {
  // From eye height, neighbouring pixels have one float32 position.
  vec3 moving = IS_CHUNK || IS_PLANT ? fragment.fromEye : position;
  vec3 sight = sightAlong(fragment.fromEye), right = dFdx(moving), above = dFdy(moving);
  Daylight daylight = daylightAt(position, right, above);
  return Surface(
    position, right, above, up, -sight, footprint, ground,
    fragment.color.rgb, fragment.color.a, fragment.roughness, fragment.metalness, up, false,
    vec3(0.0), 0.0, 0.0, 0.0, Water(0.0, up, BREEZE_SLOPES, !fragment.hasEnvironment), daylight,
    rayWidthOf(position, sight)
  );
}

// The radiance toward the eye from one light.
vec3 surfaceReflection(Surface surface, vec3 toLight, vec3 irradiance) {
  if (IS_PLANT_SHADOW) return vec3(0.0);
  // Only the sun shines through the air. A lamp on the ground keeps its colour.
  float isSun = smoothstep(0.9, 0.98, dot(toLight, normalize(towardSun(surface.position))));
  irradiance = lightInSpace(surface.position, toLight, irradiance);
  irradiance *= mix(vec3(1.0), surface.daylight.sunShare, isSun);
  // The ground's shadows are the sun's too.
  float sunlit = surface.ground.sunlit;
  if (HAS_GROUND) irradiance *= mix(twilightAt(surface.up, toLight), sunlit, sunlit < 0.0 ? 0.0 : isSun);
  if (HAS_RINGS) irradiance *= 1.0 - ringShadowAt(surface.position, surface.right, surface.above, toLight);

  vec3 reflected = vec3(0.0);
  if (IS_PLANT) {
    reflected = plantReflection(surface, toLight);
  } else {
    if (surface.water.share < 1.0) {
      if (HAS_GROUND) reflected = groundReflection(surface, toLight);
      else reflected = cloudTopsReflection(surface, toLight);
    }
    if (HAS_LIQUID && surface.water.share > 0.0) {
      reflected = mix(reflected, waterReflection(surface, toLight), surface.water.share);
    }
  }
  return irradiance * reflected;
}

// The same from the planet's own sun, which a host adds in a scene that has no light of any kind.
vec3 ownSunReflection(Surface surface) {
  return surfaceReflection(surface, planetSun, planetSunColor);
}

// What a matte surface sends in every direction, for unit irradiance.
vec3 matteReflection(Surface surface) {
  return surface.albedo * (1.0 - surface.metalness) / PI;
}

vec3 surfaceEmission(Surface surface) {
  if (HAS_EMISSION && !HAS_GROUND) return glowOfGas(surface);
  // Lamps are exposed for orbit, where they are specks. An eye adapts as they come to fill its view.
  float lamps = fadeOut(-0.1, 0.04, dot(surface.up, planetSun)) * dot(planetDetail, vec3(0.16, 0.8, 2.4));
  return surface.emission * mix(1.0, lamps, emissionNightOnly);
}

// The radiance that comes from no light of the host's: the surface's own, and what it takes from its sky and rings.
vec3 surfaceGlow(Surface surface) {
  // A slope sees less of the sky, which is brightest toward the sun. So ground in shadow keeps its shape.
  // Under smog that is all the shape it has, so it counts for more.
  float lean = HAS_SMOG ? 0.5 + 0.9 * smogShade(1.0) : 0.5;
  vec3 irradiance = surface.daylight.sky * max(0.4, 1.0 + lean * dot(surface.normal - surface.up, surface.up + planetSun));
  if (HAS_RINGS) irradiance += ringshine(surface.up);
  vec3 reflected = irradiance * matteReflection(surface);
  if (HAS_LIQUID && surface.water.share > 0.0 && surface.water.mirrorsSky) reflected += mirroredSky(surface);
  return surfaceEmission(surface) + reflected * planetSunColor;
}

// What the eye sees of that radiance, through air and cloud.
vec3 surfaceSeen(Surface surface, vec3 radiance) {
  if (HAS_AIR && airLeftToPass == 0.0) {
    AirRay ray = aerialPerspective(surface.position, -surface.toEye, surface.rayWidth, 0.0);
    radiance = radiance * ray.transmittance + ray.inscatter;
    // Cloud scatters lamplight and does not absorb it, so a city shows through as an even glow with no bright core.
    if (HAS_EMISSION && HAS_CLOUDS) {
      vec3 lamps = emissionNightOnly * surfaceEmission(surface);
      radiance += (1.0 - ray.transmittance.r) * lamps * CLOUD_GLOW / (lamps.r + 7.0 * CLOUD_GLOW);
    }
  }
  return radiance;
}
