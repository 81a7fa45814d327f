// Colour and bump below the finest cell, chosen by the cover channel: crowns in woods, tufts in grass, ripples on sand
// and snow, stones on bare ground, and small craters where there is no air.

// The planet's radius in metres, and 1 on a body without air.
uniform vec2 grainWorld;
// The logarithm of the colour of this world's woods over that of its grass.
uniform vec3 grainWoodsContrast;
// The sRGB colour of its snow, and 1 if that is known.
uniform vec4 grainSnow;

// Cells per radius in the first octave: a power of two, just finer than the field's finest.
const float GRAIN_FREQUENCY = 65536.0;
// Each is three times finer than the last, so the finest cell is radius / 48 million.
const int GRAIN_OCTAVES = 7;
// Across the ripples, in whole numbers.
const vec3 GRAIN_WIND = vec3(2.0, 1.0, -1.0);
// Three times a rotation, in whole numbers: it turns each octave against the last and keeps the noise's period.
const mat3 GRAIN_TURN = mat3(2.0, 2.0, -1.0, -1.0, 2.0, 2.0, 2.0, -1.0, 2.0);
// Glowing veins: their half-width in noise, their mean at that width, and the most of the light that an octave moves.
const float VEIN_WIDTH = 0.12, VEIN_MEAN = 0.24, VEIN_SHARE = 0.6;

// From near by, leaves and damp soil are greyed by countless small highlights.
float grainSheen() {
  return HAS_WETNESS ? 0.022 * planetDetail.x : 0.0;
}

// Each cell holds a ball, and a spot is where the ground cuts it. Gives the place in the spot's radii, and a number
// from 0 to 1 that is the spot's own.
vec4 grainSpot(vec3 at, vec3 normal) {
  uint hash = noiseCell(floor(at)) * 0x2c1b3c6du;
  hash = (hash ^ (hash >> 15)) * 0x297a2d39u;
  hash = (hash ^ (hash >> 14)) * 0x85ebca6bu;
  vec4 random = vec4(uvec4(hash >> 24, hash >> 18, hash >> 12, hash >> 5) & 63u) / 63.0;
  float radius = 0.2 + 0.28 * fract(7.3 * random.w);
  vec3 offset = fract(at) - 0.5 - (2.0 * random.xyz - 1.0) * (0.5 - radius);
  float above = dot(offset, normal);
  return vec4((offset - normal * above) * inversesqrt(max(radius * radius - above * above, 1e-8)), random.w);
}

// What to multiply the albedo by when its share of snow changes from the one that it was mixed with.
vec3 snowEdgeGain(vec3 place, float blurred, float sharp) {
  // The field mixes colours in sRGB, so they can be parted only in a blend of the texels that is made in sRGB too.
  vec3 mixed = vec3(0.0), filtered = vec3(0.0);
  vec4 weights = texelWeights(place, 0.0);
  for (int corner = 0; corner < 4; corner++) {
    vec4 color = texelFetch(terrainLayers, ivec3(nearTexel(place, corner), 0), 0);
    mixed += weights[corner] * srgbFromLinear(color.rgb);
    filtered += weights[corner] * color.rgb;
  }
  // Moves along the line from the ground's own colour to the snow's. Near pure snow, that line is poorly known.
  vec3 moved = clamp(mix(mixed, grainSnow.rgb, (sharp - blurred) / max(1.0 - blurred, 0.2)), 0.3 * mixed, vec3(1.0));
  vec3 gain = (linearFromSrgb(moved) + grainSheen()) / (filtered + grainSheen() + 1e-4);
  return mix(vec3(1.0), gain, smoothstep(0.0, 0.02, blurred * (1.0 - blurred)));
}

// What to multiply the albedo by. It also tilts the ground's normal, and breaks up its glow.
vec3 groundGrain(inout Ground ground, ChunkVertex vertex, vec3 up, float footprint) {
  float steep = fadeOut(0.8, 0.97, dot(ground.normal, up));
  // Sea ice is as smooth as sand.
  vec4 cover = max(ground.cover, vec4(0.0, 0.0, frozenSea(ground), 0.0));
  if (IS_GUESSED) cover = guessCover(ground);
  float plants = min(cover.x + cover.y, 1.0), trees = cover.y, sand = cover.z * (1.0 - steep), snow = cover.w;
  // Wind gathers regolith into drifts, which the first octave places.
  float drifts = ground.regolith * (1.0 - grainWorld.y) * (1.0 - steep);

  vec3 origin = terrainOrigin * GRAIN_FREQUENCY, local = vertex.local * GRAIN_FREQUENCY, slope = vec3(0.0);
  mat3 turned = mat3(1.0);
  float metres = grainWorld.x / GRAIN_FREQUENCY;
  float first = fadeOut(0.2, 0.55, footprint), tone = 0.0, dryness = 0.0, patches = 0.0, weight = 1.0, open = 1.0;
  // Some stretches are broken and others smooth.
  float busy = 0.25 + smoothstep(-0.3, 0.4, surfaceNoise(mod(origin / 8.0, NOISE_PERIOD) + local / 8.0).x);
  for (int octave = 0; octave < GRAIN_OCTAVES && footprint < 0.55; octave++) {
    origin = mod(origin, NOISE_PERIOD);
    vec3 at = origin + local;
    float shown = fadeOut(0.2, 0.55, footprint), sharp = fadeOut(0.06, 0.2, footprint);
    vec4 noise = surfaceNoise(at) * shown;
    patches += noise.x * weight;
    if (octave == 0) sand = max(sand, drifts * smoothstep(-0.15, 0.15, noise.x));
    float smoothed = max(sand, snow), bare = (1.0 - plants) * (1.0 - smoothed);

    // Rock breaks along creases, and is rougher in some places than in others.
    float crease = noise.x * inversesqrt(noise.x * noise.x + 0.002 + 0.3 * footprint);
    float rough = saturate(0.6 + 1.3 * patches);
    vec3 rise = noise.yzw * (busy * mix(0.07, 0.025, smoothed) + bare * rough * (0.04 - 0.2 * steep * crease));
    // Without air, meteors grind the ground smooth at every size above a few metres.
    float unworn = 1.0 - grainWorld.y * (0.35 + 0.4 * smoothstep(2.0, 20.0, metres));
    rise *= unworn;
    tone += unworn * (noise.x * busy * mix(0.2, 0.05, smoothed) + bare * steep * 0.25 * (0.7 - abs(crease)) * shown);
    dryness += noise.x * weight * (octave == 0 ? 0.3 : 1.0);

    if (HAS_EMISSION) {
      // Light gathers in veins along the creases, and the ground between them dims by as much.
      float vein = exp(-pow2(noise.x / VEIN_WIDTH)) / VEIN_MEAN;
      ground.emission *= 1.0 + VEIN_SHARE * rough * fadeOut(0.03, 0.2, footprint) * (vein - 1.0);
    }

    // Crowns are some metres across whatever the planet's size, and tufts some centimetres. Between them is shade.
    float crowns = trees * fadeOut(25.0, 90.0, metres) * smoothstep(2.0, 6.0, metres) * shown;
    float leaves = 0.45 * trees * fadeOut(60.0, 300.0, metres) + 0.6 * (plants - trees) * fadeOut(0.1, 1.0, metres);
    rise += noise.yzw * 0.2 * leaves;
    tone += leaves * 1.5 * (min(noise.x, 0.2) + 0.04 * shown);

    if (octave == 2 || octave == 4) {
      float phase = 2.0 * PI * fract(dot(at, GRAIN_WIND)) + 7.0 * noise.x;
      float ripples = smoothed * (1.0 - 0.6 * snow) * fadeOut(0.04, 0.12, footprint) * rough;
      rise += GRAIN_WIND * 0.09 * ripples * (cos(phase) + 0.35 * cos(2.0 * phase));
      tone += 0.05 * ripples * sin(phase);
    }

    vec4 spot = grainSpot(at, turned * ground.normal);
    float reach = length(spot.xyz);
    // Each crown is a dome with a colour of its own, and hides the smaller ones.
    float crown = fadeOut(0.8 - footprint, 1.0 + footprint, reach * (1.0 + 0.4 * noise.x));
    rise -= 0.9 * crowns * open * crown * spot.xyz;
    tone += crowns * open * (crown * (0.25 + 0.7 * spot.w) - 0.17);
    dryness += crowns * open * crown * (fract(13.0 * spot.w) - 0.4);
    open *= 1.0 - 0.75 * crowns * crown;
    if (reach < 1.0 && spot.w > 0.25 + 0.75 * (1.0 - grainWorld.y)) {
      // A crater: a bowl inside a rim. Most are worn nearly flat, and the freshest are bright.
      float fresh = pow4(spot.w) * sharp, inside = fadeOut(0.55, 0.68, reach);
      rise += spot.xyz * (0.2 * sharp + 0.75 * fresh) * mix(-2.4 * pow2(1.0 - reach), 1.0, inside);
      tone += 0.3 * pow4(fresh) * (1.0 - reach);
    } else if (spot.w < rough * (0.15 + 0.5 * (1.0 - grainWorld.y))) {
      // A boulder, or in open country a bush.
      float edge = reach * 1.7 + 1.2 * noise.x;
      float there = fadeOut(0.8, 1.0, edge) * fadeOut(0.7, 1.0, reach) * sharp * fadeOut(30.0, 90.0, metres);
      there *= (1.0 - trees) * (1.0 - smoothed) * (1.0 - plants * fadeOut(1.0, 4.0, metres));
      rise += there * (0.3 * noise.yzw - 1.7 * spot.xyz);
      tone -= there * (0.15 + 0.7 * plants);
    }

    slope += rise * turned;
    origin = GRAIN_TURN * origin;
    local = GRAIN_TURN * local;
    turned = GRAIN_TURN * turned / 3.0;
    footprint *= 3.0;
    metres /= 3.0;
    weight *= 0.7;
  }

  float land = 1.0 - ground.liquid;
  slope -= ground.normal * dot(slope, ground.normal);
  ground.normal = normalize(ground.normal - slope * land);

  // Where a sample blends woods with meadow or snow with rock, the edge is drawn sharp and ragged again.
  float wooded = smoothstep(0.4, 0.6, trees + 3.0 * patches * trees * (1.0 - trees));
  float snowy = smoothstep(0.45, 0.55, snow + 3.0 * patches * snow * (1.0 - snow));
  vec3 gain = vec3(1.0);
  if (IS_GUESSED) {
    gain = mix(gain, guessEdgeGain(ground, vec2(trees, snow), vec2(wooded, snowy)), first);
  } else {
    gain = exp(grainWoodsContrast * (wooded - trees));
    if (grainSnow.w > 0.0 && snow > 0.0 && snow < 1.0) gain *= snowEdgeGain(vertex.place, snow, snowy);
    gain = mix(vec3(1.0), gain, first * chunkFineness(vertex.place));
  }
  gain *= exp(tone + dryness * mix(vec3(0.05, 0.0, -0.07) * (1.0 - snow), vec3(0.35, 0.05, 0.0), plants));
  return mix(vec3(1.0), gain, land);
}

void addGrain(inout Surface surface, ChunkVertex vertex) {
  Ground ground = surface.ground;
  surface.albedo += grainSheen() * (1.0 - ground.liquid) * (1.0 - ground.albedo);
  // In the first octave's cells. A slope that faces the eye holds more than level ground would.
  vec3 toEye = planetEye - surface.position;
  float slant = max(0.1, abs(dot(ground.normal, normalize(toEye))));
  float footprint = 0.75 * GRAIN_FREQUENCY * pixelWidthAt(length(toEye)) * inversesqrt(slant);
  if (footprint < 0.55) {
    vec3 gain = groundGrain(ground, vertex, surface.up, footprint);
    surface.albedo *= gain;
    surface.ground = ground;
  }
}
