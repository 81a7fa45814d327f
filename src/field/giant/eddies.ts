/**
 * Where the cloud at a point came from: a few steps backward through curl noise (Bridson 2007) at each scale in turn,
 * down to the footprint. The steps nearly keep area, so they fold bands into filaments and wind them into vortices.
 * Their number is fixed, which bounds how far rounding errors can grow.
 */
import { defineFunction, repeat } from '../../graph/control.js';
import { gradient } from '../../graph/derivative.js';
import { type Float, float, type Int, int } from '../../graph/scalar.js';
import { type Vec3, whenVec3 } from '../../graph/vector.js';
import { FADE_END, fade, octavesDownToFinest, transform } from '../../noise/fractal.js';
import { gradientNoise } from '../../noise/gradient.js';
import type { Random } from '../../noise/random.js';
import type { Triple } from '../../sphere/cube.js';
import type { Jets } from './jets.js';

const FREQUENCY = 13;
const LACUNARITY = 2.5;
const STEPS = 3;
/** In cells, at full turbulence. */
const STEP_LENGTH = 0.17;
/** How many times longer an eddy is than it is tall. */
const ELONGATION = 1.35;
/** An eddy needs more samples than plain noise does, for the filaments inside it. */
const FILAMENTS_PER_CELL = 1.7;
/** Finer eddies are weaker, or they would fray the filaments of the coarse ones. */
const FINER = 0.85;
const WEAKEST = 0.68;

const noiseSlope = defineFunction('noiseSlope', ({ point, seed }: { point: Vec3; seed: Int }) => ({
  slope: gradient(gradientNoise(point, seed), point),
}));

export function traceEddies(start: Vec3, footprint: Float, turbulence: Float, jets: Jets, random: Random): Vec3 {
  const toLattice = random.frame().map(([x, y, z]): Triple => [x, y * ELONGATION, z]);
  const fromLattice = [0, 1, 2].map((axis) => toLattice.map((row) => row[axis]) as Triple);
  const blur = footprint.mul(FILAMENTS_PER_CELL);
  return repeat(
    octavesDownToFinest(FREQUENCY * FILAMENTS_PER_CELL, LACUNARITY),
    { point: start, frequency: float(FREQUENCY), strength: float(1), seed: int(random.int32()) },
    ({ point, frequency, strength, seed }) => {
      const length = turbulence
        .mul(strength)
        .mul(fade(blur.mul(frequency)))
        .mul(STEP_LENGTH)
        .div(frequency);
      const moved = repeat(STEPS, { here: point }, ({ here }) => {
        const [ours, theirs] = [jets.own, jets.neighbour].map(({ turn, weight }) => {
          const { slope } = noiseSlope({ point: transform(turn.west(here), toLattice, 1).scale(frequency), seed });
          return turn.east(transform(slope, fromLattice, 1)).scale(weight);
        });
        return { here: here.add(here.cross(ours.add(whenVec3(jets.overlaps, theirs))).scale(length)) };
      });
      return {
        point: moved.here,
        frequency: frequency.mul(LACUNARITY),
        strength: strength.mul(FINER).max(WEAKEST),
        seed: seed.add(0x632be5ab),
      };
    },
    ({ frequency }) => blur.mul(frequency).lt(FADE_END),
  ).point;
}
