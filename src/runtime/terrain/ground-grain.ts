/**
 * Colour and bump below the finest cell, chosen by the cover channel: crowns in woods, tufts in grass, ripples on sand
 * and snow, stones on bare ground, and small craters where there is no air.
 */
import { MathUtils } from 'three';
import type { CoverColors } from '../../sampling/chunks/chunk-channels.js';
import { linearFromSrgb } from '../../shading/srgb.js';
import type { Appearance } from '../appearance.js';
import { NOISE_PERIOD } from '../noise.js';
import type { SurfaceExtension } from '../surface-material.js';

/** Cells per radius in the first octave: a power of two, just finer than the field's finest. */
const FREQUENCY = 65536;
/** Each is three times finer than the last, so the finest cell is radius / 48 million. */
const OCTAVES = 7;
/** Air thinner than this stops no meteor and moves no sand. */
const AIRLESS = 0.1;

const FRAGMENT: SurfaceExtension['fragment'] = {
  lights_pars_begin: /* glsl */ `
// The first octave's cell in metres, and 1 on a body without air.
uniform vec2 grainWorld;
// The logarithm of the colour of this world's woods over that of its grass.
uniform vec3 grainWoodsContrast;
// The sRGB colour of its snow, and 1 if that is known.
uniform vec4 grainSnow;
// Three times a rotation, in whole numbers: it turns each octave against the last and keeps the noise's period.
const mat3 GRAIN_TURN = mat3(2.0, 2.0, -1.0, -1.0, 2.0, 2.0, 2.0, -1.0, 2.0);
// Glowing veins: their half-width in noise, their mean at that width, and the most of the light that an octave moves.
const float VEIN_WIDTH = 0.12, VEIN_MEAN = 0.24, VEIN_SHARE = 0.6;

// From near by, leaves and damp soil are greyed by countless small highlights.
float grainSheen() {
  #ifdef USE_WETNESS
    return 0.022 * planetDetail.x;
  #else
    return 0.0;
  #endif
}

float grainBelow(float full, float none, float value) {
  return 1.0 - smoothstep(full, none, value);
}

// Each cell holds a ball, and a spot is where the ground cuts it. Gives the place in the spot's radii, and a number
// from 0 to 1 that is the spot's own.
vec4 grainSpot(vec3 at, vec3 normal) {
  uvec3 cell = uvec3(ivec3(floor(at)) + ${NOISE_PERIOD * 256}) & ${NOISE_PERIOD - 1}u;
  uint hash = (cell.x + (cell.y << 8) + (cell.z << 16)) * 0x2c1b3c6du;
  hash = (hash ^ (hash >> 15)) * 0x297a2d39u;
  hash = (hash ^ (hash >> 14)) * 0x85ebca6bu;
  vec4 random = vec4(uvec4(hash >> 24, hash >> 18, hash >> 12, hash >> 5) & 63u) / 63.0;
  float radius = 0.2 + 0.28 * fract(7.3 * random.w);
  vec3 offset = fract(at) - 0.5 - (2.0 * random.xyz - 1.0) * (0.5 - radius);
  float above = dot(offset, normal);
  return vec4((offset - normal * above) * inversesqrt(max(radius * radius - above * above, 1e-8)), random.w);
}

// What to multiply the albedo by when its share of snow changes from the one that it was mixed with.
vec3 snowEdgeGain(float blurred, float sharp) {
  // The field mixes colours in sRGB, so they can be parted only in a blend of the texels that is made in sRGB too.
  vec3 mixed = vec3(0.0), filtered = vec3(0.0);
  vec4 weights = texelWeights(0.0);
  for (int corner = 0; corner < 4; corner++) {
    vec4 color = texelFetch(terrainLayers, ivec3(nearTexel(corner), 0), 0);
    mixed += weights[corner] * sRGBTransferOETF(color).rgb;
    filtered += weights[corner] * color.rgb;
  }
  // Moves along the line from the ground's own colour to the snow's. Near pure snow, that line is poorly known.
  vec3 moved = clamp(mix(mixed, grainSnow.rgb, (sharp - blurred) / max(1.0 - blurred, 0.2)), 0.3 * mixed, vec3(1.0));
  vec3 gain = (sRGBTransferEOTF(vec4(moved, 1.0)).rgb + grainSheen()) / (filtered + grainSheen() + 1e-4);
  return mix(vec3(1.0), gain, smoothstep(0.0, 0.02, blurred * (1.0 - blurred)));
}

// What to multiply the albedo by. It also tilts the ground's normal, and breaks up its glow.
vec3 groundGrain(inout Ground ground, vec3 up, float footprint) {
  float steep = grainBelow(0.8, 0.97, dot(ground.normal, up));
  #ifdef USE_GUESSED_CHANNELS
    vec4 cover = guessCover(ground);
  #else
    // Sea ice is as smooth as sand.
    vec4 cover = max(ground.cover, vec4(0.0, 0.0, frozenSea(ground), 0.0));
  #endif
  float plants = min(cover.x + cover.y, 1.0), trees = cover.y, sand = cover.z * (1.0 - steep), snow = cover.w;
  // Wind gathers regolith into drifts, which the first octave places.
  float drifts = ground.regolith * (1.0 - grainWorld.y) * (1.0 - steep);

  vec3 origin = terrainOrigin * ${FREQUENCY}.0, local = vTerrainLocal * ${FREQUENCY}.0, slope = vec3(0.0);
  mat3 turned = mat3(1.0);
  float metres = grainWorld.x;
  float first = grainBelow(0.2, 0.55, footprint), tone = 0.0, dryness = 0.0, patches = 0.0, weight = 1.0, open = 1.0;
  // Some stretches are broken and others smooth.
  float busy = 0.25 + smoothstep(-0.3, 0.4, surfaceNoise(mod(origin / 8.0, ${NOISE_PERIOD}.0) + local / 8.0).x);
  for (int octave = 0; octave < ${OCTAVES} && footprint < 0.55; octave++) {
    origin = mod(origin, ${NOISE_PERIOD}.0);
    vec3 at = origin + local;
    float shown = grainBelow(0.2, 0.55, footprint), sharp = grainBelow(0.06, 0.2, footprint);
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

    #ifdef USE_EMISSION
      // Light gathers in veins along the creases, and the ground between them dims by as much.
      float vein = exp(-pow2(noise.x / VEIN_WIDTH)) / VEIN_MEAN;
      ground.emission *= 1.0 + VEIN_SHARE * rough * grainBelow(0.03, 0.2, footprint) * (vein - 1.0);
    #endif

    // Crowns are some metres across whatever the planet's size, and tufts some centimetres. Between them is shade.
    float crowns = trees * grainBelow(25.0, 90.0, metres) * smoothstep(2.0, 6.0, metres) * shown;
    float leaves = 0.45 * trees * grainBelow(60.0, 300.0, metres) + 0.6 * (plants - trees) * grainBelow(0.1, 1.0, metres);
    rise += noise.yzw * 0.2 * leaves;
    tone += leaves * 1.5 * (min(noise.x, 0.2) + 0.04 * shown);

    if (octave == 2 || octave == 4) {
      const vec3 WIND = vec3(2.0, 1.0, -1.0);
      float phase = PI2 * fract(dot(at, WIND)) + 7.0 * noise.x;
      float ripples = smoothed * (1.0 - 0.6 * snow) * grainBelow(0.04, 0.12, footprint) * rough;
      rise += WIND * 0.09 * ripples * (cos(phase) + 0.35 * cos(2.0 * phase));
      tone += 0.05 * ripples * sin(phase);
    }

    vec4 spot = grainSpot(at, turned * ground.normal);
    float reach = length(spot.xyz);
    // Each crown is a dome with a colour of its own, and hides the smaller ones.
    float crown = grainBelow(0.8 - footprint, 1.0 + footprint, reach * (1.0 + 0.4 * noise.x));
    rise -= 0.9 * crowns * open * crown * spot.xyz;
    tone += crowns * open * (crown * (0.25 + 0.7 * spot.w) - 0.17);
    dryness += crowns * open * crown * (fract(13.0 * spot.w) - 0.4);
    open *= 1.0 - 0.75 * crowns * crown;
    if (reach < 1.0 && spot.w > 0.25 + 0.75 * (1.0 - grainWorld.y)) {
      // A crater: a bowl inside a rim. Most are worn nearly flat, and the freshest are bright.
      float fresh = pow4(spot.w) * sharp, inside = grainBelow(0.55, 0.68, reach);
      rise += spot.xyz * (0.2 * sharp + 0.75 * fresh) * mix(-2.4 * pow2(1.0 - reach), 1.0, inside);
      tone += 0.3 * pow4(fresh) * (1.0 - reach);
    } else if (spot.w < rough * (0.15 + 0.5 * (1.0 - grainWorld.y))) {
      // A boulder, or in open country a bush.
      float edge = reach * 1.7 + 1.2 * noise.x;
      float there = grainBelow(0.8, 1.0, edge) * grainBelow(0.7, 1.0, reach) * sharp * grainBelow(30.0, 90.0, metres);
      there *= (1.0 - trees) * (1.0 - smoothed) * (1.0 - plants * grainBelow(1.0, 4.0, metres));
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
  #ifdef USE_GUESSED_CHANNELS
    vec3 gain = mix(vec3(1.0), guessEdgeGain(ground, vec2(trees, snow), vec2(wooded, snowy)), first);
  #else
    vec3 gain = exp(grainWoodsContrast * (wooded - trees));
    if (grainSnow.w > 0.0 && snow > 0.0 && snow < 1.0) gain *= snowEdgeGain(snow, snowy);
    gain = mix(vec3(1.0), gain, first * chunkFineness());
  #endif
  gain *= exp(tone + dryness * mix(vec3(0.05, 0.0, -0.07) * (1.0 - snow), vec3(0.35, 0.05, 0.0), plants));
  return mix(vec3(1.0), gain, land);
}
`,
  map_fragment: /* glsl */ `
#ifndef PLANET_DIAGNOSTIC
{
  diffuseColor.rgb += grainSheen() * (1.0 - planetGround.liquid) * (1.0 - planetGround.albedo);
  // In the first octave's cells. A slope that faces the eye holds more than level ground would.
  vec3 toEye = planetEye - vPlanetPosition;
  float slant = max(0.1, abs(dot(planetGround.normal, normalize(toEye))));
  float footprint = ${0.75 * FREQUENCY}.0 * (planetPixel.x * length(toEye) + planetPixel.y) * inversesqrt(slant);
  if (footprint < 0.55) diffuseColor.rgb *= groundGrain(planetGround, planetUp, footprint);
}
#endif
`,
};

/** Limits how far an edge of the woods can change a colour: by a factor of e either way. */
const MOST_CONTRAST = 1;

function woodsContrastOf({ trees, grass }: CoverColors): number[] {
  if (!trees || !grass) return [0, 0, 0];
  const logOf = (level: number): number => Math.log(linearFromSrgb(level) + 1e-3);
  return trees.map((level, axis) => MathUtils.clamp(logOf(level) - logOf(grass[axis]), -MOST_CONTRAST, MOST_CONTRAST));
}

/** It follows the chunks' own extension, whose precise position it reads. */
export const groundGrain = (radiusKm: number, { atmosphere }: Appearance, colors: CoverColors): SurfaceExtension => ({
  order: 0.6,
  uniforms: {
    grainWorld: { value: [(1000 * radiusKm) / FREQUENCY, (atmosphere?.density ?? 0) < AIRLESS ? 1 : 0] },
    grainWoodsContrast: { value: woodsContrastOf(colors) },
    grainSnow: { value: colors.snow ? [...colors.snow, 1] : [0, 0, 0, 0] },
  },
  fragment: FRAGMENT,
});
