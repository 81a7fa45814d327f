// Colour and bump finer than the field's, chosen by the cover channel and sized in metres: tufts in grass, ripples on sand
// and snow, stones on bare ground, and small craters where there is no air. Cliffs and woods have files of their own.

// The planet's radius in metres, and 1 on a body without air.
uniform vec2 grainWorld;
// The logarithm of the colour of this world's woods over that of its grass.
uniform vec3 grainWoodsContrast;
// The sRGB colour of its snow, and 1 if that is known.
uniform vec4 grainSnow;

// Cells per radius in the first octave: a power of two, just finer than the field's finest colour.
const float GRAIN_FREQUENCY = 65536.0;
// Each octave is three times finer than the last, down to cells of this many metres.
const float FINEST_GRAIN = 0.003;
// Across the ripples, in whole numbers.
const vec3 GRAIN_WIND = vec3(2.0, 1.0, -1.0);
// Three times a rotation, in whole numbers: it turns each octave against the last and keeps the noise's period.
const mat3 GRAIN_TURN = mat3(2.0, 2.0, -1.0, -1.0, 2.0, 2.0, 2.0, -1.0, 2.0);
// Glowing veins: their half-width in noise, their mean at that width, and the most of the light that an octave moves.
const float VEIN_WIDTH = 0.12, VEIN_MEAN = 0.24, VEIN_SHARE = 0.6;

// What the octaves add up to.
struct Grain {
  // The logarithm of what the albedo is multiplied by.
  vec3 tone;
  vec3 slope;
  // As the tone, for fallen leaves alone.
  vec3 leaves;
  // Noise of about ±0.5 in three bands: the widest octaves, those of some metres, and those of about a metre.
  float patches;
  float clumps;
  float flecks;
  // The share of the sun that stones leave.
  float sunlit;
};

// From near by, leaves and damp soil are greyed by countless small highlights.
float grainSheen() {
  return HAS_WETNESS ? 0.022 * planetDetail.x : 0.0;
}

// Four numbers from 0 to 1 that are a cell's own.
vec4 grainRandom(vec3 cell) {
  uint hash = noiseCell(cell) * 0x2c1b3c6du;
  hash = (hash ^ (hash >> 15)) * 0x297a2d39u;
  hash = (hash ^ (hash >> 14)) * 0x85ebca6bu;
  return vec4(uvec4(hash >> 25, hash >> 18, hash >> 11, hash >> 4) & 127u) / 127.0;
}

// 1 at a size of 'middle', and 0 at four times or a quarter of it.
float nearSize(float size, float middle) {
  return fadeOut(0.0, 2.0, abs(log2(size / middle)));
}

// How far out a place is in a stone's outline, which is 1 at its edge. The stone has flat sides, and 'side' is the one there.
float stoneReach(vec3 place, vec4 random, out vec3 side) {
  vec3 a = normalize(random.yzx - 0.49), b = normalize(cross(a, random.zwy - 0.51) + 1e-4), c = cross(a, b);
  vec3 along = vec3(dot(place, a), dot(place, b), dot(place, c)) * (0.9 + random.wxz), reach = abs(along);
  float most = max(reach.x, max(reach.y, reach.z));
  side = mat3(a, b, c) * (sign(along) * smoothstep(0.85 * most, most + 1e-6, reach));
  return max(most, length(place));
}

// What to multiply the albedo by when its share of snow changes from the one that it was mixed with.
vec3 snowEdgeGain(vec3 albedo, vec3 place, float blurred, float sharp) {
  // The field mixes colours in sRGB, so they can be parted only in a blend of the texels that is made in sRGB too.
  vec3 mixed = vec3(0.0), filtered = vec3(0.0);
  vec4 weights = texelWeights(place, 0.0);
  for (int corner = 0; corner < 4; corner++) {
    vec4 color = texelFetch(terrainLayers, ivec3(nearTexel(place, corner), 0), 0);
    mixed += weights[corner] * srgbFromLinear(color.rgb);
    filtered += weights[corner] * color.rgb;
  }
  // The albedo and the share may both come from a coarser level than those texels.
  mixed = max(mixed + srgbFromLinear(albedo) - srgbFromLinear(filtered), 0.0);
  // Moves along the line from the ground's own colour to the snow's. Near pure snow, that line is poorly known.
  vec3 moved = clamp(mix(mixed, grainSnow.rgb, (sharp - blurred) / max(1.0 - blurred, 0.2)), 0.3 * mixed, vec3(1.0));
  vec3 gain = (linearFromSrgb(moved) + grainSheen()) / (albedo + grainSheen() + 1e-4);
  return mix(vec3(1.0), gain, smoothstep(0.0, 0.02, blurred * (1.0 - blurred)));
}

// The cosine of the ground's slope. On an irregular body the radius is not the vertical, so all counts as level.
float levelOf(Ground ground, vec3 up) {
  return mix(dot(ground.normal, up), 1.0, irregularity());
}

// Sums the octaves that a pixel can show. 'footprint' is in cells of the first. It also breaks up the ground's glow.
void addOctaves(inout Grain grain, inout Ground ground, ChunkVertex vertex, vec3 up, vec4 cover, float footprint) {
  float level = levelOf(ground, up), steep = fadeOut(0.8, 0.97, level), airless = grainWorld.y;
  float plants = min(cover.x + cover.y, 1.0), trees = cover.y, sand = cover.z * (1.0 - steep), snow = cover.w;
  // Wind gathers regolith into drifts.
  float drifts = ground.regolith * (1.0 - airless) * (1.0 - steep);
  // Loose stone rests on slopes of 25 to 40 degrees, and falls from steeper ones.
  float scree = fadeOut(0.86, 0.93, level), loose = smoothstep(0.6, 0.75, level);
  // Where a world's regolith is missing, the ground is a boulder.
  if (HAS_REGOLITH) loose *= smoothstep(0.5, 0.9, ground.regolith);
  // Where the tip of a shadow lies, from the foot of something 1 high.
  float sunRise = dot(planetSun, ground.normal);
  vec3 shadow = (ground.normal * sunRise - planetSun) / max(sunRise, 0.4);

  vec3 origin = terrainOrigin * GRAIN_FREQUENCY, local = vertex.local * GRAIN_FREQUENCY;
  mat3 turned = mat3(1.0);
  float metres = grainWorld.x / GRAIN_FREQUENCY, tone = 0.0, dryness = 0.0, weight = 1.0, open = 1.0;
  // Some stretches are broken and others smooth.
  float busy = 0.25 + smoothstep(-0.3, 0.4, surfaceNoise(chunkPatternPlace(vertex, GRAIN_FREQUENCY / 8.0)).x);
  for (int octave = 0; metres > FINEST_GRAIN && footprint < 0.55; octave++) {
    origin = mod(origin, NOISE_PERIOD);
    vec3 at = origin + local;
    float shown = fadeOut(0.2, 0.55, footprint), sharp = fadeOut(0.08, 0.3, footprint);
    // Craters that the mesh can hold are the field's to make. Stones wider than a cell would show that they are flat.
    float meshCells = metres / (grainWorld.x * terrainGrid.y), unmeshed = fadeOut(8.0, 24.0, meshCells);
    vec4 noise = surfaceNoise(at) * shown;
    grain.patches += noise.x * weight;
    grain.clumps += noise.x * (nearSize(metres, 8.0) + 0.5 * nearSize(metres, 0.3));
    grain.flecks += noise.x * (nearSize(metres, 2.0) + 0.5 * nearSize(metres, 0.5));
    float drifted = drifts * smoothstep(-0.1, 0.2, 0.6 * grain.patches + grain.clumps);
    float smoothed = max(max(sand, drifted), snow), bare = (1.0 - plants) * (1.0 - smoothed);

    float rough = saturate(0.6 + 0.8 * grain.patches + grain.clumps);
    vec3 rise = noise.yzw * (busy * mix(0.06, 0.02, smoothed) + 0.03 * snow * rough + 0.04 * bare * rough);
    // Without air, meteors grind the ground smooth at every size above a few metres.
    float unworn = 1.0 - airless * (0.2 + 0.55 * smoothstep(2.0, 20.0, metres));
    rise *= unworn;
    tone += unworn * noise.x * busy * mix(0.16, 0.04, smoothed);
    dryness += noise.x * (octave == 0 ? 0.3 : 0.6 * weight + 0.25);

    if (HAS_EMISSION && emissionNightOnly == 0.0) {
      // Light gathers in veins along the creases, and the ground between them dims by as much.
      float vein = exp(-pow2(noise.x / VEIN_WIDTH)) / VEIN_MEAN;
      ground.emission *= 1.0 + VEIN_SHARE * rough * fadeOut(0.03, 0.2, footprint) * (vein - 1.0);
    }

    // Groves and boughs, tufts and blades, grit: each has shade between its parts.
    float gaps = 0.3 * trees * fadeOut(60.0, 300.0, metres) * smoothstep(0.1, 1.0, metres);
    gaps += 0.45 * plants * fadeOut(0.05, 0.8, metres) + (0.3 * bare + 0.1 * smoothed * (1.0 - 0.7 * snow)) * fadeOut(0.01, 0.2, metres);
    rise += noise.yzw * 0.2 * gaps;
    tone += gaps * 1.5 * (min(noise.x, 0.2) + 0.04 * shown);

    // Wind ripples are a hand wide, and ride on others of some metres.
    float ripples = smoothed * (1.0 - 0.6 * snow) * fadeOut(0.04, 0.14, footprint) * saturate(1.2 - rough);
    ripples *= step(0.5, nearSize(metres, 0.35)) + 0.5 * step(0.5, nearSize(metres, 9.0));
    float phase = 2.0 * PI * fract(dot(at, GRAIN_WIND)) + 4.5 * noise.x;
    rise += GRAIN_WIND * 0.1 * ripples * (cos(phase) + 0.35 * cos(2.0 * phase));
    tone += 0.05 * ripples * sin(phase);

    // Each cell holds a ball, and a spot is where the ground cuts it. The place is in the spot's radii.
    vec4 random = grainRandom(floor(at));
    vec3 normal = turned * ground.normal;
    float radius = 0.25 + 0.24 * fract(7.3 * random.w);
    vec3 offset = fract(at) - 0.5 - (2.0 * random.xyz - 1.0) * (0.5 - radius);
    float above = dot(offset, normal);
    vec3 spot = (offset - normal * above) * inversesqrt(max(radius * radius - above * above, 1e-8));
    float reach = length(spot);
    if (reach < 1.0) {
      float stony = mix((0.15 + 0.7 * rough) * (1.0 - 0.3 * airless), 1.0, scree * (1.0 - airless)) * loose * (1.0 - 0.8 * smoothed);
      stony *= (1.0 - snow) * (1.0 - sand) * (1.0 - 0.97 * plants) * mix(1.0, 0.35, smoothstep(0.5, 4.0, metres));
      float fresh = pow4(random.w) * sharp * unmeshed;
      grain.leaves += sharp * nearSize(metres, 0.1) * (fract(random.x * 31.0) - 0.45) * vec3(1.5, 1.3, 0.9);
      if (random.w > 1.0 - 0.6 * airless * loose * smoothstep(0.05, 0.5, metres)) {
        // A crater: a bowl inside a rim. Most are worn nearly flat, and the freshest are bright.
        rise += spot * (0.15 * sharp * unmeshed + 0.75 * fresh) * mix(-2.4 * pow2(1.0 - reach), 1.0, fadeOut(0.55, 0.68, reach));
        tone += 0.3 * pow4(fresh) * (1.0 - reach);
      } else if (random.w < stony) {
        // A stone, toward the sun within its spot so that there is room for its shadow. It hides the smaller ones.
        vec3 fall = turned * shadow * 0.09, side = vec3(0.0);
        float shaded = stoneReach(1.3 * (spot - fall), random, side) + 0.5 * noise.x;
        float edge = stoneReach(1.25 * (spot + fall), random, side) + 0.3 * noise.x;
        float there = open * sharp * step(meshCells, 1.4) * fadeOut(30.0, 90.0, metres), blur = 0.05 + 3.0 * footprint;
        float stone = there * fadeOut(1.0 - blur, 1.0 + blur, edge) * fadeOut(0.9, 1.0, reach);
        rise += stone * (0.12 * noise.yzw - 1.1 * side * smoothstep(0.2, 0.45, edge));
        tone += stone * (0.7 * fract(random.x * 31.0) - 0.3 + 0.5 * plants);
        dryness -= 1.2 * stone * (1.0 - plants);
        open -= stone;
        grain.sunlit *= 1.0 - (there - stone) * fadeOut(0.9 - blur, 1.0 + blur, shaded) * fadeOut(0.9, 1.0, reach);
      }
    }

    grain.slope += rise * turned;
    origin = GRAIN_TURN * origin;
    local = GRAIN_TURN * local;
    turned = GRAIN_TURN * turned / 3.0;
    footprint *= 3.0;
    metres /= 3.0;
    weight *= 0.7;
  }
  grain.tone += tone + dryness * mix(vec3(0.05, 0.0, -0.07) * (1.0 - snow), vec3(0.3, 0.05, 0.0), plants);
}

// Where a sample blends woods with meadow or snow with rock, the edge is drawn sharp and ragged again.
vec3 coverEdgeGain(Ground ground, ChunkVertex vertex, vec2 blurred, float patches) {
  vec2 sharp = smoothstep(vec2(0.4, 0.45), vec2(0.6, 0.55), blurred + 3.0 * patches * blurred * (1.0 - blurred));
  if (IS_GUESSED) return guessEdgeGain(ground, blurred, sharp);
  vec3 gain = exp(grainWoodsContrast * (sharp.x - blurred.x));
  if (grainSnow.w > 0.0 && blurred.y > 0.0 && blurred.y < 1.0) gain *= snowEdgeGain(ground.albedo, vertex.place, blurred.y, sharp.y);
  return mix(vec3(1.0), gain, chunkFineness(vertex.place));
}

void addGrain(inout Surface surface, ChunkVertex vertex, vec3 fromEye) {
  Ground ground = surface.ground;
  float land = 1.0 - ground.liquid;
  surface.albedo += grainSheen() * land * (1.0 - ground.albedo);
  // A slope that faces the eye holds more than level ground would.
  vec3 up = surface.up;
  float away = length(fromEye), slant = max(0.1, abs(dot(ground.normal, surface.toEye)));
  float footprint = 0.75 * pixelWidthAt(away) * inversesqrt(slant), cells = footprint * GRAIN_FREQUENCY;
  // Sea ice is as smooth as sand.
  vec4 cover = max(ground.cover, vec4(0.0, 0.0, frozenSea(ground), 0.0));
  if (IS_GUESSED) cover = guessCover(ground);

  Grain grain = Grain(vec3(0.0), vec3(0.0), vec3(0.0), 0.0, 0.0, 0.0, 1.0);
  if (cells < 0.55) {
    addOctaves(grain, ground, vertex, up, cover, cells);
    vec3 gain = coverEdgeGain(ground, vertex, cover.yw, grain.patches);
    surface.albedo *= mix(vec3(1.0), gain, land * fadeOut(0.2, 0.55, cells));
  }
  float level = levelOf(ground, up);
  float cliff = fadeOut(0.6, 0.8, level + 0.05 * grain.clumps) * ground.resolved;
  cliff *= (1.0 - 0.4 * cover.x - 0.6 * cover.y) * (1.0 - 0.8 * cover.w);
  // Without air, nothing lays down sediment, and dust blurs all but the sheerest walls.
  cliff *= 1.0 - grainWorld.y * mix(0.45, 1.0, smoothstep(0.45, 0.72, level));
  if (cliff > 0.01) addCliff(grain, vertex, up, footprint, level, cliff);
  float woods = smoothstep(0.1, 0.8, cover.y), onFloor = floorShareAt(away);
  if (HAS_WETNESS && woods > 0.0) {
    addCanopy(grain, vertex, ground.normal, footprint, woods * (1.0 - onFloor));
    // No tree stands on a cliff.
    grain.tone += shadeBetweenTrees(away) * woods * (1.0 - onFloor) * smoothstep(0.6, 0.8, level);
  }

  surface.albedo *= exp(grain.tone * land);
  ground.normal = normalize(ground.normal - land * (grain.slope - ground.normal * dot(grain.slope, ground.normal)));
  ground.sunlit *= mix(1.0, grain.sunlit, land);
  surface.ground = ground;
  if (HAS_WETNESS) addWoodFloor(surface, grain, land * woods * onFloor);
}
