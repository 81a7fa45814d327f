// The world's field, which continues the maps below their texel.

// The field's outputs, and 0 for those that it lacks. A host links only the members that it finds read, from a variable
// of this type or straight from the call, so do not put one in another struct.
struct FieldSample {
  // sRGB.
  vec3 albedo;
  float roughness;
  vec3 emission;
  float liquid;
  float wetness;
  float regolith;
  vec4 cover;
  float surface;
  float elevation;
};

// A host supplies these two from the stored field, at time 0.
FieldSample sampleField(vec3 direction, float footprint);
float sampleElevation(vec3 direction, float footprint);

// The most of the picture that the field may draw.
uniform float fieldShare;
// The width of a texel of the maps, in radians.
uniform float mapTexel;
// The field takes over as a texel grows from covering the first count of pixels to the second.
uniform vec2 fieldTexelPixels;

// Replaces a share of the ground's channels with the field's.
void blendField(inout Ground ground, FieldSample field, float share) {
  // Without its map, the albedo is the mesh's colour, which the host applies.
  if (HAS_ALBEDO_MAP) ground.albedo = mix(ground.albedo, linearFromSrgb(clamp(field.albedo, 0.0, 1.0)), share);
  ground.roughness = mix(ground.roughness, field.roughness, share);
  if (HAS_EMISSION) ground.emission = mix(ground.emission, field.emission, share);
  if (HAS_LIQUID) ground.liquid = mix(ground.liquid, field.liquid, share);
  if (HAS_WETNESS) ground.wetness = mix(ground.wetness, field.wetness, share);
  if (HAS_REGOLITH && !IS_GUESSED) ground.regolith = mix(ground.regolith, field.regolith, share);
  ground.cover = mix(ground.cover, field.cover, share);
}

// The gradient of a value along the ground, per radius, from how it changes across the picture.
vec3 groundSlope(float value, vec3 up) {
  vec3 right = dFdx(up), above = dFdy(up);
  vec3 acrossAbove = cross(above, up), acrossRight = cross(up, right);
  float area = dot(right, acrossAbove);
  vec3 change = dFdx(value) * acrossAbove + dFdy(value) * acrossRight;
  return area == 0.0 ? vec3(0.0) : change / area;
}

// Tells lakes and rivers from the sea, on ground that is sampled for each pixel. 'slope' is the visible surface's.
// It takes derivatives, so call it before any branch.
void findInlandWater(inout Ground ground, vec3 slope, float footprint) {
  // The field blends the sea's edge over a rise of a quarter of the footprint.
  float inland = HAS_SEA ? smoothstep(0.1, 0.3, ground.elevation / footprint) : 1.0;
  ground.inland = ground.resolved * inland * min(1.0, 20.0 * ground.liquid);
  // Beside a bank, the slope is the bank's.
  ground.fall = -slope * ground.inland * step(0.9, ground.liquid - 2.0 * fwidth(ground.liquid));
}

void sharpenGround(inout Ground ground, vec3 up, float footprint) {
  // The length of a radian on the ground.
  float radius = 1.0 + irregularity() * planetAmplitude * ground.elevation;
  footprint /= radius;
  float share = fieldShare * smoothstep(fieldTexelPixels.x, fieldTexelPixels.y, mapTexel / footprint);
  FieldSample field = FieldSample(vec3(0.0), 0.0, vec3(0.0), 0.0, 0.0, 0.0, vec4(0.0), 0.0, 0.0);
  // Sampled over a wider range than is blended in, so that every pixel that uses a slope has neighbours to take it from.
  // Slopes come from pairs of pixels, which cannot carry the finest detail that one could.
  if (footprint < mapTexel) field = sampleField(up, clamp(1.1 * footprint, 4e-6, mapTexel));

  vec3 fieldSlope = groundSlope(field.surface * planetAmplitude, up) / radius;
  // A crease between two pixels would turn all four of their block black, so steep leans from the map are eased.
  vec3 broad = up - ground.normal / max(dot(ground.normal, up), 0.2);
  vec3 slope = broad + (fieldSlope - broad) * inversesqrt(1.0 + 3.0 * dot(fieldSlope - broad, fieldSlope - broad));
  // Closer than this, neighbouring pixels have nearly the same float32 direction.
  float bump = share * smoothstep(2e-7, 1e-6, footprint);
  ground.normal = normalize(mix(ground.normal, normalize(up - slope), bump));
  ground.bump = share * (field.surface - ground.elevation);

  blendField(ground, field, share);
  if (share > 0.0) ground.elevation = field.elevation;
  ground.resolved = share;
  if (HAS_LIQUID) findInlandWater(ground, bump * fieldSlope, footprint);
}
