/**
 * Waves as octaves of drifting noise, fixed to the planet. A pixel sums the few octaves just above its own size, and
 * the finer ones become roughness. Each is placed relative to the eye in double precision, so float32 directions do
 * not limit how small a wave can be.
 */
import { MathUtils, Matrix3, Vector3, Vector4 } from 'three';
import { BILLOW_CELLS, NOISE_PERIOD } from '../noise.js';

/** Cells per radius in the longest octave. Each of the rest has twice as many. */
const BASE_FREQUENCY = 32;
const OCTAVES = 22;
const OCTAVES_IN_A_PIXEL = 6;
const GRAVITY = 9.8;
/** Waves up to this length, in metres, are equally steep. Longer swells are ever gentler. */
const WIND_WAVE_M = 120;
const WIND_WAVE_SLOPE = 0.07;

/** Draws crests out from north to south, across the prevailing winds, and turns the lattice off the axes. */
const TO_LATTICE = new Matrix3(0.8, 0.36, -0.48, 0, 0.8, 0.6, 0.6, -0.48, 0.64).multiply(
  new Matrix3(1, 0, 0, 0, 0.5, 0, 0, 0, 1),
);

export class Waves {
  /** For each octave: where the eye is in its noise, and its slope. */
  readonly octaves = Array.from({ length: OCTAVES }, () => new Vector4());
  private readonly eye = new Vector3();

  constructor(private readonly radiusKm: number) {}

  update(eye: Vector3, time: number): void {
    const { x, y, z } = this.eye.copy(eye).applyMatrix3(TO_LATTICE);
    const wrap = (cells: number): number => MathUtils.euclideanModulo(cells, NOISE_PERIOD);
    for (const [index, octave] of this.octaves.entries()) {
      const frequency = BASE_FREQUENCY << index;
      const lengthM = (1500 * this.radiusKm) / frequency;
      // Deep water's speed, in cells. Neighbouring octaves cross one another.
      const travel = time * Math.sqrt(GRAVITY / (2 * Math.PI * lengthM)) + 37.3 * index;
      const veer = index % 2 ? 0.5 : -0.4;
      const slope = WIND_WAVE_SLOPE * Math.min(1, Math.cbrt(WIND_WAVE_M / lengthM));
      octave.set(
        wrap(x * frequency + travel),
        wrap(y * frequency + veer * travel),
        wrap(z * frequency - 0.6 * veer * travel),
        slope,
      );
    }
  }
}

export const WAVES_GLSL = /* glsl */ `
uniform vec4 seaOctaves[${OCTAVES}];
const mat3 TO_LATTICE = mat3(${TO_LATTICE.elements.map((value) => value.toFixed(9)).join(', ')});

float seaCellsIn(int octave) {
  return float(${BASE_FREQUENCY} << octave);
}

// Returns the local change in wind strength (about -1 to 1) in x, and the water's slope in yzw.
vec4 seaWaves(vec3 fromEye, float footprint) {
  float finest = min(-log2(${2.5 * BASE_FREQUENCY}.0 * footprint), ${OCTAVES - 1}.0);
  vec3 at = TO_LATTICE * fromEye;
  vec4 sum = vec4(0.0);
  for (int i = 0; i < ${OCTAVES_IN_A_PIXEL}; i++) {
    int index = int(floor(finest)) - i;
    if (index < 0) break;
    float above = finest - float(index);
    float weight = min(1.0, above) * min(1.0, (${OCTAVES_IN_A_PIXEL}.0 - above) / 2.0);
    vec4 octave = seaOctaves[index];
    vec4 wave = surfaceNoise(octave.xyz + at * seaCellsIn(index));
    sum += weight * vec4(0.5 * wave.x, octave.w * wave.yzw);
  }
  return vec4(sum.x, sum.yzw * TO_LATTICE);
}

// Cheaper than gradient noise, with about its range: the value in x and the slope in yzw.
vec4 seaSwirl(vec3 at) {
  return (textureLod(planetBillows, at / ${BILLOW_CELLS}.0, 0.0).wxyz - 0.5) * vec4(1.2, 2.5, 2.5, 2.5);
}

// Belts of wind and calm, drawn out into streaks by the eddies of the currents. About -1 to 1.
float seaCurrents(vec3 up, float footprint) {
  float drift = 0.004 * planetTime;
  vec4 gyre = seaSwirl(up * vec3(4.0, 8.0, 4.0) + 0.2 * drift);
  vec4 eddy = seaSwirl(up * vec3(13.0, 24.0, 13.0) + 0.3 * cross(up, gyre.yzw) - drift);
  float streaks = seaSwirl(up * vec3(30.0, 70.0, 30.0) + cross(up, 0.9 * gyre.yzw + 0.45 * eddy.yzw) + drift).x;
  return gyre.x + 0.6 * eddy.x + 0.5 * streaks * (1.0 - smoothstep(0.002, 0.008, footprint));
}
`;
