/**
 * GLSL for what the ground is at a fragment. `readGround` is the only code that reads the maps or the field, so
 * another source of ground replaces that one function.
 */
export const GROUND_GLSL = /* glsl */ `
uniform samplerCube albedoCube;
uniform samplerCube roughnessCube;
uniform samplerCube normalCube;
// 1 for each of those maps that has arrived.
uniform vec3 planetMapsHeld;
uniform float planetAmplitude;

struct Ground {
  // Linear.
  vec3 albedo;
  float roughness;
  // In the planet's own frame, before exaggeration.
  vec3 normal;
  // From -1 to 1. Under the sea it is the floor's.
  float elevation;
  // The share of open water.
  float water;
  // How far the elevation is known to the pixel: 0 where it is only the mesh's, which has no sea floor.
  float resolved;
};

const float PLAIN_ALBEDO = 0.216;
const float PLAIN_ROUGHNESS = 0.9;
// The most that rounding to eight bits moves a unit normal.
const float NORMAL_ROUNDING = 0.007;
// Water is baked smoother than anything else, so a texel's roughness tells how much of it is water.
const float WATER_ROUGHNESS = 0.31;

// Replaces a share of the ground with the field's, where there is one and the maps are too coarse.
void sharpenGround(inout Ground ground, vec3 up, float footprint);

// The streamed chunk's, where one is drawn.
Ground terrainGround(vec3 up);

Ground mappedGround(vec3 up) {
  Ground ground = Ground(vec3(1.0), PLAIN_ROUGHNESS, normalize(vMeshNormal), vMeshElevation, 0.0, 0.0);
  #ifdef USE_ALBEDO_CUBE
    ground.albedo = mix(vec3(PLAIN_ALBEDO), texture(albedoCube, up).rgb, planetMapsHeld.x);
  #endif
  #ifdef USE_ROUGHNESS_CUBE
    ground.roughness = mix(PLAIN_ROUGHNESS, texture(roughnessCube, up).r, planetMapsHeld.y);
  #endif
  #ifdef USE_NORMAL_CUBE
    // A lean no larger than rounding is level ground. Left in, it would break a glint into facets.
    vec3 lean = texture(normalCube, up).xyz * 2.0 - 1.0 - up;
    lean *= smoothstep(NORMAL_ROUNDING, 2.0 * NORMAL_ROUNDING, length(lean));
    ground.normal = normalize(mix(ground.normal, up + lean, planetMapsHeld.z));
  #endif
  #ifdef USE_SEA
    float shore = 1.0 - smoothstep(0.0, 0.16 + 5.0 * planetCoastWidths.y, ground.roughness - WATER_ROUGHNESS);
    // With no roughness to go by, water is what is dark and blue.
    float blue = step(1.6 * ground.albedo.r, ground.albedo.b) * step(ground.albedo.r, 0.1);
    ground.water = mix(blue, shore, planetMapsHeld.y);
  #endif
  return ground;
}

// The footprint is the pixel's size on the ground, in radii.
Ground readGround(vec3 up, float footprint) {
  #ifdef USE_TERRAIN
    Ground ground = terrainGround(up);
  #else
    Ground ground = mappedGround(up);
  #endif
  #ifdef USE_NEAR_FIELD
    sharpenGround(ground, up, footprint);
  #endif
  return ground;
}
`;
