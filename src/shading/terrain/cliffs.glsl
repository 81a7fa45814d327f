// Bedded, jointed rock on steep ground. Colour that depends on direction alone is stretched down a cliff, so this is
// placed in three dimensions, and at every distance has four sizes from a few pixels up.

// In metres, the narrowest cell, the widest on a steep slope, and the widest on a wall. Heights in float32 are too coarse
// for thinner beds, and thicker ones would stripe every mountain.
const vec3 CLIFF_CELLS = vec3(0.5, 1000.0, 30000.0);
// Cells per radius in the widest octave on a small body.
const float LEAST_CLIFF_FREQUENCY = 256.0;
const float BEDS_IN_A_CELL = 3.0;

// 'footprint' is in radii, 'level' is the cosine of the slope, and 'share' is how much of the ground is bare cliff.
void addCliff(inout Grain grain, ChunkVertex vertex, vec3 up, float footprint, float level, float share) {
  // Each octave is four times wider than the last. They are counted in those steps.
  float finest = floor(0.5 * log2(grainWorld.x / CLIFF_CELLS.x)), seen = min(finest + 0.999, 0.5 * log2(0.2 / footprint));
  float widest = 0.5 * log2(max(LEAST_CLIFF_FREQUENCY, grainWorld.x / mix(CLIFF_CELLS.y, CLIFF_CELLS.z, pow4(fadeOut(0.3, 0.7, level)))));
  vec3 slope = vec3(0.0), tones = vec3(0.0);
  for (int wider = 0; wider < 5; wider++) {
    float octave = floor(seen) - float(wider), frequency = exp2(2.0 * octave);
    float shown = share * min(smoothstep(0.0, 0.8, seen - octave), fadeOut(4.0, 5.0, seen - octave));
    shown *= smoothstep(-0.5, 0.5, octave - widest);
    if (octave < widest - 0.5) break;
    vec3 at = chunkPatternPlace(vertex, 0.5 * frequency);
    vec4 noise = surfaceNoise(at + at.yzx + octave * 17.3);

    float beds = mod(vertex.soil.z * planetAmplitude * frequency * BEDS_IN_A_CELL, NOISE_PERIOD) + 0.3 * noise.x;
    // Beds thicken and thin in turn.
    beds += 0.42 * sin(beds * (2.0 * PI * 53.0 / NOISE_PERIOD)) + 0.5 * sin(beds * (2.0 * PI * 23.0 / NOISE_PERIOD));
    float within = fract(beds), blur = footprint * frequency * BEDS_IN_A_CELL;
    vec4 bed = grainRandom(vec3(floor(beds), octave, 0.0));

    // Joints stand upright, and part each bed into blocks of its own.
    vec3 jointed = 4.0 * at - 2.0 * up * within / BEDS_IN_A_CELL + 9.0 * bed.xyz + 0.16 * noise.yzw;
    vec4 block = grainRandom(floor(jointed) + floor(beds)) - 0.5;
    vec3 toJoint = 0.5 - abs(fract(jointed) - 0.5);
    float joint = min(toJoint.x, min(toJoint.y, toJoint.z)), inside = smoothstep(0.0, 0.5 * blur + 0.02, joint);
    float parted = smoothstep(0.0, blur + 0.03, 0.5 - abs(within - 0.5));

    // A hard bed stands out as a ledge: lit on top, with shade beneath it.
    float ledge = saturate(1.5 * bed.w - 0.4 + 1.2 * noise.x + 0.8 * block.w * inside);
    float under = ledge * fadeOut(0.0, 0.25 + blur, within), top = ledge * smoothstep(0.6 - blur, 1.0, within);
    // Some beds are massive, and others split into many thinner ones.
    float split = mix(1.0, 0.5 + 0.75 * smoothstep(0.3, 0.7, bed.z), shown * parted);
    slope = split * slope + shown * (0.65 * inside * parted * block.xyz + 0.12 * noise.yzw + 0.9 * up * (under - top));
    float tone = parted * (0.36 * (bed.x - 0.5) + 0.28 * inside * block.w) + 0.12 * noise.x + 0.1 - 0.55 * under;
    tone -= 0.35 * (1.0 - inside) * saturate(0.5 - 2.0 * noise.x) * fadeOut(0.1, 0.5, blur);
    tones = split * tones + shown * (tone + parted * (bed.y - 0.5) * (1.0 - grainWorld.y) * vec3(0.09, 0.0, -0.1));
  }
  grain.slope += slope;
  grain.tone += tones;
}
