// The ground of a wood. From afar it stands for the canopy, and under trees that are drawn it is their floor.

// The distance to which trees fill the woods, in radii. It is 0 where none are drawn.
uniform float grainTreeReach;

// Crowns are about this many metres apart, on a body of any size.
const float CROWN_SPACING = 9.0;
// The mean of a crown's height, as addCanopy measures it.
const float MEAN_CROWN = 0.5;
const vec3 LITTER_COLOR = vec3(0.115, 0.088, 0.058);
// The share of the sun that gets through leaves, where none gets between them.
const float SUN_THROUGH_LEAVES = 0.3;

// 1 where the trees themselves are drawn, so that the ground between them is seen.
float floorShareAt(float away) {
  return fadeOut(0.15, 0.7, away / max(grainTreeReach, 1e-12));
}

// The logarithm of the light that is left to the ground between trees, for as far as many of them are drawn.
float shadeBetweenTrees(float away) {
  return -0.9 * fadeOut(1.0, 4.5, away / max(grainTreeReach, 1e-12));
}

// Crowns that crowd each other: each point belongs to the highest dome over it. 'footprint' is in radii.
void addCanopy(inout Grain grain, ChunkVertex vertex, vec3 normal, float footprint, float share) {
  float frequency = exp2(round(log2(grainWorld.x / CROWN_SPACING))), cells = footprint * frequency;
  // Without trees to stand on it, a crown that fills the view would only be a stain.
  share *= fadeOut(0.25, 0.9, cells) * smoothstep(0.004, 0.02, cells);
  if (share == 0.0) return;
  vec3 at = chunkPatternPlace(vertex, frequency) + 0.2 * grain.slope, first = floor(at - 0.5), toTop = vec3(0.0);
  vec4 own = vec4(0.5);
  float highest = 0.0, next = 0.0;
  for (int corner = 0; corner < 8; corner++) {
    vec3 cell = first + vec3(ivec3(corner, corner >> 1, corner >> 2) & 1);
    vec4 random = grainRandom(cell);
    vec3 offset = cell + 0.15 + 0.7 * random.xyz - at;
    offset -= 0.45 * normal * dot(offset, normal);
    float height = 0.65 + 0.35 * random.w - 1.3 * dot(offset, offset);
    next = max(next, min(height, highest));
    if (height > highest) {
      highest = height;
      toTop = offset;
      own = fract(random * 37.0);
    }
  }
  // A crown's own colour and slope give way at its edge, which would otherwise sparkle.
  float inside = smoothstep(0.0, 0.05 + cells, highest - next);
  grain.slope += share * 1.1 * inside * toTop;
  grain.tone += share * (1.1 * (highest - MEAN_CROWN) + inside * (0.4 * (own.x - 0.5) + (own.y - 0.5) * vec3(0.4, 0.1, 0.0)));
}

// Fallen leaves between patches of moss, under flecks of sun.
void addWoodFloor(inout Surface surface, Grain grain, float share) {
  float litter = share * 0.85 * smoothstep(-0.45, 0.1, grain.clumps - 0.6 * grain.flecks);
  surface.albedo = mix(surface.albedo * (1.0 + share * vec3(1.1, 0.7, 0.2)), LITTER_COLOR * exp(grain.tone + grain.leaves), litter);
  surface.ground.sunlit *= mix(1.0, SUN_THROUGH_LEAVES, share * fadeOut(0.05, 0.3, grain.flecks));
}
