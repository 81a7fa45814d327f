/**
 * Where the cloud at a point came from: a few steps backward through curl noise (Bridson 2007) at each scale in turn,
 * down to the footprint. The steps nearly keep area, so they fold bands into filaments and wind them into vortices.
 * Their number is fixed, which bounds how far rounding errors can grow.
 */
import { defineFunction, repeat } from '../../../graph/control.js';
import { gradient } from '../../../graph/derivative.js';
import { mix } from '../../../graph/functions.js';
import { type Float, float, type Int, int } from '../../../graph/scalar.js';
import { type Vec3, whenVec3 } from '../../../graph/vector.js';
import { FADE_END, fade, octavesDownToFinest, transform } from '../../../noise/fractal.js';
import { gradientNoise } from '../../../noise/gradient.js';
import type { Random } from '../../../noise/random.js';
import type { Triple } from '../../../sphere/cube.js';
import type { Jets } from './jets.js';

const FREQUENCY = 16;
const LACUNARITY = 3.1;
/** At the largest scale, and at each finer one, whose weaker eddies need fewer. */
const [FIRST_STEPS, FINER_STEPS] = [4, 2];
/** Of all the steps at one scale, in cells, at full turbulence. */
const PATH_LENGTH = 0.64;
/** How many times longer an eddy is than it is tall. */
const ELONGATION = 1.25;
/** An eddy needs more samples than plain noise does, for the filaments inside it. */
const FILAMENTS_PER_CELL = 1.7;
/** How far each finer scale's strength moves toward `background`. Strong fine eddies would fray the coarse ones. */
const SETTLING = 0.6;

const noiseSlope = defineFunction('noiseSlope', ({ point, seed }: { point: Vec3; seed: Int }) => ({
  slope: gradient(gradientNoise(point, seed), point),
}));

/** `turbulence` is the strength of the largest eddies here, and `background` that of the smallest everywhere. */
export function traceEddies(
  start: Vec3,
  footprint: Float,
  { turbulence, background }: { turbulence: Float; background: number },
  jets: Jets,
  random: Random,
): Vec3 {
  const toLattice = random.frame().map(([x, y, z]): Triple => [x, y * ELONGATION, z]);
  const fromLattice = [0, 1, 2].map((axis) => toLattice.map((row) => row[axis]) as Triple);
  const blur = footprint.mul(FILAMENTS_PER_CELL);
  return repeat(
    octavesDownToFinest(FREQUENCY * FILAMENTS_PER_CELL, LACUNARITY),
    {
      point: start,
      frequency: float(FREQUENCY),
      strength: turbulence,
      steps: float(FIRST_STEPS),
      seed: int(random.int32()),
    },
    ({ point, frequency, strength, steps, seed }) => {
      const length = strength
        .mul(fade(blur.mul(frequency)))
        .mul(PATH_LENGTH)
        .div(frequency.mul(steps));
      const moved = repeat(
        FIRST_STEPS,
        { here: point, left: steps },
        ({ here, left }) => {
          const [ours, theirs] = [jets.own, jets.neighbour].map(({ turn, weight }) => {
            const { slope } = noiseSlope({ point: transform(turn.west(here), toLattice, 1).scale(frequency), seed });
            return turn.east(transform(slope, fromLattice, 1)).scale(weight);
          });
          return {
            here: here.add(here.cross(ours.add(whenVec3(jets.overlaps, theirs))).scale(length)),
            left: left.sub(1),
          };
        },
        ({ left }) => left.gt(0),
      );
      return {
        point: moved.here,
        frequency: frequency.mul(LACUNARITY),
        strength: mix(strength, background, SETTLING),
        steps: float(FINER_STEPS),
        seed: seed.add(0x632be5ab),
      };
    },
    ({ frequency }) => blur.mul(frequency).lt(FADE_END),
  ).point;
}
