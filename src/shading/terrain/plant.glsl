// A plant or a stone on a chunk, in its near form, its far form or as its flat shadow.

// The form that is drawn from afar.
const bool IS_FAR_PLANT = false;
// The model's leaves carry the normals of their crown, which hold for both of their sides.
const bool HAS_CROWN_NORMALS = false;

// Into the frame in which the plant is 1 high.
uniform mat4 plantModel;
// Texels across the model's map, or 0.
uniform vec2 plantMapSize;
// The chunk's origin, and how far its plants have grown since it arrived.
uniform vec4 plantChunk;
// From that origin.
uniform vec3 plantEye;
// The distance from which that chunk's own mesh is drawn.
uniform float plantMeshReach;
// The kind's reach, the distance to which its near form is drawn, the share of the ground's colour in it, and 1 if it
// makes the canopy of woods.
uniform vec4 plantKind;
// The model's mean colour. Ground of this colour leaves it as it is.
uniform vec3 plantColor;
// 1 for stones. It is no switch, so that they share the plants' programs.
uniform float plantIsStone;

// A plant shrinks away, and its near form gives way to its far one, from this share of the distance for each.
const float PLANT_FADE_FROM = 0.8;
const float MOST_PLANT_LEAN = 0.09;
const float PLANT_SINK_PIXELS = 2.0;
// The grey of countless small highlights on leaves, which keeps a crown from a paint-box green.
const float LEAF_SHEEN = 0.016;
// The middle of the stone's model. As in bake/foliage/stone.ts.
const vec3 STONE_MIDDLE = vec3(0.0, 0.3, 0.0);
// As a wood thins with distance, its crowns grow this many times wider to keep it closed.
const float MOST_CROWN_SPREAD = 1.45;

struct PlantVertex {
  vec3 placed;
  vec3 position;
  vec3 normal;
  // For a shadow: how dark it is, and the height of what casts it.
  vec3 tint;
  // The place on the map in texels, how far the far form has taken over, and the share of the sun that the ground leaves.
  vec4 form;
};

// plantFoot is the foot from the chunk's origin, and its altitude. plantShape is height, turn, range and tone.
// plantGround is the ground's colour and its share of woods. plantSlope is its gradient, and the rise to the chunk's mesh.
PlantVertex plantVertex(
  vec3 position, vec3 normal, vec2 uv, vec4 plantFoot, vec4 plantShape, vec4 plantGround, vec4 plantSlope
) {
  vec3 up = normalize(plantChunk.xyz + plantFoot.xyz);
  vec3 east = normalize(cross(vec3(1e-4, 1.0, 0.0), up));
  vec3 front = cos(2.0 * PI * plantShape.y) * east + sin(2.0 * PI * plantShape.y) * cross(up, east);
  vec4 chance = fract(plantShape.w * vec4(1.0, 17.0, 131.0, 977.0)) * 2.0 - 1.0;
  mat3 frame = mat3(front, up, cross(front, up));

  vec3 foot = plantFoot.xyz + up * plantFoot.w * (planetExaggeration - 1.0);
  float away = distance(foot, plantEye), woods = plantGround.w;
  // The ground is drawn coarser with distance, and the plant goes with it.
  foot += up * plantSlope.w * planetExaggeration * smoothstep(0.3, 1.0, away / plantMeshReach);
  float thinned = smoothstep(0.6, 3.0, away / plantKind.x), canopy = plantKind.w * woods;
  float size = plantShape.x * plantChunk.w * fadeOut(PLANT_FADE_FROM, 1.0, away / (plantKind.x * plantShape.z));
  float farShare = smoothstep(PLANT_FADE_FROM, 1.0, away / plantKind.y);
  if (IS_FAR_PLANT && farShare == 0.0) size = 0.0;
  vec3 local = (plantModel * vec4(position, 1.0)).xyz, facing = normalize(mat3(plantModel) * normal);
  if (plantIsStone > 0.0) {
    // One model makes every stone: each lies on another side, and is flattened by its own amount.
    vec3 top = normalize(chance.yzw + 1e-4), side = normalize(cross(top, vec3(0.6, 0.01, 0.8)));
    mat3 tumbled = mat3(side, top, cross(side, top));
    vec3 squash = vec3(1.15, 0.85 + 0.3 * chance.x, 0.9);
    local = tumbled * (local - STONE_MIDDLE) * squash + 0.6 * STONE_MIDDLE;
    facing = normalize(tumbled * facing / squash);
  }
  // A tree that grew among others has a longer bare trunk.
  local.y += canopy * (0.2 + 0.25 * chance.z) * max(0.0, local.y * (1.0 - local.y));
  local.xz *= (1.0 + 0.15 * chance.y) * mix(1.0, MOST_CROWN_SPREAD, canopy * thinned);
  local.xz += MOST_PLANT_LEAN * chance.zw * abs(chance.zw) * local.y;
  vec3 offset = frame * local;
  offset += east * 0.008 * (1.0 - plantIsStone) * local.y * local.y * sin(1.3 * planetTime + 40.0 * plantShape.w + 5.0 * local.x);
  vec3 slope = planetExaggeration * plantSlope.xyz, placed = foot, tint = vec3(1.0);
  if (IS_PLANT_SHADOW) {
    // Along the sunlight onto the plane of the ground, then toward the eye to clear the ground's bumps.
    vec3 level = up - slope;
    float sun = dot(level, planetSun);
    offset -= planetSun * max(0.0, dot(offset, level)) / max(sun, 0.25);
    vec3 toEye = plantEye - foot - size * offset;
    placed += size * offset + toEye * min(0.35, mix(0.3 + 0.4 * length(offset), 0.25, plantIsStone) * size / length(toEye));
    // The floor of a wood has shade of its own.
    float depth = mix(0.36, 0.42 + 0.4 * grainWorld.y, plantIsStone) * (1.0 - 0.85 * woods);
    tint = vec3(smoothstep(0.05, 0.3, min(sun, dot(up, planetSun))) * depth, local.y, 0.0);
  } else {
    // Coarse chunks blunt the crests, so a far plant sinks a little to stay rooted.
    placed -= up * min(0.3 * size * (1.0 - plantIsStone), PLANT_SINK_PIXELS * pixelWidthAt(away));
    // What is near the ground follows its slope.
    placed += size * (offset + up * dot(offset, slope) * max(plantIsStone, fadeOut(0.0, 0.2, local.y)));
    // The last plants to be seen have the colour of the ground, so that no ring shows where they end.
    vec3 ground = min((linearFromSrgb(plantGround.rgb) + 0.55 * grainSheen()) / plantColor, 8.0);
    // The ground has a tree's colour only in a wood, so a lone tree keeps its own, unless it is to have none.
    float borrowed = max(0.15 + 0.85 * woods, smoothstep(0.8, 1.0, plantKind.z));
    tint = mix(tint, ground, mix(plantKind.z, 1.0, thinned) * mix(1.0, borrowed, plantKind.w));
    tint *= (1.0 + (0.22 + 0.15 * canopy) * chance.x) * (1.0 + chance.y * vec3(0.18, 0.03, -0.1) * (1.0 - 0.7 * plantIsStone));
    // The deeper in a canopy, the less of the sky a leaf sees.
    tint *= 1.0 + canopy * (1.1 * local.y - 0.7);
  }
  // From afar, a wooded hill is lit by its own slope.
  vec3 turned = normalize(frame * facing + thinned * (1.0 - plantIsStone) * (0.4 * up - slope));
  // Leaves cover each pixel many times over, so a ray toward the sun is far cheaper here than in a fragment.
  float sunlit = 0.0;
  if (size > 0.0) sunlit = groundSunlit(plainGround(up, 0.0), plantChunk.xyz + placed, placed - plantEye, normalize(plantChunk.xyz + placed));
  // Under a canopy, some plants stand in a fleck of sun and the rest in shade.
  float shade = woods * mix(step(chance.w, 0.4), fadeOut(0.25, 0.85, local.y + 0.25 * chance.w), plantKind.w);
  if (!IS_PLANT_SHADOW) sunlit *= mix(1.0, SUN_THROUGH_LEAVES, shade);
  return PlantVertex(placed, plantChunk.xyz + placed, turned, tint, vec4(uv * plantMapSize, farShare, sunlit));
}

Surface plantSurface(PlantVertex vertex, Fragment fragment) {
  vec3 up = normalize(vertex.position);
  Ground ground = plainGround(up, 0.0);
  ground.sunlit = saturate(vertex.form.w);
  Surface surface = plainSurface(vertex.position, up, footprintAt(fragment.fromEye, up), ground, fragment);
  if (IS_PLANT_SHADOW) {
    // Black metal reflects nothing. Roots cast no shadow.
    surface.albedo = vec3(0.0);
    surface.metalness = 1.0;
    surface.alpha *= vertex.tint.x * step(0.0, vertex.tint.y) * (1.0 - vertex.form.z) * (1.0 - surface.daylight.eclipse);
    surface.alpha *= ground.sunlit;
  } else {
    // Mipmaps average leaves with the gaps between them, which would leave a far crown bare.
    float texels = min(length(dFdx(vertex.form.xy)), length(dFdy(vertex.form.xy)));
    surface.alpha *= 1.0 + 0.13 * max(0.0, log2(texels + 1e-6));
    // Bark, which is redder than it is green, takes only a little of the ground's colour.
    float grown = HAS_CROWN_NORMALS ? 1.0 - plantIsStone : 0.0;
    float bark = grown * smoothstep(0.9, 1.15, surface.albedo.r / (surface.albedo.g + 1e-5));
    surface.albedo *= mix(vertex.tint, vec3(1.0), 0.8 * bark);
    surface.albedo += grown * LEAF_SHEEN * (0.5 + 5.0 * min(surface.albedo.g, 0.2));
    surface.normal = normalize(vertex.normal) * (HAS_CROWN_NORMALS ? 1.0 : fragment.facing);
    // The two forms share the pixels out between them.
    bool isFarPixel = fract(dot(floor(fragment.pixel), vec2(0.7548777, 0.5698403))) < vertex.form.z;
    surface.isHidden = surface.isHidden || isFarPixel != IS_FAR_PLANT;
  }
  return surface;
}

// Leaves are matte, and pass some light on to their far side. Radiance for unit irradiance.
vec3 plantReflection(Surface surface, vec3 toLight) {
  float lit = saturate(0.95 * dot(surface.normal, toLight) + 0.15) + 0.07;
  float through = 0.3 * pow2(saturate(-dot(surface.toEye, toLight)));
  // A stone's shaded side is lit by the ground around it.
  float onStone = 1.25 * saturate(dot(surface.normal, toLight)) + 0.6 * surface.albedo.g * sqrt(saturate(dot(surface.up, toLight)));
  return mix(lit + through, onStone, plantIsStone) * matteReflection(surface);
}
