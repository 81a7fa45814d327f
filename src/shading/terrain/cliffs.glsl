// Bedded, jointed rock on steep ground. Colour that depends on direction alone is stretched down a cliff, so this is
// placed in three dimensions, and at every distance has four sizes from a few pixels up.

// The narrowest and the widest cell, in metres. Heights are too coarse in float32 for thinner beds.
const vec2 CLIFF_CELLS = vec2(0.5, 2000.0);
// Cells per radius in the widest octave on a small body.
const float LEAST_CLIFF_FREQUENCY = 256.0;
const float BEDS_IN_A_CELL = 3.0;

// 'footprint' is in radii, and 'share' is how much of the ground is bare cliff.
void addCliff(inout Grain grain, ChunkVertex vertex, vec3 up, float footprint, float share) {
  // Each octave is four times wider than the last. They are counted in those steps.
  float finest = floor(0.5 * log2(grainWorld.x / CLIFF_CELLS.x)), seen = min(finest + 0.999, 0.5 * log2(0.2 / footprint));
  float widest = 0.5 * log2(max(LEAST_CLIFF_FREQUENCY, grainWorld.x / CLIFF_CELLS.y));
  for (int wider = 0; wider < 5; wider++) {
    float octave = floor(seen) - float(wider), frequency = exp2(2.0 * octave);
    float shown = share * min(smoothstep(0.0, 0.8, seen - octave), fadeOut(4.0, 5.0, seen - octave));
    shown *= smoothstep(-0.5, 0.5, octave - widest);
    if (octave < widest - 0.5) break;
    vec3 at = grainPlace(vertex, 0.5 * frequency);
    vec4 noise = surfaceNoise(at + at.yzx + octave * 17.3);

    float level = mod(vertex.soil.z * planetAmplitude * frequency * BEDS_IN_A_CELL, NOISE_PERIOD) + 0.3 * noise.x;
    // Beds thicken and thin in turn.
    level += 0.42 * sin(level * (2.0 * PI * 53.0 / NOISE_PERIOD)) + 0.5 * sin(level * (2.0 * PI * 23.0 / NOISE_PERIOD));
    float within = fract(level), blur = footprint * frequency * BEDS_IN_A_CELL;
    vec4 bed = grainRandom(vec3(floor(level), octave, 0.0));

    // Joints stand upright, and part each bed into blocks of its own.
    vec3 jointed = 4.0 * at - 2.0 * up * within / BEDS_IN_A_CELL + 9.0 * bed.xyz + 0.16 * noise.yzw;
    vec4 block = grainRandom(floor(jointed) + floor(level)) - 0.5;
    vec3 toJoint = 0.5 - abs(fract(jointed) - 0.5);
    float joint = min(toJoint.x, min(toJoint.y, toJoint.z)), inside = smoothstep(0.0, 0.5 * blur + 0.02, joint);
    float parted = smoothstep(0.0, blur + 0.03, 0.5 - abs(within - 0.5));

    // A hard bed stands out as a ledge: lit on top, with shade beneath it.
    float ledge = saturate(1.5 * bed.w - 0.4 + 1.2 * noise.x + 0.8 * block.w * inside);
    float under = ledge * fadeOut(0.0, 0.25 + blur, within), top = ledge * smoothstep(0.6 - blur, 1.0, within);
    grain.slope += shown * (0.8 * inside * parted * block.xyz + 0.12 * noise.yzw + 0.9 * up * (under - top));
    float tone = parted * (0.3 * (bed.x - 0.5) + 0.22 * inside * block.w) + 0.12 * noise.x + 0.1 - 0.55 * under;
    tone -= 0.45 * (1.0 - inside) * saturate(0.5 - 2.0 * noise.x) * fadeOut(0.1, 0.5, blur);
    grain.tone += shown * (tone + parted * (bed.y - 0.5) * vec3(0.09, 0.0, -0.1));
  }
}
