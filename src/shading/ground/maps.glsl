// The ground from the baked maps, on a whole-body mesh. Cubes are read with the direction as it is: they follow the
// GPU's convention, not the mirrored one of three's environment maps.

uniform samplerCube albedoCube, roughnessCube, normalCube, emissionCube, liquidCube, wetnessCube;
// 1 once that map has arrived.
uniform float albedoHeld, roughnessHeld, normalHeld, emissionHeld, liquidHeld, wetnessHeld;
// What a texel of 1 stands for.
uniform float emissionIntensity;

// The most that rounding to eight bits moves a unit normal.
const float NORMAL_ROUNDING = 0.007;

// Replaces what the maps know of the ground.
Ground mappedGround(Ground ground, vec3 up) {
  if (HAS_ALBEDO_MAP) ground.albedo = mix(ground.albedo, texture(albedoCube, up).rgb, albedoHeld);
  if (HAS_ROUGHNESS_MAP) ground.roughness = mix(ground.roughness, texture(roughnessCube, up).r, roughnessHeld);
  if (HAS_EMISSION_MAP) {
    // Bright lines on black look fat under the usual filter, so it is narrowed to the width that the CPU's has.
    vec3 texel = textureGrad(emissionCube, up, 0.75 * dFdx(up), 0.75 * dFdy(up)).rgb;
    ground.emission = emissionHeld * emissionIntensity * texel;
  }
  if (HAS_EMISSION_MAP && HAS_CLOUDS && !IS_DIAGNOSTIC) {
    // Under cloud, lamps are seen as a coarse level of their map.
    vec3 blurred = textureLod(emissionCube, up, log2(float(textureSize(emissionCube, 0).x) / 160.0)).rgb;
    float clouded = emissionNightOnly * cloudOpacity * cloudMap(cloudDrift * up, 0.004);
    ground.emission = mix(ground.emission, emissionHeld * emissionIntensity * blurred, clouded);
  }
  if (HAS_LIQUID_MAP) ground.liquid = liquidHeld * texture(liquidCube, up).r;
  // This map is small, and says no more than the coarsest chunks. They skip it, to spare a texture unit.
  if (HAS_WETNESS_MAP && !IS_CHUNK) ground.wetness = wetnessHeld * texture(wetnessCube, up).r;
  if (HAS_NORMAL_MAP) {
    // A lean no larger than rounding is level ground. Left in, it would break a glint into facets.
    vec3 lean = texture(normalCube, up).xyz * 2.0 - 1.0 - up;
    lean *= smoothstep(NORMAL_ROUNDING, 2.0 * NORMAL_ROUNDING, length(lean));
    ground.normal = normalize(mix(ground.normal, up + lean, normalHeld));
  }
  if (IS_GUESSED && HAS_LIQUID) ground.liquid = guessLiquid(ground);
  return ground;
}

struct MeshVertex {
  vec3 placed;
  vec3 position;
  vec3 up;
  vec3 normal;
  float elevation;
};

MeshVertex meshVertex(vec3 position, vec3 normal, vec3 surfaceDirection) {
  vec3 placed = mix(surfaceDirection, position, planetExaggeration);
  float elevation = planetAmplitude > 0.0 ? (length(position) - 1.0) / planetAmplitude : 0.0;
  return MeshVertex(placed, placed, surfaceDirection, normal, elevation);
}

Surface meshSurface(MeshVertex vertex, Fragment fragment) {
  vec3 up = normalize(vertex.up);
  Ground ground = mappedGround(plainGround(normalize(vertex.normal), vertex.elevation), up);
  if (!HAS_GROUND) moveCloudTops(ground, up);
  if (HAS_GROUND && USES_FIELD) sharpenGround(ground, up, footprintAt(fragment.fromEye, up));
  if (HAS_GROUND && !IS_DIAGNOSTIC) ground.sunlit = groundSunlit(ground, vertex.position, fragment.fromEye, up);
  // A coarse triangle sags under the curved ground that it stands for, and the deeper air there would show it as a grid.
  vec3 curved = up * (1.0 + planetExaggeration * planetAmplitude * vertex.elevation);
  return groundSurface(ground, mix(vertex.position, curved, planetDetail.z), up, fragment);
}
