// The CPU's entries: one pixel of the viewer's scene, from its ray and the ground that the caller found along it.
// The parameters' names are the inputs of cpu/shader.ts.

struct PictureCover {
  float grass;
  float trees;
  float sand;
  float snow;
};

struct PicturePixel {
  // Linear, over black.
  vec3 light;
  // The same as a screen shows it.
  vec3 color;
  float alpha;
};

// The share of ambient light that three's standard material keeps for its highlight, on rough ground.
const float AMBIENT_KEPT = 0.03;

// The Khronos PBR Neutral curve. Colours keep their hue, and fade to white only near the top.
vec3 neutralTones(vec3 light) {
  float least = min(min(light.r, light.g), light.b);
  light -= least < 0.08 ? least * (1.0 - 6.25 * least) : 0.04;
  float peak = max(max(light.r, light.g), light.b);
  if (peak < 0.76) return light;
  float shown = 1.0 - 0.0576 / (peak - 0.52);
  return mix(vec3(shown), light * shown / peak, 1.0 / (1.0 + 0.15 * (peak - shown)));
}

vec4 layOver(vec4 front, vec4 back) {
  return front + (1.0 - front.a) * back;
}

// Whether a share is above 0 in any of the four pixels that run together. A branch on it leaves derivatives whole.
bool isAnyInSquare(float share) {
  float beside = share + fwidth(share);
  return beside + fwidth(beside) > 0.0;
}

vec4 litGround(Ground ground, vec3 point, vec3 fromEye, vec2 pixel) {
  Fragment fragment = Fragment(fromEye, pixel, 1.0, vec4(1.0), 1.0, 0.0, 1.0, false);
  Surface surface = groundSurface(ground, point, normalize(point), fragment);
  vec3 ambient = (1.0 - AMBIENT_KEPT) * planetAmbient * matteReflection(surface);
  vec3 radiance = surfaceReflection(surface, planetSun, planetSunColor) + surfaceGlow(surface) + ambient;
  return surface.isHidden ? vec4(0.0) : vec4(surfaceSeen(surface, radiance), 1.0);
}

// The channels are as the field gives them. 'liquid' and 'sunlit' are negative where the caller has none.
PicturePixel picturePixel(
  vec2 pixel, vec3 origin, vec3 ray, float hit, vec3 point, vec3 normal, float elevation, vec3 albedo, float roughness,
  vec3 emission, float liquid, float wetness, float regolith, PictureCover cover, float sunlit
) {
  vec4 seen = vec4(0.0);
  if (isAnyInSquare(hit)) {
    Ground ground = plainGround(normal, elevation);
    ground.albedo = linearFromSrgb(clamp(albedo, 0.0, 1.0));
    ground.roughness = roughness;
    ground.emission = emission;
    ground.liquid = IS_GUESSED && HAS_LIQUID && liquid < 0.0 ? guessLiquid(ground) : max(liquid, 0.0);
    ground.wetness = wetness;
    ground.regolith = regolith;
    ground.cover = vec4(cover.grass, cover.trees, cover.sand, cover.snow);
    ground.resolved = fieldShare;
    ground.sunlit = sunlit;
    vec3 up = normalize(point);
    if (HAS_LIQUID && !IS_FAR) findInlandWater(ground, groundSlope(elevation * planetAmplitude, up), footprintAt(point - origin, up));
    seen = hit * litGround(ground, point, point - origin, pixel);
  }

  float closest = -dot(origin, ray);
  vec3 nearest = origin + ray * closest;
  if (HAS_AIR && isAnyInSquare(seen.a < 1.0 && length(nearest) < airTop ? 1.0 : 0.0)) {
    vec3 beyond = nearest + ray * airTop;
    seen = layOver(seen, skyFragment(SkyVertex(beyond, beyond), pixel));
  }

  if (HAS_RINGS && ringsShown > 0.0) {
    float reach = -origin.y / (abs(ray.y) < 1e-9 ? 1e-9 : ray.y);
    vec3 crossing = origin + ray * reach;
    bool isMet = reach > 0.0 && length(crossing) < 1.05 * (ringSpan.x + ringSpan.y);
    if (isAnyInSquare(isMet ? 1.0 : 0.0)) {
      vec4 ring = ringLight(crossing);
      if (isMet) seen = reach < closest ? layOver(ring, seen) : layOver(seen, ring);
    }
  }
  vec3 light = max(seen.rgb, 0.0);
  return PicturePixel(light, clamp(srgbFromLinear(neutralTones(light)), 0.0, 1.0), saturate(seen.a));
}

// Where the caller is to sample a body's moving cloud tops.
Drift pictureDrift(vec3 place) {
  return cloudTopsDrift(normalize(place));
}

struct PictureSunRay {
  SunMarch march;
  vec3 place;
  float sunlit;
};

// One turn of a ray toward the sun, given the height at its last 'place'. A march with negative 'turns' is started.
PictureSunRay pictureSunRay(vec3 up, float height, float footprint, SunMarch march, float ground) {
  SunRay ray = sunRayFrom(up, height, footprint, 0.5 * footprint);
  if (march.turns < 0.0) march = startMarch(ray);
  else march = marchOver(ray, march, ground, FREE_PACE);
  return PictureSunRay(march, marchedPlace(ray, march), sunlitShare(ray, march));
}
