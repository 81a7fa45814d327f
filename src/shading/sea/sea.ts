/** A world's open liquid as the uniforms of the .glsl files beside this one. */

import { liquidOf } from '../../format/liquids.js';
import type { Triple } from '../../sphere/cube.js';
import { dot } from '../../sphere/directions.js';
import { appearanceOf } from '../appearance.js';
import type { Moment, ShadedManifest, UniformValues } from '../moment.js';
import { BILLOW_CELLS } from '../noise.js';
import { linearFromHex } from '../srgb.js';

const GRAVITY = 9.8;
/** The length of the uniform `seaWaves`. Each wave is `WAVE_RATIO` times shorter than the last, down to 5 cm. */
const WAVE_COUNT = 20;
const LONGEST_WAVE_M = 100;
const WAVE_RATIO = 1.49;
/**
 * Headings lie on a cone about the planet's axis, each 2.4 radians round from the last. Along the surface, waves then
 * cross one another on their way north, and no place has a seam.
 */
const FIRST_HEADING: Triple = [0.8, 0.6, 0];
const [TURN_COSINE, TURN_SINE] = [-0.737, 0.676].map((part) => part * WAVE_RATIO);
const NEXT_WAVE = [TURN_COSINE, 0, TURN_SINE, 0, WAVE_RATIO, 0, -TURN_SINE, 0, TURN_COSINE];
/** As in waves.glsl. */
const WAVES_IN_A_GROUP = 2.5;
/** As in stream.glsl. Only melt.glsl uses the largest. */
const [EDDY_SIZES, LEAST_EDDY_M, EDDY_LIFE] = [17, 0.033, 2.5];
/** A rotation that takes the noise's lattice off the axes, so that no level surface meets its period. By columns. */
const TO_LATTICE = [0.7906, 0.1533, 0.5928, 0.3311, 0.7074, -0.6245, -0.5151, 0.69, 0.5085];

/** The depth at which waves break on a world of radius 1 km, in metres. It grows with the cube root of the radius. */
const SURF_DEPTH_M = 0.35;
/** Where the floor shows, waves also break on the reefs seen in it: at this share of the sea's clarity. */
const REEF_DEPTH = 0.06;
/** The deepest that they break off a beach and on a reef, in metres, and on a world of almost no relief, in elevation. */
const [DEEPEST_SURF_M, DEEPEST_REEF_M, DEEPEST_SURF] = [1.6, 2.2, 0.002];

/** The mean height that breakers run up a beach, in surf depths. None reaches twice that. */
export const RUN_UP = 0.3;

/**
 * The depth, in elevation, at which waves break. Metres are those of the ground as it is drawn.
 *
 * @example
 * const isAboveSurf = elevation > 2 * RUN_UP * surfDepthOf(manifest);
 */
export function surfDepthOf(manifest: Pick<ShadedManifest, 'radiusKm' | 'preset'>): number {
  const { terrainAmplitude, ocean } = appearanceOf(manifest);
  const peakM = 1000 * manifest.radiusKm * terrainAmplitude;
  const beach = Math.min(Math.min(SURF_DEPTH_M * Math.cbrt(manifest.radiusKm), DEEPEST_SURF_M) / peakM, DEEPEST_SURF);
  return Math.max(beach, Math.min(REEF_DEPTH * (ocean?.clarity ?? 0), DEEPEST_REEF_M / peakM));
}

const times = (matrix: number[], [x, y, z]: number[]): number[] =>
  [0, 1, 2].map((row) => matrix[row] * x + matrix[3 + row] * y + matrix[6 + row] * z);
const wrap = (value: number, period: number): number => value - period * Math.floor(value / period);

/** Where a point lies in noise that has cells of that size. Each `index` reads a different part of it. */
const placeInNoise = (pointM: number[], cellM: number, index: number): number[] =>
  times(TO_LATTICE, pointM).map((part) => wrap(part / cellM + 3.7 * index, BILLOW_CELLS));

/** The uniform `seaWaves`. */
function wavesAt(eyeM: number[], time: number): number[] {
  const waves: number[] = [];
  let perMetre = FIRST_HEADING.map((part) => part / LONGEST_WAVE_M);
  for (let index = 0; index < WAVE_COUNT; index++, perMetre = times(NEXT_WAVE, perMetre)) {
    const lengthM = 1 / Math.sqrt(dot(perMetre, perMetre));
    const passed = time * Math.sqrt(GRAVITY / (2 * Math.PI * lengthM));
    // A group runs at half the speed of its crests.
    const inGroup = eyeM.map((part, axis) => part - 0.5 * passed * lengthM * lengthM * perMetre[axis]);
    waves.push(...placeInNoise(inGroup, WAVES_IN_A_GROUP * lengthM, index), wrap(dot(perMetre, eyeM) - passed, 1));
  }
  return waves;
}

/** The uniform `seaEddies`. */
function eddiesAt(eyeM: number[], time: number): number[] {
  const eddies: number[] = [];
  for (let index = 0, sizeM = LEAST_EDDY_M; index < EDDY_SIZES; index++, sizeM *= 3) {
    eddies.push(...placeInNoise(eyeM, sizeM, index), wrap(time / (EDDY_LIFE * Math.max(sizeM, 0.2)) + 0.3 * index, 1));
  }
  return eddies;
}

export function seaUniforms(manifest: ShadedManifest, { eye, time }: Moment): UniformValues {
  const { ocean, atmosphere } = appearanceOf(manifest);
  const { waves, foam, gloss, bed, isMolten } = liquidOf({ ocean });
  const seaRadiusM = 1000 * manifest.radiusKm;
  const eyeM = eye.map((part) => part * seaRadiusM);
  return {
    seaWaves: wavesAt(eyeM, time),
    seaLongestWave: [...FIRST_HEADING, LONGEST_WAVE_M],
    seaNextWave: NEXT_WAVE,
    seaEddies: eddiesAt(eyeM, time),
    seaLattice: TO_LATTICE,
    seaSkyColor: linearFromHex(atmosphere?.color ?? '#000000'),
    seaSurfDepth: surfDepthOf(manifest),
    seaRunUp: RUN_UP * waves,
    seaLiquid: [waves, foam, gloss, isMolten ? 1 : 0],
    seaBed: bed ? [...bed, 0.55] : [0, 0, 0, 0],
    seaClarity: ocean?.clarity ?? 0,
    seaRadiusM,
  };
}
