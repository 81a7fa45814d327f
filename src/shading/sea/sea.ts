/** A world's open liquid as the uniforms of the .glsl files beside this one. */
import { appearanceOf } from '../appearance.js';
import type { Moment, ShadedManifest, UniformValues } from '../moment.js';
import { NOISE_PERIOD } from '../noise.js';
import { linearFromHex } from '../srgb.js';

/** Cells per radius in the longest octave of waves. Each of the rest has twice as many. */
const BASE_FREQUENCY = 32;
/** The length of the uniform `seaOctaves`. */
const OCTAVES = 22;
const GRAVITY = 9.8;
/** Waves up to this length, in metres, are equally steep. Longer swells are ever gentler. */
const WIND_WAVE_M = 120;
const WIND_WAVE_SLOPE = 0.07;
/** Draws crests out from north to south, across the prevailing winds, and turns the lattice off the axes. By columns. */
const TO_LATTICE = [0.8, 0, 0.6, 0.18, 0.4, -0.24, -0.48, 0.6, 0.64];

/** How far out surf reaches on a world of radius 1 km, in km. It grows with the cube root of the radius. */
const SURF_KM = 0.012;
/** Elevation per radian of the floor off a typical beach. */
const SHORE_GRADIENT = 0.45;
/** Where the floor shows, waves also break on the reefs seen in it: at this share of the sea's clarity. */
const REEF_DEPTH = 0.06;

/** The mean height that breakers run up a beach, in surf depths. None reaches twice that. */
export const RUN_UP = 0.3;

/** In radii. */
const surfWidthOf = (radiusKm: number): number => (SURF_KM * Math.cbrt(radiusKm)) / radiusKm;

/** The depth, in elevation, at which waves break. */
export const surfDepthOf = (radiusKm: number, clarity = 0): number =>
  Math.max(SHORE_GRADIENT * surfWidthOf(radiusKm), REEF_DEPTH * clarity);

/** For each octave: where the eye is in its noise, and its slope. */
function octavesOf(radiusKm: number, { eye, time }: Moment): number[] {
  const [x, y, z] = [0, 1, 2].map((row) =>
    eye.reduce((sum, part, column) => sum + part * TO_LATTICE[3 * column + row], 0),
  );
  const wrap = (cells: number): number => cells - NOISE_PERIOD * Math.floor(cells / NOISE_PERIOD);
  return Array.from({ length: OCTAVES }, (_, index) => {
    const frequency = BASE_FREQUENCY << index;
    const lengthM = (1500 * radiusKm) / frequency;
    // Deep water's speed, in cells. Neighbouring octaves cross one another.
    const travel = time * Math.sqrt(GRAVITY / (2 * Math.PI * lengthM)) + 37.3 * index;
    const veer = index % 2 ? 0.5 : -0.4;
    return [
      wrap(x * frequency + travel),
      wrap(y * frequency + veer * travel),
      wrap(z * frequency - 0.6 * veer * travel),
      WIND_WAVE_SLOPE * Math.min(1, Math.cbrt(WIND_WAVE_M / lengthM)),
    ];
  }).flat();
}

export function seaUniforms(manifest: ShadedManifest, moment: Moment): UniformValues {
  const { ocean, atmosphere } = appearanceOf(manifest);
  const { radiusKm } = manifest;
  const seaClarity = ocean?.clarity ?? 0;
  return {
    seaOctaves: octavesOf(radiusKm, moment),
    seaLattice: TO_LATTICE,
    seaFrequency: BASE_FREQUENCY,
    seaSkyColor: linearFromHex(atmosphere?.color ?? '#000000'),
    seaSurfWidth: surfWidthOf(radiusKm),
    seaSurfDepth: surfDepthOf(radiusKm, seaClarity),
    seaRunUp: RUN_UP,
    seaClarity,
    seaRadiusM: 1000 * radiusKm,
  };
}
